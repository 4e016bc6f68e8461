"""The short forms that a recipe may use, turned into the full mappings of `schema`."""

import shlex
from collections.abc import Callable
from typing import get_args, get_type_hints

from uiv_tasks.recipe.schema import Auth, Command, SavedDesign, Step
from uiv_tasks.recipe.yaml_tree import Value
from uiv_tasks.recipe.yaml_typed import nearest

ACTIONS: tuple[str, ...] = get_args(get_type_hints(Step)["action"])


def _step(value: Value) -> Value:
    if not isinstance(value.data, dict) or not value.data:
        raise value.error('must be an action and its target, such as `click: "text=Pay"`.')
    if "action" in value.data:
        return value
    rest = dict(value.data)
    actions = [name for name in rest if name in ACTIONS]
    if not actions:
        name, entry = next(iter(rest.items()))
        raise entry.error(f"unknown key. The nearest valid key is `{nearest(name, ACTIONS)}`.")
    if len(actions) > 1:
        raise rest[actions[1]].error("is a second action in one step. Start each step with `- `.")
    action = actions[0]
    target = rest.pop(action)
    if isinstance(target.data, dict):
        details = target.data
    else:
        details = {"value" if action == "press" and "value" not in rest else "selector": target}
    for name in details.keys() & rest.keys():
        raise rest[name].error("is given twice in this step. Keep one.")
    return value.holding({"action": target.holding(action)} | details | rest)


def _design(value: Value) -> Value:
    return value.holding({"image": value}) if isinstance(value.data, str) else value


def _auth(value: Value) -> Value:
    return value.holding({"steps": value}) if isinstance(value.data, list) else value


def _command(value: Value) -> Value:
    entries = value.data if isinstance(value.data, dict) else {"command": value}
    line = entries.get("command")
    if line is not None and isinstance(line.data, str):
        try:
            words = shlex.split(line.data)
        except ValueError as error:
            raise line.error(f"cannot be split into words ({error}). Write it as a list.") from error
        entries = entries | {"command": line.holding([line.holding(word) for word in words])}
    return value.holding(entries)


SHORTHANDS: dict[type, Callable[[Value], Value]] = {Step: _step, SavedDesign: _design, Auth: _auth, Command: _command}
