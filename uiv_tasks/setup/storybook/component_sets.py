"""A component set's variants and properties, from its layers."""

from dataclasses import dataclass

from uiv_tasks.figma.layers import children, walk
from uiv_tasks.formats.design import Node
from uiv_tasks.setup.storybook.words import plain


@dataclass(frozen=True)
class ComponentSet:
    variants: list[tuple[Node, dict[str, str]]]
    """Each variant's layer, and its value for each property."""
    properties: dict[str, list[str]]
    """The values of each property, its default first."""
    content: dict[str, str | bool]
    """The text and boolean properties, with the values that every variant is drawn with."""


def find_set(linked: Node, component: str) -> ComponentSet | None:
    """The linked layer, or the set that it presents: teams often link to the frame or page round one."""
    sets = [layer for layer in walk(linked) if layer.get("type") == "COMPONENT_SET"]
    named = sets if len(sets) == 1 else [layer for layer in sets if plain(layer.get("name", "")) == plain(component)]
    return _read(named[0]) if len(named) == 1 else None


def _read(layer: Node) -> ComponentSet:
    shown = [one for one in children(layer) if one.get("type") == "COMPONENT" and one.get("visible") is not False]
    variants = [(one, _values(str(one.get("name", "")))) for one in shown]
    defined = layer.get("componentPropertyDefinitions")
    definitions = {k: v for k, v in defined.items() if isinstance(v, dict)} if isinstance(defined, dict) else {}
    properties = {}
    for name in dict.fromkeys(name for _, values in variants for name in values):
        used = dict.fromkeys(values[name] for _, values in variants if name in values)
        default = definitions.get(name, {}).get("defaultValue")
        properties[name] = sorted(used, key=lambda value: value != default)
    content = {
        name.rpartition("#")[0] or name: definition["defaultValue"]
        for name, definition in definitions.items()
        if definition.get("type") in ("TEXT", "BOOLEAN") and isinstance(definition.get("defaultValue"), str | bool)
    }
    return ComponentSet(variants, properties, content)


def _values(name: str) -> dict[str, str]:
    """A variant is named `Size=Small, State=Hover`."""
    parts = [part.partition("=") for part in name.split(",")]
    return {key.strip(): value.strip() for key, sign, value in parts if sign} or {"Variant": name}
