"""Whether a capture makes sense in itself. Each check returns what is wrong, or None."""

from pathlib import Path

import yaml

from uiv_tasks.formats.page import Measurements
from uiv_tasks.recipe.yaml_tree import LOADER

_NO_VALUE = {"null", "undefined", "NaN", "NaNpx"}
_LEAST_COVER = 0.75
"""Of a scrolling page's height. Margins, which no box holds, make up the rest."""


def measurement_fault(page: Measurements) -> str | None:
    elements, styles = range(len(page.elements)), range(len(page.styles))
    if page.root not in elements:
        return "has no measurement of the page's root"
    for index, element in enumerate(page.elements):
        if not -1 <= element.parent < index or element.style not in styles:
            return f"has no parent or style for element {index} (<{element.tag}>)"
    for index, run in enumerate(page.texts):
        if run.element not in elements or run.style not in styles or not -1 <= run.font < len(page.fonts):
            return f"has no element, style or font for text {index}"
    for style in page.styles:
        for name, value in style.items():
            if value in _NO_VALUE and name != "font-family":
                return f"has {value!r} in place of a value for {name}"
    return None


def screenshot_fault(path: Path, page: Measurements, frame_width: int | None) -> str | None:
    """`frame_width` is None where the screenshot shows one element, whose width is then for the judge."""
    from uiv_tasks.system.images import page_picture

    try:
        picture = page_picture(path)
    except (OSError, ValueError, SyntaxError):
        return "is not a whole picture"
    width, height = picture.size
    if picture.size != page.size:
        return f"is {width}x{height}px, but the page measured {page.size[0]}x{page.size[1]}px"
    if frame_width is not None and width != frame_width:
        return f"is {width}px wide, but the design's frame is {frame_width}px wide"
    boxes = [element.box for element in page.elements if element.box]
    reach = max((box.bottom for box in [*boxes, *(line for run in page.texts for line in run.lines)]), default=0)
    if height > page.viewport[1] and reach < _LEAST_COVER * height:
        return f"is {height}px tall, but the measurements end at {reach:.0f}px"
    if _measured_nothing(page) and picture.getcolors(1) is None:
        return "shows content, but nothing in the page was measured"
    return None


def snapshot_fault(a11y: bytes) -> str | None:
    try:
        for _event in yaml.parse(a11y, LOADER):
            pass
    except yaml.YAMLError:
        return "is not valid YAML"
    return None


def _measured_nothing(page: Measurements) -> bool:
    painted = any("background-image" in style or "background-color" in style for style in page.styles)
    return not page.texts and not painted and all(element.tag in ("html", "body") for element in page.elements)
