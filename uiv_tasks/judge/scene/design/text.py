"""A text layer: what it says, in which styles, and where its lines lie."""

import re
from itertools import groupby

from uiv_tasks.formats.layer import FigmaLayer, FigmaTextStyle
from uiv_tasks.judge.measure.pixels import Picture
from uiv_tasks.judge.scene.design.paint import blended, gradient_of, shadows_of, shown, strokes_of
from uiv_tasks.judge.scene.faces import REGULAR, WEIGHT_STEP, named_weight, style_weight
from uiv_tasks.judge.scene.things import Paragraph, Stroke, Text, TextRun, TextStyle
from uiv_tasks.model.geometry import Rect, X, Y

_SHARES = {"CENTER": 0.5, "RIGHT": 1.0, "BOTTOM": 1.0}
_DECORATIONS = {"UNDERLINE": "underline", "STRIKETHROUGH": "line-through"}
_CASES = {"UPPER": "uppercase", "LOWER": "lowercase", "TITLE": "capitalize"}
_MARKERS = {"UNORDERED": "disc", "ORDERED": "decimal"}
PARAGRAPH_BREAKS = re.compile("\r\n|[\n\r\u2029]")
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
    spans = _spans(node, layer, box, opacity)
    if not any(span.text.strip() and span.type.paints for span in spans):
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
    _indent(thing, node, box, ink, picture)
    return thing


def _indent(thing: Text, node: FigmaLayer, box: Rect, ink: Rect | None, picture: Picture) -> None:
    """Note where a list's markers are, and start the thing where its leftmost line starts."""
    size, indents = thing.type.size, [paragraph.indent for paragraph in thing.paragraphs]
    listed = [paragraph.indent for paragraph in thing.paragraphs if paragraph.marker != "none"]
    strip = thing.rect.with_span(X, box.x, max(listed, default=LIST_INDENT * size))
    if not node.line_types and not thing.align and _bulleted(picture, strip, size):
        listed = indents = [strip.w]
    thing.markers = strip if listed else None
    # A list item's later lines are indented as its first; a paragraph's are not.
    if len(listed) == len(indents) or (thing.lines <= len(indents) and min(indents) > 0 and not thing.align):
        right = max(thing.rect.right, ink.right if ink else 0)
        thing.rect = Rect.between(box.x + min(indents), strip.y, right, strip.bottom)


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
    thing.paragraphs, spacing = _paragraphs(node, pitch, size)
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


def _paragraphs(node: FigmaLayer, pitch: float, size: float) -> tuple[list[Paragraph], float]:
    """Return the paragraphs that are not blank, and all the spacing between the first and the last."""
    style, texts = node.style, PARAGRAPH_BREAKS.split(node.characters)
    kinds = [*node.line_types, *["NONE"] * len(texts)]
    levels = [*node.line_indentations, *[1] * len(texts)]
    paragraphs: list[Paragraph] = []
    spacing = blanks = total = 0.0
    for n, text in enumerate(texts):
        if paragraphs:
            spacing += style.list_spacing if {kinds[n - 1], kinds[n]} <= _MARKERS.keys() else style.paragraph_spacing
        filled = [bool(line.strip()) for line in BREAKS.split(text)]
        blanks += [*filled, True].index(True) if paragraphs else 0
        if text.strip():
            indent = LIST_INDENT * size * max(1, levels[n]) if kinds[n] in _MARKERS else style.paragraph_indent
            paragraphs.append(Paragraph(text, _MARKERS.get(kinds[n], "none"), indent, spacing + blanks * pitch))
            total, spacing, blanks = total + spacing, 0, filled[::-1].index(True)
    return paragraphs, total


def _spans(node: FigmaLayer, layer: int, box: Rect, opacity: float) -> list[TextRun]:
    characters = node.characters
    overrides, table = node.character_style_overrides, node.style_override_table
    keys, unit = [], 0
    for character in characters if overrides else ():
        keys.append(overrides[unit] if unit < len(overrides) else 0)
        unit += 1 + (ord(character) > LAST_SINGLE_UNIT)
    spans, start = [], 0
    for key, run in groupby(keys or [0] * len(characters)):
        end = start + len(list(run))
        type = _type(table.get(str(key), node.style), node, box, opacity)
        spans.append(TextRun(_cased(characters[:end], type.case)[start - end :], type, layer))
        start = end
    return spans


def _outline(node: FigmaLayer, opacity: float) -> Stroke | None:
    """Return a text's stroke. CSS centres its own on the outline, so it needs twice the width to reach as far out."""
    stroke = strokes_of(node, opacity)[0]
    return stroke._replace(width=2 * stroke.width) if stroke and node.stroke_align == "OUTSIDE" else stroke


def _cased(text: str, case: str) -> str:
    if case == "capitalize":
        return re.sub(r"(?<![\w'’])\w", lambda letter: letter[0].upper(), text)
    return {"uppercase": text.upper(), "lowercase": text.lower()}.get(case, text)


def _type(style: FigmaTextStyle, node: FigmaLayer, box: Rect, opacity: float) -> TextStyle:
    weight, face_weight = round(style.font_weight or REGULAR), named_weight(style.font_post_script_name)
    if weight % WEIGHT_STEP and face_weight and abs(face_weight - weight) > WEIGHT_STEP / 2:
        weight = face_weight  # the number is no place between two faces, but wrong: 550 for Poppins-Black
    elif weight == REGULAR:  # which a font that states no weight has in every face
        face_weight = face_weight or style_weight(style.font_style)
    size = style.font_size
    color, top = blended(style.fills), next(reversed(shown(style.fills)), None)
    return TextStyle(
        family=style.font_family,
        size=size,
        weight=weight,
        face_weight=face_weight,
        color=color.faded(opacity) if color else None,
        line_height=style.line_height_px or LINE_HEIGHT * size,
        letter_spacing=style.letter_spacing,
        italic=style.italic,
        decoration=_DECORATIONS.get(style.text_decoration, "none"),
        shadow=", ".join(map(str, shadows_of(node, opacity))) or "none",
        case=_CASES.get(style.text_case, "none"),
        stroke=_outline(node, opacity),
        gradient=gradient_of(top, box) if top and top.gradient_stops else "",
        figma=style,
    )
