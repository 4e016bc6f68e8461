"""A JSON Schema for recipes as people write them, drawn from the structs that the loader fills."""

import json
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from msgspec import structs

from uiv_tasks.formats.rules import Ruling
from uiv_tasks.recipe.checks import RANGES, step_needs
from uiv_tasks.recipe.schema import VARIANTS, Auth, Command, Recipe, Route, SavedDesign, Step
from uiv_tasks.recipe.shorthand import ACTIONS
from uiv_tasks.recipe.yaml_typed import SWITCHES
from uiv_tasks.setup.meanings import MEANINGS

Schema = dict[str, Any]
_TEXT, _VARIABLE = {"$ref": "#/definitions/text"}, {"$ref": "#/definitions/variable"}
_DESIGN_FILES = ("image", "nodes")  # either may be all that a design names
_SCALARS = {
    # An editor reads `task: 007` as a number and `locale: no` as false. The loader takes both as text.
    "text": {"type": ["string", "number", "boolean"]},
    "variable": {"type": "string", "pattern": r"\$\{[A-Za-z_]"},
    "quotedNumber": {"type": "string", "pattern": r"^[-+]?(\d+\.?\d*|\.\d+)$"},
}


def schema_text() -> str:
    definitions: Schema = dict(_SCALARS)
    recipe = _mapping(Recipe, definitions)
    del recipe["required"]  # Any key may come from `_defaults.yml`, which this describes too.
    variant = _object({key: {"$ref": f"#/properties/{key}"} for key in recipe["properties"]}, [])
    names = {"pattern": r'^[^. /\\:*?"<>|=,]([^/\\:*?"<>|=,]*[^. /\\:*?"<>|=,])?$'}
    each = _any_of([variant | _at_most_one("figma", "design"), {"type": "null"}])
    recipe["properties"][VARIANTS] = {"type": ["object", "null"], "propertyNames": names, "additionalProperties": each}
    for name, entry in recipe["properties"].items():
        entry |= {"description": MEANINGS[name]} if name in MEANINGS else {}
    recipe["properties"]["reviewer"]["anyOf"].append({"type": "string", "minLength": 1})
    # A recipe and its variants may each give a part of the design.
    design = definitions[SavedDesign.__name__]["anyOf"][0]
    recipe["properties"]["design"]["anyOf"].append(design | {"required": []})
    whole = _any_of([{"required": [key]} for key in _DESIGN_FILES])
    recipe |= {"if": {"not": {"required": [VARIANTS]}}, "then": {"properties": {"design": whole}}}
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "uiv recipe"}
    return (
        json.dumps(heading | recipe | _at_most_one("figma", "design") | {"definitions": definitions}, indent=2) + "\n"
    )


def _forms(kind: Any, definitions: Schema, limits: tuple[float, float] | None = None) -> list[Schema]:
    """Each way in which a value of this type may be written."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return [form for one in arguments if one is not NoneType for form in _forms(one, definitions, limits)]
    if origin is list:
        entry = _forms(arguments[0], definitions)
        return [{"type": "array", "items": _any_of(entry)}, *entry]
    if origin is dict:
        return [{"type": "object", "additionalProperties": _any_of(_forms(arguments[1], definitions))}]
    if origin is Literal:
        return [{"enum": list(arguments)}, _VARIABLE]
    if kind in (int, float):
        bounds = {"minimum": limits[0], "maximum": limits[1]} if limits else {}
        number = {"type": "integer" if kind is int else "number", **bounds}
        return [number, {"$ref": "#/definitions/quotedNumber"}, _VARIABLE]
    if kind is bool:
        return [{"type": "boolean"}, {"enum": [*SWITCHES, 0, 1]}, _VARIABLE]
    if kind in (str, Any):
        return [{} if kind is Any else _TEXT]
    definitions[kind.__name__] = _struct(kind, definitions)
    return [{"$ref": f"#/definitions/{kind.__name__}"}]


def _mapping(kind: Any, definitions: Schema) -> Schema:
    properties: Schema = {}
    for info in structs.fields(kind):
        forms = _forms(info.type, definitions, RANGES.get((kind, info.name)))
        properties[info.encode_name] = {"anyOf": forms if info.required else [*forms, {"type": "null"}]}
        if isinstance(info.default, str | int | float):
            properties[info.encode_name]["default"] = info.default
    return _object(properties, [info.encode_name for info in structs.fields(kind) if info.required])


def _struct(kind: type, definitions: Schema) -> Schema:
    """The mapping, with its short forms and the rules between its keys."""
    mapping = _mapping(kind, definitions)
    if kind is Step:
        return _any_of([form for action in ACTIONS for form in (_scroll() if action == "scroll" else _step(action))])
    if kind is SavedDesign:
        return _any_of([*(mapping | {"required": [key]} for key in _DESIGN_FILES), {"type": "string"}])
    if kind is Auth:
        return _any_of([mapping, {"type": "array", "items": {"$ref": "#/definitions/Step"}}])
    if kind is Command:
        words = {"type": "array", "items": _TEXT, "minItems": 1}
        mapping["properties"]["command"] = _any_of([words, {"type": "string", "minLength": 1}])
        # Under `fixer`, a lone string is read as a preset's name.
        return _any_of([mapping, words])
    if kind is Ruling:
        covering = {"anyOf": [{"required": [key]} for key in ("node", "selector", "difference")]}
        return mapping | covering | {"not": _any_of([{"required": ["only", key]} for key in ("node", "difference")])}
    return mapping | _at_most_one("json", "body", "file") if kind is Route else mapping


def _step(action: str) -> list[Schema]:
    details = dict.fromkeys(("selector", "value", "attr"), _TEXT)
    needs = step_needs(action)
    beside = {name: form for name, form in details.items() if name != "selector"}
    rest = [name for name in needs if name != "selector" and action != "press"]
    return [
        _object({action: _TEXT, **beside}, [action, *rest]),
        _object({action: _object(details, needs)}, [action]),
        _object({"action": {"const": action}, **details}, ["action", *needs]),
    ]


def _scroll() -> list[Schema]:
    amounts = dict.fromkeys(("by", "sideways"), _TEXT)
    details = {"selector": _TEXT, **amounts}
    return [
        _object({"scroll": _TEXT, "to": _TEXT, **amounts}, ["scroll"]),
        _object({"scroll": _object({"to": _TEXT, **details}, []) | {"minProperties": 1}}, ["scroll"]),
        _object({"action": {"const": "scroll"}, **details}, ["action"]) | {"minProperties": 2},
    ]


def _object(properties: Schema, required: list[str]) -> Schema:
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _any_of(forms: list[Schema]) -> Schema:
    return forms[0] if len(forms) == 1 else {"anyOf": forms}


def _at_most_one(*keys: str) -> Schema:
    pairs = [[first, second] for index, first in enumerate(keys) for second in keys[index + 1 :]]
    return {"not": _any_of([{"required": pair} for pair in pairs])}
