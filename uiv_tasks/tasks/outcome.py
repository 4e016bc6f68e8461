"""How a task ended for its item. It travels in the task's `meta`, which doit brings back from a worker."""

from dataclasses import dataclass, field

from doit.exceptions import BaseFail, TaskError, TaskFailed
from doit.task import Task

from uiv_tasks.formats.decisions import Standing
from uiv_tasks.formats.report import EXIT_CODES, EXIT_USAGE, NOT_RUN, Report
from uiv_tasks.model.errors import Blocker


@dataclass(frozen=True)
class TaskOutcome:
    item: str
    report: Report | None = field(default=None, repr=False)
    reused: bool = False
    refusal: str = ""
    """Why nothing was done: an invalid recipe, for one."""
    standing: Standing | None = field(default=None, repr=False)
    stopped: Blocker | None = None
    """What went wrong outside a pass: with the fixer, or in writing the summary."""
    gated: bool = False

    @property
    def let_through(self) -> bool:
        return self.gated and self.standing is not None and self.standing.accepted is not None

    @property
    def exit_code(self) -> int:
        if self.stopped:
            return EXIT_CODES[NOT_RUN]
        if self.let_through:
            return 0
        return EXIT_USAGE if self.refusal else EXIT_CODES[self.report.verdict] if self.report else 0


def outcome_of(task: Task) -> TaskOutcome | None:
    outcome = (task.meta or {}).get("outcome")
    return outcome if isinstance(outcome, TaskOutcome) else None


def conclude(task: Task, outcome: TaskOutcome) -> BaseFail | None:
    """What the action returns. The message is for doit's own reporters; ours prints the outcome."""
    task.meta = {"outcome": outcome}
    if outcome.refusal:
        return TaskError(outcome.refusal)
    if outcome.stopped:
        return TaskError(outcome.stopped.message)
    # A stage that was blocked fails even so, to keep the later ones from running.
    if outcome.report is None or (outcome.exit_code == 0 and not outcome.report.blocker):
        return None
    failure = TaskFailed if outcome.report.verdict == "FAIL" else TaskError
    return failure(f"{outcome.report.verdict}: {outcome.report.directory}/report.md")
