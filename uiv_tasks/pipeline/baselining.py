"""`uiv baseline` for one item: a pass, and then what it shows is stored as known."""

from msgspec import Struct

from uiv_tasks.decisions import baseline as stored
from uiv_tasks.decisions import store
from uiv_tasks.decisions.known import rules_after
from uiv_tasks.decisions.plan import log_in_plan
from uiv_tasks.formats.baseline import Baseline
from uiv_tasks.formats.report import EXIT_CODES, Report
from uiv_tasks.pipeline import debt, review
from uiv_tasks.pipeline.evidence import read_evidence
from uiv_tasks.pipeline.passes import run_pass
from uiv_tasks.pipeline.tokens import with_tokens
from uiv_tasks.recipe.item import Item
from uiv_tasks.report import wording
from uiv_tasks.report.wording import count
from uiv_tasks.workspace.layout import Iteration


class Baselined(Struct, kw_only=True):
    item: str
    message: str
    debt: int = 0
    file: str | None = None
    """What was written, from the project root."""
    exit_code: int = 0


def record(item: Item, words: str, *, fresh: bool = False) -> Baselined:
    """Raises `UsageError`."""
    report = run_pass(item, fresh=fresh, prove=False)
    if report.verdict != "FAIL":
        return _without_differences(item, report)
    new = _present(item, report, store.now(), words)
    if (old := stored.read_baseline(item)) and (old.words, old.page) == (words, new.page) and _is_same(old, new):
        return Baselined(item=item.name, message="The baseline is unchanged.", debt=len(new.known))
    path = stored.write_baseline(item, new)
    told = f"ESCALATED, with {count(len(new.known), 'known difference')}"
    _log(item, f'{told}: "{words}"')
    return _judged_again(item, report, f"{told}.", item.shown(path))


def prune(item: Item, *, fresh: bool = False) -> Baselined:
    """Drop what is fixed, and hold the rest to where it now is. Nothing is admitted. Raises `UsageError`."""
    if not (old := stored.read_baseline(item)):
        return Baselined(item=item.name, message="It has no baseline.")
    report = run_pass(item, fresh=fresh, prove=False)
    if report.verdict != "FAIL":
        return _without_differences(item, report)
    if not report.debt or report.debt.regressions:
        ids = ", ".join(report.debt.regressions) if report.debt else ""
        why = f"it has a regression ({ids})" if ids else "its baseline is for another URL or locale"
        again = f'{wording.uiv_command("baseline", item.name)} "words"'
        message = f"Not pruned: {why}. See {report.directory}/report.html. Mend that, or record it with `{again}`."
        return Baselined(item=item.name, message=message, debt=len(old.known), exit_code=EXIT_CODES["FAIL"])
    new = _present(item, report, old.date, old.words)
    if _is_same(old, new):
        return Baselined(item=item.name, message="There is nothing to prune.", debt=len(new.known))
    path = stored.write_prune(item, old, new.known, new.measures)
    told = f"Pruned from {count(len(old.known), 'known difference')} to {len(new.known)}."
    _log(item, told)
    return _judged_again(item, report, told, item.shown(path))


def _without_differences(item: Item, report: Report) -> Baselined:
    if blocker := report.blocker:
        message = f"NOT RUN cannot be baselined, since the page was not compared. {blocker.message} {blocker.next}"
        return Baselined(item=item.name, message=message, exit_code=EXIT_CODES[report.verdict])
    if not stored.baseline_files(item):
        return Baselined(item=item.name, message="PASSED, so it needs no baseline.")
    stored.remove_baseline(item)
    _log(item, told := "PASSED, so its baseline is removed.")
    return _judged_again(item, report, told, None)


def _present(item: Item, report: Report, date: str, words: str) -> Baseline:
    from uiv_tasks.judge.pipeline import run_phases

    evidence = read_evidence(Iteration.of(item.folder, report.iteration))
    result = review.take_judged(report.fingerprint)
    result = result or run_phases(evidence, with_tokens(rules_after(item, report), item, evidence))
    page = debt.measured(evidence, result)
    known = [page.known(row, wording.place(row)) for row in report.failing]
    return Baseline(
        date=date, words=words, page=debt.captured_page(item, evidence), known=known, measures=page.written()
    )


def _is_same(old: Baseline, new: Baseline) -> bool:
    return set(old.known) == set(new.known) and old.measures == new.measures


def _judged_again(item: Item, report: Report, message: str, file: str | None) -> Baselined:
    """The report is judged under the new baseline, so that the item is not STALE."""
    now = review.review(item, Iteration.of(item.folder, report.iteration))
    if now.blocker or (now.debt and now.debt.regressions):
        message += f" But the next look at the same capture differs: see {now.directory}/report.html."
        return Baselined(item=item.name, message=message, file=file, exit_code=EXIT_CODES[now.verdict])
    return Baselined(item=item.name, message=message, debt=len(now.failing), file=file)


def _log(item: Item, told: str) -> None:
    if item.recipe.plan:
        log_in_plan(item.root, item.recipe.plan, store.now(), f"{item.name}: baseline. {told}")
