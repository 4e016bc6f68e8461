"""What found no counterpart: it may be drawn another way, have an unpainted twin, or really be missing or extra."""

from dataclasses import replace

from uiv_tasks.judge import trace
from uiv_tasks.judge.match.by_layers.candidates import LayerMatching
from uiv_tasks.judge.match.by_layers.confirm import Confirmer
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.resolve import Scene
from uiv_tasks.judge.scene.things import Paint, Text, Thing
from uiv_tasks.model.color import WHITE
from uiv_tasks.model.geometry import Y

SMALL_ART = 64  # what is missing inside art up to this size is reported as that art's difference
NEARBY = 4  # pixels that a thing may be from where its neighbours suggest; art, whose margins vary, twice that
SIZE_SHARE = 0.06  # and this share of its short side besides


def unpainted_twins(matching: LayerMatching) -> None:
    """Pairs a shape left over with a box in its place that paints nothing or does not show.

    What has no such twin is missing or extra, unless the other side's picture shows it anyway.
    """
    sides = matching.sides
    for texts, shapes, on_page in zip(matching.free_texts(), matching.free_shapes(), (False, True), strict=True):
        things = [*(text for text in texts if not text.is_sign), *(shape.thing for shape in shapes)]
        shown = [thing for thing in matching.free(things) if not thing.unseen]
        if not shown:
            continue
        confirmer = Confirmer(matching, on_page=on_page)
        twins = _unpainted(matching, sides.design if on_page else sides.page, on_page=not on_page)
        for thing in shown:
            near = confirmer.pairs.touching(thing.shown.grown(NEARBY))
            if on_page and (markers := _list_markers(matching, thing)):
                matching.by_pixels += [thing, markers]
                trace.record(thing, "It is a list's marker, and the design has a list here.")
                continue
            twin = _twin(matching, thing, twins, on_page)
            painted = twin is not None and twin.unseen != "unpainted"
            if _in_small_art(thing, near, on_page) or (not painted and confirmer.shows_too(thing)):
                matching.by_pixels.append(thing)
                trace.record(thing, "It has no counterpart, but is part of an icon or shows in both pictures.")
            elif twin:
                _stand_in(twin, thing)
                design, page = (twin, thing) if on_page else (thing, twin)
                matching.add(Pair(design, page, design.rect, page.rect))
            else:
                (matching.extra if on_page else matching.missing).append(thing)
                trace.record(thing, "No matcher found it a counterpart, and the other picture does not show it.")


def drop_unseen_pairs(matching: Matching) -> None:
    matching.pairs = [pair for pair in matching.pairs if not (pair.design.unseen and pair.page.unseen)]


def _list_markers(matching: Matching, thing: Thing) -> Thing | None:
    """The indent of a list in the design, if this is a marker in it. No two renderers place those alike."""
    pair = matching.neighbour(thing, on_page=True)
    indent = pair.design.markers if pair and isinstance(pair.design, Text) else None
    if pair is None or indent is None:
        return None
    if not indent.moved(*pair.shift()).with_span(Y, pair.actual.y, pair.actual.h).contains(thing.shown, NEARBY):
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
    reach = NEARBY + SIZE_SHARE * min(place.w, place.h) + (2 * thing.paint.border.width if thing.paint.border else 0)

    def fits(twin: Thing) -> bool:
        blank = twin.unseen in ("unpainted", "blends in")
        if blank and (thing.art or thing.kind != twin.kind) or (on_page and not blank):
            return False
        # A box with a wrong padding has stayed where it is, although the text in it has moved.
        stayed = twin.unseen == "blends in" and twin.rect.distance(thing.rect) <= NEARBY
        return stayed or twin.rect.distance(place) <= reach + NEARBY * thing.art

    found = [twin for twin in matching.free(twins.touching(place)) if fits(twin)]
    return min(found, key=lambda t: (t.unseen == "unpainted", round(t.rect.distance(place)), -t.owner), default=None)


def _stand_in(twin: Thing, thing: Thing) -> None:
    """Let a box that does not show be compared as one that does. Its corners cannot be wrong."""
    if twin.unseen in ("unpainted", "blends in"):
        twin.unseen, twin.backdrop = "", twin.backdrop or thing.backdrop or WHITE
        twin.paint = replace(twin.paint, radii=thing.paint.radii)
