"""A new verdict on each save, from one browser. It makes no iteration, so it pins nothing and uses no budget."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from uiv_tasks import capture
from uiv_tasks.formats.page import Measurements
from uiv_tasks.formats.report import Report
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.passes import run_trial
from uiv_tasks.pipeline.since import progress
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.selection import load_item
from uiv_tasks.watch.saves import Save, Saves
from uiv_tasks.workspace import fingerprint
from uiv_tasks.workspace.files import keep_out_of_git
from uiv_tasks.workspace.layout import SOURCE, STYLES
from uiv_tasks.workspace.locks import file_lock

FIRST_PAUSE, LONGEST_PAUSE = 0.1, 2.0
PATIENCE = 3.0
"""Seconds for which a page that is as it was is taken for a server that lags, not for an edit that shows nowhere."""
_SERVER_DOWN = ("server_unreachable", "server_timeout")


@dataclass(frozen=True)
class WatchedPass:
    report: Report
    page: str
    """A fingerprint of what was served."""


def watch(item: Item, *, prove: bool = True) -> Iterator[Report | UsageError | str]:
    """Without end: verdicts, what is wrong with an edited recipe, and remarks."""
    watcher = _Watcher(item, prove)
    yield from watcher.verdicts(None)
    while True:
        save = watcher.next_save()
        try:
            yield from watcher.verdicts(save)
        except UsageError as error:
            yield error


class _Watcher:
    def __init__(self, item: Item, prove: bool) -> None:
        self.item, self.saves, self.prove = item, Saves(item), prove
        self.told: WatchedPass | None = None
        self.pending: Save | None = None

    def next_save(self) -> Save | None:
        """None when it is time to try again a server that is down."""
        save, self.pending = self.pending or self.saves.wait(FIRST_PAUSE), None
        if save:
            return save
        capture.stand_by()
        blocker = self.told.report.blocker if self.told else None
        return self.saves.wait(LONGEST_PAUSE if blocker and blocker.type in _SERVER_DOWN else None)

    def verdicts(self, save: Save | None) -> Iterator[Report | str]:
        if save:
            more = f" and {len(save.paths) - 1} more" if save.paths[1:] else ""
            yield f"Saved: {self.item.shown(save.paths[0])}{more}"
            self._reload()
        look = self._look()
        if not self.told or look.page != self.told.page:
            yield self._tell(look)
        elif save and save.edits_page and self.item.is_served:
            yield from self._once_served(look)
        elif save:
            yield self._tell(look)

    def _once_served(self, stale: WatchedPass) -> Iterator[Report | str]:
        yield "The page is as it was. Waiting for the server to serve the edit ..."
        began, pause, said = time.monotonic(), FIRST_PAUSE, False
        while not said or time.monotonic() - began < self.item.recipe.timeout:
            self.pending = self.saves.wait(pause)
            if self.pending:
                self.pending = Save(self.pending.paths, edits_page=True)
                return
            look = self._look()
            if look.page != stale.page:
                yield self._tell(look)
                return
            if not said and time.monotonic() - began >= min(PATIENCE, self.item.recipe.timeout):
                said = True
                yield "The edit changes nothing on this page, or is not served yet."
                yield self._tell(look)
            pause = min(2 * pause, LONGEST_PAUSE)

    def _reload(self) -> None:
        item = load_item(self.item.root, self.item.name)
        if item != self.item:
            self.item = item
            self.saves.follow(item)

    def _look(self) -> WatchedPass:
        item, scratch = self.item, self.item.root / ".uiv" / "watch" / self.item.name
        keep_out_of_git(scratch.parent)
        exported = fingerprint.of_file(item.folder / SOURCE)
        with file_lock(scratch, "watch"):
            report = run_trial(item, scratch, prove=self.prove)
            page = fingerprint.of_values(report.blocker.type) if report.blocker else _served(scratch)
        if fingerprint.of_file(item.folder / SOURCE) != exported:
            self.saves.skip(item.folder / SOURCE)
        return WatchedPass(report, page)

    def _tell(self, look: WatchedPass) -> Report:
        if self.told and not look.report.blocker:
            look.report.progress = progress([self.told.report], look.report)
        self.told = look
        return look.report


def _served(scratch: Path) -> str:
    page = msgspec.json.decode((scratch / STYLES).read_bytes(), type=Measurements)
    pictures = (page.stamp.png_sha256, page.stamp.a11y_sha256) if page.stamp else ()
    return fingerprint.of_values(pictures, [sheet.digest for sheet in page.cascade.sheets] if page.cascade else [])
