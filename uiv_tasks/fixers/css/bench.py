"""Trying edits on the real page."""

import time

from uiv_tasks.fixers.css.editor import Editor, Plan
from uiv_tasks.fixers.css.errors import Unfixable
from uiv_tasks.fixers.css.seen import Observation
from uiv_tasks.fixers.job import Job

POLL_SECONDS = 0.1
Versions = dict[str, bytes]


class Bench:
    def __init__(self, job: Job, first: Observation) -> None:
        self.editor = Editor(job.root, job.on_trial)
        self._job = job
        self._sheets: set[tuple[str, str]] = set()
        """Each file that has been edited, with a sheet that it is served in."""
        self._looks: list[tuple[Versions, Observation]] = [({}, first)]
        self._unserved: dict[str, str] = {}

    def tried(self, plan: Plan) -> Observation:
        """The page with the plan carried out. The edit stays until the caller takes it back."""
        for splice in plan:
            if reason := self._unserved.get(splice.file.path):
                raise Unfixable(reason)
        self.editor.apply(plan)
        self._sheets |= {(splice.file.path, splice.sheet) for splice in plan}
        return self._look()

    def settle(self) -> None:
        """Wait until an edit that was taken back is no longer served, as the caller's next pass would see it."""
        if self._job.item.is_served and self._versions() != self._looks[-1][0]:
            self._look()

    def _versions(self) -> Versions:
        return {path: now for path, (before, now) in self.editor.changes.items() if now != before}

    def _look(self) -> Observation:
        item = self._job.item
        deadline, versions = time.monotonic() + item.recipe.timeout * item.is_served, self._versions()
        while True:
            seen = Observation(self._job, self._job.remeasure(), self._job.trial)
            stale = self._stale(versions, seen)
            if not stale:
                self._looks.append((versions, seen))
                return seen
            if time.monotonic() >= deadline:
                self._unserved[stale] = f"an edit to {stale} did not reach the page; it may need a build"
                raise Unfixable(self._unserved[stale])
            time.sleep(POLL_SECONDS)

    def _stale(self, versions: Versions, seen: Observation) -> str | None:
        """A file whose sheet is still as it was when the file said something else."""
        for path, sheet in sorted(self._sheets):
            for earlier, look in self._looks:
                if earlier.get(path) != versions.get(path) and look.served(sheet) == seen.served(sheet):
                    return path
        return None
