"""Where every item stands, from what is on disk."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from uiv_tasks import __version__
from uiv_tasks.decisions import tally
from uiv_tasks.decisions.admission import why_barred
from uiv_tasks.decisions.baseline import read_baseline
from uiv_tasks.decisions.ledger import Ledger, ledger_of
from uiv_tasks.decisions.required_text import lacking_text
from uiv_tasks.decisions.rules import rulings_in
from uiv_tasks.decisions.standing import standing_of
from uiv_tasks.formats.decisions import Decision, Standing
from uiv_tasks.formats.report import Report
from uiv_tasks.formats.summary import DatedDecision, Deviation, ItemSummary, State, Summary
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.reuse import why_stale
from uiv_tasks.recipe.item import ARTIFACTS, Item
from uiv_tasks.recipe.selection import NO_RECIPES, select
from uiv_tasks.recipe.shard import Shard
from uiv_tasks.report.debt import to_prune
from uiv_tasks.report.summary.variants import recipes_of
from uiv_tasks.report.wording import change, count
from uiv_tasks.workspace.layout import iterations
from uiv_tasks.workspace.reports import latest_report

MOST_KNOWN = 10  # more would bury the other decisions; the report lists them all


def summarize(
    root: Path, patterns: tuple[str, ...] = (), passes: Mapping[str, Report] | None = None, shard: Shard | None = None
) -> Summary:
    """`passes` are the reports of a run that has just ended; with them, no other report counts. Raises `UsageError`."""
    selection = select(root, patterns, shard)
    if not selection.items and not selection.invalid:
        raise UsageError(NO_RECIPES)
    items = [_refused(name, why) for name, why in selection.invalid.items()]
    items += [
        item_summary(i, latest_report(i.folder) if passes is None else passes.get(i.name)) for i in selection.items
    ]
    for item in items:
        if (recipe := selection.recipe_of[item.name]) != item.name:
            item.recipe, item.variant = recipe, item.name.removeprefix(f"{recipe}.")
    in_file = {name: number for number, name in enumerate(selection.recipe_of)}
    items.sort(key=lambda item: (item.recipe or item.name, in_file[item.name]))
    return Summary(items=items, directory=ARTIFACTS, recipes=recipes_of(items))


def item_summary(item: Item, report: Report | None) -> ItemSummary:
    try:
        off_pin = why_barred(item) is not None
        ledger = ledger_of(item)
    except UsageError as error:
        return _refused(item.name, str(error))
    standing = standing_of(item, report) if report else None
    stale = _why_stale(item, report, off_pin) if report else ""
    debt = report.debt if report and not stale else None
    return ItemSummary(
        name=item.name,
        state=_state(report, standing, stale),
        report=report,
        standing=standing,
        remark=f"Since the last pass, {stale}." if stale else "",
        judged_by=report.version if report and report.version != __version__ and not report.blocker else "",
        iterations=sum(not iteration.is_empty for iteration in iterations(item.folder)),
        fails=tally.count(item, ledger),
        budget=ledger.budget(item),
        design_gaps=[
            *(f'The design lacks the required text "{text}".' for text in lacking_text(item).values()),
            *(asked.question for asked in (report.clarifications if report else ())),
        ],
        deviations=[*_ruled(item, ledger, report), *_accepted(item, ledger, report), *_known(item, report)],
        debt=len(debt.known) if debt else 0,
        regressions=debt.regressions if debt else [],
    )


def _refused(name: str, why: str) -> ItemSummary:
    return ItemSummary(name=name, state="NOT VERIFIED", remark=why, refused=True)


def _why_stale(item: Item, report: Report, off_pin: bool) -> str:
    says_so = report.blocker is not None and report.blocker.type == "pin_changed"
    return "its URL or locale has left its pin" if off_pin and not says_so else why_stale(item, report)


def _state(report: Report | None, standing: Standing | None, stale: str) -> State:
    if not report or not standing:
        return "NOT VERIFIED"
    if stale:
        return "STALE"
    if standing.opens_gate:
        return "ESCALATED"
    return "NOT RUN" if report.blocker else "PASSED" if report.verdict == "PASS" else "FAILED"


def _ruled(item: Item, ledger: Ledger, report: Report | None) -> Iterator[Deviation]:
    gone = {
        one.ruling: f" It has lapsed: {one.lapsed}." if one.lapsed else " It no longer matches anything."
        for one in (report.excluded if report else ())
        if not one.matched
    }
    for ruling in item.written.rulings:
        covers = _covers(ruling.node, ruling.selector, ruling.only) or f"Difference {ruling.difference}."
        said = DatedDecision(date="In the recipe", kind="ruling", words=ruling.ruling)
        yield Deviation(description=covers + gone.get(ruling, ""), decisions=[said])
    for decision in ledger.rulings:
        lacks = f'The design lacks "{decision.text}".' if decision.text else ""
        covers = _covers(decision.node, decision.selector, decision.only) or lacks or _listed(decision)
        remark = "".join(gone.get(ruling, "") for ruling in rulings_in(decision))
        yield Deviation(description=covers + remark, decisions=[_dated(decision)])


def _accepted(item: Item, ledger: Ledger, report: Report | None) -> Iterator[Deviation]:
    if accepted := ledger.acceptance:
        what = f"The page was not compared: {accepted.blocker}." if accepted.blocker else _listed(accepted)
        lapsed = report is not None and not ledger.accepts(item, report)
        description = what + (" The acceptance does not hold for the last pass." if lapsed else "")
        yield Deviation(description=description, decisions=[_dated(accepted)])


def _known(item: Item, report: Report | None) -> Iterator[Deviation]:
    """Yield the debt: as the last pass found it, or as it is stored where no pass was held against it."""
    if not (baseline := read_baseline(item)):
        return
    debt = report.debt if report else None
    rows = [row for row in report.failing if row.id in debt.known] if report and debt else []
    listed = [f"{row.id} {change(row)}" for row in rows] if debt else [str(known) for known in baseline.known]
    more = f"; and {len(listed) - MOST_KNOWN} more" if listed[MOST_KNOWN:] else ""
    said = [f"{count(len(listed), 'known difference')}{': ' * bool(listed)}{'; '.join(listed[:MOST_KNOWN])}{more}."]
    said += to_prune(item.name, debt) if debt else []
    decision = DatedDecision(date=baseline.date[:10], kind="baseline", words=baseline.words)
    yield Deviation(description=" ".join(said), decisions=[decision])


def _covers(node: str | None, selector: str | None, only: str | None) -> str:
    if only:
        return f"The content of {selector} may vary."
    return " ".join(filter(None, [node and f"Layer {node} is excluded.", selector and f"{selector} is excluded."]))


def _listed(decision: Decision) -> str:
    return "; ".join(map(str, decision.differences)) + "."


def _dated(decision: Decision) -> DatedDecision:
    kind = f"{decision.kind} (intended)" if decision.intended else decision.kind
    return DatedDecision(date=decision.date[:10], kind=kind, words=decision.words)
