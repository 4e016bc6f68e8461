"""Making room for a longer or shorter list: what follows it moves with its end, and what holds it grows."""

from uiv_tasks.judge.content.pattern import SAME
from uiv_tasks.judge.content.redraw import Redrawing, move, stretch
from uiv_tasks.judge.content.repeat import RepeatedRows
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y

Placed = dict[int, Rect]
_SIZING = ("height", "min-height", "max-height", "flex-grow")


class Reflow:
    """A design does not say which heights are fixed, so a frame keeps its height where the page's element has."""

    def __init__(self, sides: Sides, element: int, wrapped: float, redrawing: Redrawing) -> None:
        self.layers, self.dom, self.wrapped, self.redrawing = sides.layers, sides.dom, wrapped, redrawing
        self.boxes = {n: entry.box for n, entry in enumerate(self.dom.elements) if entry.box}
        self.boxes[self.dom.root] = sides.page.bounds
        self.around = [up for up in self.dom.upward(element) if up in self.boxes]

    def run(self, rows: RepeatedRows) -> None:
        layers, changed, box, growth = self.layers, rows.branches, rows.box, rows.growth
        self.redrawing.cut, self.redrawing.old_rows = box.bottom, box
        for layer in layers.upward(rows.holder):
            others = {n: other for n in layers.children[layer] if n not in changed and (other := layers.boxes[n])}
            frame = layers.boxes[layer] or box
            growth = self._within(layer, frame, others, box, growth) if growth else 0
            self._stretch(layer, frame, growth)
            changed, box = {layer}, frame
        self.redrawing.growth = growth

    def _within(self, layer: int, frame: Rect, others: Placed, box: Rect, growth: float) -> float:
        """Move what shares a frame with the box that has grown. Return how much the frame grows."""
        beside = {n: other for n, other in others.items() if other.overlap(box, Y) > SAME}
        stretching = {n: other for n, other in beside.items() if self._stretches(other, box)}
        floors = [self._content_end(n, box) if n in stretching else other.bottom for n, other in beside.items()]
        floor, end = max(floors, default=box.y), box.bottom
        after = {n: other for n, other in others.items() if n not in beside and other.centre(Y) >= end - SAME}
        for n, other in list(after.items()):
            if other.y < floor - SAME and after.pop(n).overlap(box, X) > 0:
                self._move(n, other, growth)
                end = max(end, other.bottom)
        self.redrawing.cut = max(self.redrawing.cut, floor)
        growth = max(floor, end + growth) - max(floor, end)
        pinned, free = self._free_room(layer, frame, after, max(floor, end))
        grown = self._growth_of(frame, growth, free)
        for n, other in after.items():
            self._move(n, other, grown if n in pinned else growth)
        for n, other in stretching.items():
            self._stretch(n, other, grown if other.bottom >= frame.bottom - SAME else growth)
        return grown

    def _stretches(self, other: Rect, box: Rect) -> bool:
        """Return whether it is a ground behind the box or a column that ends with it, and has another size now."""
        spans = other.contains(box, SAME) or abs(other.bottom - box.bottom) <= SAME
        return spans and not any(_same_size(other, one) for one in self.boxes.values())

    def _content_end(self, layer: int, box: Rect) -> float:
        ends = [inner.bottom for child in self.layers.children[layer] if (inner := self.layers.boxes[child])]
        return max(ends) + self.layers.nodes[layer].padding_bottom if ends else box.y

    def _free_room(self, layer: int, frame: Rect, after: Placed, end: float) -> tuple[set[int], float]:
        """Return what is pinned to the frame's foot, and the spare room above that or else at the foot."""
        node, ordered = self.layers.nodes[layer], sorted(after, key=lambda n: after[n].y)
        usual = node.padding_bottom if node.layout_mode != "NONE" else 0
        foot, gaps = frame.bottom - max([end, *(other.bottom for other in after.values())]), []
        for at, n in enumerate(ordered):
            gaps.append((after[n].y - end, at))
            end = max(end, after[n].bottom)
        gap, at = max(gaps, default=(0, 0))
        packed = node.layout_mode == "VERTICAL" and abs(gap - node.item_spacing) <= SAME
        return (set(ordered[at:]), gap) if gap > foot + SAME and not packed else (set(), foot - usual)

    def _growth_of(self, frame: Rect, growth: float, free: float) -> float:
        like = {up: box for up in self.around if abs((box := self.boxes[up]).w - frame.w) <= SAME}
        kept = any(_same_size(frame, box) and self._may_ignore_content(up) for up, box in like.items())
        if kept and abs(growth + self.wrapped) > SAME:
            return 0
        # A screen with room to spare grows only once that is used up.
        screens = [box for up, box in like.items() if up == self.dom.root or "min-height" in self.dom.style(up)]
        if growth < 0 or not screens:
            return growth
        return min(growth, max(screens[0].h - self.wrapped - frame.h, growth - max(0, free)))

    def _may_ignore_content(self, element: int) -> bool:
        dom, parent = self.dom, self.dom.parents[element]
        if element == dom.root or dom.out_of_flow(element) or not dom.style(element).keys().isdisjoint(_SIZING):
            return True
        return dom.flex_axis(parent) == X or dom.display(parent) == "grid"

    def _move(self, layer: int, box: Rect, by: float) -> None:
        move(self.layers.stored[layer], 0, by)
        self.redrawing.pieces.append((box, 0, by))

    def _stretch(self, layer: int, box: Rect, by: float) -> None:
        if by:
            stretch(self.layers.stored[layer], by)
            self.redrawing.stretched.append((box, by))


def _same_size(one: Rect, other: Rect) -> bool:
    return abs(one.w - other.w) <= SAME and abs(one.h - other.h) <= SAME
