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
from uiv_tasks.sources.editing.splices import Splice
from uiv_tasks.sources.tailwind.reading import classes_in
from uiv_tasks.workspace.layout import STYLES
from uiv_tasks.workspace.reports import stored

POLL_SECONDS = 0.1
OTHER = "other"
"""The folder, in that of the trial, of the last pass over another item."""
Versions = dict[str, bytes]
"""The content of each file that has an edit."""


class EditedPages:
    def __init__(self, job: Job, plan: EditPlan) -> None:
        self.job, self.plan, self.editor = job, plan, Editor(job.root, job.on_trial)
        self._judged: dict[tuple[str, tuple[int, ...]], Judgement] = {(job.item.name, ()): plan.report}
        self._served: list[tuple[Versions, Measurements | None]] = [({}, plan.page)]
        self.idle: set[int] = set()
        """The steps that were seen to have no effect, and so cannot be waited for."""

    def forget(self) -> None:
        """Drop the judgements with edits, once the plan has others."""
        self._judged = {key: judgement for key, judgement in self._judged.items() if not key[1]}

    def judge(self, item: Item, steps: Sequence[int]) -> Judgement:
        """Return the item's judgement with just these steps written. Raises `Unwritable` and `Blocked`."""
        if (key := (item.name, tuple(steps))) not in self._judged:
            if item is self.job.item:
                self._judged[key] = self._once_served(steps, self.job.remeasure)
            else:
                self.write(steps)
                self._judged[key] = remeasurer(item, self.job.trial / OTHER)()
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
            if not (stale := self._stale(steps, versions, page)):
                self._served.append((versions, page))
                return judgement
            if time.monotonic() >= deadline:
                raise Unwritable(stale, "was edited, but that did not reach the page; it may need a build")
            time.sleep(POLL_SECONDS)

    def _stale(self, steps: Sequence[int], versions: Versions, page: Measurements | None) -> str | None:
        """Return a file whose styles are still as they were when the file said something else."""
        everything = [one for one in self.plan.splices(set(self.plan.steps) - self.idle) if one.sheet or one.elements]
        for path in sorted({splice.file.path for splice in everything}):
            own = [splice for splice in everything if splice.file.path == path]
            others = (then for earlier, then in self._served if earlier.get(path) != versions.get(path))
            if any(_as_served(then, own) == _as_served(page, own) for then in others):
                return path
        return _without_rules(self.plan.splices(steps), page)


def measured(folder: Path) -> Measurements | None:
    return stored(folder / STYLES, Measurements)


def _as_served(page: Measurements | None, splices: list[Splice]) -> object:
    """Return all that the page shows of some splices: their sheets, or the classes and rules of their elements."""
    if not page or not page.cascade:
        return None
    sheets, elements = {one.sheet for one in splices if one.sheet}, {n for one in splices for n in one.elements}
    reaching = (r for r in page.cascade.rules if any(elements.intersection(match.elements) for match in r.matches))
    return (
        [one.digest for one in page.cascade.sheets if one.path in sheets],
        [element.attrs.get("class") for n, element in enumerate(page.elements) if n in elements],
        [(one.name, one.value) for rule in reaching for one in rule.declarations],
    )


def _without_rules(splices: list[Splice], page: Measurements | None) -> str | None:
    """Return a file with new classes that are in the page, while most of them have no rule yet."""
    rules = page.cascade.rules if page and page.cascade else []
    built = {name for rule in rules for match in rule.matches for name in classes_in(match.selector)}
    present = {name for element in page.elements for name in element.attrs.get("class", "").split()} if page else set()
    new = {name: one.file.path for one in splices for name in one.classes if name in present}
    lacking = [path for name, path in new.items() if name not in built]
    return min(lacking) if len(lacking) > len(new) / 2 else None
