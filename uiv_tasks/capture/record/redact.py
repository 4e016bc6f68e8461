"""Taking secrets out of a capture's records."""

import dataclasses
import io
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from uiv_tasks.capture.job import Capture
from uiv_tasks.formats.cascade import Cascade
from uiv_tasks.model.geometry import Rect
from uiv_tasks.system.secrets import HIDDEN, Secrets


def redact(capture: Capture, secrets: Secrets) -> Capture:
    page, scrub = capture.page, secrets.scrub
    page.url, page.title = scrub(page.url), scrub(page.title)
    page.notes = [secrets.line(note) for note in page.notes]
    for element in page.elements:
        for name, value in element.attrs.items():
            if name not in ("type", "role") and (name not in ("id", "class", "name", "for") or len(value) > 20):
                element.attrs[name] = scrub(value)
    page.origins = [replace(one, path=scrub(one.path), component=scrub(one.component)) for one in page.origins]
    if page.cascade:
        _scrub_rules(page.cascade, scrub)
    shown: list[Rect] = []
    for run in page.texts:
        run.text, count = secrets.pattern.subn(HIDDEN, run.text)
        shown += run.lines if count else []
    if shown:
        page.notes.append("The page shows a secret, which is blacked out in the screenshot.")
    png = _blacked_out(capture.png, shown) if shown else capture.png
    # Brackets mean something in YAML and in a snapshot's lines; bullets do not.
    return dataclasses.replace(capture, png=png, a11y=scrub(capture.a11y, "••••••"))


def _scrub_rules(cascade: Cascade, scrub: Callable[[str], str]) -> None:
    for sheet in cascade.sheets:
        sheet.path = scrub(sheet.path)
    for rule in cascade.rules:
        # Of a selector, only an attribute's value can be data; a short password may well be a class's name too.
        rule.within = [scrub(prelude) if "=" in prelude else prelude for prelude in rule.within]
        for match in rule.matches:
            match.selector = scrub(match.selector) if "=" in match.selector else match.selector
        rule.declarations = [
            replace(one, value=scrub(one.value)) if one.name.startswith("--") else one for one in rule.declarations
        ]


def _blacked_out(png: bytes, boxes: Iterable[Rect]) -> bytes:
    from PIL import Image, ImageDraw

    image, result = Image.open(io.BytesIO(png)), io.BytesIO()
    for box in boxes:
        ImageDraw.Draw(image).rectangle(box.grown(1).edges, fill="black")
    image.save(result, "PNG")
    return result.getvalue()
