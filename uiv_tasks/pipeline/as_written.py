"""Quoting a recipe's rulings and components as it writes them. The judge gets them with their variables filled in."""

from collections.abc import Callable

from msgspec.structs import astuple, replace

from uiv_tasks.decisions.rules import rules_for
from uiv_tasks.formats.difference import Judgement
from uiv_tasks.recipe.item import Item
from uiv_tasks.system.secrets import scrubbed


def as_written(item: Item) -> Callable[[str], str]:
    """Return what puts the recipe's own text back in place of each selector or id that was given to the judge."""
    rules = rules_for(item)
    pairs = [(rules.components[name], written) for name, written in item.written.components.items()]
    for given, written in zip(rules.rulings, item.written.rulings, strict=False):
        pairs += zip(astuple(given), astuple(written), strict=True)
    changed = sorted((pair for pair in pairs if pair[0] and pair[0] != pair[1]), key=lambda pair: -len(pair[0]))

    def restore(text: str) -> str:
        for given, written in changed:
            text = text.replace(given, written)
        return text

    return restore


def quoting_the_recipe(item: Item, judgement: Judgement) -> Judgement:
    if not item.filled:
        return judgement
    restore = as_written(item)
    written = dict(zip(rules_for(item).rulings, item.written.rulings, strict=False))
    return replace(
        judgement,
        excluded=[
            replace(one, ruling=written[one.ruling], covers=restore(one.covers), lapsed=scrubbed(one.lapsed, restore))
            if one.ruling in written
            else one
            for one in judgement.excluded
        ],
        unchecked=scrubbed(judgement.unchecked, restore),
        differences=[
            replace(row, expected=restore(row.expected), fix=restore(row.fix)) if row.property == "component" else row
            for row in judgement.differences
        ],
    )
