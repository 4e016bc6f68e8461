"""Whether an item's last capture and verdict still speak for its page."""

from contextlib import suppress

import msgspec

from uiv_tasks import __version__
from uiv_tasks.decisions.admission import why_barred
from uiv_tasks.decisions.baseline import baseline_files
from uiv_tasks.decisions.ledger import address
from uiv_tasks.decisions.rules import ruled_selectors
from uiv_tasks.formats.page import Stamp, Stamped
from uiv_tasks.formats.report import NOT_RUN, Report
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline import export
from uiv_tasks.pipeline.review import current_report, review
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.sources import source_hashes
from uiv_tasks.workspace import fingerprint
from uiv_tasks.workspace.layout import A11Y, ACTUAL, REFERENCE_FILES, STYLES, Iteration, latest
from uiv_tasks.workspace.reports import latest_report, stored, stored_attempt, stored_report


def inputs_fingerprint(item: Item, version: str = __version__) -> str:
    """Of all that a capture depends on; empty without `sources`, when that cannot be known."""
    if not item.recipe.sources:
        return ""
    named = [*(route.file for route in item.recipe.routes if route.file), *item.recipe.tokens]
    files = source_hashes(item.root, item.recipe.sources)
    files += [(ascii(path), fingerprint.of_file(item.root / path)) for path in named]
    return fingerprint.of_values(
        version,
        # Even a hash of a password is worth guessing at.
        fingerprint.settings(msgspec.structs.replace(item.recipe, auth=item.written.auth)),
        files,
        [fingerprint.of_file(item.folder / name) for name in REFERENCE_FILES],
    )


def reusable(item: Item, *, unjudged: bool = False, any_version: bool = False) -> Iteration | None:
    """The latest iteration, if it ended in PASS or FAIL and nothing that it depends on has changed.

    One that has no report yet may be another run's, so it counts only for a caller that will not judge it.
    """
    iteration = latest(item.folder) if item.recipe.sources else None
    if iteration is None:
        return None
    if (attempt := stored_attempt(iteration)) and attempt.outdates_capture:
        return None  # A fixer may have changed more than `sources`.
    report = stored_report(iteration)
    if report.verdict == NOT_RUN if report else not unjudged:
        return None
    if not (page := stored(iteration.path / STYLES, Stamped)):
        return None
    if page.stamp.version != __version__ and not any_version:
        return None
    found = [fingerprint.of_file(path) for path in iteration.files(ACTUAL, A11Y)]
    intact = found == [page.stamp.png_sha256, page.stamp.a11y_sha256]
    return iteration if intact and _same_inputs(item, page.stamp) else None


def _same_inputs(item: Item, stamp: Stamp) -> bool:
    if stamp.ruled is not None and stamp.ruled != ruled_selectors(item):
        return False
    unchanged = all(fingerprint.of_file(item.root / name) == then for name, then in stamp.loaded.items())
    return unchanged and stamp.inputs == inputs_fingerprint(item, stamp.version)


def _why_page_may_differ(item: Item, report: Report) -> str:
    """Why the report's capture may no longer be the page; empty where nothing on disk says so."""
    iteration = Iteration.of(item.folder, report.iteration)
    attempt = stored_attempt(iteration)
    if address(item, report) != address(item):
        return "its URL has changed"
    if report.blocker:
        return ""
    if attempt and not attempt.page_as_captured and (attempt.finished or not item.recipe.sources):
        return "a fixer has run"
    if not export.is_current(item, item.folder):
        return "its design has changed"
    if item.recipe.sources and not reusable(item, any_version=True):
        return "its sources, recipe or design have changed"
    return ""


def why_stale(item: Item, report: Report) -> str:
    """The same, or why that capture might now be judged otherwise.

    An upgrade of uiv is no such reason: an item keeps its state until its next pass, which reuses nothing.
    """
    if why := _why_page_may_differ(item, report):
        return why
    if report.blocker or current_report(item, Iteration.of(item.folder, report.iteration), report.version):
        return ""
    return "its evidence, rulings or tolerances have changed" + (
        ", or its baseline" if baseline_files(item) or report.debt else ""
    )


def judge_again(item: Item) -> Report | None:
    """Judge the latest capture under the rulings as they now are. Returns None where only a new pass can tell."""
    report = latest_report(item.folder)
    with suppress(UsageError):  # The next pass says what bars it.
        if report and not report.blocker and not _why_page_may_differ(item, report) and not why_barred(item):
            return review(item, Iteration.of(item.folder, report.iteration))
    return None
