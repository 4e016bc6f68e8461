"""What a baseline makes of a report, as plain text."""

from uiv_tasks.formats.baseline import Debt
from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.report import Report
from uiv_tasks.report import wording
from uiv_tasks.report.wording import count


def leading(report: Report) -> list[tuple[int, Difference]]:
    """Return the numbered rows that a shut gate shows: with a baseline, just the regressions."""
    return [
        (number, row)
        for number, row in wording.numbered(report)
        if not report.debt or row.id in report.debt.regressions
    ]


def held(debt: Debt) -> str:
    since = f"since the baseline of {debt.date[:10]}"
    return f'Nothing is new or worse {since}, so it is ESCALATED and passes the gate: "{debt.words}"'


def broken(debt: Debt) -> str:
    rest = f" The report also lists {count(len(debt.known), 'known difference')}." if debt.known else ""
    return f"New or worse since the baseline of {debt.date[:10]}: {', '.join(debt.regressions)}.{rest}"


def to_prune(item: str, debt: Debt) -> list[str]:
    if not debt.paid or debt.regressions:
        return []
    command = f"{wording.uiv_command('baseline', item)} --prune"
    return [f"Fixed or nearer since the baseline: {debt.paid}. To keep it so, run `{command}`."]
