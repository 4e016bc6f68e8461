"""A recipe's variants as one group, and the mistakes that they share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.report import Report
from uiv_tasks.formats.summary import ItemSummary, Mistake, RecipeSummary, Summary
from uiv_tasks.report import debt, proofs, wording


def causes(report: Report) -> list[Difference]:
    """Return the rows that shut the gate, those to fix first at the top, without those that another's fix clears."""
    leading = {id(row) for _, row in debt.leading(report) if row.severity != "minor"}
    found = []
    for _, row, cleared in proofs.folded(report):
        found += [row] if id(row) in leading else [other for _, other in cleared if id(other) in leading]
    return found


def mistakes(rows: Mapping[str, Iterable[Difference]]) -> list[Mistake]:
    """Join the rows of one recipe's items that have the same values at the same source. The commonest come first.

    Ids, selectors and layers cannot tell: each variant has its own.
    """
    found: dict[object, Mistake] = {}
    for item, own in rows.items():
        seen = Counter[object]()
        for row in own:
            key = (row.property, row.expected, row.actual, row.source)
            seen[key] += 1  # Two rows of one item stay two mistakes.
            found.setdefault((key, seen[key]), Mistake(difference=row)).rows[item] = row.id
    return sorted(found.values(), key=lambda mistake: -len(mistake.rows))


def shared(rows: Mapping[str, Iterable[Difference]]) -> list[Mistake]:
    return [mistake for mistake in mistakes(rows) if len(mistake.rows) > 1]


def recipes_of(items: Sequence[ItemSummary]) -> list[RecipeSummary]:
    groups = defaultdict(list)
    for item in items:
        if item.variant:
            groups[item.recipe].append(item)
    return [
        RecipeSummary(
            name=name,
            items=[item.name for item in group],
            closed=sum(item.closed for item in group),
            shared=shared({item.name: causes(item.report) for item in group if item.report and item.state == "FAILED"}),
        )
        for name, group in groups.items()
    ]


def grouped(summary: Summary) -> Iterator[tuple[RecipeSummary | None, list[ItemSummary]]]:
    """Yield the items that are no variants, if there are any, and then each recipe with its variants."""
    by_name = {item.name: item for item in summary.items}
    groups = [(recipe, [by_name.pop(name) for name in recipe.items]) for recipe in summary.recipes]
    if by_name:
        yield None, list(by_name.values())
    yield from groups


def tally(recipe: RecipeSummary) -> str:
    return f"{recipe.closed} of {wording.count(len(recipe.items), 'variant')} closed"


def named(recipe: str, items: Iterable[str]) -> str:
    """Return `2 variants: small, large`."""
    names = [item.removeprefix(f"{recipe}.") for item in items]
    return f"{wording.count(len(names), 'variant')}: {', '.join(names)}"


def what(mistake: Mistake) -> str:
    row = mistake.difference
    where = row.source or wording.place(row)
    return wording.change(row) + (f" ({where})" if where else "")


def told(recipe: str, mistake: Mistake) -> str:
    return f"{what(mistake)}, in {named(recipe, mistake.rows)}"


def told_once(summary: Summary) -> set[tuple[str, str]]:
    """Return the item and the id of each row that is told as a shared mistake."""
    return {pair for recipe in summary.recipes for mistake in recipe.shared for pair in mistake.rows.items()}
