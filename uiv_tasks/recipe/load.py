"""From a recipe's YAML to an `Item`."""

from pathlib import Path

from uiv_tasks.recipe.checks import check
from uiv_tasks.recipe.env import Variables
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.schema import VARIANTS, Recipe, SavedDesign
from uiv_tasks.recipe.shorthand import SHORTHANDS
from uiv_tasks.recipe.tidy import tidied
from uiv_tasks.recipe.yaml_tree import Value
from uiv_tasks.recipe.yaml_typed import Reader

_RIVALS = {"figma": "design", "design": "figma"}


def build_item(name: str, root: Path, tree: Value, env: dict[str, str], variant: str = "") -> Item:
    """Raises `UsageError`."""
    variables = Variables(env)
    recipe = tidied(Reader(SHORTHANDS, text=variables.fill, word=variables.fill).read(tree, Recipe), root)
    with variables.explaining():
        check(recipe, tree)
    written = (
        tidied(Reader(SHORTHANDS, word=variables.fill).read(tree, Recipe), root) if _has_variable(tree) else recipe
    )
    return Item(name, root, recipe, written, env, variables.used, variant=variant)


def with_defaults(tree: Value, defaults: Value) -> Value:
    """The item's own key wins, mappings are merged key by key, and an item's design replaces either kind."""
    if defaults.data is None:
        return tree
    if not isinstance(defaults.data, dict):
        raise defaults.error("must be a mapping: `key: value`, with a space after the colon.")
    if tree.data is None:
        tree = tree.holding({})
    if not isinstance(tree.data, dict):
        return tree
    common = {key: value for key, value in defaults.data.items() if _RIVALS.get(key) not in tree.data}
    if "design" in common:
        common["design"] = SHORTHANDS[SavedDesign](common["design"])
    merged = _merged(tree.data, common)
    own, inherited = tree.data.get(VARIANTS), common.get(VARIANTS)
    if own and inherited and isinstance(own.data, dict) and isinstance(inherited.data, dict):
        both = {name: with_defaults(own.data[name], keys) for name, keys in inherited.data.items() if name in own.data}
        merged[VARIANTS] = own.holding(inherited.data | own.data | both)
    return tree.holding(merged)


def _merged(top: dict[str, Value], below: dict[str, Value]) -> dict[str, Value]:
    return below | {key: _over(value, below[key]) if key in below else value for key, value in top.items()}


def _over(top: Value, below: Value) -> Value:
    if isinstance(top.data, dict) and isinstance(below.data, dict):
        return top.holding(_merged(top.data, below.data))
    return top


def _has_variable(value: Value) -> bool:
    if isinstance(value.data, str):
        return "${" in value.data
    return any(map(_has_variable, value.data.values() if isinstance(value.data, dict) else value.data or []))
