"""What lies on, under or beside a thing, and shows in its crop without being a part of it."""

from uiv_tasks.judge.check import Effect
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Thing
from uiv_tasks.model.geometry import Rect

Placed = tuple[Rect, Thing]
IN_STEP = 1.5  # pixels by which two shapes may lie otherwise against each other, and still be one drawing


class Surroundings:
    """Only what is checked by itself or has a row. Anything else that shows is a difference."""

    def __init__(self, matching: Matching, known: list[Finding]) -> None:
        sides = matching.sides
        self._grids: tuple[Grid[Placed], ...] = Grid(sides.expected.bounds), Grid(sides.actual.bounds)
        for pair in matching.pairs:
            for side, (thing, rect) in enumerate(((pair.design, pair.expected), (pair.page, pair.actual))):
                if not thing.unseen:
                    self._add(side, rect if pair.by_ink or pair.pixels else thing.shown, thing)
        for side, things in enumerate((matching.missing, matching.extra)):
            for thing in things:
                self._add(side, thing.shown, thing)
        self._ruled_out = matching.ignored_areas
        looks = [f for f in known if f.check.category in ("visual", "structure") and not f.minor]
        for finding in (f for f in looks if f.has(Effect.ABSENT_FROM_PAGE | Effect.ABSENT_FROM_DESIGN)):
            side = int(finding.has(Effect.ABSENT_FROM_DESIGN))
            for box in (finding.design_boxes, finding.page_boxes)[side] if not sides.layered else ():
                self._add(side, box, Thing("icon", 0, box, box, ()))
        for pair in matching.changed:
            self._add(1, pair.actual, pair.page)
        unlike = {finding.pair for finding in looks}
        shapes = (pair for pair in matching.shown if pair.page.kind != "text" and pair not in unlike)
        self._shapes = {thing: pair for pair in shapes for thing in (pair.design, pair.page)}
        self._repainted = [box for f in looks if not f.pair or f.pair.page.kind != "text" for box in f.page_boxes]

    def _add(self, side: int, rect: Rect, thing: Thing) -> None:
        self._grids[side].add(rect, (rect, thing))

    def intruders(self, pair: Pair, side: int, area: Rect, margin: float = 0) -> list[Rect]:
        """Return what reaches to within `margin` of an area of the design (side 0) or the page (side 1)."""
        own = (pair.design, pair.page)[side]
        near = self._grids[side].touching(area.grown(margin))
        return [rect for rect, thing in near if thing is not own and not (thing.kind != "text" and rect.contains(area))]

    def crossed(self, pair: Pair) -> bool:
        """Return whether something lies across it that may look different there: a text, or what is out of step."""
        dx, dy = pair.shift()
        for side, own in enumerate((pair.expected, pair.actual)):
            for rect, thing in self._grids[side].touching(own.grown(-1)):
                if thing in (pair.design, pair.page) or (thing.kind != "text" and rect.contains(own)):
                    continue
                other = self._shapes.get(thing)
                if not other or other.expected.moved(dx, dy).distance(other.actual) > IN_STEP:
                    return True
        return False

    def ruled_out(self, pair: Pair) -> bool:
        return any(area.clipped(rect).area for area in self._ruled_out for rect in (pair.expected, pair.actual))

    def recolored(self, pair: Pair) -> bool:
        """Return whether what it lies on has a row, so that its own contrast may be off."""
        return any(box.contains(pair.actual, 1) for box in self._repainted)
