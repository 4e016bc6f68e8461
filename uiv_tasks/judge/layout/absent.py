"""Gaps with something missing, extra or ruled out in them: how much of the error that thing accounts for."""

from functools import cached_property

from uiv_tasks.formats.difference import Layer
from uiv_tasks.judge.check import Effect
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.layout.blocks import SNAP
from uiv_tasks.judge.layout.causes import ignores_content
from uiv_tasks.judge.layout.gaps import SNUG, Gap
from uiv_tasks.judge.match.matching import UnmatchedArea
from uiv_tasks.judge.scene.page.dom import EDGES
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y

_AUTO_LAYOUTS = ("HORIZONTAL", "VERTICAL")


class Absences:
    def __init__(self, sides: Sides, areas: list[UnmatchedArea], known: list[Finding], tolerance: float) -> None:
        self.sides, self.areas, self.tolerance = sides, areas, tolerance
        self._missing = {box: f.layer for f in known if f.has(Effect.ABSENT_FROM_PAGE) for box in f.design_boxes}
        self._extra = {box for f in known if f.has(Effect.ABSENT_FROM_DESIGN) for box in f.page_boxes}

    @cached_property
    def _layers(self) -> dict[Layer, int]:
        return {self.sides.layers.label(layer): layer for layer in range(len(self.sides.layers.nodes))}

    def areas_in(self, gap: Gap) -> list[UnmatchedArea]:
        """Return the areas that lie in a gap and may account for it."""
        sides = {side: box for side in gap.parts.sides if (box := gap.dom.elements[side].box)}
        # Within a box whose width is settled, a thing moves only what is on its own line.
        settled = [box for side, box in sides.items() if gap.axis == X and ignores_content(gap.dom, side, X)]
        axis, whole, found = gap.axis, Rect.around([gap.subject.box, *sides.values()]), []
        for area in self.areas:
            within = any(box.contains(area.actual) and box.contains(gap.subject.box) for box in settled)
            band = gap.subject.box if within else whole
            place = area.expected or area.actual
            start, end = gap.edges(on_page=area.expected is None)
            shared = min(end, place.end(axis)) - max(start, place.start(axis))
            backdrop = place.start(axis) < start - SNAP and place.end(axis) > end + SNAP
            if shared < -SNAP or backdrop or area.actual.overlap(band, 1 - axis) < -SNAP:
                continue
            closes_up = shared > 0 and start - end - self.tolerance <= gap.error <= -shared + self.tolerance
            if closes_up or not area.optional:
                found.append(area)
        return found

    def error_left(self, gap: Gap, areas: list[UnmatchedArea]) -> float:
        """Return the error that adding or removing these things would leave, or 0 where that cannot be told."""
        if all(area.expected in self._missing for area in areas):
            return 0 if gap.parts.roomy else self._beside_missing(gap, areas)
        if all(area.expected is None and area.actual in self._extra for area in areas):
            return self._beside_extra(gap, {area.host for area in areas})
        return 0

    def _beside_missing(self, gap: Gap, areas: list[UnmatchedArea]) -> float:
        """Nothing missing makes a gap longer. Auto layout also tells how far the gap closes without it."""
        layers, axis, (start, end) = self.sides.layers, gap.axis, gap.edges(on_page=False)
        boxes, spacing = [], 0.0
        for area in areas:
            label = self._missing[area.expected] if area.expected else None
            layer = self._layers.get(label, 0) if label else 0
            box, parent = layers.boxes[layer], layers.nodes[layers.parents[layer]]
            flows = parent.layout_mode == _AUTO_LAYOUTS[axis] and layers.nodes[layer].layout_positioning != "ABSOLUTE"
            if not (layer and flows and box and _lies_between(box, axis, start, end)):
                return max(0, gap.error)
            boxes.append(box)
            spacing = parent.item_spacing
        room = Rect.around(boxes)
        before, after = room.start(axis) - start, end - room.end(axis)
        closed, length = before + after - spacing, end - start + gap.error
        # On the page, the space on either side of the thing may be its own margin or its neighbour's.
        possible = (closed, before + after, before, after, 0)
        return 0 if any(abs(length - one) <= self.tolerance for one in possible) else length - closed

    def _beside_extra(self, gap: Gap, extras: set[int]) -> float:
        """If the extra elements take all of a gap's free space, what is left is made of declarations alone."""
        dom, axis, parts = gap.dom, gap.axis, gap.parts
        least = most = 0.0
        for element in (element for element in extras if not dom.out_of_flow(element)):
            box = dom.elements[element].box
            if not box or not _lies_between(box, axis, *gap.edges(on_page=True)):
                return 0
            around = sum(dom.length(element, f"margin-{side}") for side in EDGES[axis])
            around += dom.length(dom.parents[element], ("column-gap", "row-gap")[axis])
            least, most = least + box.size(axis), most + box.size(axis) + around
        free = parts.free + sum(spacer.value for spacer in parts.spacers if spacer.element in extras)
        margins = [spacer.value for spacer in parts.spacers if spacer.property.startswith("margin")]
        collapses = axis == Y and dom.display(parts.top) not in ("flex", "grid")
        collapsed = sum(margins) - max(margins, default=0) if collapses else 0
        if not least - collapsed - SNUG <= free <= most + SNUG:
            return 0
        error = gap.error - free
        return error if error < 0 else max(0, error - collapsed)


def _lies_between(box: Rect, axis: int, start: float, end: float) -> bool:
    return start - SNAP <= box.start(axis) and box.end(axis) <= end + SNAP
