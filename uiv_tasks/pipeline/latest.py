"""An item's last verdict, and whether it still speaks for the page."""

from uiv_tasks.decisions.ledger import address
from uiv_tasks.formats.report import Report
from uiv_tasks.pipeline import export
from uiv_tasks.pipeline.reuse import reusable
from uiv_tasks.pipeline.review import current_report
from uiv_tasks.recipe.item import Item
from uiv_tasks.workspace import layout
from uiv_tasks.workspace.layout import Iteration
from uiv_tasks.workspace.reports import stored_attempt, stored_report


def latest_report(item: Item) -> Report | None:
    """None also where the latest capture was never judged."""
    iteration = layout.latest(item.folder)
    return stored_report(iteration) if iteration else None


def why_page_may_differ(item: Item, report: Report) -> str:
    """Why the report's capture may no longer be the page; empty where nothing on disk says so."""
    iteration = Iteration.of(item.folder, report.iteration)
    attempt = stored_attempt(iteration)
    if address(item, report) != address(item):
        return "its URL has changed"
    if report.blocker:
        return ""
    if attempt and (attempt.finished or not item.recipe.sources):
        return "a fixer has run"
    if not export.is_current(item, item.folder):
        return "its design has changed"
    if item.recipe.sources and not reusable(item):
        return "its sources, recipe or design have changed"
    return ""


def why_stale(item: Item, report: Report) -> str:
    """The same, or why that capture might now be judged otherwise."""
    if why := why_page_may_differ(item, report):
        return why
    if report.blocker or current_report(item, Iteration.of(item.folder, report.iteration)):
        return ""
    return "its evidence, rulings or tolerances have changed"
