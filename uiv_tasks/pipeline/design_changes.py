"""Adding to a report what the designer changed: the rows that come from it, and the decisions that it outdates."""

from collections.abc import Iterator

from uiv_tasks.decisions.baseline import read_baseline
from uiv_tasks.decisions.ledger import ledger_of
from uiv_tasks.decisions.rules import rules_for
from uiv_tasks.decisions.tally import last_judged
from uiv_tasks.figma import history
from uiv_tasks.formats.design import DesignSource
from uiv_tasks.formats.design_changes import DesignChange, OutdatedDecision, ReportedChanges
from uiv_tasks.formats.report import Report
from uiv_tasks.pipeline.changed_rows import comes_from, outdates
from uiv_tasks.recipe.item import Item
from uiv_tasks.report.design_changes import described
from uiv_tasks.workspace.layout import Iteration


def add_design_changes(item: Item, iteration: Iteration, source: DesignSource, report: Report) -> None:
    """This is advice, and never changes the verdict."""
    if not (refreshes := history.leading_to(iteration.reference, source)):
        return
    changes = [change for refresh in refreshes for change in refresh.changes]
    before = last[1] if (last := last_judged(item, up_to=iteration.number)) else None
    told = ReportedChanges(design=history.design_id(source), outdated=outdated_decisions(item, changes, before))
    report.design_changes = told
    earlier = before.differences if before else []
    same_design = before and before.design_changes and before.design_changes.design == told.design
    if same_design and not any(row.design_change for row in earlier):
        return  # The page has caught up, so a row from now on is its own doing.
    told.changes, told.more = list(refreshes[0].changes), refreshes[0].more
    older = {(row.id, row.expected, row.actual) for row in earlier if not row.design_change}
    for row in report.differences:
        fitting = (change for change in changes if comes_from(row, change))
        if (row.id, row.expected, row.actual) not in older and (cause := next(fitting, None)):
            row.design_change = described(cause)
            told.changes += [] if cause in told.changes else [cause]


def outdated_decisions(item: Item, changes: list[DesignChange], before: Report | None) -> list[OutdatedDecision]:
    return list(dict.fromkeys(_outdated(item, changes, before)))


def _outdated(item: Item, changes: list[DesignChange], before: Report | None) -> Iterator[OutdatedDecision]:
    ledger = ledger_of(item)
    decided: list[tuple[str, str, str, str, str]] = [
        (
            "acceptance" if decision.kind == "accept" else decision.kind,
            decision.words,
            row.property,
            row.expected,
            row.members,
        )
        for decision in (*ledger.rulings, ledger.acceptance)
        if decision
        for row in decision.differences
    ]
    if baseline := read_baseline(item):
        decided += [("baseline", baseline.words, row.property, row.expected, row.members) for row in baseline.known]
    # A recipe's ruling has only an id, so the last report says what it stood for.
    by_id = (one for one in (before.excluded if before else ()) if one.ruling in item.written.rulings)
    decided += [("ruling", one.ruling.ruling, "", one.row.expected, one.row.members) for one in by_id if one.row]
    on_layers = [ruling for ruling in rules_for(item).rulings if ruling.node]
    for change in changes:
        gone = {*change.inside, *(layer.id for layer in change.layers)} if change.kind == "removed" else set()
        found = [("ruling", ruling.ruling) for ruling in on_layers if ruling.node in gone]
        found += [(kind, words) for kind, words, *row in decided if outdates(change, *row)]
        yield from (OutdatedDecision(kind=kind, words=words, change=described(change)) for kind, words in found)
