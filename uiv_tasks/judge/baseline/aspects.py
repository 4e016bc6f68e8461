"""An element's style in a few aspects, each with a short hash, so that a baseline can tell which has changed."""

import base64
import hashlib
import re
from collections import Counter, defaultdict
from functools import cache

from uiv_tasks.judge.check import Effect
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.scene.page import values
from uiv_tasks.judge.scene.page.dom import Dom

ACROSS, DOWN, FLOW, FONT_SIZE, TYPE, WORDS, PAINT, SHADOW, CORNERS = ASPECTS = "xyfstwphc"
AXES = (ACROSS, DOWN)
EITHER_WAY = FLOW + FONT_SIZE + TYPE + WORDS
"""What may move things along both axes."""
MOVING = ACROSS + DOWN + EITHER_WAY
ASPECT_DIGITS, NAME_DIGITS = 2, 4  # of base 64: a change goes unseen once in 4,096 times
_BY_PROPERTY = {
    ACROSS: r"((padding|margin|border)-)?(left|right)(-width)?|(min-|max-)?width|column-gap|grid-.*-columns|flex-basis",
    DOWN: r"((padding|margin|border)-)?(top|bottom)(-width)?|(min-|max-)?height|row-gap|grid-.*-rows|flex-basis",
    FLOW: r"display|position|float|flex-(?!basis).*|(justify|align|overflow)-.*|grid-auto-flow|box-sizing|direction"
    r"|(text|vertical)-align|aspect-ratio|transform|translate|scale|rotate|zoom|-webkit-line-clamp|text-overflow",
    SHADOW: r"box-shadow|(backdrop-)?filter",
    CORNERS: r"border-.*radius",
}
_FOLLOW_FONT_SIZE = ("line-height", "letter-spacing", "word-spacing")


def digest(digits: int, *parts: object) -> str:
    hashed = hashlib.sha256(repr(parts).encode(errors="replace")).digest()
    return base64.urlsafe_b64encode(hashed)[:digits].decode()


@cache
def of_property(name: str) -> str:
    found = "".join(aspect for aspect, pattern in _BY_PROPERTY.items() if re.fullmatch(pattern, name))
    return found + PAINT if not found or re.fullmatch("border-.*-width", name) else found


def is_of_layout(finding: Finding) -> bool:
    """Return whether other things can cause it by moving."""
    return finding.check.category in ("layout", "dimensions") or finding.check.id.startswith(("visibility.", "layout."))


def of_finding(finding: Finding) -> str:
    """Return the aspects of its elements in which the mistake may be."""
    if finding.has(Effect.ABSENT_FROM_PAGE | Effect.ABSENT_FROM_DESIGN):
        return ASPECTS
    if is_of_layout(finding):
        named = "".join(of_property(change.property) for change in finding.changes or ())
        return "".join(aspect for aspect in MOVING if aspect in named) or MOVING
    if finding.check.id.startswith("paint.") and (own := of_property(finding.check.label)) in (SHADOW, CORNERS):
        return own
    if finding.has(Effect.RECOLORS) or finding.check.id.startswith("paint."):
        # A border may be drawn by a shadow.
        return PAINT + SHADOW * finding.check.label.startswith("border") + (ACROSS + DOWN) * bool(finding.moves)
    if finding.check.id.startswith("text.") and finding.check.category == "visual" and finding.check.id != "text.case":
        return FONT_SIZE if finding.check.id == "text.font-size" else TYPE if finding.moves else TYPE + PAINT + FLOW
    return ASPECTS


def places(dom: Dom) -> list[str]:
    """Name each element by the tags on the way to it. Classes are left out, since fixes change them."""
    names: list[str] = []
    seen: Counter[tuple[int, str]] = Counter()
    paths: list[str] = []
    for entry in dom.elements:
        seen[entry.parent, entry.tag] += 1
        above = paths[entry.parent] if entry.parent >= 0 else ""
        paths.append(digest(3 * NAME_DIGITS, above, entry.tag, seen[entry.parent, entry.tag]))
        names.append(paths[-1][:NAME_DIGITS])
    return names


def hashes(dom: Dom) -> dict[int, str]:
    """Return the hashes of the aspects, one after another, for each element that makes a box."""
    parts: dict[int, dict[str, list[object]]] = defaultdict(lambda: defaultdict(list))
    for element, entry in enumerate(dom.elements):
        if entry.box:
            parts[element][PAINT] += [entry.ink, entry.aspect]
            if entry.ink_box:  # It tells most inline icons apart.
                parts[element][TYPE] += [round(entry.ink_box.w, 1), round(entry.ink_box.h, 1)]
            for name, value in sorted(dom.style(element).items()):
                for aspect in of_property(name):
                    parts[element][aspect].append((name, value))
    for text in dom.page.texts:
        style, found = dict(dom.page.styles[text.style]), parts[text.element]
        size = values.length(style.pop("font-size", None)) or 1
        # Spacing that is written in em changes with a fix of the size, though nobody has touched it.
        spacing = [round((values.length(style.pop(name, None)) or 0) / size, 2) for name in _FOLLOW_FONT_SIZE]
        found[FONT_SIZE].append(size)
        found[PAINT] += [style.pop(name) for name in sorted(style) if name.endswith("color")]
        font = dom.page.fonts[text.font].web if text.font >= 0 else None
        found[TYPE] += [spacing, sorted(style.items()), font]
        found[WORDS].append(text.text)
    return {
        element: "".join(digest(ASPECT_DIGITS, found[aspect]) for aspect in ASPECTS) for element, found in parts.items()
    }


def part(style: str, aspect: str) -> str:
    start = ASPECTS.index(aspect) * ASPECT_DIGITS
    return style[start : start + ASPECT_DIGITS]


def changed(now: str, then: str) -> list[str]:
    return [aspect for aspect in ASPECTS if part(now, aspect) != part(then, aspect)]
