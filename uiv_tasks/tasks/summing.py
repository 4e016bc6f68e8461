"""The summary that `summary` and `gate` end with."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from doit.exceptions import BaseFail
from doit.task import Task

from uiv_tasks.formats.report import EXIT_CODES, EXIT_USAGE, NOT_RUN, Report
from uiv_tasks.formats.summary import ItemSummary, Summary
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.blockers import blocker_for
from uiv_tasks.recipe.shard import Shard
from uiv_tasks.tasks.outcome import TaskOutcome, conclude


@dataclass(frozen=True)
class Summed:
    summary: Summary
    files: list[str]
    annotations: list[str]
    gated: bool

    @property
    def exit_code(self) -> int:
        return max(self._code(item) for item in self.summary.items)

    def _code(self, item: ItemSummary) -> int:
        if item.refused:
            return EXIT_USAGE
        return EXIT_CODES["PASS" if item.closed or not self.gated else "FAIL" if item.state == "FAILED" else NOT_RUN]


@dataclass(frozen=True)
class Summing:
    """It travels in the `meta` of the `gate` group. doit skips whatever depends on a failed task, so the summary of a
    gate cannot be an action: the reporter asks for it once every pass has ended."""

    root: Path
    items: tuple[str, ...]
    shard: Shard | None

    def _sum_up(self, passes: Mapping[str, Report] | None) -> Summed:
        from uiv_tasks.summary.collect import summarize
        from uiv_tasks.summary.publish import publish, tell_github

        summary = summarize(self.root, self.items, passes, self.shard)
        return Summed(summary, publish(self.root, summary), tell_github(self.root, summary), passes is not None)

    def run_summary(self, task: Task) -> BaseFail | None:
        summed = self.sum_up(None)
        if isinstance(summed, TaskOutcome):
            return conclude(task, summed)
        task.meta = {"summed": summed}
        return None

    def sum_up(self, passes: Mapping[str, Report] | None) -> Summed | TaskOutcome:
        """The summary, or why there is none."""
        try:
            return self._sum_up(passes)
        except UsageError as error:
            return TaskOutcome("none", refusal=str(error))
        except Exception as error:
            return TaskOutcome("summary", stopped=blocker_for(error, "summary"))

    def __repr__(self) -> str:
        return "summary"
