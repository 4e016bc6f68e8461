"""Layers as Figma's REST API gives them. Any further keyword is a Figma key, kept as it is: `opacity=0.5`."""

import copy
import itertools

from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import Rect

SIDES = ("top", "right", "bottom", "left")
WEIGHTS = {400: "Regular", 500: "Medium", 600: "SemiBold", 700: "Bold"}
HANDLES = {
    "down": [(0.5, 0), (0.5, 1), (0, 0)],
    "right": [(0, 0.5), (1, 0.5), (0, 1)],
    "diagonal": [(0, 0), (1, 1), (-0.5, 0.5)],
}


def _rgba(color):
    r, g, b, a = Color.from_hex(color)
    return {"r": r / 255, "g": g / 255, "b": b / 255, "a": a}


def solid(color):
    rgba = _rgba(color)
    opacity = {"opacity": rgba["a"]} if rgba["a"] < 1 else {}
    return {"blendMode": "NORMAL", "type": "SOLID", "color": rgba | {"a": 1}, **opacity}


def gradient(*colors, towards="down"):
    """A linear gradient with even stops, `towards` "down", "right" or "diagonal" (CSS's `to bottom right`)."""
    return {
        "blendMode": "NORMAL",
        "type": "GRADIENT_LINEAR",
        "gradientHandlePositions": [{"x": x, "y": y} for x, y in HANDLES[towards]],
        "gradientStops": [{"color": _rgba(c), "position": i / (len(colors) - 1)} for i, c in enumerate(colors)],
    }


def shadow(x, y, blur, color, spread=0):
    """One of a layer's `effects`."""
    lengths = {"offset": {"x": x, "y": y}, "radius": blur, "spread": spread}
    return {"type": "DROP_SHADOW", "visible": True, "blendMode": "NORMAL", "color": _rgba(color), **lengths}


def auto_layout(direction, gap=0, padding=(0, 0, 0, 0), justify=None, align=None):
    """Keys for `frame(..., **auto_layout("HORIZONTAL", 8))`. They describe the children's places and move nothing."""
    keys = {"layoutMode": direction, "layoutWrap": "NO_WRAP", "itemSpacing": gap}
    keys |= {f"padding{side.title()}": length for side, length in zip(SIDES, padding, strict=True)}
    keys |= {"primaryAxisAlignItems": justify, "counterAxisAlignItems": align}
    return {key: value for key, value in keys.items() if value}


def _paints(paint):
    return [solid(paint) if isinstance(paint, str) else paint] if paint else []


def _layer(kind, name, box, *, fill=None, stroke=None, stroke_width=1, radius=0, **keys):
    """`fill` and `stroke` are hex colours or paints; `stroke_width` is one length, or top, right, bottom and left."""
    layer = {
        "id": None,
        "name": name,
        "type": kind,
        "scrollBehavior": "SCROLLS",
        "blendMode": "PASS_THROUGH",
        "absoluteBoundingBox": dict(zip(("x", "y", "width", "height"), box, strict=True)),
        "constraints": {"vertical": "TOP", "horizontal": "LEFT"},
        "fills": _paints(fill),
        "strokes": _paints(stroke),
        "strokeWeight": stroke_width,
        "strokeAlign": "INSIDE",
        "effects": [],
    }
    if isinstance(stroke_width, tuple):
        layer |= {"strokeWeight": 1, "individualStrokeWeights": dict(zip(SIDES, stroke_width, strict=True))}
    return layer | ({"cornerRadius": radius} if radius else {}) | keys


def frame(name, x, y, w, h, *children, component=None, **keys):
    """With `component`, an instance of the component of that name. `styles={"fill": "Brand"}` names its styles."""
    own = {"clipsContent": False, "children": list(children)} | ({"componentId": component} if component else {})
    return _layer("INSTANCE" if component else "FRAME", name, (x, y, w, h), **own | keys)


def rectangle(name, x, y, w, h, **keys):
    return _layer("RECTANGLE", name, (x, y, w, h), **keys)


def ellipse(name, x, y, w, h, **keys):
    return _layer("ELLIPSE", name, (x, y, w, h), **keys)


def vector(name, x, y, w, h, path, **keys):
    """`path` is SVG path data, from the vector's own top left."""
    ends = {"strokeAlign": "CENTER", "strokeCap": "ROUND", "strokeJoin": "ROUND"}
    return _layer("VECTOR", name, (x, y, w, h), fillGeometry=[{"path": path, "windingRule": "NONZERO"}], **ends | keys)


def text(
    characters, x, y, w=None, *, lines=1, size=16, weight=400, line=24, spacing=0, align="LEFT", color="#111111", **keys
):
    """Without `w` the layer hugs one line: `save` measures it, and `reply` alone gives an estimate. With `w` it wraps,
    and `lines` says to how many. `style` holds further keys of its text style. What the drawing does not know, such
    as those, needs `drawn_as`: the markup that draws the layer."""
    style = {
        "fontFamily": "Inter",
        "fontPostScriptName": f"Inter-{WEIGHTS[weight]}",
        "fontWeight": weight,
        "fontSize": size,
        "textAutoResize": "WIDTH_AND_HEIGHT" if w is None else "HEIGHT",
        "textAlignHorizontal": align,
        "textAlignVertical": "TOP",
        "letterSpacing": spacing,
        "lineHeightPx": line,
        "lineHeightUnit": "PIXELS",
    } | keys.pop("style", {})
    box = (x, y, round(len(characters) * size / 2) if w is None else w, lines * line)
    own = {"fill": color, "characters": characters, "style": style, "strokeAlign": "OUTSIDE"}
    return _layer("TEXT", keys.pop("name", characters), box, **own | keys)


def walk(layer):
    yield layer
    for child in layer.get("children", ()):
        yield from walk(child)


def box_of(layer):
    return Rect(*layer["absoluteBoundingBox"].values())


def reply(root):
    """The answer to `GET /v1/files/:key/nodes` for `root`, which is `1:1` unless it was given an `id`."""
    document = copy.deepcopy(root)
    _place(document, Rect(0, 0, 0, 0), itertools.count(1))
    components, styles = {}, {}
    for layer in walk(document):
        if "componentId" in layer:
            layer["componentId"] = _listed(components, 2, {"name": layer["componentId"], "remote": False})
        if "styles" in layer:
            named = layer["styles"].items()
            layer["styles"] = {use: _listed(styles, 3, {"name": name, "styleType": use.upper()}) for use, name in named}
    entry = {"document": document, "components": components, "componentSets": {}, "styles": styles}
    about = {"name": "Made sample", "lastModified": "2026-01-01T00:00:00Z", "version": "1"}
    return about | {"nodes": {document["id"]: entry}}


def _listed(table, prefix, entry):
    key = next((key for key, known in table.items() if known == entry), f"{prefix}:{len(table) + 1}")
    table[key] = entry
    return key


def _place(layer, parent, numbers):
    layer["id"] = layer["id"] or f"1:{next(numbers)}"
    layer["absoluteBoundingBox"]["x"] += parent.x
    layer["absoluteBoundingBox"]["y"] += parent.y
    box = box_of(layer)
    # Copied one by one, since the same child may have been given to several parents.
    if "children" in layer:
        layer["children"] = [copy.deepcopy(child) for child in layer["children"]]
    for child in layer.get("children", ()):
        _place(child, box, numbers)
    painted = [box.grown(layer["strokeWeight"] / 2) if layer["strokes"] and layer["type"] == "VECTOR" else box]
    for effect in (effect for effect in layer["effects"] if "offset" in effect):
        painted.append(box.moved(*effect["offset"].values()).grown(effect["radius"] + effect["spread"]))
    layer["absoluteRenderBounds"] = dict(zip(layer["absoluteBoundingBox"], Rect.around(painted), strict=True))
