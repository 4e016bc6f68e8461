"""Whether something already found accounts for a space that stretches, or for a gap where something is absent."""

from uiv_tasks.judge.layout.spans import Gap, makeup
from uiv_tasks.judge.match.matching import UnmatchedArea
from uiv_tasks.judge.scene.page.dom import SIZES, Dom
from uiv_tasks.model.geometry import Rect, X, Y


class Causes:
    def __init__(self, dom: Dom) -> None:
        self.dom = dom
        self._at: tuple[set[int], set[int]] = (set(), set())
        self._inside: tuple[set[int], set[int]] = (set(), set())

    def add(self, elements: list[int], axes: tuple[int, ...]) -> None:
        for axis in axes:
            self._at[axis].update(elements)
            self._inside[axis].update(up for element in elements for up in self.dom.upward(element))

    def reach(self, element: int, axis: int) -> bool:
        """Whether a known cause can change this element's size, or that of what is in it."""
        dom = self.dom
        if element in self._inside[axis]:
            return True
        while element != dom.root and not dom.set_size(element, axis):
            percent = "%" in dom.style(element).get(SIZES[axis], "") or dom.out_of_flow(element)
            element = dom.parents[element]
            shares = dom.display(element) not in ("block", "list-item", "flow-root")
            if element in self._at[axis] or (
                shares and element in self._inside[axis] and (axis, dom.flex_axis(element)) != (X, Y)
            ):
                return True
            if axis == Y and not shares and not percent:
                return False
        return False

    def explain(self, span: Gap) -> bool:
        parts = makeup(self.dom, span)
        return any(self.reach(element, span.axis) for element in parts.roomy or [parts.top])


def void_in(dom: Dom, span: Gap, voids: list[UnmatchedArea], tolerance: float) -> UnmatchedArea | None:
    """The void that lies in this span and accounts for it."""
    axis = span.axis
    boxes = [box for side in makeup(dom, span).sides if (box := dom.elements[side].box)]
    band = Rect.around([span.subject.box, *boxes])
    for void in voids:
        place = void.expected or void.actual
        start, end = span.edges(on_page=void.expected is None)
        shared = min(end, place.end(axis)) - max(start, place.start(axis))
        backdrop = place.start(axis) < start - 1 and place.end(axis) > end + 1
        if shared < -1 or backdrop or void.actual.overlap(band, 1 - axis) < -1:
            continue
        if not void.optional or (shared > 0 and start - end - tolerance <= span.error <= -shared + tolerance):
            return void
    return None
