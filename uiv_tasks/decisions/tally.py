"""Entering a PASS or FAIL: the pin, the count against the budget, and the close."""

from uiv_tasks.decisions import store
from uiv_tasks.decisions.ledger import Ledger, Opening, address, ledger_of, seen
from uiv_tasks.formats.decisions import Decision
from uiv_tasks.formats.look import looks_as_seen
from uiv_tasks.formats.report import NOT_RUN, Report, Tally
from uiv_tasks.recipe.item import ARTIFACTS, Item
from uiv_tasks.recipe.sources import source_hashes
from uiv_tasks.workspace import fingerprint
from uiv_tasks.workspace.ignored import ignore_results
from uiv_tasks.workspace.layout import Iteration, iterations
from uiv_tasks.workspace.reports import stored_attempt, stored_report


def enter(item: Item, iteration: Iteration, report: Report) -> Tally | None:
    """Add to the decisions what a new verdict changes, and give the tally for its report.

    The count lives in the reports, so a run that is killed before it writes one has counted nothing.
    """
    ledger = ledger_of(item)
    ignore_results(item.root / ARTIFACTS)
    if report.verdict == "PASS" or report.is_baselined or ledger.accepts(item, report):
        _close(item, ledger, report)
        return None
    opening = ledger.opening or _pin(item, report)
    tally = Tally(opening=opening.name, fails=1, sources=_sources(item))
    before = last_judged(item)
    if before and (earlier := before[1].tally) and opening.is_called(earlier.opening):
        judged_again = before[0] == iteration
        tally.fails = earlier.fails + (not judged_again and not _repeats(*before, report, tally))
    tally.fails = max(tally.fails, opening.fails)
    return tally


def count(item: Item, ledger: Ledger) -> int:
    """FAILs since the item opened; for a closed item, what it took."""
    if not ledger.opening:
        return ledger.last.fails if ledger.last else 0
    last = last_judged(item)
    tally = last[1].tally if last else None
    return max(ledger.opening.fails, tally.fails if tally and ledger.opening.is_called(tally.opening) else 0)


def _pin(item: Item, report: Report) -> Opening:
    url, locale = address(item, report)
    store.append(item.root, item.folder, Decision(date=store.now(), kind="pin", url=url, locale=locale))
    opening = ledger_of(item).opening
    assert opening
    return opening


def _close(item: Item, ledger: Ledger, report: Report) -> None:
    passed = report.verdict == "PASS"
    if not ledger.opening and not ledger.last:
        _pin(item, report)
    elif not ledger.opening and not (passed and ledger.acceptance):
        return  # It stays as it was, and so does the committed file.
    fails = count(item, ledger)
    ends = ledger.acceptance_dates if passed else None
    closing = Decision(
        date=store.now(), kind="close", state="PASSED" if passed else "ESCALATED", fails=fails, ends=ends
    )
    store.append(item.root, item.folder, closing)


def last_judged(item: Item, up_to: int = 0) -> tuple[Iteration, Report] | None:
    """Return the last PASS or FAIL; with `up_to`, of the iterations up to that number."""
    wanted = [iteration for iteration in iterations(item.folder) if not up_to or iteration.number <= up_to]
    found = ((iteration, stored_report(iteration)) for iteration in reversed(wanted))
    return next(((iteration, report) for iteration, report in found if report and report.verdict != NOT_RUN), None)


def _repeats(iteration: Iteration, before: Report, report: Report, tally: Tally) -> bool:
    attempt = stored_attempt(iteration)
    same_sources = before.tally is not None and before.tally.sources == tally.sources
    looks = {row.id: row.look for row in before.failing}
    same_rows = set(seen(before.failing)) == set(seen(report.failing))
    same_looks = same_rows and all(looks_as_seen(row.look, looks[row.id]) for row in report.failing)
    return same_sources and not (attempt and attempt.finished) and same_looks


def _sources(item: Item) -> str:
    return fingerprint.of_values(source_hashes(item.root, item.recipe.sources))[:16]
