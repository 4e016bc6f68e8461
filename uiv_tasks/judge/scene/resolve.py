"""What the things of one side do to each other: merging, covering, and blending into what is behind."""

from collections import defaultdict
from dataclasses import dataclass

from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.judge.scene.tree import Tree
from uiv_tasks.model.color import WHITE, Color
from uiv_tasks.model.geometry import Rect, X, Y

SAME_EDGE, ABUTTING = 0.51, 0.6  # edges this close are one edge, and lines one line, after rounding to pixels
WIDEST_RING = 4  # a fill that lies inside a border up to this wide is still that border's box
FROSTED_ALPHA, FROSTED_BLUR = 0.5, 4  # nothing can be made out behind glass this dense and this blurred
CORNER_CUT = 0.3  # the share of its radius that a rounded corner cuts off, along each side


@dataclass
class Scene:
    bounds: Rect
    tree: Tree
    canvas: Thing
    """The ground that everything is painted on."""
    texts: list[Text]
    shapes: list[Thing]
    """Everything but text, in paint order."""


def resolve(bounds: Rect, tree: Tree, canvas: Thing, things: list[Thing]) -> Scene:
    texts = [thing for thing in things if isinstance(thing, Text)]
    for thing in things:
        # What screen readers alone should get is squeezed into one pixel.
        sliver = thing.shown.area <= 0 or (thing.kind == "text" and min(thing.shown[2:]) <= 1)
        if sliver and not thing.unseen:
            thing.unseen = "clipped"
    shapes = sorted((thing for thing in things if thing.kind != "text"), key=lambda thing: thing.order)
    canvas.paint.fill = canvas.paint.fill.over(WHITE)
    first_text = min((text.order for text in texts if not text.unseen), default=None)
    shapes = _join_lines(_merge_stacked(bounds, canvas, shapes, first_text), tree)
    painted = sorted((t for t in (*shapes, *texts) if not t.unseen), key=lambda thing: thing.order)
    _cover(bounds, painted)
    _blend(bounds, canvas, [thing for thing in painted if not thing.unseen])
    return Scene(bounds, tree, canvas, texts, shapes)


def _merge_stacked(bounds: Rect, canvas: Thing, shapes: list[Thing], first_text: tuple[int, ...] | None) -> list[Thing]:
    """A fill on one layer and a border or picture on another, with the same edges, are one thing."""
    kept: list[Thing] = []
    grid: Grid[Thing] = Grid(bounds)
    for thing in shapes:
        if thing.kind in ("box", "picture") and (not thing.unseen or thing.unseen == "clipped"):
            beneath = grid.touching(thing.rect)
            veils_text = first_text is not None and first_text < thing.order and thing.paint.fill.a < 1
            if _grounds(thing, bounds, beneath) and not veils_text:
                _absorb(canvas, thing)
                continue
            if twin := next((other for other in reversed(beneath) if _same_edges(other, thing)), None):
                _absorb(twin, thing)
                continue
        if not thing.unseen or thing.unseen == "clipped":
            grid.add(thing.rect, thing)
        kept.append(thing)
    return kept


def _grounds(thing: Thing, bounds: Rect, beneath: list[Thing]) -> bool:
    return not beneath and thing.kind == "box" and not thing.paint.border and thing.shown.contains(bounds, 1)


def _same_edges(lower: Thing, upper: Thing) -> bool:
    if lower.kind not in ("box", "picture") or (lower.paint.border and upper.paint.border):
        return False
    ring = max((thing.paint.border.width for thing in (lower, upper) if thing.paint.border), default=0)
    return lower.rect.distance(upper.rect) <= min(ring, WIDEST_RING) + SAME_EDGE


def _absorb(lower: Thing, upper: Thing) -> None:
    below, above = lower.paint, upper.paint
    if above.fill.a >= 1:
        below.gradient, below.image = "", False
    if above.fill.a or above.image or above.gradient:
        a, b, c, d = map(min, below.radii, above.radii) if below.border or below.fill.a else above.radii
        below.radii = (a, b, c, d)
        lower.opacity = upper.opacity
    if above.border:
        below.border, lower.drawn_by = above.border, upper.drawn_by
    below.fill = above.fill.over(below.fill)
    below.gradient = above.gradient or below.gradient
    below.image |= above.image
    below.irregular |= above.irregular
    below.shadows += above.shadows
    below.backdrop_blur = max(below.backdrop_blur, above.backdrop_blur)
    lower.rect, lower.shown = Rect.around([lower.rect, upper.rect]), Rect.around([lower.shown, upper.shown])
    lower.parts.append(upper.owner)
    if upper.kind == "picture":
        lower.kind, lower.ink = "picture", upper.ink


def _join_lines(shapes: list[Thing], tree: Tree) -> list[Thing]:
    """The borders of a row of cells are one line."""
    tracks: dict[tuple[int, int, int, Color], list[Thing]] = defaultdict(list)
    for line in shapes:
        if line.kind == "line" and not line.unseen:
            along = int(line.rect.h > line.rect.w)
            start, width = round(line.rect.start(1 - along)), round(line.rect.size(1 - along))
            tracks[along, start, width, line.paint.fill].append(line)
    joined = set()
    for (along, *_), lines in tracks.items():
        first, *rest = sorted(lines, key=lambda line: line.rect.start(along))
        for line in rest:
            if line.rect.start(along) > first.rect.end(along) + ABUTTING:
                first = line
                continue
            first.rect, first.shown = Rect.around([first.rect, line.rect]), Rect.around([first.shown, line.shown])
            first.parts = [*(first.parts or [first.owner]), line.owner]
            first.owner = tree.common([first.owner, line.owner])
            joined.add(line)
    return [thing for thing in shapes if thing not in joined]


def _cover(bounds: Rect, painted: list[Thing]) -> None:
    lids: Grid[Thing] = Grid(bounds)
    for thing in reversed(painted):
        for lid in lids.touching(thing.shown):
            if not thing.paint.shadows and _hides(lid, thing):
                thing.unseen = "covered"
            elif not thing.rect.contains(lid.rect, 1):
                thing.shown = _beside(thing.shown, lid.shown)
        paint = thing.paint
        frosted = paint.fill.a >= FROSTED_ALPHA and paint.backdrop_blur >= FROSTED_BLUR
        if not thing.unseen and (paint.fill.a >= 1 or frosted) and not (paint.irregular or paint.blur):
            lids.add(thing.shown, thing)


def _beside(rect: Rect, lid: Rect) -> Rect:
    """What is left of `rect` where the lid covers one whole end of it."""
    for axis in (X, Y):
        if rect.overlap(lid, 1 - axis) >= rect.size(1 - axis) - 0.5:
            if rect.start(axis) < lid.start(axis) < rect.end(axis) <= lid.end(axis):
                return rect.with_span(axis, rect.start(axis), lid.start(axis) - rect.start(axis))
            if lid.start(axis) <= rect.start(axis) < lid.end(axis) < rect.end(axis):
                return rect.with_span(axis, lid.end(axis), rect.end(axis) - lid.end(axis))
    return rect


def _hides(lid: Thing, thing: Thing) -> bool:
    corner = max(0.0, max(lid.paint.radii) - max(thing.paint.radii)) * CORNER_CUT
    return lid.shown.grown(-corner).contains(thing.shown, 0.5 if thing.kind != "text" else 2)


def _blend(bounds: Rect, canvas: Thing, painted: list[Thing]) -> None:
    """Note each thing's backdrop, and set aside the boxes that cannot be told from theirs."""
    ground = None if canvas.paint.textured else canvas.paint.fill
    behind: Grid[Thing] = Grid(bounds)
    for thing in painted:
        backdrop: Color | None = ground
        for other in behind.touching(thing.shown.grown(-min(1, min(thing.shown[2:]) / 4))):
            if other.paint.textured or other.art or not other.shown.contains(thing.shown, 1):
                backdrop = None if other.kind != "line" and (other.paint.fill.a or not other.paint.border) else backdrop
            elif backdrop or other.paint.fill.a >= 1:
                backdrop = other.paint.fill.over(backdrop or WHITE)
        thing.backdrop = backdrop
        if thing.kind in ("box", "line") and backdrop and _melts_into(thing, backdrop):
            thing.unseen = "blends in"
        elif thing.kind != "text":
            behind.add(thing.shown, thing)


def _melts_into(thing: Thing, backdrop: Color) -> bool:
    paint = thing.paint
    colors = [paint.fill, *([paint.border.color] if paint.border else [])]
    plain = not (paint.gradient or paint.image or paint.shadows)
    return plain and all(color.over(backdrop).distance(backdrop) < 1 for color in colors)
