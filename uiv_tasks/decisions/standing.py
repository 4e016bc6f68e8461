"""Where an item stands on a report: its count, whether it is accepted or escalated, and what the fixer may have."""

import re

from uiv_tasks.decisions import tally
from uiv_tasks.decisions.ledger import Opening, ledger_of, seen
from uiv_tasks.formats.decisions import Standing
from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.report import Report
from uiv_tasks.recipe.item import Item
from uiv_tasks.report.standing import acceptance_lapsed
from uiv_tasks.workspace.layout import ESCALATION

_DEFINITE = re.compile(r"(-?\d+(\.\d+)?(px|%|deg)? ?)+|#[0-9a-f]{6}([0-9a-f]{2})?", re.IGNORECASE)


def standing_of(item: Item, report: Report) -> Standing:
    ledger = ledger_of(item)
    opening = ledger.opening or Opening("", (None, None))
    fails, budget = tally.count(item, ledger), ledger.budget(item)
    if ledger.accepts(item, report):
        return Standing(fails=fails, budget=budget, accepted=ledger.acceptance)
    if report.verdict != "FAIL":
        return Standing(fails=fails if ledger.opening else 0, budget=budget)
    stuck = opening.stuck_on is not None and set(seen(report.failing)) <= set(opening.stuck_on)
    rows = [
        row for row in report.failing if not report.debt or row.id in (report.debt.regressions or report.debt.known)
    ]
    asked = {id for clarification in report.clarifications for id in clarification.differences}
    fixable = [row.id for row in rows if opening.agrees_to(row) or (row.id not in asked and _is_clear(row))]
    if report.is_baselined:
        return Standing(fails=0, budget=budget, fixable=fixable, baselined=True)
    return Standing(
        fails=fails,
        budget=budget,
        lapsed=ledger.acceptance,
        escalation=item.shown(item.folder / ESCALATION) if stuck or fails >= budget else None,
        instructed=opening.instructed_at == fails,
        fixable=fixable,
        waiting=[row.id for row in rows if row.id not in fixable and row.id not in asked],
    )


def lapse_notes(item: Item, report: Report) -> list[str]:
    """Return what a report says of an acceptance that does not hold for it."""
    ledger = ledger_of(item)
    if report.verdict != "FAIL" or report.is_baselined or not ledger.acceptance or ledger.accepts(item, report):
        return []
    return [acceptance_lapsed(ledger.acceptance, report)]


def _is_clear(row: Difference) -> bool:
    if row.confidence != "MEDIUM":
        return row.confidence == "HIGH"
    return bool(row.selectors) and bool(row.edits or _DEFINITE.fullmatch(row.expected))
