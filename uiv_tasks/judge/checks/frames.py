"""The parts of a page that have moved as one. In such a frame the two pictures can be laid over each other."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median

from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.model.geometry import Rect, X, Y

SIDEWAYS = 8  # in tolerances: texts of another width move their neighbours this far sideways
TERRITORY = 32  # pixels round its things that are a frame's own
HALO, TEXT_HALO, BLUR_REACH = 3, 0.25, 3  # round what was checked: in pixels, in font sizes, and in blur radii
CORNER = 0.6  # in radii: how far a corner reaches in from an edge


@dataclass
class Frame:
    dx: int
    dy: int
    """From the design to the page."""
    area: Rect
    """In the design."""
    members: set[Pair] = field(default_factory=set)

    def to_design(self, rect: Rect) -> Rect:
        return rect.moved(-self.dx, -self.dy)


class Frames:
    def __init__(self, matching: Matching) -> None:
        sides, placed = matching.sides, matching.placed
        self._tolerance, self._pairs = sides.place_tolerance, Grid[Pair](sides.expected.bounds)
        self._on_page = Grid[Pair](sides.actual.bounds)
        for pair in (*matching.pairs, *matching.changed):
            self._pairs.add(pair.expected.grown(_reach(pair)), pair)
            self._on_page.add(pair.actual.grown(_reach(pair)), pair)
        lowered = median([pair.shift()[Y] for pair in placed] or [0])
        self.all = [Frame(0, round(lowered) if abs(lowered) > self._tolerance else 0, sides.expected.bounds)]
        for pair in sorted(placed, key=lambda pair: (pair.page.kind == "text", pair.expected.y)):
            self._join(pair)
        self._in_place = len(self.all) == 1

    def _join(self, pair: Pair) -> None:
        (dx, dy), around = pair.shift(), pair.expected.grown(TERRITORY)
        sideways = SIDEWAYS * self._tolerance if pair.page.kind == "text" or pair.by_ink else self._tolerance + 1
        for frame in self.all:
            with_it = abs(dx - frame.dx) <= sideways and abs(dy - frame.dy) <= self._tolerance + 1
            if with_it and frame.area.clipped(around).area:
                frame.area = Rect.around([frame.area, around])
                frame.members.add(pair)
                return
        self.all.append(Frame(round(dx), round(dy), around, {pair}))

    def checked(self, frame: Frame) -> Iterator[Rect]:
        """Yield what has been measured, and so may lie elsewhere: text, art, and the edges of boxes."""
        near = *self._pairs.touching(frame.area), *self._on_page.touching(frame.area.moved(frame.dx, frame.dy))
        for pair in set(near):
            design, page, actual = pair.design, pair.page, frame.to_design(pair.actual)
            apart = pair.expected.distance(actual)
            astray = apart > self._tolerance + 1
            reach, both = _reach(pair) * astray, Rect.around([pair.expected, actual])
            if isinstance(design, Text):
                room = 2 + TEXT_HALO * design.type.size + reach
                yield from (rect.grown(room) for rect in ((pair.expected, actual) if astray else (both,)))
            elif not design.kind == page.kind == "box" or design.unseen or page.unseen or astray and _varies(pair):
                yield both.grown(2 + reach)
            else:
                corner = reach + (max(design.paint.radii) * CORNER if apart > 1 else -1)
                for one, other in {(pair.expected, actual), (design.shown, frame.to_design(page.shown))}:
                    if one.distance(other) > 0.1 or any(edge % 1 for edge in other.edges):
                        yield from _between_edges(one, other, HALO + corner, 2 + reach)

    def owns(self, frame: Frame, patch: Rect) -> bool:
        """Return whether, on both sides, the thing nearest to a patch of the design has moved with this frame."""
        if self._in_place:
            return True
        for side, (grid, rect) in enumerate(((self._pairs, patch), (self._on_page, patch.moved(frame.dx, frame.dy)))):
            boxes = {pair: (pair.expected, pair.actual)[side] for pair in grid.touching(rect.grown(TERRITORY))}
            nearest = min(boxes, key=lambda pair: (_gap(boxes[pair], rect), boxes[pair].area), default=None)
            if nearest not in frame.members if nearest else frame is not self.all[0]:
                return False
        return True


def _varies(pair: Pair) -> bool:
    return any(paint.textured or paint.backdrop_blur for paint in (pair.design.paint, pair.page.paint))


def _gap(box: Rect, patch: Rect) -> float:
    """What a patch lies well inside is as near as its own edges are."""
    if box.contains(patch):
        return min(TERRITORY, *(abs(one - other) for one, other in zip(box.edges, patch.edges, strict=True)))
    return max(0, -box.overlap(patch, X), -box.overlap(patch, Y))


def _reach(pair: Pair) -> float:
    """Return how far from its edges it paints."""
    paints = pair.design.paint, pair.page.paint
    shadows = (max(abs(s.x), abs(s.y)) + s.blur + abs(s.spread) for paint in paints for s in paint.shadows)
    return max(*(BLUR_REACH * paint.blur for paint in paints), *shadows)


def _between_edges(one: Rect, other: Rect, across: float, along: float) -> Iterator[Rect]:
    both = Rect.around([one, other]).grown(along)
    for edge, ends in enumerate(zip(one.edges, other.edges, strict=True)):
        yield both.with_span(edge % 2, min(ends) - across, max(ends) - min(ends) + 2 * across)
