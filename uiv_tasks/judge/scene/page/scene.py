"""Walking the elements, with the opacity, rounding and stacking that they inherit."""

import unicodedata
from dataclasses import dataclass

from uiv_tasks.formats.page import Style
from uiv_tasks.judge.scene.boxes import Rounding, box_things, outline
from uiv_tasks.judge.scene.page import values
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.scene.page.text import runs_on, span_of, with_spans
from uiv_tasks.judge.scene.resolve import Scene, resolve
from uiv_tasks.judge.scene.things import INVISIBLE, SIDES, Corners, Paint, Stroke, Text, TextRun, Thing
from uiv_tasks.model.color import TRANSPARENT, WHITE
from uiv_tasks.model.geometry import Rect

_CORNERS = ("top-left", "top-right", "bottom-right", "bottom-left")
_STACKING = ("opacity", "transform", "translate", "rotate", "scale", "filter", "backdrop-filter", "isolation")
TOP_LAYER = 2**32  # in paint order, above any z-index
_ICON_FONTS = ("material", "icon", "awesome")
_ALIGNS = {"center": 0.5, "-webkit-center": 0.5, "right": 1.0, "-webkit-right": 1.0}


@dataclass(frozen=True)
class ElementContext:
    opacity: float = 1
    rounding: Rounding | None = None
    irregular: bool = False
    context: tuple[int, ...] = ()
    """The place in paint order of the nearest stacking context."""
    layer: tuple[int, ...] = ()
    """And of the nearest ancestor that is positioned, or a flex or grid item."""


def page_scene(dom: Dom, *, outlined: bool = False) -> Scene:
    """`outlined` says that the design's frame has a border or corners of its own, as a button has."""
    bounds = Rect(0, 0, *dom.page.size)
    states: list[ElementContext] = []
    for element, entry in enumerate(dom.elements):
        states.append(_inherit(dom, element, states[entry.parent] if entry.parent >= 0 else ElementContext()))
    face = _inside_wrappers(dom, bounds) if outlined and dom.root else dom.root
    canvas, grounds = _canvas(dom, face, bounds)
    canvas.opacity = states[face].opacity or 1
    things: list[Thing] = []
    for element in dom.within(dom.root):
        clipper = element if "clip-path" in dom.style(element) else dom.parents[element]
        rounding = states[clipper].rounding if element != dom.root and not dom.elements[element].top_layer else None
        drawn = _shapes(dom, element, states[element], rounding, bounds)
        things += [thing for thing in drawn if element not in grounds or thing.kind != "box"]
    return resolve(bounds, dom, canvas, [*things, *_texts(dom, states, bounds)])


def _inherit(dom: Dom, element: int, outer: ElementContext) -> ElementContext:
    entry, style, box = dom.elements[element], dom.drawn(element), dom.elements[element].box
    if entry.top_layer:  # a backdrop lies right under the element that it belongs to
        outer = ElementContext(
            context=(TOP_LAYER, entry.parent, 0) if entry.tag == "::backdrop" else (TOP_LAYER, element, 1)
        )
    context, layer, rounding = outer.context, outer.layer, outer.rounding
    positioned = "position" in style
    is_item = element and dom.display(dom.parents[element]) in ("flex", "grid")
    z = style.get("z-index") if positioned or is_item else None
    stacks = (
        entry.top_layer
        or z is not None
        or style.get("position") in ("fixed", "sticky")
        or any(key in style for key in _STACKING)
    )
    if positioned or stacks:
        level = int(float(z or 0))
        layer = (*context, level if level < 0 else level + 2, element)
        context = layer if stacks else context
    elif is_item:
        layer = (*layer, 1, element)  # an item is painted as a whole, when the text round it is
    if box and "overflow-x" in style and any(radii := _radii(style, box)):
        rounding = (box, radii)
    outline = values.rounded_outline(style.get("clip-path", ""), min(box.w, box.h)) if box else None
    if box and outline is not None:
        rounding = (box, (outline,) * 4)
    shaped = ("clip-path" in style and outline is None) or "mask-image" in style or "mix-blend-mode" in style
    irregular = outer.irregular or shaped or values.is_tilted(style.get("transform"), style.get("rotate"))
    return ElementContext(outer.opacity * float(style.get("opacity", 1)), rounding, irregular, context, layer)


def _order(state: ElementContext, element: int, *, text: bool = False) -> tuple[int, ...]:
    own_layer = bool(state.layer) and state.layer[-1] == element
    return state.layer if own_layer and not text else (*state.layer, int(text), element)


def _inside_wrappers(dom: Dom, bounds: Rect) -> int:
    """Return the element that paints the component's box. `selector` may name a bare wrapper of the same size."""
    for element in dom.within(dom.root):
        entry, style = dom.elements[element], dom.drawn(element)
        if entry.box and not entry.picture and entry.box.distance(bounds) <= 1:
            paint = paint_of(style, bounds, 1)
            if not paint.blank or any(paint.radii) or any(_borders(style, 1)):
                return element
    return dom.root


def _canvas(dom: Dom, face: int, bounds: Rect) -> tuple[Thing, set[int]]:
    """The ground, and the elements whose backgrounds make it."""
    body = [child for child in dom.children[0] if dom.elements[child].tag == "body"]
    if dom.root:
        grounds = list(dom.upward(face))[::-1]
    else:
        # The body's background fills the whole canvas unless the root has one of its own.
        grounds = [0] if dom.style(0).keys() & {"background-color", "background-image"} else [0, *body]
    canvas = Thing("box", grounds[-1], bounds, bounds, (), paint=Paint(WHITE))
    for element in grounds:
        paint = paint_of(dom.style(element), bounds, 1)
        paint.fill = paint.fill.over(canvas.paint.fill)
        paint.gradient, paint.image = paint.gradient or canvas.paint.gradient, paint.image or canvas.paint.image
        canvas.paint = paint
    own = paint_of(dom.drawn(face), bounds, 1)
    canvas.paint.radii, canvas.paint.shadows = own.radii, own.shadows
    outline(canvas, _borders(dom.drawn(face), 1))
    return canvas, set(grounds)


def _shapes(dom: Dom, element: int, state: ElementContext, rounding: Rounding | None, bounds: Rect) -> list[Thing]:
    entry, style, box = dom.elements[element], dom.drawn(element), dom.painted_box(element)
    if box is None:
        return []
    unseen = _unseen(style, state.opacity)
    opacity = state.opacity if not unseen else 1
    paint, sides = paint_of(style, box, opacity), _borders(style, opacity)
    if paint.blank and not entry.picture and not any(sides):
        return []
    paint.irregular = state.irregular or "border-image-source" in style
    thing = Thing("box", element, box, box, _order(state, element), opacity, paint)
    if "mask-image" in style and not dom.children[element] and not entry.picture:
        thing.kind, thing.ink, paint.fill = "icon", [paint.fill], TRANSPARENT
    elif entry.picture or paint.image:
        thing.kind = "icon" if entry.tag == "svg" and paint.blank and not any(sides) else "picture"
        thing.ink = [values.color(color).faded(opacity) for color in entry.ink]
        paint.image = thing.kind == "picture"
        if thing.kind == "icon" and entry.ink_box:
            thing.rect = entry.ink_box.clipped(box) if "overflow-x" in style else entry.ink_box
    things = box_things(thing, sides, bounds.clipped(entry.clip or bounds), bounds, rounding)
    for drawn in things:
        drawn.unseen = unseen
    return things


def _unseen(style: Style, opacity: float) -> str:
    if style.get("display") == "none":
        return "display: none"
    return "visibility: hidden" if "visibility" in style else "opacity: 0" if opacity < INVISIBLE else ""


def paint_of(style: Style, box: Rect, opacity: float) -> Paint:
    paint = Paint(radii=_radii(style, box), shadows=values.shadows(style.get("box-shadow", ""), opacity))
    if style.get("background-clip") != "text":
        paint.fill = values.color(style.get("background-color")).faded(opacity)
        image = style.get("background-image", "")
        paint.image, paint.gradient = "url(" in image, image if "gradient(" in image else ""
    if filters := style.get("filter"):
        dropped = values.shadows(",".join(values.functions(filters, "drop-shadow")), opacity)
        paint.shadows += [shadow._replace(blur=2 * shadow.blur) for shadow in dropped]  # a deviation, not a radius
    paint.blur, paint.backdrop_blur = values.blur(filters), values.blur(style.get("backdrop-filter"))
    if (width := values.length(style.get("outline-width"))) and style.get("outline-style") == "solid":
        offset = values.length(style.get("outline-offset")) or 0
        if offset in (0, -width):
            ring = f"{style.get('outline-color')} 0px 0px 0px {width}px {'inset' if offset else ''}"
            paint.shadows += values.shadows(ring, opacity)
    return paint


def _radii(style: Style, box: Rect) -> Corners:
    a, b, c, d = (values.radius(style.get(f"border-{corner}-radius", ""), min(box.w, box.h)) for corner in _CORNERS)
    return a, b, c, d


def _borders(style: Style, opacity: float) -> list[Stroke | None]:
    return [
        Stroke(
            values.length(style[f"border-{side}-width"]) or 0,
            values.color(style.get(f"border-{side}-color")).faded(opacity),
            "dashed" if style.get(f"border-{side}-style") in ("dashed", "dotted") else "solid",
        )
        if f"border-{side}-width" in style
        else None
        for side in SIDES
    ]


def _texts(dom: Dom, states: list[ElementContext], bounds: Rect) -> list[Thing]:
    things: list[Thing] = []
    for run in dom.page.texts:
        if not dom.holds(dom.root, run.element):
            continue
        entry, style, state = dom.elements[run.element], dom.style(run.element), states[run.element]
        clip = bounds.clipped(entry.clip or bounds)
        clips = "overflow-x" in style and style.get("display") != "inline" and entry.tag not in ("html", "body")
        if clips and entry.box:
            clip = clip.clipped(entry.box)
        unseen = _unseen(style, state.opacity)
        span = span_of(run, dom, state.opacity if not unseen else 1, clip)
        if not span.type.paints:
            unseen = unseen or "color: transparent"
        last = things[-1] if things else None
        if not unseen and (_is_glyph(span) or entry.tag == "::marker"):
            things.append(_glyph(span, clip, state))
        elif (
            isinstance(last, Text) and (last.flow, last.unseen) == (run.flow, unseen) and runs_on(last.spans[-1], span)
        ):
            things[-1] = joined = with_spans(last, [*last.spans, span], dom)
            joined.shown = joined.rect.clipped(clip)
        else:
            spot = next((box for up in dom.upward(run.element) if (box := dom.elements[up].box)), bounds)
            text = Text("text", run.element, spot, spot, _order(state, run.element, text=True), state.opacity)
            text = with_spans(text, [span], dom)
            text.shown, text.unseen, text.flow = text.rect.clipped(clip), unseen, run.flow
            text.align, text.paint.irregular = text_align(style), state.irregular
            things.append(text)
    return things


def text_align(style: Style) -> float:
    align = style.get("text-align", "start")
    return _ALIGNS.get(align, float(align == ("start" if style.get("direction") == "rtl" else "end")))


def _is_glyph(span: TextRun) -> bool:
    """Text that is an icon: a private-use character, or a ligature in an icon font."""
    private = all(unicodedata.category(character) == "Co" for character in span.text.strip())
    return bool(span.lines) and (private or any(word in span.type.family.lower() for word in _ICON_FONTS))


def _glyph(span: TextRun, clip: Rect, state: ElementContext) -> Thing:
    rect = Rect.around(span.lines)
    ink = [span.type.color] if span.type.color else []
    order = _order(state, span.owner, text=True)
    return Thing("icon", span.owner, rect, rect.clipped(clip), order, state.opacity, ink=ink)
