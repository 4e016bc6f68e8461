"""A frame's layers as they are stored: checked, and without the bulk that no judge reads."""

from collections.abc import Iterator
from typing import Any

import msgspec

from uiv_tasks.figma.problems import blocked, quoted
from uiv_tasks.formats.design import Node
from uiv_tasks.formats.layer import FigmaLayer
from uiv_tasks.model.errors import Blocked
from uiv_tasks.model.limits import MAX_LAYER_DEPTH, MAX_LAYERS

_BULK = frozenset(
    {
        *("fillGeometry", "strokeGeometry", "vectorNetwork", "vectorPaths", "fillOverrideTable"),
        *("complexStrokeProperties", "exportSettings", "layoutGrids", "annotations", "devStatus"),
        *("interactions", "reactions", "transitionNodeID", "transitionDuration", "transitionEasing"),
        *("overrides", "exposedInstances", "componentPropertyDefinitions", "componentPropertyReferences"),
        *("pluginData", "sharedPluginData"),
    }
)
_BOXES = ("absoluteBoundingBox", "absoluteRenderBounds")
_MAX_FIELD_DEPTH = 20
_NEEDS = {
    "SOLID": ("color",),
    "GRADIENT": ("gradientStops", "gradientHandlePositions"),
    "SHADOW": ("color", "offset", "radius"),
}


def invalid(message: str) -> Blocked:
    return blocked("design_invalid", message, "Export the frame's node data again from Figma's REST API, unedited.")


def label(layer: Node) -> str:
    return f"{quoted(layer.get('name', ''))} ({quoted(layer.get('id', 'no id'))[1:-1]})"


def children(layer: Node) -> list[Node]:
    found = layer.get("children")
    if found is None:
        return []
    if not isinstance(found, list) or not all(isinstance(child, dict) for child in found):
        raise invalid(f"The `children` of layer {label(layer)} are not a list of layers.")
    return found


def walk(root: Node) -> Iterator[Node]:
    """Every layer, parents first, however deep the tree."""
    stack = [root]
    while stack:
        layer = stack.pop()
        yield layer
        stack.extend(reversed(children(layer)))


def cleaned(frame: Node) -> Node:
    if sum(1 for _ in walk(frame)) > MAX_LAYERS:
        raise too_large(f"Frame {label(frame)} has over {MAX_LAYERS:,} layers")
    return _cleaned(frame, 1)


def too_large(seen: str) -> Blocked:
    return blocked("design_too_large", f"{seen}, which is the limit.", "Verify a smaller frame inside it.")


def _cleaned(raw: Node, depth: int) -> Node:
    if depth > MAX_LAYER_DEPTH:
        raise too_large(f"The design's layers are nested over {MAX_LAYER_DEPTH} deep")
    try:
        layer: Node = _plain({k: v for k, v in raw.items() if k != "children" and k not in _BULK}, 0)
        _modernise(layer)
        msgspec.convert(layer, FigmaLayer)
        _check_paints(layer)
    except ValueError as error:
        raise invalid(f"Layer {label(raw)} is malformed: {quoted(error, 200)}.") from error
    # A null box says that the layer does not render, which an absent one does not.
    layer |= {key: None for key in _BOXES if key in raw and key not in layer}
    layer.setdefault("name", "")
    if "children" in raw and layer.get("visible", True):
        layer["children"] = [_cleaned(child, depth + 1) for child in children(raw)]
    return layer


def _plain(value: Any, depth: int) -> Any:
    """Without nulls, which some tools write for absent fields, or a component's long list of possible swaps."""
    if depth > _MAX_FIELD_DEPTH:
        raise ValueError(f"a field is nested over {_MAX_FIELD_DEPTH} deep")
    if isinstance(value, dict):
        return {k: _plain(v, depth + 1) for k, v in value.items() if v is not None and k != "preferredValues"}
    return [_plain(v, depth + 1) for v in value] if isinstance(value, list) else value


def _modernise(layer: Node) -> None:
    """Old files have `background` for `fills`, and a box of nulls for no box."""
    layer.pop("backgroundColor", None)
    if (background := layer.pop("background", None)) is not None:
        layer.setdefault("fills", background)
    for key in _BOXES:
        if layer.get(key) == {}:
            del layer[key]


def _check_paints(layer: Node) -> None:
    styles = [layer.get("style", {}), *layer.get("styleOverrideTable", {}).values()]
    lists = [layer.get(key, []) for key in ("fills", "strokes", "effects")] + [s.get("fills", []) for s in styles]
    for paint in (paint for paints in lists for paint in paints):
        for kind, keys in _NEEDS.items():
            if kind in paint["type"] and (missing := [key for key in keys if key not in paint]):
                raise ValueError(f"a {paint['type']} has no `{missing[0]}`")
        for holder in (paint, *paint.get("gradientStops", ())) if "GRADIENT" in paint["type"] else (paint,):
            if "color" in holder:
                holder["color"].setdefault("a", 1)
