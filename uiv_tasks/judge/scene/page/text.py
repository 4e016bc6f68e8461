"""The page's text: runs become spans, and the spans of one paragraph one thing."""

import math
from collections.abc import Sequence
from dataclasses import replace

from uiv_tasks.formats.page import Font, MeasuredText
from uiv_tasks.judge.scene.faces import REGULAR, named_weight
from uiv_tasks.judge.scene.page import values
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.scene.things import Stroke, Text, TextRun, TextStyle
from uiv_tasks.judge.scene.tree import Tree
from uiv_tasks.model.geometry import Rect, X, Y

SHOWN_LINE = 0.3  # a line shows if this share of its height is inside the clip
SAME_LINE = 0.45  # glyph boxes whose middles are within this share of their height are on one line
WIDEST_SPACE = 0.65  # of the font size; runs further apart are two texts


def span_of(run: MeasuredText, dom: Dom, opacity: float, clip: Rect) -> TextRun:
    style = dom.drawn(run.element, dom.page.styles[run.style])
    font = dom.page.fonts[run.font] if run.font >= 0 else Font(family="")
    asked = style.get("font-family", "").split(",")[0].strip("\"' ")
    weight = round(float(style.get("font-weight") or REGULAR))
    if weight == REGULAR and font.web and named_weight(f"-{font.declared.rpartition('-')[2]}"):
        weight = named_weight(font.postscript) or weight  # a family of one face, such as "Poppins-Bold"
    color = values.color(style.get("color")).faded(opacity * float(style.get("opacity", 1)))
    axes = values.settings(style.get("font-variation-settings")) if font.variable else {}
    around = [dom.drawn(up) for up in dom.painting(run.element)]
    ground = next((outer for outer in around if "text" in outer.get("background-clip", "")), None)
    image = ground.get("background-image", "") if ground and not color.a else ""
    outline = values.length(style.get("-webkit-text-stroke-width"))
    outline_color = values.color(style.get("-webkit-text-stroke-color") or style.get("color")).faded(opacity)
    type = TextStyle(
        family=font.family or font.declared or (asked if run.font < 0 else ""),
        size=values.length(style.get("font-size")) or 0,
        weight=round(axes.get("wght", weight)),
        color=None if ground and not color.a else color,
        line_height=values.length(style.get("line-height")) or (run.lines[0].h if run.lines else 0),
        letter_spacing=values.length(style.get("letter-spacing")) or 0,
        italic=style.get("font-style", "normal") != "normal" or bool(axes.get("ital") or axes.get("slnt")),
        decoration=style.get("text-decoration-line") or _inherited_decoration(dom, run.element),
        shadow=", ".join(map(str, values.shadows(style.get("text-shadow", ""), opacity))) or "none",
        case=style.get("text-transform", "none"),
        aliases=(font.declared,) if font.web else (),
        asked=asked,
        css=tuple(style.items()),
        face_weight=None if "wght" in axes else font.weight,
        stroke=Stroke(outline, outline_color) if outline and outline_color.a else None,
        blur=math.hypot(*(values.blur(outer["filter"]) for outer in around if "filter" in outer)),
        gradient=image if "gradient(" in image else "",
    )
    # Lines that a clamp cuts off are not part of what shows.
    kept = [line for line in run.lines if line.overlap(clip, Y) > SHOWN_LINE * line.h]
    holder = dom.holder(run.element)
    clamped = dom.style(holder).get("overflow-y") in ("hidden", "clip") and dom.elements[holder].tag != "body"
    if clamped and (box := dom.elements[holder].box) and box.w > 1:
        kept = [line.with_span(X, line.x, max(1, min(line.w, box.right - line.x))) for line in kept]
    return TextRun(run.text, type, run.element, tuple(kept if clamped and kept else run.lines), tuple(run.lines))


def _inherited_decoration(dom: Dom, element: int) -> str:
    for up in dom.upward(element):
        style = dom.style(up)
        if "text-decoration-line" in style:
            return style["text-decoration-line"]
        if style.get("display", "").startswith("inline-") or dom.out_of_flow(up):
            break
    return "none"


def line_boxes(spans: Sequence[TextRun]) -> list[Rect]:
    """One box for each line, as tall as its line height, from the top down."""
    lines: list[tuple[Rect, Rect]] = []
    pieces = sorted(((glyphs, span) for span in spans for glyphs in span.lines), key=lambda piece: piece[0].centre(Y))
    for glyphs, span in pieces:
        height, lowest = span.type.line_height, min(span.type.line_height, glyphs.h)
        box = glyphs.with_span(Y, glyphs.centre(Y) - height / 2, height)
        if lines and abs(lines[-1][0].centre(Y) - glyphs.centre(Y)) < SAME_LINE * max(lowest, lines[-1][1].h):
            seen, line = lines.pop()
            whole = Rect.around([line, box])
            taller = line if seen.h >= glyphs.h else box
            glyphs, box = max(seen, glyphs, key=lambda rect: rect.h), whole.with_span(Y, taller.y, taller.h)
        lines.append((glyphs, box))
    return [box for _, box in lines]


def with_spans(like: Text, spans: Sequence[TextRun], tree: Tree) -> Text:
    """A text made of these spans, which is clipped and hidden as `like` is."""
    lines = line_boxes(spans)
    rect = Rect.around(lines) if lines else like.rect
    shown = rect if like.shown == like.rect else rect.clipped(like.shown)
    owner = tree.common(span.owner for span in spans)
    return replace(like, owner=owner, rect=rect, shown=shown, spans=list(spans), lines=max(1, len(lines)))


def runs_on(earlier: TextRun, later: TextRun) -> bool:
    """Whether `later` continues the text where `earlier` stops, with no more than a space or a line break between."""
    if not earlier.lines or not later.lines:
        return False
    last, first = earlier.lines[-1], later.lines[0]
    if last.overlap(first, Y) > 0.5 * min(last.h, first.h):
        return -last.overlap(first, 0) <= WIDEST_SPACE * max(earlier.type.size, later.type.size)
    return True
