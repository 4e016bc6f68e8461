"""Each visible layer of one version of a frame, with its counterpart in the other."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from uiv_tasks.formats.design import Node
from uiv_tasks.formats.design_changes import ChangeKind, DesignChange
from uiv_tasks.formats.difference import Layer
from uiv_tasks.model.geometry import Rect

MOST_LETTERS = 200


@dataclass(eq=False)
class VersionedLayer:
    node: Node
    box: Rect
    """From the frame's top left."""
    parent: "VersionedLayer | None"
    children: "list[VersionedLayer]" = field(default_factory=list)
    twin: "VersionedLayer | None" = None

    @property
    def named(self) -> Layer:
        return Layer(self.node["id"], self.node.get("name", "")[:MOST_LETTERS])

    def walk(self) -> Iterator["VersionedLayer"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def change(self, kind: ChangeKind, property: str, before: str, after: str) -> DesignChange:
        """Return a change to this layer of the new version."""
        old_boxes = [self.twin.box] if self.twin else []
        return DesignChange(
            kind=kind,
            property=property,
            before=before,
            after=after,
            layers=[self.named],
            boxes=[self.box],
            old_boxes=old_boxes,
        )


def paired(old_frame: Node, new_frame: Node) -> tuple[VersionedLayer, VersionedLayer]:
    """Pair by id. A layer that was pasted anew, as all are in a copy of the frame, goes by its name in its parent."""
    old, new = (_read(frame, _box(frame) or Rect(0, 0, 0, 0), None) for frame in (old_frame, new_frame))
    old.twin, new.twin = new, old
    _pair_by(list(old.walk()), list(new.walk()), "id")
    for layer in new.walk():
        if layer.twin:
            for key in ("characters", "name"):
                _pair_by(layer.twin.children, layer.children, key)
            # A text is named after its words, so one that is reworded has only its place left.
            _pair_by(layer.twin.children, layer.children, "characters", by_place=True)
    return old, new


def _pair_by(old: list[VersionedLayer], new: list[VersionedLayer], key: str, *, by_place: bool = False) -> None:
    def identity(layer: VersionedLayer) -> object:
        return layer.node["type"], (round(layer.box.x), round(layer.box.y)) if by_place else layer.node[key]

    free: dict[object, deque[VersionedLayer]] = defaultdict(deque)
    for layer in old:
        if not layer.twin and key in layer.node:
            free[identity(layer)].append(layer)
    for layer in new:
        if not layer.twin and key in layer.node and (waiting := free[identity(layer)]):
            layer.twin = waiting.popleft()
            layer.twin.twin = layer


def _read(node: Node, frame: Rect, parent: VersionedLayer | None) -> VersionedLayer:
    x, y, w, h = (_box(node) or frame).moved(-frame.x, -frame.y)
    layer = VersionedLayer(node, Rect(round(x, 2), round(y, 2), round(w, 2), round(h, 2)), parent)
    shown = (child for child in node.get("children", ()) if child.get("visible", True) and _box(child))
    layer.children = [_read(child, frame, layer) for child in shown]
    return layer


def _box(node: Node) -> Rect | None:
    box = node.get("absoluteBoundingBox")
    return Rect(*(float(box[key]) for key in ("x", "y", "width", "height"))) if box else None
