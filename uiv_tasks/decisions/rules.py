"""What people have said about how an item is judged."""

from msgspec.structs import replace

from uiv_tasks.decisions.ledger import ledger_of
from uiv_tasks.formats.decisions import Decision
from uiv_tasks.formats.rules import Rules, Ruling
from uiv_tasks.recipe.item import Item


def rules_for(item: Item) -> Rules:
    """The one source of rulings, for capture, the judge and the report's fingerprint alike."""
    # Reports quote a ruling, so its words stay as they were written.
    pairs = zip(item.recipe.rulings, item.written.rulings, strict=True)
    rulings = [
        replace(ruling, ruling=written.ruling, selector=ruling.selector and item.secrets.selector(ruling.selector))
        for ruling, written in pairs
    ]
    rulings += [ruling for decision in ledger_of(item).rulings for ruling in rulings_in(decision)]
    recipe = item.recipe
    components = {name: item.secrets.selector(selector) for name, selector in recipe.components.items()}
    return Rules(rulings=rulings, tolerances=recipe.tolerances, components=components, fonts=recipe.fonts)


def ruled_selectors(item: Item) -> list[str]:
    """The rulings' selectors, as a capture's stamp stores them."""
    return sorted({item.redacted(one.selector) for one in rules_for(item).rulings if one.selector and not one.only})


def rulings_in(decision: Decision) -> list[Ruling]:
    if decision.node or decision.selector:
        return [Ruling(ruling=decision.words, node=decision.node, selector=decision.selector, only=decision.only)]
    return [
        Ruling(
            ruling=decision.words,
            difference=row.id,
            actual=row.actual,
            members=row.members or None,
            look=row.look or None,
        )
        for row in decision.differences
    ]
