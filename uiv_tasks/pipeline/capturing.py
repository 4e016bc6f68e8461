"""The capture stage: the browser's three files, stamped and checked."""

import sys
from importlib import import_module

from msgspec.structs import replace

from uiv_tasks.decisions.rules import rules_for
from uiv_tasks.formats.design import DesignNodes, DesignSource
from uiv_tasks.formats.page import Stamp
from uiv_tasks.formats.report import Report
from uiv_tasks.pipeline.blockers import blocker_for
from uiv_tasks.pipeline.evidence import BadEvidence, read_evidence, read_reference
from uiv_tasks.pipeline.reports import not_run
from uiv_tasks.pipeline.required_text import check_required_text, visible_texts
from uiv_tasks.pipeline.reuse import inputs_fingerprint, may_reuse
from uiv_tasks.pipeline.soundness import snapshot_fault
from uiv_tasks.recipe.item import Item
from uiv_tasks.workspace import fingerprint
from uiv_tasks.workspace.files import to_json, write_whole
from uiv_tasks.workspace.layout import A11Y, ACTUAL, EXPECTED, STYLES, Iteration, claim

_BROWSER = "uiv_tasks.capture"
_NEEDED_BY_REVIEW = (
    "uiv_tasks.judge",
    "uiv_tasks.report.annotated",
    "uiv_tasks.report.html",
    "uiv_tasks.report.markdown",
    "uiv_tasks.sources",
    "filelock",
    "numpy.ma",
)


def warm_up(item: Item, *, fresh: bool) -> None:
    """Start the browser in the background, if a capture is certain. A browser does not survive a fork."""
    if fresh or not may_reuse(item):
        from uiv_tasks import capture

        capture.warm_up(item.env)


def stand_by() -> None:
    """For a caller that now waits or judges, and will then capture again: most likely with the same settings."""
    if _BROWSER in sys.modules:
        sys.modules[_BROWSER].stand_by()


def wind_down() -> None:
    """After a run's last capture, so that the browser closes while it is judged."""
    if _BROWSER in sys.modules:
        sys.modules[_BROWSER].wind_down()


def shut_down() -> None:
    if _BROWSER in sys.modules:
        sys.modules[_BROWSER].shut_down()


def capture_new(item: Item, *, judged_next: bool = True) -> Iteration | Report:
    """Capture into a new iteration. Returns it, or the NOT RUN report.

    `judged_next` says that this process goes on to review it, and so may as well prepare for that meanwhile.
    """
    try:
        iteration = claim(item.folder)
    except OSError as error:
        return not_run(item, blocker_for(error, "capture"))
    return capture_into(item, iteration, judged_next=judged_next) or iteration


def capture_into(item: Item, iteration: Iteration, *, judged_next: bool = True) -> Report | None:
    """Write three files that pass the evidence gate, or else write the NOT RUN report and return it."""
    try:
        _capture_soundly(item, iteration, judged_next)
    except BadEvidence as bad:
        advice = "Run again. If the page keeps changing as it loads, add a `wait_for` step to the recipe."
        return not_run(item, bad.blocker("capture", advice), iteration, invalid=bad.path)
    except Exception as error:
        return not_run(item, blocker_for(error, "capture"), iteration)
    return None


def _capture_soundly(item: Item, iteration: Iteration, judged_next: bool) -> None:
    from concurrent.futures import ThreadPoolExecutor

    from uiv_tasks import capture

    capture.warm_up(item.env)
    source, nodes = read_reference(iteration.reference)
    check_required_text(item, nodes)
    with ThreadPoolExecutor(1) as meanwhile:
        if judged_next:
            # Its result is not asked for: review does the same work, and reports what goes wrong in it.
            meanwhile.submit(_prepare_review, iteration, source)
        _capture(item, iteration, source, nodes)
    try:
        _check(iteration)
    except BadEvidence:
        _capture(item, iteration, source, nodes)
        _check(iteration)


def _prepare_review(iteration: Iteration, source: DesignSource) -> None:
    """Work that review needs and that would otherwise wait for the browser. `design_picture` keeps its result."""
    from uiv_tasks.system.images import design_picture

    design_picture(iteration.reference / EXPECTED, source)
    for module in _NEEDED_BY_REVIEW:
        import_module(module)


def _capture(item: Item, iteration: Iteration, source: DesignSource, nodes: DesignNodes) -> None:
    from uiv_tasks import capture

    # Taken first: an edit made during the capture must not count as verified.
    inputs = inputs_fingerprint(item)
    shot = capture.capture(item, source, design_texts=visible_texts(nodes), rulings=rules_for(item).rulings)
    a11y = shot.a11y.encode(errors="replace")
    stamp = Stamp(
        page_url=item.redacted(item.written.url),
        selector=bool(item.recipe.selector),
        inputs=inputs,
        png_sha256=fingerprint.of_bytes(shot.png),
        a11y_sha256=fingerprint.of_bytes(a11y),
    )
    notes = [item.redacted(note) for note in shot.page.notes]
    page = replace(shot.page, url=item.redacted(shot.page.url), notes=notes, stamp=stamp)
    write_whole(iteration.path / ACTUAL, shot.png)
    write_whole(iteration.path / A11Y, a11y)
    # Last, as it vouches for the other two.
    write_whole(iteration.path / STYLES, to_json(page, indent=False))


def _check(iteration: Iteration) -> None:
    read_evidence(iteration)
    # Parsed only here: later, the stamp shows that it is the same file.
    snapshot = iteration.path / A11Y
    if fault := snapshot_fault(snapshot.read_bytes()):
        raise BadEvidence(snapshot, fault)
