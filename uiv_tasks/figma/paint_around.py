"""What the rest of a frame paints behind one of its layers, and over it."""

from collections.abc import Iterator
from itertools import pairwise

from uiv_tasks.figma.fit import rect_of
from uiv_tasks.figma.layers import children
from uiv_tasks.formats.design import Node
from uiv_tasks.model.geometry import Rect, X, Y

TOUCHING = 0.5  # pixels by which neighbours overlap through rounding alone
_BOXES = ("FRAME", "RECTANGLE", "COMPONENT", "COMPONENT_SET", "INSTANCE", "SECTION", "SLOT")


class PaintAround:
    def __init__(self, chain: list[Node]) -> None:
        """`chain` leads from the frame down to the layer."""
        self._box = rect_of(chain[-1]["absoluteBoundingBox"])
        self.behind: list[Node] = []
        """The paints that lie under the whole layer, from the back."""
        self.over: list[tuple[Node, Rect]] = []
        """The layers that are painted over it, each with the area, counted from the layer's corner."""
        for parent, child in pairwise(chain):
            siblings = _from_the_back(parent)
            place = next(n for n, sibling in enumerate(siblings) if sibling["id"] == child["id"])
            self._add_behind(parent)
            for lower in siblings[:place]:
                for layer in self._reaching(lower):
                    self._add_behind(layer)
            for upper in siblings[place + 1 :]:
                self._add_over(upper)
            self.over += [(parent, area) for side in _outline(parent) if (area := self._shared(side))]

    def _add_behind(self, layer: Node) -> None:
        box = layer.get("absoluteBoundingBox")
        if layer["type"] in _BOXES and box and rect_of(box).contains(self._box, TOUCHING):
            faded = layer.get("opacity", 1)
            self.behind += [fill | {"opacity": fill.get("opacity", 1) * faded} for fill in _shown(layer, "fills")]

    def _add_over(self, sibling: Node) -> None:
        areas: list[Rect] = []
        for layer in self._reaching(sibling):
            bounds = _drawn(layer)
            painted = [bounds] if bounds and (_shown(layer, "fills") or layer["type"] not in _BOXES) else []
            if _shown(layer, "fills") or _shown(layer, "strokes"):
                for area in filter(None, map(self._shared, painted or _outline(layer))):
                    if not any(known.contains(area) for known in areas):
                        areas.append(area)
        self.over += [(sibling, area) for area in areas]

    def _reaching(self, layer: Node) -> Iterator[Node]:
        """Yield the layer and those in it, from the back, but none that is unseen or lies clear of the box."""
        bounds = _drawn(layer)
        unseen = not layer.get("visible", True) or layer.get("opacity", 1) <= 0 or layer.get("isMask")
        if unseen or (bounds and not self._shared(bounds) and layer.get("clipsContent")):
            return
        yield layer
        for child in _from_the_back(layer):
            yield from self._reaching(child)

    def _shared(self, area: Rect) -> Rect | None:
        shared = area.clipped(self._box).moved(-self._box.x, -self._box.y)
        return Rect(*(round(value, 2) for value in shared)) if min(shared.w, shared.h) > TOUCHING else None


def _from_the_back(parent: Node) -> list[Node]:
    first_on_top = parent.get("itemReverseZIndex") and parent.get("layoutMode", "NONE") != "NONE"
    return children(parent)[::-1] if first_on_top else children(parent)


def _shown(layer: Node, key: str) -> list[Node]:
    paints = layer.get(key, [])
    return [p for p in paints if p.get("visible", True) and p.get("opacity", 1) * p.get("color", {}).get("a", 1) > 0]


def _drawn(layer: Node) -> Rect | None:
    """With its shadows. Null render bounds say that nothing of it shows."""
    bounds = layer.get("absoluteRenderBounds", layer.get("absoluteBoundingBox"))
    return rect_of(bounds) if bounds else None


def _outline(layer: Node) -> list[Rect]:
    """Return the strips that a box's stroke takes, such as the dashed line round a component set."""
    if not _shown(layer, "strokes") or not layer.get("absoluteBoundingBox"):
        return []
    box, each = rect_of(layer["absoluteBoundingBox"]), layer.get("individualStrokeWeights", {})
    outside = {"OUTSIDE": 1, "CENTER": 0.5}.get(layer.get("strokeAlign", ""), 0)
    strips = []
    for axis, first, last in ((X, "left", "right"), (Y, "top", "bottom")):
        before, after = (each.get(side, layer.get("strokeWeight", 1)) for side in (first, last))
        strips.append(box.with_span(axis, box.start(axis) - before * outside, before))
        strips.append(box.with_span(axis, box.end(axis) - after * (1 - outside), after))
    return strips
