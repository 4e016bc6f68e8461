"""What the React and Tailwind code of `get_design_context` tells about each layer."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from uiv_tasks.figma.desktop import jsx, tailwind
from uiv_tasks.figma.desktop.jsx import JsxElement
from uiv_tasks.formats.design import Node

_PARAGRAPHS = ("p", "li")
_TEXT_TAGS = (*_PARAGRAPHS, "span", "a", "br", "ul", "ol")
_STROKE = ("strokes", "strokeWeight", "individualStrokeWeights")

Properties = dict[str, Any]


@dataclass
class Context:
    """All by node id."""

    fields: dict[str, Node] = field(default_factory=dict)
    turns: dict[str, tuple[bool, bool] | None] = field(default_factory=dict)
    """For layers that are not upright: the axes that are mirrored, or None for any other angle."""
    groups: set[str] = field(default_factory=set)
    shadows: dict[str, list[Node]] = field(default_factory=dict)


def read_context(code: str) -> Context:
    context = Context()
    for root in jsx.parse(code):
        _visit(root, {}, [], context)
    return context


def _visit(element: JsxElement, inherited: Properties, wrappers: list[str], context: Context) -> None:
    """`wrappers` are the classes of the elements since the last layer: Figma puts a rotation on one of those."""
    inherited = inherited | tailwind.text_properties(element.classes)
    if node := element.node:
        turning = [child for child in element.children if child.node is None and "flex-none" in child.classes]
        # The id is either on the turned layer, or on a wrapper whose `flex-none` child turns it.
        own = turning[0].children[0] if turning and turning[0].children else element
        if own.node in (None, node):
            turn = tailwind.flips(wrappers + element.classes + (turning[0].classes if turning else []))
            if turn != (False, False):
                context.turns[node] = turn
            context.fields[node] = _text(element, inherited) or _box(own)
        if "contents" in element.classes:
            context.groups.add(node)
        context.shadows[node] = tailwind.shadows(element.classes + _overlays(element))
    for child in element.children:
        _visit(child, inherited, [] if element.node else element.classes, context)


def _box(element: JsxElement) -> Node:
    fields = tailwind.box_fields(element.classes)
    border = {key: value for key, value in tailwind.box_fields(_overlays(element)).items() if key in _STROKE}
    pictured = any(child.node is None and _has_picture(child) for child in element.children)
    if pictured or "background" in element.attributes.get("style", ""):
        # A gradient or picture lies over the colour.
        fields.pop("fills", None)
    return border | fields


def _overlays(element: JsxElement) -> list[str]:
    """Figma draws a stroke on an empty child that covers the layer."""
    overlays = [child for child in element.children if child.node is None and not child.content]
    return [name for child in overlays if "pointer-events-none" in child.classes for name in child.classes]


def _has_picture(element: JsxElement) -> bool:
    return element.tag == "img" or any(child.node is None and _has_picture(child) for child in element.children)


def _text(element: JsxElement, inherited: Properties) -> Node:
    """A text layer's words, and the style that all of them share."""
    parts = list(_descendants(element))
    if any(part.node or part.tag not in _TEXT_TAGS for part in parts):
        return {}
    runs = list(_runs(element, inherited))
    styles = [tailwind.text_style(properties) for text, properties in runs if text.strip()]
    if not styles:
        return {}
    style = {key: value for key, value in styles[0].items() if all(other.get(key) == value for other in styles)}
    fields = {key: value for key, value in tailwind.box_fields(element.classes).items() if key == "opacity"}
    if fills := style.pop("fills", None):
        fields["fills"] = fills
    if not any(part.computed for part in (element, *parts)):
        fields["characters"] = "".join(text for text, _ in runs).removesuffix("\n")
    return fields | {"style": style}


def _descendants(element: JsxElement) -> Iterator[JsxElement]:
    for child in element.children:
        yield child
        yield from _descendants(child)


def _runs(element: JsxElement, properties: Properties) -> Iterator[tuple[str, Properties]]:
    for part in element.content:
        if isinstance(part, str):
            yield part, properties
            continue
        yield from _runs(part, properties | tailwind.text_properties(part.classes))
        if part.tag in (*_PARAGRAPHS, "br"):
            yield "\n", properties
