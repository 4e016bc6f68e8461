"""The changes that two versions of a frame's layers show."""

from collections.abc import Iterator

from uiv_tasks.figma.changes.pairing import MOST_LETTERS, VersionedLayer, paired
from uiv_tasks.figma.changes.places import place_changes
from uiv_tasks.figma.changes.values import stated_values
from uiv_tasks.formats.design import DesignNodes, Node
from uiv_tasks.formats.design_changes import DesignChange


def layer_changes(before: DesignNodes, after: DesignNodes) -> Iterator[DesignChange]:
    if not (before.document and after.document):
        return
    old, new = paired(before.document, after.document)
    if before.detail == after.detail:  # The desktop app leaves out layers that the REST API gives.
        yield from (_came_or_went(layer, added=True) for layer in _without_twin(new))
        yield from (_came_or_went(layer, added=False) for layer in _without_twin(old))
    for layer in new.walk():
        if not layer.twin:
            continue
        then, now = layer.twin.node, layer.node
        if "partial" in (before.detail, after.detail):
            then, now = _known_to_both(then, now), _known_to_both(now, then)
        was, values = stated_values(then, before), stated_values(now, after)
        for (kind, name), value in values.items():
            if (earlier := was.get((kind, name), value)) != value and not _follows_size(name, then, now):
                yield layer.change(kind, name, earlier[:MOST_LETTERS], value[:MOST_LETTERS])
        yield from place_changes(layer.twin, layer)


def _without_twin(layer: VersionedLayer) -> Iterator[VersionedLayer]:
    """Yield only the outermost, and no wrapper that paints nothing round layers that both versions have."""
    paints = any(layer.node.get(key) for key in ("fills", "strokes", "effects"))
    holds_known = not layer.twin and any(inner.twin for inner in layer.walk())
    if not layer.twin and (paints or not holds_known):
        yield layer
    if layer.twin or holds_known:
        for child in layer.children:
            yield from _without_twin(child)


def _came_or_went(layer: VersionedLayer, *, added: bool) -> DesignChange:
    alone = [inner for inner in layer.walk() if not inner.twin]
    words = " ".join(" ".join(inner.node.get("characters", "") for inner in alone).split())[:MOST_LETTERS]
    layers, inside = [layer.named], [inner.node["id"] for inner in alone[1:]]
    if added:
        return DesignChange(kind="added", after=words, layers=layers, inside=inside, boxes=[layer.box])
    return DesignChange(kind="removed", before=words, layers=layers, inside=inside, old_boxes=[layer.box])


def _known_to_both(node: Node, other: Node) -> Node:
    known = {key: value for key, value in node.items() if key in other}
    return known | ({"style": _known_to_both(node["style"], other["style"])} if "style" in known else {})


def _follows_size(name: str, then: Node, now: Node) -> bool:
    """Return whether this is a line height that is given as the same share of the font's size in both."""
    if name != "line-height":
        return False
    old, new = then.get("style", {}), now.get("style", {})
    unit, share = new.get("lineHeightUnit", "PIXELS"), "lineHeightPercentFontSize"
    return unit != "PIXELS" and (old.get("lineHeightUnit"), old.get(share)) == (unit, new.get(share))
