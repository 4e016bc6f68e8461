"""Whole passes, for callers without doit. The browser stays open between them, until `capturing.shut_down`."""

from pathlib import Path

from uiv_tasks.formats.report import Report
from uiv_tasks.model.errors import Blocked, Blocker
from uiv_tasks.pipeline import capturing
from uiv_tasks.pipeline.admission import admit
from uiv_tasks.pipeline.export import export_designs
from uiv_tasks.pipeline.reports import not_run
from uiv_tasks.pipeline.reuse import reusable
from uiv_tasks.pipeline.review import review
from uiv_tasks.recipe.item import Item
from uiv_tasks.workspace.layout import CAPTURE_FILES, REPORT_FILES, Iteration


def run_pass(item: Item, *, fresh: bool = False, refresh: bool = False) -> Report:
    """What `doit verify` does for one item, with the same artifacts. Raises only `UsageError`."""
    if blocker := _prepare(item, item.folder, fresh=fresh, refresh=refresh):
        return not_run(item, blocker)
    captured = (None if fresh else reusable(item)) or capturing.capture_new(item)
    return captured if isinstance(captured, Report) else review(item, captured)


def run_trial(item: Item, scratch: Path, *, reference: Path | None = None) -> Report:
    """Capture and judge into `scratch`, in place of what an earlier trial left there. No iteration is made.

    The design is exported to `reference`, by default the item's own folder. Raises only `UsageError`.
    """
    place = Iteration(0, scratch, reference or item.folder)
    for name in (*CAPTURE_FILES, *REPORT_FILES):
        (scratch / name).unlink(missing_ok=True)
    if blocker := _prepare(item, place.reference, fresh=True, refresh=False):
        return not_run(item, blocker, place)
    return capturing.capture_into(item, place) or review(item, place)


def _prepare(item: Item, reference: Path, *, fresh: bool, refresh: bool) -> Blocker | None:
    try:
        admit(item)
    except Blocked as blocked:
        return blocked.blocker
    capturing.warm_up(item, fresh=fresh)
    return export_designs([(item, reference)], refresh=refresh).get(item.name)
