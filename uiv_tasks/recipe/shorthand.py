"""The short forms that a recipe may use, turned into the full mappings of `schema`."""

import re
from collections.abc import Callable
from typing import get_args, get_type_hints

from uiv_tasks.recipe.schema import Auth, Command, Hidden, SavedDesign, Step
from uiv_tasks.recipe.yaml_tree import Value
from uiv_tasks.recipe.yaml_typed import nearest
from uiv_tasks.system.platform.shells import split_words

ACTIONS: tuple[str, ...] = get_args(get_type_hints(Step)["action"])
MOST_SCROLL = 10_000_000
"""Pixels. No page or list is longer, so a scroll by this much reaches its end."""
SCROLL_ENDS = {"top": -MOST_SCROLL, "bottom": MOST_SCROLL}
SCROLL_FORMS = 'Write `scroll: "#reviews"`, `scroll: 600`, `scroll: bottom` or `scroll: {selector: .list, by: 300}`.'
_AMOUNT = re.compile(r"([-+]?\d+(?:\.\d+)?) ?(?:px)?")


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
    elif action == "scroll" and not rest:
        details = {"to": target} if not _AMOUNT.fullmatch(str(target.data)) else {"by": target}
    else:
        details = {"value" if action == "press" and "value" not in rest else "selector": target}
    for name in details.keys() & rest.keys():
        raise rest[name].error("is given twice in this step. Keep one.")
    details = _scroll(details | rest) if action == "scroll" else details | rest
    return value.holding({"action": target.holding(action)} | details)


def _scroll(details: dict[str, Value]) -> dict[str, Value]:
    """`to` is an end or a selector, and an amount may have its `px`."""
    if (to := details.pop("to", None)) is not None:
        end = SCROLL_ENDS.get(str(to.data).lower())
        if _AMOUNT.fullmatch(str(to.data)) or ("by" if end else "selector") in details:
            raise to.error(f"must be `top`, `bottom`, or the step's one selector. {SCROLL_FORMS}")
        details |= {"by": to.holding(str(end))} if end else {"selector": to}
    for name in details.keys() & {"by", "sideways"}:
        if amount := _AMOUNT.fullmatch(str(details[name].data)):
            details[name] = details[name].holding(amount[1])
    return details


def _hidden(value: Value) -> Value:
    """Refuse the forms that other tools take, which have no place for the reason."""
    if not value.before_hash and not (isinstance(value.data, dict) and value.data.keys() == {"selector", "ruling"}):
        raise value.error(
            'needs just a `selector` and your reason in `ruling`, as in {selector: ".chat", ruling: "It is not ours."}.'
        )
    return value


def _design(value: Value) -> Value:
    if not isinstance(value.data, str):
        return value
    return value.holding({"nodes" if value.data.strip().lower().endswith(".json") else "image": value})


def _auth(value: Value) -> Value:
    return value.holding({"steps": value}) if isinstance(value.data, list) else value


def _command(value: Value) -> Value:
    entries = value.data if isinstance(value.data, dict) else {"command": value}
    line = entries.get("command")
    if line is not None and isinstance(line.data, str):
        try:
            words = split_words(line.data)
        except ValueError as error:
            raise line.error(f"cannot be split into words ({error}). Write it as a list.") from error
        entries = entries | {"command": line.holding([line.holding(word) for word in words])}
    return value.holding(entries)


SHORTHANDS: dict[type, Callable[[Value], Value]] = {
    Step: _step,
    SavedDesign: _design,
    Auth: _auth,
    Command: _command,
    Hidden: _hidden,
}
