"""A layer's fills, strokes and effects."""

import math
from typing import Any

from uiv_tasks.formats.design import Node
from uiv_tasks.judge.scene.things import SIDES, Paint, Shadow, Stroke
from uiv_tasks.model.color import TRANSPARENT, Color
from uiv_tasks.model.geometry import Rect

Fill = dict[str, Any]
_PLAIN_BLENDS = (None, "NORMAL", "PASS_THROUGH")


def shown(paints: list[Fill] | None) -> list[Fill]:
    return [paint for paint in paints or () if paint.get("visible", True) and paint.get("opacity", 1) > 0]


def color_of(paint: Fill) -> Color:
    color = paint.get("color") or {}
    r, g, b = (color.get(channel, 0) * 255 for channel in "rgb")
    return Color(r, g, b, color.get("a", 1) * paint.get("opacity", 1))


def blended(paints: list[Fill] | None) -> Color | None:
    """The one colour that stacked paints come to; None if one of them is no plain colour."""
    result: Color | None = TRANSPARENT
    for paint in shown(paints):
        if paint.get("type") != "SOLID" or paint.get("blendMode") not in _PLAIN_BLENDS:
            result = None
        elif result or color_of(paint).a >= 1:
            result = color_of(paint).over(result or TRANSPARENT)
    return result


def paint_of(node: Node, rect: Rect, opacity: float) -> Paint:
    paint = Paint(shadows=shadows_of(node, opacity))
    for fill in shown(node.get("fills")):
        kind = fill.get("type", "")
        paint.irregular |= fill.get("blendMode") not in _PLAIN_BLENDS
        if kind == "SOLID":
            paint.fill = color_of(fill).over(paint.fill)
            if color_of(fill).a >= 1:
                paint.gradient, paint.image = "", False
        elif kind.startswith("GRADIENT"):
            paint.gradient = _gradient(fill, rect)
        else:
            paint.image = True
    paint.fill = paint.fill.faded(opacity)
    radii = node.get("rectangleCornerRadii") or [node.get("cornerRadius") or 0] * 4
    a, b, c, d = [min(rect.w, rect.h) / 2] * 4 if node.get("type") == "ELLIPSE" else radii
    paint.radii = (a, b, c, d)
    for effect in shown(node.get("effects")):
        # Figma's blur radius is twice the one that CSS needs for the same look.
        if effect.get("type") == "LAYER_BLUR":
            paint.blur = effect.get("radius", 0) / 2
        elif effect.get("type") == "BACKGROUND_BLUR":
            paint.backdrop_blur = effect.get("radius", 0) / 2
    paint.irregular |= is_tilted(node) or node.get("blendMode") not in _PLAIN_BLENDS
    paint.irregular |= blended(node.get("strokes")) is None
    return paint


def shadows_of(node: Node, opacity: float) -> list[Shadow]:
    shadows = []
    for effect in reversed(shown(node.get("effects"))):
        if effect.get("type") in ("DROP_SHADOW", "INNER_SHADOW"):
            offset = effect.get("offset") or {}
            lengths = offset.get("x", 0), offset.get("y", 0), effect.get("radius", 0), effect.get("spread", 0)
            shadows.append(Shadow(*lengths, color_of(effect).faded(opacity), effect["type"] == "INNER_SHADOW"))
    return shadows


def strokes_of(node: Node, opacity: float) -> list[Stroke | None]:
    """Top, right, bottom, left."""
    strokes = shown(node.get("strokes"))
    if not strokes:
        return [None] * 4
    stops = strokes[-1].get("gradientStops") or [{}]
    color = (blended(strokes) or color_of(stops[0])).faded(opacity)
    weights: dict[str, Any] = node.get("individualStrokeWeights") or dict.fromkeys(SIDES, node.get("strokeWeight", 1))
    style = "dashed" if node.get("strokeDashes") else "solid"
    return [Stroke(weights[side], color, style) if weights.get(side) else None for side in SIDES]


def is_tilted(node: Node) -> bool:
    """Rotated by other than quarter turns, which leave a rectangle a rectangle."""
    return abs(math.sin(2 * (node.get("rotation") or 0))) > 0.02


def _gradient(fill: Fill, rect: Rect) -> str:
    stops = [
        (color_of(stop).faded(fill.get("opacity", 1)), stop.get("position", 0))
        for stop in fill.get("gradientStops") or ()
    ]
    handles = [(point["x"] * rect.w, point["y"] * rect.h) for point in fill.get("gradientHandlePositions") or ()]
    if fill["type"] != "GRADIENT_LINEAR" or len(handles) < 2:
        name = "conic" if fill["type"] == "GRADIENT_ANGULAR" else "radial"
        return f"{name}-gradient({', '.join(f'{color.hex} {at:.0%}' for color, at in stops)})"
    # Figma lays a gradient out in the layer's unit square, so its bands run along the third handle.
    (x0, y0), (x1, y1) = handles[:2]
    nx, ny = (y0 - handles[2][1], handles[2][0] - x0) if len(handles) > 2 else (x1 - x0, y1 - y0)
    sign = math.copysign(1, nx * (x1 - x0) + ny * (y1 - y0))
    angle = math.atan2(sign * nx, -sign * ny)
    ux, uy = math.sin(angle), -math.cos(angle)
    length = abs(rect.w * ux) + abs(rect.h * uy) or 1
    start, end = (0.5 + ((x - rect.w / 2) * ux + (y - rect.h / 2) * uy) / length for x, y in handles[:2])
    written = ", ".join(f"{color.hex} {round(100 * (start + at * (end - start)))}%" for color, at in stops)
    return f"linear-gradient({round(math.degrees(angle)) % 360}deg, {written})"
