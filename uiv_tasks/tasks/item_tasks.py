"""One item's tasks: targets, dependencies and up-to-date checks.

Targets name an iteration, but which one is only certain once capture has claimed or reused it. So a task starts with
the likeliest, and is pointed at the real one before doit looks at its files.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from doit import Globals
from doit.dependency import UptodateCalculator
from doit.exceptions import BaseFail
from doit.task import Task

from uiv_tasks.decisions.standing import standing_of
from uiv_tasks.formats.report import Report
from uiv_tasks.model.errors import Blocker, UsageError
from uiv_tasks.pipeline import capturing, export, review
from uiv_tasks.pipeline.reports import not_run
from uiv_tasks.pipeline.reuse import reusable
from uiv_tasks.recipe.item import Item
from uiv_tasks.report.output import emit
from uiv_tasks.report.wording import escape_controls
from uiv_tasks.tasks.outcome import TaskOutcome, conclude
from uiv_tasks.tasks.request import Request
from uiv_tasks.tasks.workers import end_with_parent, in_worker
from uiv_tasks.workspace import layout
from uiv_tasks.workspace.layout import ANNOTATED, CAPTURE_FILES, HTML, REFERENCE_FILES, REPORT_FILES, Iteration

TaskDict = dict[str, Any]
EXPORT = "_export"
"""The hidden task that exports every design at once. Its values are the blockers, by item name."""


class Check(UptodateCalculator):  # type: ignore[misc]
    """An up-to-date check that sees the other tasks, and that `doit info` can put in words."""

    def __init__(self, words: str, holds: Callable[[Task, dict[str, Task]], bool]) -> None:
        super().__init__()
        self.words, self.holds = words, holds

    def __call__(self, task: Task) -> bool:
        if not self.holds(task, self.tasks_dict):
            return False
        # The database starts empty, so doit would take every `file_dep` as changed. The fingerprint knows better.
        Globals.dep_manager.save_success(task)
        return True

    def __repr__(self) -> str:
        return self.words


@dataclass(frozen=True)
class ItemTasks:
    item: Item
    request: Request
    barred: Blocker | None = None
    """What keeps the item from a pass before any stage has run."""
    last: bool = False

    def create(self) -> list[TaskDict]:
        alone = self.request.review_alone
        likeliest = layout.upcoming(self.item.folder)
        if alone and likeliest.number > 1:
            likeliest = Iteration.of(self.item.folder, likeliest.number - 1)
        tasks = {
            "figma": {
                "actions": [self.run_figma],
                "uptodate": [Check("the design is exported and unchanged", self.figma_is_current)],
                "setup": [EXPORT],
                "getargs": {"blockers": (EXPORT, None)},
            },
            "capture": {
                "actions": [self.run_capture],
                "uptodate": [Check("the last verdict can be reused", self.capture_is_current)],
            },
            "review": {
                "actions": [self.run_review],
                "uptodate": [Check("the evidence, rulings and tolerances are unchanged", self.review_is_current)],
                "clean": [self.remove_drawings],
            },
            "verify": {
                "actions": [self.run_verify],
                "uptodate": [Check("the verdict is always printed", self.verify_is_current)],
                "task_dep": [f"review:{self.item.name}"],
            },
            "fix": {
                "actions": [self.run_fix],
                "task_dep": [f"figma:{self.item.name}"],
                "io": {"capture": False},
            },
        }
        tasks["gate"] = tasks["verify"] | {
            "uptodate": [Check("the verdict is always printed", self.verify_is_current)],
            "task_dep": [f"review:{self.item.name}"],
        }
        # With no task that makes the capture's files, review depends on the files alone.
        stages = ("figma", "review") if alone else tasks
        common = {"name": self.item.name, "teardown": [capturing.shut_down]}
        return [{"basename": stage, **common, **self._files(stage, likeliest), **tasks[stage]} for stage in stages]

    def figma_is_current(self, task: Task, tasks: dict[str, Task]) -> bool:
        return not self.barred and export.is_current(self.item, self.item.folder, refresh=self.request.refresh)

    def run_figma(self, task: Task, blockers: dict[str, list[str]]) -> BaseFail | None:
        blocker = Blocker(*blockers[self.item.name]) if self.item.name in blockers else self.barred
        return self._give(task, not_run(self.item, blocker)) if blocker else None

    def capture_is_current(self, task: Task, tasks: dict[str, Task]) -> bool:
        iteration = None if self.request.fresh else reusable(self.item, unjudged=self.request.capture_alone)
        if iteration:
            self._point(task, iteration)
        return iteration is not None

    def run_capture(self, task: Task) -> BaseFail | None:
        end_with_parent()  # For a worker that was spawned, not forked.
        captured = capturing.capture_new(self.item, judged_next=not in_worker())
        # Workers take items in no set order, and have no core to spare.
        if not in_worker() and "fix" not in self.request.tasks:
            (capturing.wind_down if self.last else capturing.stand_by)()
        if isinstance(captured, Report):
            return self._give(task, captured)
        self._point(task, captured)
        return None

    def review_is_current(self, task: Task, tasks: dict[str, Task]) -> bool:
        if not self.request.review_alone:
            self._point(task, self._iteration_of(tasks[f"capture:{self.item.name}"]))
        report = review.current_report(self.item, self._iteration_of(task))
        if report and self.request.review_alone:
            # A failed task is never up to date, and asked for alone this one gives the verdict.
            return self._give(task, report) is None
        return report is not None

    def run_review(self, task: Task) -> BaseFail | None:
        if self.request.review_alone:
            return self._give(task, review.review_latest(self.item))
        report = review.review(self.item, self._iteration_of(task))
        return self._give(task, report) if report.blocker else None

    def verify_is_current(self, task: Task, tasks: dict[str, Task]) -> bool:
        capture = tasks[f"capture:{self.item.name}"]
        task.options = {"iteration": self._iteration_of(capture), "reused": not capture.executed}
        return False

    def run_verify(self, task: Task, iteration: Iteration, reused: bool) -> BaseFail | None:
        report = review.review(self.item, iteration)
        return self._give(task, report, reused=reused and not report.blocker)

    def run_fix(self, task: Task) -> BaseFail | None:
        from uiv_tasks.fixing import loop, questions

        end_with_parent()
        ask = questions.ask if questions.on_a_terminal() and not self.request.as_json else None
        try:
            ended = loop.fix(self.item, self._say, fresh=self.request.fresh, ask=ask)
        except UsageError as error:
            return conclude(task, TaskOutcome(self.item.name, refusal=str(error)))
        return self._give(task, ended.report, stopped=ended.stopped)

    def remove_drawings(self, dryrun: bool) -> None:
        """Only the latest iteration's: `review` draws no other again."""
        iteration = layout.latest(self.item.folder)
        if iteration and all(path.exists() for path in iteration.evidence_files):
            for path in (iteration.path / name for name in (HTML, ANNOTATED) if (iteration.path / name).exists()):
                print(f"removing {self.item.shown(path)}")
                if not dryrun:
                    path.unlink()

    def __repr__(self) -> str:
        return self.item.name

    def _give(self, task: Task, report: Report, **more: Any) -> BaseFail | None:
        standing = standing_of(self.item, report)
        return conclude(task, TaskOutcome(self.item.name, report, standing=standing, gated=self.request.gated, **more))

    def _say(self, text: str) -> None:
        # `uiv` points sys.stdout away from its results, which these are.
        stream = sys.stderr if self.request.as_json else sys.__stdout__ or sys.stdout
        emit(stream, escape_controls(text) + "\n")

    def _files(self, stage: str, iteration: Iteration) -> dict[str, list[str]]:
        reference = [self.item.shown(iteration.reference / name) for name in REFERENCE_FILES]
        folder = self.item.shown(iteration.path)
        captured, reports = ([f"{folder}/{name}" for name in names] for names in (CAPTURE_FILES, REPORT_FILES))
        return {
            "figma": {"file_dep": [], "targets": reference},
            "capture": {"file_dep": reference, "targets": captured},
            "review": {"file_dep": reference + captured, "targets": reports},
        }.get(stage, {})

    def _point(self, task: Task, iteration: Iteration) -> None:
        files = self._files(task.subtask_of, iteration)
        task.file_dep, task.targets = set(files["file_dep"]), files["targets"]

    def _iteration_of(self, task: Task) -> Iteration:
        folder = Path(task.targets[0]).parent
        return Iteration.of(self.item.folder, int(folder.name.rpartition("-")[2]))
