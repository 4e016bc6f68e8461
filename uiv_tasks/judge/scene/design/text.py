"""A text layer: what it says, in which styles, and where its lines lie."""

import re
from itertools import groupby
from typing import Any

from uiv_tasks.formats.design import Node
from uiv_tasks.judge.measure.pixels import Picture
from uiv_tasks.judge.scene.design.paint import blended, shadows_of
from uiv_tasks.judge.scene.faces import named_weight
from uiv_tasks.judge.scene.things import Text, TextRun, TextStyle
from uiv_tasks.model.geometry import Rect, X, Y

_SHARES = {"CENTER": 0.5, "RIGHT": 1.0, "BOTTOM": 1.0}
_DECORATIONS = {"UNDERLINE": "underline", "STRIKETHROUGH": "line-through"}
_CASES = {"UPPER": "uppercase", "LOWER": "lowercase", "TITLE": "capitalize"}
BREAKS = re.compile("\r\n|[\n\r\u2028\u2029]")
CAP_HEIGHT = 0.72
SIDE_BEARING = 0.05
LIST_INDENT = 1.5
"""Typical shares of the font size."""


def text_thing(node: Node, layer: int, box: Rect, ink: Rect | None, opacity: float, picture: Picture) -> Text | None:
    """`ink` is Figma's own measure of the glyphs, where it gives one that nothing has cut or widened."""
    spans = _spans(node, layer, opacity)
    if not any(span.text.strip() and (span.type.color is None or span.type.color.a) for span in spans):
        return None
    style = node.get("style") or {}
    thing = Text("text", layer, box, box, (layer,), opacity, spans=spans)
    thing.align = _SHARES.get(style.get("textAlignHorizontal", ""), 0)
    sizing = style.get("textAutoResize")
    if sizing != "WIDTH_AND_HEIGHT" and ink is None:
        ink = picture.ink_box(box, margin=0)
    _place_lines(thing, node, ink)
    size, padded = thing.type.size, node["characters"] != node["characters"].strip(" \u00a0")
    if sizing != "WIDTH_AND_HEIGHT":
        thing.frame = box
        if ink and box.w - ink.w > 2 + 4 * SIDE_BEARING * size:
            width = ink.w + 2 * SIDE_BEARING * size
            thing.rect = thing.rect.with_span(X, box.x + (box.w - width) * thing.align, width)
            # Leading or trailing spaces move the glyphs off the box's own anchor.
            if padded and abs(thing.rect.centre(X) - ink.centre(X)) > 0.2 * size:
                thing.rect = thing.rect.with_span(X, ink.centre(X) - width / 2, width)
    elif ink and padded and ink.w < box.w:
        lead, trail = (node["characters"][end].isspace() for end in (0, -1))
        left, right = (
            ink.x - SIDE_BEARING * size if lead else box.x,
            ink.right + SIDE_BEARING * size if trail else box.right,
        )
        thing.rect = thing.rect.with_span(X, left, right - left)
    indent = thing.rect.with_span(X, box.x, LIST_INDENT * size)
    if (
        set(node["lineTypes"]) <= {"ORDERED", "UNORDERED"}
        if node.get("lineTypes")
        else not thing.align and _bulleted(picture, indent, size)
    ):
        thing.markers = indent
        thing.rect = Rect.between(indent.right, indent.y, max(thing.rect.right, ink.right if ink else 0), indent.bottom)
    return thing


def _bulleted(picture: Picture, indent: Rect, size: float) -> bool:
    """Some saved node data leaves out that a text is a list. Its picture then has a lone dot in the indent."""
    dot = picture.ink_box(Rect(indent.x, indent.y, indent.w - 0.2 * size, min(indent.h, 1.4 * size)), margin=0)
    return (
        dot is not None and dot.x - indent.x > 0.3 * size and 0.15 * size < min(dot[2:]) <= max(dot[2:]) < 0.45 * size
    )


def _place_lines(thing: Text, node: Node, ink: Rect | None) -> None:
    """Narrow the thing from the text box to its line boxes, without empty lines at either end."""
    style, box = node.get("style") or {}, thing.rect
    tallest = max((span.type for span in thing.spans if span.text.strip()), key=lambda type: type.line_height)
    pitch, size = max(1, round(tallest.line_height)), tallest.size
    paragraphs = BREAKS.split(node["characters"])
    filled = [n for n, paragraph in enumerate(paragraphs) if paragraph.strip()]
    above, below = filled[0], len(paragraphs) - 1 - filled[-1]
    spacing = style.get("paragraphSpacing", 0) * node["characters"].strip().count("\n")
    if style.get("leadingTrim") == "CAP_HEIGHT":
        trimmed = pitch - CAP_HEIGHT * size
        box = box.with_span(Y, box.y - trimmed / 2, box.h + trimmed)
    height = box.h
    if style.get("textAutoResize") not in ("WIDTH_AND_HEIGHT", "HEIGHT"):
        inked = round(max(0, ink.h - spacing - 0.85 * size) / pitch) + 1 if ink else max(1, int(box.h // pitch))
        height = (max(inked, filled[-1] - filled[0] + 1) + above + below) * pitch + spacing
    top = box.y + (box.h - height) * _SHARES.get(style.get("textAlignVertical", ""), 0)
    height = max(min(pitch, height), height - (above + below) * pitch)
    thing.lines = max(1, round((height - spacing) / pitch))
    thing.rect = box.with_span(Y, top + above * pitch, height)


def _spans(node: Node, layer: int, opacity: float) -> list[TextRun]:
    characters = node.get("characters") or ""
    overrides, table = node.get("characterStyleOverrides") or [], node.get("styleOverrideTable") or {}
    base = {**(node.get("style") or {}), "fills": node.get("fills")}
    shadow = ", ".join(map(str, shadows_of(node, opacity))) or "none"
    keys, unit = [], 0
    for character in characters if overrides else ():
        keys.append(overrides[unit] if unit < len(overrides) else 0)
        unit += 1 + (ord(character) > 0xFFFF)  # Figma counts UTF-16 units
    spans, start = [], 0
    for key, run in groupby(keys or [0] * len(characters)):
        end = start + len(list(run))
        type = _type(base, table.get(str(key)) or {}, opacity, shadow)
        spans.append(TextRun(_cased(characters[:end], type.case)[start - end :], type, layer))
        start = end
    return spans


def _cased(text: str, case: str) -> str:
    if case == "capitalize":
        return re.sub(r"(?<![\w'’])\w", lambda letter: letter[0].upper(), text)
    return {"uppercase": text.upper(), "lowercase": text.lower()}.get(case, text)


def _type(base: dict[str, Any], override: dict[str, Any], opacity: float, shadow: str) -> TextStyle:
    style = base | override
    # An override that changes the weight without naming a face makes the base's face name stale.
    face = (override if "fontWeight" in override else style).get("fontPostScriptName") or ""
    weight = round(style.get("fontWeight") or 400)
    size = style.get("fontSize") or 0
    color = blended(style.get("fills"))
    return TextStyle(
        family=style.get("fontFamily") or "",
        size=size,
        weight=weight if weight % 100 == 0 else named_weight(face) or weight,
        face_weight=named_weight(face),
        color=color.faded(opacity) if color else None,
        line_height=style.get("lineHeightPx") or 1.2 * size,
        letter_spacing=style.get("letterSpacing") or 0,
        italic=bool(style.get("italic")),
        decoration=_DECORATIONS.get(style.get("textDecoration", ""), "none"),
        shadow=shadow,
        case=_CASES.get(style.get("textCase", ""), "none"),
    )
