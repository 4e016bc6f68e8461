"""A text layer: what it says, in which styles, and where its lines lie."""

import re
from itertools import groupby

from uiv_tasks.formats.layer import FigmaLayer, FigmaTextStyle
from uiv_tasks.judge.measure.pixels import Picture
from uiv_tasks.judge.scene.design.paint import blended, shadows_of
from uiv_tasks.judge.scene.faces import REGULAR, named_weight
from uiv_tasks.judge.scene.things import Text, TextRun, TextStyle
from uiv_tasks.model.geometry import Rect, X, Y

_SHARES = {"CENTER": 0.5, "RIGHT": 1.0, "BOTTOM": 1.0}
_DECORATIONS = {"UNDERLINE": "underline", "STRIKETHROUGH": "line-through"}
_CASES = {"UPPER": "uppercase", "LOWER": "lowercase", "TITLE": "capitalize"}
BREAKS = re.compile("\r\n|[\n\r\u2028\u2029]")
# Typical shares of the font size.
CAP_HEIGHT, INK_HEIGHT, LINE_HEIGHT = 0.72, 0.85, 1.2  # of capitals; of one line's ink; of a line with no height set
SIDE_BEARING, SPACE = 0.05, 0.2  # the room beside a glyph's ink; the narrowest space between words
LIST_INDENT, BULLET_INSET, BULLET_LINE = 1.5, 0.3, 1.4  # a list's indent; its bullet lies this far in, and this high up
SMALLEST_BULLET, LARGEST_BULLET = 0.15, 0.45
LAST_SINGLE_UNIT = 0xFFFF  # Figma counts characters in UTF-16 units, and a later one takes two


def text_thing(
    node: FigmaLayer, layer: int, box: Rect, ink: Rect | None, opacity: float, picture: Picture
) -> Text | None:
    """`ink` is Figma's own measure of the glyphs, where it gives one that nothing has cut or widened."""
    spans = _spans(node, layer, opacity)
    if not any(span.text.strip() and (span.type.color is None or span.type.color.a) for span in spans):
        return None
    style = node.style
    thing = Text("text", layer, box, box, (layer,), opacity, spans=spans)
    thing.align = _SHARES.get(style.text_align_horizontal, 0)
    sizing = style.text_auto_resize
    if sizing != "WIDTH_AND_HEIGHT" and ink is None:
        ink = picture.ink_box(box, margin=0)
    _place_lines(thing, node, ink)
    size, padded = thing.type.size, node.characters != node.characters.strip(" \u00a0")
    bearing = SIDE_BEARING * size
    if sizing != "WIDTH_AND_HEIGHT":
        thing.frame = box
        if ink and box.w - (width := ink.w + 2 * bearing) > 2 + 2 * bearing:
            thing.rect = thing.rect.with_span(X, box.x + (box.w - width) * thing.align, width)
            # Leading or trailing spaces move the glyphs off the box's own anchor.
            if padded and abs(thing.rect.centre(X) - ink.centre(X)) > SPACE * size:
                thing.rect = thing.rect.with_span(X, ink.centre(X) - width / 2, width)
    elif ink and padded and ink.w < box.w:
        lead, trail = (node.characters[end].isspace() for end in (0, -1))
        left, right = ink.x - bearing if lead else box.x, ink.right + bearing if trail else box.right
        thing.rect = thing.rect.with_span(X, left, right - left)
    indent = thing.rect.with_span(X, box.x, LIST_INDENT * size)
    if (
        set(node.line_types) <= {"ORDERED", "UNORDERED"}
        if node.line_types
        else not thing.align and _bulleted(picture, indent, size)
    ):
        thing.markers = indent
        thing.rect = Rect.between(indent.right, indent.y, max(thing.rect.right, ink.right if ink else 0), indent.bottom)
    return thing


def _bulleted(picture: Picture, indent: Rect, size: float) -> bool:
    """Some saved node data leaves out that a text is a list. Its picture then has a lone dot in the indent."""
    dot = picture.ink_box(
        Rect(indent.x, indent.y, indent.w - SPACE * size, min(indent.h, BULLET_LINE * size)), margin=0
    )
    if dot is None or dot.x - indent.x <= BULLET_INSET * size:
        return False
    return SMALLEST_BULLET * size < min(dot.w, dot.h) <= max(dot.w, dot.h) < LARGEST_BULLET * size


def _place_lines(thing: Text, node: FigmaLayer, ink: Rect | None) -> None:
    """Narrow the thing from the text box to its line boxes, without empty lines at either end."""
    style, box = node.style, thing.rect
    tallest = max((span.type for span in thing.spans if span.text.strip()), key=lambda type: type.line_height)
    pitch, size = max(1, round(tallest.line_height)), tallest.size
    paragraphs = BREAKS.split(node.characters)
    filled = [n for n, paragraph in enumerate(paragraphs) if paragraph.strip()]
    above, below = filled[0], len(paragraphs) - 1 - filled[-1]
    spacing = style.paragraph_spacing * node.characters.strip().count("\n")
    if style.leading_trim == "CAP_HEIGHT":
        trimmed = pitch - CAP_HEIGHT * size
        box = box.with_span(Y, box.y - trimmed / 2, box.h + trimmed)
    height = box.h
    if style.text_auto_resize not in ("WIDTH_AND_HEIGHT", "HEIGHT"):
        inked = round(max(0, ink.h - spacing - INK_HEIGHT * size) / pitch) + 1 if ink else max(1, int(box.h // pitch))
        height = (max(inked, filled[-1] - filled[0] + 1) + above + below) * pitch + spacing
    top = box.y + (box.h - height) * _SHARES.get(style.text_align_vertical, 0)
    height = max(min(pitch, height), height - (above + below) * pitch)
    thing.lines = max(1, round((height - spacing) / pitch))
    thing.rect = box.with_span(Y, top + above * pitch, height)


def _spans(node: FigmaLayer, layer: int, opacity: float) -> list[TextRun]:
    characters = node.characters
    overrides, table = node.character_style_overrides, node.style_override_table
    shadow = ", ".join(map(str, shadows_of(node, opacity))) or "none"
    keys, unit = [], 0
    for character in characters if overrides else ():
        keys.append(overrides[unit] if unit < len(overrides) else 0)
        unit += 1 + (ord(character) > LAST_SINGLE_UNIT)
    spans, start = [], 0
    for key, run in groupby(keys or [0] * len(characters)):
        end = start + len(list(run))
        type = _type(table.get(str(key), node.style), opacity, shadow)
        spans.append(TextRun(_cased(characters[:end], type.case)[start - end :], type, layer))
        start = end
    return spans


def _cased(text: str, case: str) -> str:
    if case == "capitalize":
        return re.sub(r"(?<![\w'’])\w", lambda letter: letter[0].upper(), text)
    return {"uppercase": text.upper(), "lowercase": text.lower()}.get(case, text)


def _type(style: FigmaTextStyle, opacity: float, shadow: str) -> TextStyle:
    face = style.font_post_script_name
    weight = round(style.font_weight or REGULAR)
    size = style.font_size
    color = blended(style.fills)
    return TextStyle(
        family=style.font_family,
        size=size,
        weight=weight if weight % 100 == 0 else named_weight(face) or weight,
        face_weight=named_weight(face),
        color=color.faded(opacity) if color else None,
        line_height=style.line_height_px or LINE_HEIGHT * size,
        letter_spacing=style.letter_spacing,
        italic=style.italic,
        decoration=_DECORATIONS.get(style.text_decoration, "none"),
        shadow=shadow,
        case=_CASES.get(style.text_case, "none"),
        figma=style,
    )
