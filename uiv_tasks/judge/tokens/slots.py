"""The variables that one layer binds, by the CSS property that each would set."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from uiv_tasks.formats.layer import FigmaLayer, FigmaPaint
from uiv_tasks.judge.scene.things import SIDES
from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import px

CORNERS = ("top-left", "top-right", "bottom-right", "bottom-left")
FILL, STROKE = "fill", "stroke"
"""A paint sets another property on a text, a box and an icon."""


class Bindable(NamedTuple):
    property: str
    id: str
    value: str


def slots(node: FigmaLayer) -> Iterator[Bindable]:
    for name, value, ways in _bindable(node):
        if value and (id := next(filter(None, (_bound(node, *way.split(".")) for way in ways)), "")):
            yield Bindable(name, id, value)


def _bindable(node: FigmaLayer) -> Iterator[tuple[str, str, list[str]]]:
    """Yield each property and its value, with the keys of `boundVariables` that Figma may have its variable under."""
    yield FILL, _color(node.fills), ["fills"]
    yield STROKE, _color(node.strokes), ["strokes"]
    if node.type == "TEXT":
        yield "font-family", node.style.font_family, ["fontFamily"]
        yield "font-size", px(node.style.font_size), ["fontSize"]
        yield "font-weight", f"{node.style.font_weight:g}", ["fontWeight", "fontStyle"]
        yield "line-height", px(node.style.line_height_px), ["lineHeight"]
        yield "letter-spacing", px(node.style.letter_spacing), ["letterSpacing"]
        return
    for corner, radius in zip(CORNERS, node.rectangle_corner_radii or (node.corner_radius,) * 4, strict=True):
        first, second = corner.split("-")
        listed = f"rectangleCornerRadii.RECTANGLE_{first.upper()}_{second.upper()}_CORNER_RADIUS"
        yield f"border-{corner}-radius", px(radius), [listed, f"{first}{second.title()}Radius", "cornerRadius"]
    for side in SIDES:
        weight = getattr(node.individual_stroke_weights, side, node.stroke_weight)
        ways = [f"individualStrokeWeights.BORDER_{side.upper()}_WEIGHT", "strokeWeight"]
        yield f"border-{side}-width", px(weight) if node.strokes and weight else "", ways
        yield f"padding-{side}", px(getattr(node, f"padding_{side}")), [f"padding{side.title()}"]
    if node.layout_mode != "NONE" and node.primary_axis_align_items != "SPACE_BETWEEN":
        yield "column-gap" if node.layout_mode == "HORIZONTAL" else "row-gap", px(node.item_spacing), ["itemSpacing"]
    if node.layout_wrap == "WRAP":
        yield "row-gap", px(node.counter_axis_spacing), ["counterAxisSpacing"]
    if box := node.absolute_bounding_box:
        yield "width", px(box.width) if node.layout_sizing_horizontal == "FIXED" else "", ["size.x", "width"]
        yield "height", px(box.height) if node.layout_sizing_vertical == "FIXED" else "", ["size.y", "height"]


def _bound(node: FigmaLayer, key: str, inner: str = "") -> str:
    """Return the id of the one variable under a key. A text in several styles may have several, and then has none."""
    found: Any = node.bound_variables.get(key)
    found = found.get(inner) if inner and isinstance(found, dict) else found
    aliases = found if isinstance(found, list) else [found]
    ids = {str(alias["id"]) for alias in aliases if isinstance(alias, dict) and "id" in alias}
    return ids.pop() if len(ids) == 1 else ""


def _color(paints: tuple[FigmaPaint, ...]) -> str:
    if len(paints) != 1 or paints[0].type != "SOLID" or not paints[0].visible:
        return ""
    color = paints[0].color
    return Color(255 * color.r, 255 * color.g, 255 * color.b, color.a * paints[0].opacity).hex
