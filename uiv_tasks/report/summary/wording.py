"""The phrases that every form of the summary shares, as plain text."""

import posixpath
from urllib.parse import quote

from uiv_tasks.formats.summary import ItemSummary, Summary
from uiv_tasks.report import wording


def gate(summary: Summary) -> str:
    closed = sum(item.closed for item in summary.items)
    debt = sum(item.debt for item in summary.items)
    owed = f", with {wording.count(debt, 'known difference')}" if debt else ""
    return f"{closed} of {wording.count(len(summary.items), 'item')} closed{owed}"


def standing(item: ItemSummary) -> str:
    """Why the item is in its state."""
    earlier = f" Judged by uiv {item.judged_by}; the next pass judges it anew." if item.judged_by else ""
    return _why(item) + earlier


def _why(item: ItemSummary) -> str:
    report = item.report
    if item.remark:
        return item.remark
    if item.state == "STALE":
        return "The page, design or recipe may have changed since the last pass."
    if not report:
        return "The latest pass has no verdict." if item.iterations else "No pass has been run."
    if report.blocker:
        accepted = "Accepted without a comparison. " if item.state == "ESCALATED" else ""
        return f"{accepted}{report.blocker.message} {report.blocker.next}"
    if item.standing and item.standing.baselined:
        return f"Baselined with {wording.count(item.debt, 'known difference')}."
    if item.state == "ESCALATED":
        return f"Accepted with {wording.count(len(report.failing), 'difference')}."
    return f"{wording.headline(report).capitalize()}."


def budget(item: ItemSummary) -> str:
    return f"{item.fails} of {item.budget}"


def link(summary: Summary, item: ItemSummary, name: str) -> str | None:
    """The address of a file of the item's latest iteration, from the summary's folder."""
    return quote(posixpath.relpath(f"{item.report.directory}/{name}", summary.directory)) if item.report else None
