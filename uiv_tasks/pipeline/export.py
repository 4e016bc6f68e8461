"""The figma stage: every item's reference, fetched together."""

from collections.abc import Callable, Sequence
from pathlib import Path

from uiv_tasks import figma
from uiv_tasks.decisions.tally import last_judged
from uiv_tasks.figma import history, store
from uiv_tasks.figma.shards import noting_replaced
from uiv_tasks.formats.report import Report
from uiv_tasks.model.errors import Blocker, blocker_for
from uiv_tasks.pipeline.design_changes import outdated_decisions
from uiv_tasks.pipeline.reports import not_run
from uiv_tasks.pipeline.stage import Pass, Stage
from uiv_tasks.recipe.item import Item
from uiv_tasks.report.design_changes import after_refresh
from uiv_tasks.workspace.layout import REFERENCE_FILES

Wanted = tuple[Item, Path]
"""An item, and the folder for its reference."""
Say = Callable[[str], None] | None
"""Gets the words for what the designer has changed."""


def is_current(item: Item, folder: Path, *, refresh: bool = False) -> bool:
    return not (refresh and item.recipe.figma) and figma.is_current(item, folder)


def export_designs(wanted: Sequence[Wanted], *, refresh: bool = False, say: Say = None) -> dict[str, Blocker]:
    """Bring the references of one project's items up to date. Returns, by item name, what stopped any."""
    stale = [(item, folder) for item, folder in wanted if not is_current(item, folder, refresh=refresh)]
    # Linked designs go together, as Figma counts calls; saved ones go alone, so that none can stop another.
    batches = [[one for one in stale if one[0].recipe.figma], *([one] for one in stale if not one[0].recipe.figma)]
    stopped = {name: blocker for batch in batches if batch for name, blocker in _export(batch, refresh, say).items()}
    return {item.name: item.secrets.blocker(stopped[item.name]) for item, _ in stale if item.name in stopped}


def _export(batch: list[Wanted], refresh: bool, say: Say = None) -> dict[str, Blocker]:
    earlier = [(item, store.held(folder)) for item, folder in batch if folder == item.folder]
    blockers = _fetch(batch, refresh)
    for item, old in earlier:
        try:
            if old and item.name not in blockers:
                _note_changes(item, old, say)
        except Exception as error:  # The design holds without them.
            if say:
                say(f"{item.name}: the design's changes are not known. {blocker_for(error, 'figma').message}\n")
    return blockers


def _note_changes(item: Item, old: store.Design, say: Say) -> None:
    new = store.held(item.folder)
    if not new or history.design_id(new.source) == history.design_id(old.source):
        return
    found = history.record(item.folder, old, new)
    if say:
        before = last_judged(item)
        outdated = outdated_decisions(item, found.changes, before[1] if before else None)
        say(after_refresh(item.name, found.changes, found.more, outdated))


def _fetch(batch: list[Wanted], refresh: bool) -> dict[str, Blocker]:
    try:
        with noting_replaced(item for item, _ in batch):
            return figma.export(batch, refresh=refresh)
    except Exception as error:
        blocker = blocker_for(error, "figma")
        return {item.name: blocker for item, folder in batch if not is_current(item, folder, refresh=refresh)}


def _is_current(this: Pass) -> bool:
    return is_current(this.item, this.iteration.reference, refresh=this.refresh)


def _run(this: Pass) -> Report | None:
    blocker = _export([(this.item, this.iteration.reference)], this.refresh).get(this.item.name)
    return not_run(this.item, blocker, this.scratch) if blocker else None


STAGE = Stage(
    name="figma",
    doc="Export the design. item=NAME[,NAME|GLOB]; refresh=1 asks Figma whether it changed.",
    work="Reading the designs",
    targets=REFERENCE_FILES,
    current_when="the design is exported and unchanged",
    is_current=_is_current,
    run=_run,
)
