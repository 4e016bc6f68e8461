"""What the designer changed between two exports: by their layers, or else by their pictures."""

from collections.abc import Iterable
from itertools import islice

import msgspec

from uiv_tasks.figma.changes.layers import layer_changes
from uiv_tasks.figma.store import Design
from uiv_tasks.formats.design import DesignNodes
from uiv_tasks.formats.design_changes import DesignChange

MOST_CHANGES, MOST_LAYERS = 100, 30
"""A redesign has thousands. Nobody reads those, and the list is committed."""
MOST_LOOKED_AT = 5000
_FIRST = ("added", "removed", "text")


def changes_between(old: Design, new: Design) -> tuple[list[DesignChange], int]:
    """Return the changes, and how many more there are."""
    before, after = (msgspec.json.decode(design.nodes, type=DesignNodes) for design in (old, new))
    found = _folded(layer_changes(before, after))
    if not found and old.png != new.png:  # An image alone; or a redrawn vector, whose path is not stored.
        from uiv_tasks.figma.changes.picture import picture_changes

        found = list(picture_changes(old, new))
    found.sort(key=lambda change: _FIRST.index(change.kind) if change.kind in _FIRST else len(_FIRST))
    return found[:MOST_CHANGES], len(found[MOST_CHANGES:])


def _folded(changes: Iterable[DesignChange]) -> list[DesignChange]:
    """Make one change of the same change on many layers, as an edit to a component or a style is."""
    alike: dict[object, DesignChange] = {}
    for change in islice(changes, MOST_LOOKED_AT):
        name = change.layers[0].name if change.kind in ("added", "removed") else ""
        first = alike.setdefault((change.kind, change.property, change.before, change.after, name), change)
        if first is change:
            continue
        if len(first.layers) >= MOST_LAYERS:
            first.more_layers += 1
            continue
        first.layers += change.layers
        first.boxes += change.boxes
        first.old_boxes += change.old_boxes
        first.inside += change.inside
    for change in alike.values():
        del change.inside[MOST_LAYERS * 2 :]
    return list(alike.values())
