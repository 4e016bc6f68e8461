"""What found no counterpart: it may be drawn another way, have an unpainted twin, or really be missing or extra."""

from dataclasses import replace

from uiv_tasks.judge.match.by_layers.confirm import Confirmer
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.resolve import Scene
from uiv_tasks.judge.scene.things import Paint, Text, Thing
from uiv_tasks.model.color import WHITE

SMALL_ART = 64
"""What is missing inside art up to this size is reported as that art's difference."""


def settle_leftovers(matching: Matching, design: list[Thing], page: list[Thing]) -> None:
    sides = matching.sides
    for things, on_page in ((design, False), (page, True)):
        shown = [thing for thing in matching.free(things) if not thing.unseen]
        if not shown:
            continue
        confirmer = Confirmer(matching, on_page=on_page)
        twins = _unpainted(matching, sides.design if on_page else sides.page, on_page=not on_page)
        for thing in shown:
            near = confirmer.pairs.touching(thing.shown.grown(4))
            if on_page and (markers := _list_markers(matching, thing)):
                matching.by_pixels += [thing, markers]
                continue
            twin = _twin(matching, thing, twins, on_page)
            painted = twin is not None and twin.unseen != "unpainted"
            if _in_small_art(thing, near, on_page) or (not painted and confirmer.shows_too(thing)):
                matching.by_pixels.append(thing)
            elif twin:
                _stand_in(twin, thing)
                ours, theirs = (twin, thing) if on_page else (thing, twin)
                matching.add(Pair(ours, theirs, ours.rect, theirs.rect))
            else:
                (matching.extra if on_page else matching.missing).append(thing)


def _list_markers(matching: Matching, thing: Thing) -> Thing | None:
    """The indent of a list in the design, if this is a marker in it. No two renderers place those alike."""
    pair = matching.neighbour(thing, on_page=True)
    indent = pair.design.markers if pair and isinstance(pair.design, Text) else None
    if pair is None or indent is None or not indent.moved(*pair.shift()).contains(thing.shown, 4):
        return None
    return Thing("icon", pair.design.owner, indent, indent, ())


def _in_small_art(thing: Thing, near: list[Pair], on_page: bool) -> bool:
    for pair in near:
        own, other = (pair.page, pair.design) if on_page else (pair.design, pair.page)
        if other.art and max(own.rect[2:]) <= SMALL_ART and own.rect.contains(thing.rect, 1):
            return True
    return False


def _unpainted(matching: Matching, scene: Scene, *, on_page: bool) -> Grid[Thing]:
    """Every layer or element that could have been painted, and every shape that does not show."""
    sides = matching.sides
    grid: Grid[Thing] = Grid(scene.bounds)
    for shape in matching.free(scene.shapes):
        if shape.unseen:
            grid.add(shape.rect, shape)
    taken = {owner for shape in scene.shapes if shape.kind != "line" for owner in (shape.owner, *shape.parts)}
    boxes = [element.box for element in sides.dom.elements] if on_page else sides.layers.boxes
    for owner in sides.dom.within(sides.dom.root) if on_page else range(1, len(boxes)):
        box = boxes[owner]
        if box and box.area and owner not in taken and (on_page or sides.layers.nodes[owner].type != "TEXT"):
            grid.add(box, Thing("box", owner, box, box.clipped(scene.bounds), (), paint=Paint(), unseen="unpainted"))
    return grid


def _twin(matching: Matching, thing: Thing, twins: Grid[Thing], on_page: bool) -> Thing | None:
    if thing.kind == "text":
        return None
    place = matching.across(thing, on_page=on_page)
    reach = 4 + 0.06 * min(place.w, place.h) + (2 * thing.paint.border.width if thing.paint.border else 0)

    def fits(twin: Thing) -> bool:
        blank = twin.unseen in ("unpainted", "blends in")
        if blank and (thing.art or thing.kind != twin.kind) or (on_page and not blank):
            return False
        return twin.rect.distance(place) <= reach + 4 * thing.art

    found = [twin for twin in matching.free(twins.touching(place)) if fits(twin)]
    return min(found, key=lambda t: (t.unseen == "unpainted", round(t.rect.distance(place)), -t.owner), default=None)


def _stand_in(twin: Thing, thing: Thing) -> None:
    """Let a box that does not show be compared as one that does. Its corners cannot be wrong."""
    if twin.unseen in ("unpainted", "blends in"):
        twin.unseen, twin.backdrop = "", twin.backdrop or thing.backdrop or WHITE
        twin.paint = replace(twin.paint, radii=thing.paint.radii)
