"""What to fix first: the one order in which every form of a report lists its rows, and the reason for a row's place."""

from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.report import Report
from uiv_tasks.report.wording import count, trend

MOST_FIRST = 3


def rank(report: Report, row: Difference, clears: int) -> tuple[bool, bool, bool, int, bool]:
    """Return a key to sort by. Rows that tie stay as the judge gave them: by category, then down the page."""
    return (
        row.severity == "minor",
        needs_a_person(report, row),
        not _is_setback(report, row),
        -clears,
        row.severity != "critical",
    )


def needs_a_person(report: Report, row: Difference) -> bool:
    """Return whether the row may be no mistake at all."""
    return row.confidence == "LOW" or any(asked.difference == row.id for asked in report.clarifications)


def reason(report: Report, row: Difference, clears: int) -> str:
    if _is_setback(report, row):
        return trend(report.progress, row)
    if clears:
        return f"also clears {count(clears, 'row')}"
    return "critical" if row.severity == "critical" else ""


def _is_setback(report: Report, row: Difference) -> bool:
    made = report.progress
    return made is not None and (row.id in made.new or row.id in made.worse)
