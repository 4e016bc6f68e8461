"""The pairs found so far, and where they suggest that everything else has moved to."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Self, TypeVar

from uiv_tasks.formats.difference import Coverage, Exclusion
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Thing
from uiv_tasks.judge.scene.tree import Tree
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y

T = TypeVar("T", bound=Thing)
SMALL_BRANCH = 300  # with no more pairs than this, all of a branch is searched for the nearest
NEIGHBOURS = 10  # in a larger one, only so many on each side in document order
SEVERAL = 1.5  # a box that is more than this many times as long on one side may be two on the other
CORNER_WEIGHT = 0.1  # of anchors that are equally far off, the one that starts nearest wins


class _Anchors:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.entries: list[tuple[int, int, Rect, Pair]] = []

    def add(self, thing: Thing, pair: Pair) -> None:
        insort(self.entries, (thing.owner, len(self.entries), thing.rect, pair))

    def nearest(self, thing: Thing) -> Pair | None:
        """The closest pair within the smallest branch round this thing that has any."""
        here = bisect_left(self.entries, (thing.owner,))
        for up in self.tree.upward(thing.owner):
            first, last = bisect_left(self.entries, (up,)), bisect_left(self.entries, (self.tree.last[up] + 1,))
            if first < last:
                reach = NEIGHBOURS if last - first > SMALL_BRANCH else SMALL_BRANCH
                near = self.entries[max(first, here - reach) : min(last, here + reach)]
                return min(near, key=lambda entry: _apart(entry[2], thing.rect))[3]
        return None


def _tells_place(pair: Pair) -> bool:
    """A box that is far larger on one side may be several boxes on the other, so its corner is no guide."""
    sizes = (sorted((pair.expected.size(axis), pair.actual.size(axis))) for axis in (X, Y))
    return pair.page.kind != "box" or all(large <= SEVERAL * small for small, large in sizes)


def _apart(anchor: Rect, rect: Rect) -> float:
    """What lies above or on the same line tells more of a thing's place than what follows it."""
    dx, dy = max(0, -anchor.overlap(rect, X)), max(0, -anchor.overlap(rect, Y))
    return dx + dy * (2 if anchor.y > rect.y else 1) + CORNER_WEIGHT * (abs(anchor.x - rect.x) + abs(anchor.y - rect.y))


@dataclass(frozen=True)
class UnmatchedArea:
    """Something that takes room on one side and is not compared: it is missing, extra, or ruled out."""

    expected: Rect | None
    actual: Rect
    """Where it is, or would be, on the page."""
    host: int
    optional: bool = False
    """A layer that is ruled out: the page may keep its room or close up, but nothing in between."""


@dataclass(frozen=True)
class SparePaint:
    """A patch of a design's picture that nothing found on the page accounts for."""

    UNEDGED = "none that shows"

    design: Rect
    page: Rect
    host: int
    unseen: str
    """Why the host does not show there, if it is an element that would."""
    doubtful: bool
    """A shift may only have pushed it out of view."""


@dataclass
class Matching:
    """The one store of pairs, which every matcher adds to."""

    sides: Sides
    pairs: list[Pair] = field(default_factory=list)
    missing: list[Thing] = field(default_factory=list)
    extra: list[Thing] = field(default_factory=list)
    swaps: list[tuple[Pair, Pair]] = field(default_factory=list)
    by_pixels: list[Thing] = field(default_factory=list)
    """Things of either side with no counterpart, where the other side's picture shows the same."""
    changed: list[Pair] = field(default_factory=list)
    """Things that a design's picture draws otherwise. Their looks are checked, but not their places."""
    spare: list[SparePaint] = field(default_factory=list)
    out_of_view: set[Thing] = field(default_factory=set)
    """Things that were not found, and that a shift has pushed partly out of view."""
    frame_corners: list[Rect] = field(default_factory=list)
    """Where a design's picture shows the frame's own rounded corners."""
    hidden: set[Pair] = field(default_factory=set)
    """The pairs that the page has without showing them."""
    unmatched_areas: list[UnmatchedArea] = field(default_factory=list)
    ignored_areas: list[Rect] = field(default_factory=list)
    """On either side, where pixels are not to be compared."""
    exclusions: list[Exclusion] = field(default_factory=list)
    coverage: Coverage = field(default_factory=Coverage)
    unchecked: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._mates: dict[Thing, Pair] = {}
        self.matcher, self.canvas = "", self.sides.canvases()
        self._design, self._page = _Anchors(self.sides.layers), _Anchors(self.sides.dom)

    @property
    def placed(self) -> list[Pair]:
        """The pairs whose places can be compared."""
        return [pair for pair in self.pairs if pair not in self.hidden and pair.design.unseen != "covered"]

    @property
    def shown(self) -> list[Pair]:
        """The pairs that both sides show."""
        return [pair for pair in self.placed if not pair.design.unseen and not pair.page.unseen]

    def run(self, matchers: Iterable[Callable[[Self], None]]) -> Self:
        """Let each matcher work on what the earlier ones left. A pair keeps the name of the one that made it."""
        for matcher in matchers:
            self.matcher = f"{matcher.__module__.removeprefix('uiv_tasks.')}.{matcher.__qualname__}"
            matcher(self)
        return self

    def add(self, pair: Pair, parts: Iterable[Thing] = ()) -> None:
        pair.matcher = pair.matcher or self.matcher
        self.pairs.append(pair)
        for thing in (pair.design, pair.page, *parts):
            self._mates[thing] = pair
        if pair.page.drawn and pair.design.drawn and _tells_place(pair):
            self._design.add(pair.design, pair)
            self._page.add(pair.page, pair)

    def count(self, missing: int, extra: int) -> None:
        found = len(self.pairs)
        self.coverage = Coverage(design=found + missing, design_matched=found, page=found + extra, page_matched=found)

    def free(self, things: Iterable[T]) -> list[T]:
        return [thing for thing in things if thing not in self._mates]

    def neighbour(self, thing: Thing, *, on_page: bool) -> Pair | None:
        return (self._page if on_page else self._design).nearest(thing)

    def shift(self, thing: Thing, *, on_page: bool) -> tuple[float, float]:
        """What to add to this thing's place to get its likely place on the other side."""
        pair = self.neighbour(thing, on_page=on_page)
        dx, dy = pair.shift() if pair else (0, 0)
        return (-dx, -dy) if on_page else (dx, dy)

    def across(self, thing: Thing, *, on_page: bool) -> Rect:
        return thing.rect.moved(*self.shift(thing, on_page=on_page))
