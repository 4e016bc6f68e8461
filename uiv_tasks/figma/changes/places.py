"""Sizes, gaps and orders that the designer changed. What only follows from another change is left out."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice

from uiv_tasks.figma.changes.pairing import MOST_LETTERS, VersionedLayer
from uiv_tasks.formats.design import Node
from uiv_tasks.formats.design_changes import DesignChange
from uiv_tasks.model.geometry import X, Y, px

ROUNDING = 0.5
"""Pixels. Less is Figma's own arithmetic."""
MOST_NEAR = 100
"""Siblings that are searched for a neighbour, so that a frame of thousands is still quick."""
_SIZE, _SPACE = ("width", "height"), ("space to the left", "space above")
_AXIS, _END = ("Horizontal", "Vertical"), ("paddingRight", "paddingBottom")
_GROUPS = ("GROUP", "BOOLEAN_OPERATION")
"""Their box is that of their contents."""


def place_changes(old: VersionedLayer, new: VersionedLayer) -> Iterator[DesignChange]:
    """Yield the changes to this layer's size, and to the places of its children."""
    if new.node["type"] in _GROUPS and new.parent:
        return
    for axis in (X, Y):
        if _differs(old.box.size(axis), new.box.size(axis)) and not _size_follows(old, new, axis):
            yield new.change("spacing", _SIZE[axis], px(old.box.size(axis)), px(new.box.size(axis)))
        yield from _moves(old, new, axis)
    now = [child for child in new.children if child.twin and child.twin.parent is old and _flows(child)]
    kept = set(now)
    then = [child.twin for child in old.children if child.twin in kept]
    if now != then:
        names = (", ".join(one.named.name for one in order if one)[:MOST_LETTERS] for order in (then, now))
        yield new.change("arrangement", "order", *names)


def _differs(one: float, other: float) -> bool:
    return abs(one - other) > ROUNDING


def _flows(layer: VersionedLayer) -> bool:
    in_layout = layer.parent is not None and layer.parent.node.get("layoutMode", "NONE") != "NONE"
    return in_layout and layer.node.get("layoutPositioning") != "ABSOLUTE"


def _size_follows(old: VersionedLayer, new: VersionedLayer, axis: int) -> bool:
    """Return whether the layer's contents, or its parent, give it its size."""
    if _sizes_itself(new.node, axis):
        return True
    if old.children and new.children and not _differs(_room_left(old, axis), _room_left(new, axis)):
        return not all(_is_stretched(child, axis) for child in new.children)
    return _is_stretched(new, axis)


def _sizes_itself(node: Node, axis: int) -> bool:
    if sizing := node.get(f"layoutSizing{_AXIS[axis]}"):
        return bool(sizing == "HUG")
    if node["type"] == "TEXT":
        return node.get("style", {}).get("textAutoResize") in ("WIDTH_AND_HEIGHT", *(["HEIGHT"] * (axis == Y)))
    mode = node.get("layoutMode", "NONE")
    key = "primaryAxisSizingMode" if mode == _AXIS[axis].upper() else "counterAxisSizingMode"
    return bool(mode != "NONE" and node.get(key, "AUTO") == "AUTO")


def _is_stretched(layer: VersionedLayer, axis: int) -> bool:
    node, parent, old = layer.node, layer.parent, layer.twin
    if not (parent and parent.twin and old):
        return False
    if _flows(layer):
        along = parent.node["layoutMode"] == _AXIS[axis].upper()
        grows = node.get("layoutGrow") if along else node.get("layoutAlign") == "STRETCH"
        return bool(grows) or node.get(f"layoutSizing{_AXIS[axis]}") == "FILL"
    is_backdrop = len(parent.children) > 1 and layer.box == parent.box and old.box == parent.twin.box
    is_tied = _constraint(layer, axis) in ("SCALE", "LEFT_RIGHT", "TOP_BOTTOM")
    return (is_backdrop or is_tied) and _differs(parent.box.size(axis), parent.twin.box.size(axis))


def _constraint(layer: VersionedLayer, axis: int) -> object:
    constraints = layer.node.get("constraints")
    return constraints.get(_AXIS[axis].lower()) if isinstance(constraints, dict) else None


def _room_left(layer: VersionedLayer, axis: int) -> float:
    end = max(child.box.end(axis) for child in layer.children)
    return layer.box.end(axis) - end - float(layer.node.get(_END[axis], 0))


def _placed(parent: VersionedLayer) -> Iterator[VersionedLayer]:
    """Yield the layers that are placed by hand in this frame, through its groups."""
    for child in parent.children:
        if child.node["type"] == "GROUP" and not _flows(child):
            yield from _placed(child)
        elif not _flows(child):
            yield child


def _moves(old: VersionedLayer, new: VersionedLayer, axis: int) -> Iterator[DesignChange]:
    """A move is a knock-on if something before the layer moved or grew by as much, came or went."""
    then, now = list(_placed(old)), sorted(_placed(new), key=lambda layer: layer.box.start(axis))
    siblings, shift = set(then), new.box.start(axis) - old.box.start(axis)
    growth = new.box.size(axis) - old.box.size(axis)
    known, upset = {0}, {*_after_strangers(now, axis), *(layer.twin for layer in _after_strangers(then, axis))}
    for layer in now:
        if not (was := layer.twin) or was not in siblings:
            continue
        start, end = (
            layer.box.start(axis) - was.box.start(axis) - shift,
            layer.box.end(axis) - was.box.end(axis) - shift,
        )
        anchored = not _differs(end, growth) or not _differs(start + end, growth)  # To the far edge, or the middle.
        scaled = _differs(growth, 0) and _constraint(layer, axis) == "SCALE"
        # A frame that was made to fit grows as its last layer moves, and is no anchor.
        if anchored and axis == Y and _constraint(layer, axis) not in ("BOTTOM", "CENTER") and _differs(growth, 0):
            anchored = False
        if _differs(start, 0) and not (round(start) in known or layer in upset or anchored or scaled):
            yield layer.change("spacing", _SPACE[axis], px(_gap(was, then, old, axis)), px(_gap(layer, now, new, axis)))
        known |= {round(start)} if _is_stretched(layer, axis) else {round(start), round(end)}


def _after_strangers(siblings: list[VersionedLayer], axis: int) -> Iterator[VersionedLayer]:
    """Yield, for each layer that the other version lacks, the first one after it that both have."""
    kept = sorted((layer for layer in siblings if layer.twin), key=lambda layer: layer.box.start(axis))
    starts = [layer.box.start(axis) for layer in kept]
    for stranger in (layer for layer in siblings if not layer.twin):
        index = bisect_left(starts, stranger.box.end(axis) - ROUNDING)
        # A new row moves all that is below it, but a new column only what is beside it.
        moved = (one for one in kept[index : index + MOST_NEAR] if axis == Y or one.box.overlap(stranger.box, Y) > 0)
        yield from islice(moved, 1)


def _gap(layer: VersionedLayer, siblings: list[VersionedLayer], parent: VersionedLayer, axis: int) -> float:
    start = layer.box.start(axis)
    ends = (
        other.box.end(axis) for other in siblings if other is not layer and other.box.overlap(layer.box, 1 - axis) > 0
    )
    return start - max((end for end in ends if end <= start + ROUNDING), default=parent.box.start(axis))
