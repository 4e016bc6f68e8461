"""Turning a painted rectangle into things, the same way on both sides, whichever trick drew its edges."""

from collections.abc import Sequence
from dataclasses import replace

from uiv_tasks.judge.scene.things import INVISIBLE, SIDES, SQUARE, Corners, Paint, Shadow, Stroke, Thing
from uiv_tasks.model.geometry import Rect

THIN, SLENDER = 4.0, 3  # a filled box no thicker than this, and at least so many times as long, is a line
Edge = tuple[str, Stroke, str]
"""A side, its stroke, and the property that draws it."""
Rounding = tuple[Rect, Corners]
"""An ancestor that clips to rounded corners."""


def box_things(
    box: Thing, sides: Sequence[Stroke | None], clip: Rect, frame: Rect, rounding: Rounding | None
) -> list[Thing]:
    """The box, if it paints anything, and a line for each edge that is drawn alone."""
    paint = box.paint
    cut_by_frame = not frame.contains(box.rect, 1) and not frame.grown(-1).contains(clip)
    if box.kind == "picture" and clip.area and box.rect.contains(clip, 1) and not cut_by_frame:
        box.rect = box.rect.clipped(clip)  # a picture that is larger than the frame that crops it
    edges = outline(box, sides, rounding)
    things = [] if paint.blank and not box.art else [_as_line(box)]
    things += [_edge_line(box, *edge) for edge in edges]
    for thing in things:
        thing.shown = thing.rect.clipped(clip)
    return [thing for thing in things if thing.rect.area > 0]


def outline(box: Thing, sides: Sequence[Stroke | None], rounding: Rounding | None = None) -> list[Edge]:
    """Settle a box's corners, shadows and all-round border. Returns the edges that are left over."""
    paint = box.paint
    paint.radii = _rounded(box.rect, paint.radii, rounding)
    paint.shadows = [shadow for shadow in paint.shadows if shadow.color.a > INVISIBLE and any(shadow[:4])]
    edges = [(side, stroke, "border") for side, stroke in zip(SIDES, sides, strict=True) if stroke and stroke.color.a]
    inset = None
    for shadow in [shadow for shadow in paint.shadows if shadow.blur == 0]:
        # A ring inside an edge and one of its colour outside it are one stroke.
        ring = edges[0][1] if len(edges) == len(SIDES) and len({edge[1:] for edge in edges}) == 1 else None
        widens = ring and edges[0][2] == "box-shadow" and ring.color == shadow.color and shadow.x == shadow.y == 0
        widens = widens and shadow.inset != inset
        if drawn := _hard_shadow(box, shadow, bordered=bool(edges) and not widens):
            if ring and widens:
                edges, drawn = [], [(side, Stroke(ring.width + shadow.spread, ring.color), by) for side, _, by in drawn]
            edges, inset = edges + drawn, shadow.inset
            paint.shadows.remove(shadow)
    usual = max((edge[1:] for edge in edges), key=[edge[1:] for edge in edges].count, default=None)
    others = [edge for edge in edges if edge[1:] != usual]
    if usual is None or len(edges) < len(SIDES) or len(edges) - len(others) < len(SIDES) - 1:
        return edges
    paint.border, box.drawn_by = usual
    return others


def _hard_shadow(box: Thing, shadow: Shadow, *, bordered: bool) -> list[Edge]:
    """The edges that an unblurred shadow amounts to, if it amounts to any."""
    x, y, _, spread, color, inset = shadow
    if x == y == 0 and spread > 0 and not bordered:
        if not inset:
            box.rect = box.rect.grown(spread)
            a, b, c, d = (radius + spread if radius else 0 for radius in box.paint.radii)
            box.paint.radii = (a, b, c, d)
        return [(side, Stroke(spread, color), "box-shadow") for side in SIDES]
    if spread == 0 and (x == 0) != (y == 0) and abs(x + y) <= THIN and (inset or box.paint.radii == SQUARE):
        leading = (x + y > 0) == inset
        side = ("top" if leading else "bottom") if y else ("left" if leading else "right")
        return [(side, Stroke(abs(x + y), color), "box-shadow" if inset else "outer shadow")]
    return []


def _edge_line(box: Thing, side: str, stroke: Stroke, drawn_by: str) -> Thing:
    axis, width = int(side in ("top", "bottom")), stroke.width
    outward = width if drawn_by == "outer shadow" else 0
    start = box.rect.start(axis) - outward if side in ("top", "left") else box.rect.end(axis) - width + outward
    rect = box.rect.with_span(axis, start, width)
    paint = Paint(fill=stroke.color, border=stroke if stroke.style != "solid" else None)
    name = f"border-{side}-color" if drawn_by == "border" else "box-shadow"
    return Thing("line", box.owner, rect, rect, box.order, box.opacity, paint, side=side, drawn_by=name)


def _as_line(box: Thing) -> Thing:
    short, long = sorted(box.rect[2:])
    paint = box.paint
    if box.kind != "box" or short > THIN or long < SLENDER * short or paint.textured or paint.shadows:
        return box
    if paint.border:
        return replace(box, kind="line", paint=Paint(fill=paint.border.color), drawn_by="border-color")
    return replace(box, kind="line", paint=Paint(fill=paint.fill))


def _rounded(rect: Rect, radii: Corners, rounding: Rounding | None) -> Corners:
    """The corners as they show: scaled down until they fit, and cut by an ancestor that shares them."""
    a, b, c, d = radii
    fit = min(
        [1.0, *(room / need for room, need in ((rect.w, max(a + b, c + d)), (rect.h, max(a + d, b + c))) if need)]
    )
    shown = [radius * fit for radius in radii]
    if rounding:
        outer, outer_radii = rounding[0], _rounded(*rounding, None)
        left, top, right, bottom = (abs(p - q) <= 2 for p, q in zip(rect.edges, outer.edges, strict=True))
        for corner, shared in enumerate((left and top, right and top, right and bottom, left and bottom)):
            if shared:
                shown[corner] = max(shown[corner], outer_radii[corner])
    return shown[0], shown[1], shown[2], shown[3]
