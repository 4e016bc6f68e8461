"""Passes over an item's page with some of the edits in the files."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from uiv_tasks.fixers.css.editor import Editor, Unwritable
from uiv_tasks.fixers.css.plan import EditPlan
from uiv_tasks.fixers.job import Job, remeasurer
from uiv_tasks.formats.difference import Judgement
from uiv_tasks.formats.page import Measurements
from uiv_tasks.recipe.item import Item
from uiv_tasks.workspace.layout import STYLES
from uiv_tasks.workspace.reports import stored

POLL_SECONDS = 0.1
Versions = dict[str, bytes]
"""The content of each file that has an edit."""


class EditedPages:
    def __init__(self, job: Job, plan: EditPlan) -> None:
        self.job, self.plan, self.editor = job, plan, Editor(job.root, job.on_trial)
        self._judged: dict[tuple[str, tuple[int, ...]], Judgement] = {(job.item.name, ()): plan.report}
        self._served: list[tuple[Versions, Measurements | None]] = [({}, plan.page)]
        self._sheets = sorted({(splice.file.path, splice.sheet) for splice in plan.splices(plan.steps)})

    def judge(self, item: Item, steps: Sequence[int]) -> Judgement:
        """Return the item's judgement with just these steps written. Raises `Unwritable` and `Blocked`."""
        if (key := (item.name, tuple(steps))) not in self._judged:
            if item is self.job.item:
                self._judged[key] = self._once_served(steps, self.job.remeasure)
            else:
                self.write(steps)
                self._judged[key] = remeasurer(item, self.job.trial / "other")()
        return self._judged[key]

    def write(self, steps: Sequence[int]) -> None:
        """Write just these steps, and wait until they are what is served."""
        if self._put(steps) != self._served[-1][0] and self.job.item.is_served:
            self._once_served(steps, self.job.remeasure)

    def _put(self, steps: Sequence[int]) -> Versions:
        files = self.plan.files(steps)
        self.editor.put(files)
        return {new.path: new.content for _, new in files}

    def _once_served(self, steps: Sequence[int], remeasure: Callable[[], Judgement]) -> Judgement:
        item, versions = self.job.item, self._put(steps)
        deadline = time.monotonic() + item.recipe.timeout * item.is_served
        while True:
            judgement, page = remeasure(), measured(self.job.trial)
            if not (stale := self._stale(versions, page)):
                self._served.append((versions, page))
                return judgement
            if time.monotonic() >= deadline:
                raise Unwritable(stale, "was edited, but that did not reach the page; it may need a build")
            time.sleep(POLL_SECONDS)

    def _stale(self, versions: Versions, page: Measurements | None) -> str | None:
        """Return a file whose sheet is still as it was when the file said something else."""
        for path, sheet in self._sheets:
            for earlier, then in self._served:
                if earlier.get(path) != versions.get(path) and digests(then, sheet) == digests(page, sheet):
                    return path
        return None


def measured(folder: Path) -> Measurements | None:
    return stored(folder / STYLES, Measurements)


def digests(page: Measurements | None, sheet: str) -> list[str]:
    return [one.digest for one in page.cascade.sheets if one.path == sheet] if page and page.cascade else []
