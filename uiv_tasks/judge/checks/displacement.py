"""How far a thing has moved against what cuts it off. A cut that this explains is the symptom of a shift."""

from functools import cached_property

from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Thing
from uiv_tasks.model.geometry import X, Y

PINNED = 0.5  # a box that takes more than this share of the viewport may end where the viewport does


class Displacement:
    def __init__(self, matching: Matching, known: list[Finding]) -> None:
        self.matching, self.dom = matching, matching.sides.dom
        laid_out = (f for f in known if f.check.category in ("layout", "dimensions") and not f.minor)
        self._resized = {e for f in laid_out if f.label.endswith(("width", "height", "size")) for e in f.elements}
        self._moves: dict[int, tuple[list[float], list[float]]] = {}

    def of(self, pair: Pair, axis: int) -> float:
        """Return how many pixels of it may be cut off, or laid bare, only because something has moved or grown."""
        found = [self._against(pair, cutter, axis) for cutter in self._cutters(pair.page)]
        own = max(map(abs, _edge_moves(pair, axis)))
        design_is_cut = pair.design.shown.size(axis) < pair.design.rect.size(axis)
        most = max([*found, own if design_is_cut else 0])
        return most if most > self.matching.sides.place_tolerance else 0

    def explains(self, pair: Pair) -> bool:
        """Return whether a shift accounts for all that the page cuts off."""
        page, cut = pair.page, pair.page.unseen or pair.page.shown != pair.page.rect
        if not cut:
            return False
        if page.unseen:
            return any(self.of(pair, axis) for axis in (X, Y))
        return all(self.of(pair, axis) or page.shown.size(axis) > page.rect.size(axis) - 1 for axis in (X, Y))

    def _cutters(self, thing: Thing) -> list[int]:
        """Return the elements that clip or cover it. The root stands for the screenshot's edge."""
        if not thing.unseen and thing.shown == thing.rect:
            return []
        dom, sides = self.dom, self.matching.sides
        boxes = ((up, dom.elements[up].box) for up in dom.upward(thing.owner) if "overflow-x" in dom.style(up))
        found = [up for up, box in boxes if box and not box.contains(thing.rect)]
        found += [lid.owner for lid in self._lids if lid.order > thing.order and lid.shown.clipped(thing.rect).area]
        return found if sides.page.bounds.contains(thing.rect) else [*found, dom.root]

    @cached_property
    def _lids(self) -> list[Thing]:
        return [thing for thing in self.matching.sides.page.shapes if thing.paint.fill.a]

    def _against(self, pair: Pair, cutter: int, axis: int) -> float:
        """An element's edges have moved no more than the things in it; with none, those in its parent."""
        dom, moves = self.dom, [0.0]
        for up in dom.upward(cutter):
            if up in self._resized:
                return float("inf")
            box, pinned = dom.elements[up].box, dom.style(up).get("position") in ("fixed", "sticky")
            if (within := self._moves_in(up)[axis]) or pinned:
                pinned = pinned or up == dom.root or not box or box.size(axis) > PINNED * dom.page.viewport[axis]
                moves = [*within, *[0] * pinned]
                break
        return max(abs(own - move) for own in _edge_moves(pair, axis) for move in (min(moves), max(moves)))

    def _moves_in(self, element: int) -> tuple[list[float], list[float]]:
        if element not in self._moves:
            held = [pair for pair in self.matching.placed if self.dom.holds(element, pair.page.owner)]
            across, down = ([move for pair in held for move in _edge_moves(pair, axis)] for axis in (X, Y))
            self._moves[element] = across, down
        return self._moves[element]


def _edge_moves(pair: Pair, axis: int) -> tuple[float, float]:
    """Of a text's two sides only the anchored one counts, since its width is the font's."""
    if pair.page.kind == "text":
        move = pair.shift()[X] if axis == X else pair.actual.centre(Y) - pair.expected.centre(Y)
        return move, move
    return pair.actual.start(axis) - pair.expected.start(axis), pair.actual.end(axis) - pair.expected.end(axis)
