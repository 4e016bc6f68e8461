"""The stretch between two visible edges: how far it is off, and the CSS that makes it up."""

from dataclasses import dataclass, field
from typing import NamedTuple

from uiv_tasks.judge.layout.blocks import Block
from uiv_tasks.judge.scene.page import values
from uiv_tasks.judge.scene.page.dom import EDGES, Dom
from uiv_tasks.model.geometry import X

SNUG = 1.2
"""With no more free space than this, a span is wholly made of margins, padding and gaps."""
THICK = 4
"""What borders and line boxes may take from a span without anything overflowing."""


class Anchor(NamedTuple):
    block: Block
    end: int
    delta: float
    """How far the page has this edge from where the design has it."""
    vague: bool = False
    """It is the edge of something wrongly arranged or sized."""


class Spacer(NamedTuple):
    element: int
    property: str
    value: float
    gain: float = 1
    """How far the span grows for each pixel added to the value."""


@dataclass
class GapParts:
    spacers: list[Spacer] = field(default_factory=list)
    roomy: list[int] = field(default_factory=list)
    """The elements in which it crosses free space. With none, the span is rigid."""
    top: int = 0
    """The innermost element that holds both ends."""
    sides: list[int] = field(default_factory=list)
    """The children of `top` that it runs between."""


@dataclass(eq=False)
class Gap:
    axis: int
    before: Anchor
    after: Anchor
    subject: Block
    """The block that it places, or whose size it is."""
    error: float
    slack: float = 0
    is_size: bool = False
    leads: bool = True
    """It ends at its subject's start; otherwise it begins at its subject's end."""
    displaced: bool = False
    """The space on the subject's other side is off the opposite way: the subject itself has moved."""
    makeup: GapParts | None = None

    def edges(self, *, on_page: bool) -> tuple[float, float]:
        start, end = (
            a.block.actual.edges[self.axis + 2 * a.end] - (0 if on_page else a.delta) for a in (self.before, self.after)
        )
        return start, end


def makeup(dom: Dom, span: Gap) -> GapParts:
    if span.makeup is None:
        span.makeup = _size_makeup(dom, span) if span.is_size else _Tracer(dom, span).trace()
    return span.makeup


def fixed_size(dom: Dom, block: Block, axis: int) -> tuple[str, float] | None:
    """The property that sets a block's size. For a pseudo-element the browser tells only pixels, so it is guessed."""
    entry = dom.elements[block.element]
    if block.role != "box":
        return None
    if entry.tag.startswith("::"):
        around = dom.content_box(entry.parent)
        if block.children or (around and entry.box and entry.box.size(axis) >= around.size(axis) - 1):
            return None
    return dom.set_size(block.element, axis)


def _size_makeup(dom: Dom, span: Gap) -> GapParts:
    """What sizes a box that has no size of its own: a grid's tracks, or an ancestor that it fills."""
    axis, element = span.axis, span.subject.element
    found = GapParts(roomy=[element], top=element)
    size = span.subject.box.size(axis)
    for up in dom.upward(element):
        if up != element or span.subject.role != "box":
            room = dom.content_box(up)
            if room and abs(room.size(axis) - size) > SNUG and span.subject.role != "edge" or up == dom.root:
                break
            if set_size := dom.set_size(up, axis):
                found.spacers.append(Spacer(up, *set_size))
                break
            size = box.size(axis) if (box := dom.elements[up].box) else size
        found.spacers += [spacer for spacer in _tracks(dom, dom.parents[up], axis) if abs(spacer.value - size) < 0.6]
    return found


def _tracks(dom: Dom, element: int, axis: int) -> list[Spacer]:
    names = [f"grid-{kind}-{('columns', 'rows')[axis]}" for kind in ("auto", "template")]
    style = dom.style(element) if element >= 0 else {}
    return [
        Spacer(element, name, size) for name in names for size in dict.fromkeys(values.lengths(style.get(name, "")))
    ]


class _Tracer:
    """Climbs from both ends of a span to the element that holds them."""

    def __init__(self, dom: Dom, span: Gap) -> None:
        self.dom, self.span, self.axis = dom, span, span.axis
        self.found = GapParts(top=dom.common([span.before.block.element, span.after.block.element]))
        self.total = self.free = 0.0
        self.overflows = False
        self.path: list[int] = []
        self.slots: list[Spacer] = []
        """The sizes of elements on the way, which matter only if there is free space."""

    def trace(self) -> GapParts:
        dom, found, axis = self.dom, self.found, self.axis
        anchors = (self.span.before, self.span.after)
        for anchor in anchors:
            self._climb(anchor)
        if not any(self._is_own_edge(anchor) for anchor in anchors):
            if dom.display(found.top) in ("flex", "grid"):
                self._add(found.top, ("column-gap", "row-gap")[axis])
        elif not any(map(dom.out_of_flow, found.sides)):
            own = [anchor for anchor in anchors if self._is_own_edge(anchor)]
            if len(own) == 1:
                self._inside(found.top, self._side(own[0]))
                self._note_used_up(found.top, self._side(own[0]))
        start, end = (self._edge(anchor) for anchor in anchors)
        self._add_struts(start, end)
        # Margins may collapse into each other; if more than they is absent, something overflows.
        margins = sum(max(0, s.value) for s in found.spacers if s.property.startswith("margin"))
        if self.overflows or not self.total - margins - THICK <= end - start <= self.total + SNUG:
            if not found.roomy or end - start > self.total + self.free + SNUG:
                found.roomy.append(found.top)
            found.spacers += _tracks(dom, found.top, axis)
        else:
            found.roomy = []
            found.spacers = [spacer for spacer in found.spacers if spacer not in self.slots]
        return found

    def _add_struts(self, start: float, end: float) -> None:
        """Empty elements that are there only to take room."""
        dom, axis = self.dom, self.axis
        beside = {other for element in self.path for other in dom.neighbours(element)}
        for element in sorted(beside.difference(self.path)):
            box, size = dom.elements[element].box, dom.set_size(element, axis)
            empty = not dom.children[element] and not dom.elements[element].picture and not dom.out_of_flow(element)
            if box and size and empty and box.start(axis) >= start - 1 and box.end(axis) <= end + 1:
                self._add(element, size[0])

    def _is_own_edge(self, anchor: Anchor) -> bool:
        return anchor.block.element == self.found.top and anchor.block.role != "inner"

    def _side(self, anchor: Anchor) -> int:
        """Which side of its element an anchor lies at: both edges of a bottom border are at the bottom."""
        side = anchor.block.pair.page.side if anchor.block.role == "edge" and anchor.block.pair else ""
        return EDGES[self.axis].index(side) if side in EDGES[self.axis] else anchor.end

    def _edge(self, anchor: Anchor) -> float:
        box = self.dom.elements[anchor.block.element].box if anchor.block.role == "edge" else None
        return (box or anchor.block.box).edges[self.axis + 2 * self._side(anchor)]

    def _add(self, element: int, name: str) -> None:
        declared = self.dom.style(element).get(name, "0px")
        value = 0.0 if declared == "normal" else values.length(declared)
        if value is not None:
            self.found.spacers.append(Spacer(element, name, value))
            self.total += value

    def _inside(self, element: int, end: int) -> None:
        if self.axis == X or self.dom.style(element).get("display") != "inline":
            side = EDGES[self.axis][end]
            self._add(element, f"padding-{side}")
            self.total += self.dom.length(element, f"border-{side}-width")

    def _climb(self, anchor: Anchor) -> None:
        dom, axis, top = self.dom, self.axis, self.found.top
        end, element = self._side(anchor), anchor.block.element
        outward, side = (1 if end else -1), EDGES[axis][end]
        reached, margin, lifted = self._edge(anchor), 0.0, False
        inner = anchor.block.role == "inner"
        while element != top:
            box, style = dom.elements[element].box, dom.style(element)
            # What is out of flow skips the ancestors up to the one that positions it, and that one's padding.
            skipped, lifted = lifted, lifted and "position" not in style
            if box and not lifted and not (axis != X and style.get("display") == "inline"):
                if inner and not skipped:
                    self._room(
                        element,
                        end,
                        outward * (box.edges[axis + 2 * end] - reached) - dom.inner(element, axis, end),
                        margin,
                    )
                margin = dom.length(element, f"margin-{side}")
                self._add(element, f"margin-{side}")
                self._offset(element, end)
                reached = box.edges[axis + 2 * end] + outward * margin
                lifted = dom.out_of_flow(element)
            self.path.append(element)
            if dom.parents[element] == top:
                self.found.sides.append(element)
            element, inner = dom.parents[element], True

    def _room(self, element: int, end: int, free: float, margin: float) -> None:
        """Cross an element's content box and padding on the way out of it."""
        self._inside(element, end)
        self.overflows |= free < -max(margin, 0) - SNUG
        self._note_used_up(element, end)
        if free > SNUG:
            self.found.roomy.append(element)
            self.free += free
        if size := self.dom.set_size(element, self.axis):
            style = self.dom.style(element)
            centred = "center" in (style.get("align-items"), style.get("justify-content"), style.get("text-align"))
            self.slots.append(Spacer(element, *size, (0.5 if centred else 1) if free > SNUG else -0.5))
            self.found.spacers.append(self.slots[-1])

    def _note_used_up(self, element: int, end: int) -> None:
        """A span that is too short, in an element that shares out free space, may have had some that is now gone."""
        dom, style = self.dom, self.dom.style(element)
        grows = bool(end) and "flex-grow" in style and dom.flex_axis(dom.parents[element]) == self.axis
        centres = style.get("align-items") == "center" and len(dom.children[element]) > 1
        self.overflows |= self.axis != X and self.span.error < 0 and (grows or centres)

    def _offset(self, element: int, end: int) -> None:
        dom, style = self.dom, self.dom.style(element)
        near, far = (values.length(style.get(EDGES[self.axis][side])) for side in (end, 1 - end))
        if near is None or style.get("position") not in ("absolute", "fixed", "relative"):
            return
        guessed = dom.elements[element].tag.startswith("::") and far is not None and abs(far) < abs(near)
        if not guessed and (near or dom.out_of_flow(element)):
            self._add(element, EDGES[self.axis][end])
