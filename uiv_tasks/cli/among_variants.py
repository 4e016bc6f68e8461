"""A decision on a recipe's name, which goes to its variants."""

from uiv_tasks.decisions.tally import last_judged
from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.item import Item
from uiv_tasks.report.summary.variants import mistakes
from uiv_tasks.report.wording import uiv_command


def sharing(items: list[Item], id: str) -> list[tuple[Item, str]]:
    """Return the variants that have the same mistake as the row `id` of one of them, each with its own id for it."""
    if len(items) == 1:
        return [(items[0], id)]
    found = mistakes({item.name: judged[1].failing for item in items if (judged := last_judged(item))})
    meant = [mistake for mistake in found if id in mistake.rows.values()]
    if len(meant) == 1:
        return [(item, meant[0].rows[item.name]) for item in items if item.name in meant[0].rows]
    recipe = items[0].recipe_name
    if meant:
        names = ", ".join(name for mistake in meant for name, own in mistake.rows.items() if own == id)
        raise UsageError(f"{id!r} is not the same mistake in all variants of {recipe}. Name one: {names}.")
    raise UsageError(f"No variant of {recipe} has a difference {id!r}. `{uiv_command('verify', recipe)}` lists them.")
