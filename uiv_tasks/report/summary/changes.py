"""What is new and what is fixed for an item, and what that is measured against."""

from dataclasses import dataclass, field, replace

from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.report import Progress, Report, SinceRecorded
from uiv_tasks.formats.summary import ItemSummary
from uiv_tasks.report import wording

_RECORDS = {"accept": "its acceptance", "pass": "its recorded PASS", "open": "its recorded FAIL"}


@dataclass(frozen=True)
class Changes:
    against: str = ""
    """Empty where there is no earlier result. No row is then called new."""
    date: str = ""
    new_against: str = ""
    """Where the new rows are measured against something else than the fixed ones."""
    new: list[Difference] = field(default_factory=list)
    remaining: list[Difference] = field(default_factory=list)
    """Rows that are not new, and that nobody has accepted."""
    fixed: list[str] = field(default_factory=list)
    gone: str = "fixed"
    now_passes: bool = False


def changes_of(item: ItemSummary) -> Changes | None:
    """None for an item with no verdict that holds.

    A baseline or an acceptance goes first, since what it covers is neither new nor to be fixed.
    """
    report = item.report
    if not report or report.blocker or item.state not in ("PASSED", "ESCALATED", "FAILED"):
        return None
    recorded = report.since_recorded
    if recorded and (recorded.record == "accept" or not report.progress):
        changes = _since_recorded(report, recorded)
    elif report.progress:
        changes = _since_last_pass(report, report.progress)
    else:
        changes = Changes(remaining=report.failing)
    if item.debt or item.regressions:
        changes = _since_baseline(item, report, changes)
    # An acceptance may have come after the report.
    return replace(changes, new=[], remaining=[]) if item.closed else changes


def _since_baseline(item: ItemSummary, report: Report, otherwise: Changes) -> Changes:
    """Known differences are debt, and are not listed."""
    new = [row for row in report.failing if row.id in item.regressions]
    return replace(otherwise, new=new, remaining=[], new_against="its baseline")


def _since_recorded(report: Report, recorded: SinceRecorded) -> Changes:
    return Changes(
        against=_RECORDS[recorded.record],
        date=recorded.date,
        new=[row for row in report.failing if row.id in recorded.new],
        fixed=recorded.fixed,
        gone="fixed or ruled on" if any(one.matched for one in report.excluded) else "fixed",
        now_passes=report.verdict == "PASS" and recorded.record != "pass",
    )


def _since_last_pass(report: Report, progress: Progress) -> Changes:
    return Changes(
        against=f"its previous pass (iteration {progress.since})",
        new=[row for row in report.failing if row.id in progress.new],
        remaining=[row for row in report.failing if row.id not in progress.new],
        fixed=progress.fixed,
        gone=wording.gone(progress),
        now_passes=report.verdict == "PASS" and bool(progress.fixed),
    )
