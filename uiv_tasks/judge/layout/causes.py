"""Whether something already found accounts for a stretchy gap, a displaced thing, or the room of an absent one."""

from bisect import bisect_right

from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.layout.blocks import SNAP, Block
from uiv_tasks.judge.layout.gaps import Cause, Gap
from uiv_tasks.judge.match.matching import UnmatchedArea
from uiv_tasks.judge.scene.page.dom import SIZES, Dom
from uiv_tasks.model.geometry import Rect, X, Y


class Causes:
    """The mistakes found so far, by axis and by the element that has or holds each."""

    def __init__(self, dom: Dom, known: list[Finding]) -> None:
        self.dom = dom
        self._at: dict[tuple[int, int], Cause] = {}
        self._inside: dict[tuple[int, int], Cause] = {}
        for finding in known:
            self.add(finding.elements, finding.moves, finding)

    def add(self, elements: list[int], axes: tuple[int, ...], cause: Cause) -> None:
        self._at |= {(element, axis): cause for element in elements for axis in axes}
        self._inside |= {(up, axis): cause for element in elements for axis in axes for up in self.dom.upward(element)}

    def reaching(self, element: int, axis: int) -> Cause | None:
        """Return a known cause that can change this element's size, or that of what is in it."""
        dom, cause = self.dom, self._inside.get((element, axis))
        while not cause and element != dom.root and not dom.set_size(element, axis):
            follows_parent = "%" in dom.style(element).get(SIZES[axis], "") or dom.out_of_flow(element)
            element = dom.parents[element]
            shares_room = dom.display(element) not in ("block", "list-item", "flow-root")
            from_siblings = shares_room and (axis, dom.flex_axis(element)) != (X, Y)
            cause = (self._inside if from_siblings else self._at).get((element, axis))
            if axis == Y and not shares_room and not follows_parent:
                break
        return cause

    def behind(self, gap: Gap) -> Cause | None:
        """Return a known cause that changes a gap's free space, or the width that a picture's height follows."""
        block, places = gap.subject, [(element, gap.axis) for element in gap.parts.roomy or [gap.parts.top]]
        if gap.is_size and gap.axis == Y and self.dom.keeps_shape(block.element) and abs(block.growth(X)) > SNAP:
            places.append((block.element, X))
        return next(filter(None, (self.reaching(*place) for place in places)), None)


def unmatched_area_in(gap: Gap, areas: list[UnmatchedArea], tolerance: float) -> UnmatchedArea | None:
    """Return the area of something missing, extra or ruled out that lies in this gap and accounts for it."""
    boxes = [box for side in gap.parts.sides if (box := gap.dom.elements[side].box)]
    axis, band = gap.axis, Rect.around([gap.subject.box, *boxes])
    for area in areas:
        place = area.expected or area.actual
        start, end = gap.edges(on_page=area.expected is None)
        shared = min(end, place.end(axis)) - max(start, place.start(axis))
        backdrop = place.start(axis) < start - SNAP and place.end(axis) > end + SNAP
        if shared < -SNAP or backdrop or area.actual.overlap(band, 1 - axis) < -SNAP:
            continue
        if not area.optional or (shared > 0 and start - end - tolerance <= gap.error <= -shared + tolerance):
            return area
    return None


def count_knock_ons(findings: list[Finding], blocks: list[Block], tolerance: float) -> None:
    """Charge each displaced thing to the last cause before it in the page."""
    causes = sorted((found for found in findings if found.moves and found.elements), key=lambda f: min(f.elements))
    blamed = {element for finding in causes for element in finding.elements}
    by_axis = [[finding for finding in causes if axis in finding.moves] for axis in (X, Y)]
    starts = [[min(finding.elements) for finding in found] for found in by_axis]
    for block in blocks:
        shifts = [min(abs(block.delta(axis, end)) for end in (0, 1)) for axis in (X, Y)]
        axis = Y if shifts[Y] >= shifts[X] else X
        if shifts[axis] > tolerance and by_axis[axis] and block.element not in blamed:
            by_axis[axis][max(0, bisect_right(starts[axis], block.element) - 1)].knock_on += 1
