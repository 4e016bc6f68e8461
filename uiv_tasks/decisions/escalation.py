"""Keeping `escalation.md` in step with an item."""

from uiv_tasks.decisions.standing import standing_of
from uiv_tasks.formats.report import Report
from uiv_tasks.recipe.item import Item
from uiv_tasks.system.platform.files import remove_file
from uiv_tasks.workspace.files import write_whole
from uiv_tasks.workspace.layout import ESCALATION, MOST_ITERATIONS, iterations
from uiv_tasks.workspace.reports import stored_attempt, stored_report


def update(item: Item, report: Report) -> None:
    """Write it where `report` leaves the item at an escalation. Only a PASS removes it."""
    path = item.folder / ESCALATION
    if report.verdict == "PASS":
        remove_file(path)
    elif (standing := standing_of(item, report)).escalation:
        from uiv_tasks.report import escalation

        rounds = [
            (past, stored_attempt(iteration))
            for iteration in iterations(item.folder)[-MOST_ITERATIONS:]
            if (past := stored_report(iteration)) and past.tally and report.tally
            if past.tally.opening == report.tally.opening
        ]
        write_whole(path, escalation.render(report, standing, rounds))
