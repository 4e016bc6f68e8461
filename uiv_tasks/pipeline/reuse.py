"""Fresh or reused."""

import msgspec

from uiv_tasks import __version__
from uiv_tasks.formats.page import Stamp
from uiv_tasks.formats.report import NOT_RUN
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.sources import source_files
from uiv_tasks.workspace import fingerprint
from uiv_tasks.workspace.layout import A11Y, ACTUAL, REFERENCE_FILES, STYLES, Iteration, latest
from uiv_tasks.workspace.reports import stored_attempt, stored_report


class _Stamped(msgspec.Struct):
    """`computed-styles.json` without the cost of building its measurements."""

    stamp: Stamp


def inputs_fingerprint(item: Item) -> str:
    """Of all that a capture depends on; empty without `sources`, when that cannot be known."""
    if not item.recipe.sources:
        return ""
    paths = [*source_files(item.root, item.recipe.sources), *(r.file for r in item.recipe.routes if r.file)]
    return fingerprint.of_values(
        __version__,
        # Even a hash of a password is worth guessing at.
        msgspec.structs.replace(item.recipe, auth=item.written.auth),
        [(ascii(path), fingerprint.of_file(item.root / path)) for path in paths],
        [fingerprint.of_file(item.folder / name) for name in REFERENCE_FILES],
    )


def may_reuse(item: Item) -> bool:
    """A quick look that needs no current reference. When it is false, there will be a capture."""
    return bool(item.recipe.sources) and latest(item.folder) is not None


def reusable(item: Item, *, unjudged: bool = False) -> Iteration | None:
    """The latest iteration, if it ended in PASS or FAIL and nothing that it depends on has changed.

    One that has no report yet may be another run's, so it counts only for a caller that will not judge it.
    """
    iteration = latest(item.folder) if item.recipe.sources else None
    if iteration is None:
        return None
    if (attempt := stored_attempt(iteration)) and attempt.finished:
        return None  # A fixer may have changed more than `sources`.
    report = stored_report(iteration)
    if report.verdict == NOT_RUN if report else not unjudged:
        return None
    try:
        stamp = msgspec.json.decode((iteration.path / STYLES).read_bytes(), type=_Stamped).stamp
    except (OSError, ValueError, RecursionError):
        return None
    found = [fingerprint.of_file(iteration.path / name) for name in (ACTUAL, A11Y)]
    intact = found == [stamp.png_sha256, stamp.a11y_sha256]
    return iteration if intact and stamp.inputs == inputs_fingerprint(item) else None
