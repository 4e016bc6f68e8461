"""What a fixer is given, and what it hands back."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from uiv_tasks.fixers.journal import JournalEntry
from uiv_tasks.formats.difference import Difference, Judgement
from uiv_tasks.formats.report import Report
from uiv_tasks.model.errors import Blocked
from uiv_tasks.pipeline.passes import run_trial
from uiv_tasks.recipe.item import Item


@dataclass(frozen=True, kw_only=True)
class Job:
    root: Path
    """The project or worktree whose files are changed."""
    item: Item
    report: Report | None
    """None where there is a task but no design."""
    evidence: Path
    """The folder of the capture that `report` judged."""
    reference: Path | None = None
    """The folder of the `figma-*` files, by default the item's."""
    others: Sequence[Item] = ()
    """The project's other items, which no edit may harm."""
    log: Path
    remeasure: Callable[[], Judgement]
    """Captures the page as it now is into `trial` and judges it, or raises `Blocked`. See `remeasurer`."""
    trial: Path
    on_trial: Callable[[list[JournalEntry]], None] = lambda steps: None
    """Is told, before each edit, all that may yet be taken back."""
    images: Sequence[Path] = ()
    reports: Sequence[Path] = ()
    """Further reports whose differences are to be fixed."""
    task: str = ""
    instructions: Sequence[str] = ()
    """A person's words, from `uiv decide X instruct`."""
    allowed: Collection[str] | None = None
    """Ids of the report's differences that may be fixed; None for all."""
    model: str | None = None
    """For the presets that take one."""
    env: Mapping[str, str] = field(default_factory=os.environ.copy, repr=False)
    """An agent's environment, from which uiv's own secrets are still to be taken out."""

    @property
    def held(self) -> list[Difference]:
        """Failing differences that wait for a person."""
        failing = self.report.failing if self.report else []
        return [row for row in failing if self.allowed is not None and row.id not in self.allowed]


@dataclass(frozen=True)
class Left:
    """A difference that the fixer leaves to a person."""

    difference: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class FixerResult:
    files: list[str] = field(default_factory=list)
    """Changed, added or deleted, from `Job.root`."""
    diff: str = ""
    """Unified, with secrets taken out. It is for people: the caller prints it."""
    left: list[Left] = field(default_factory=list)


def remeasurer(item: Item, trial: Path, *, reference: Path | None = None) -> Callable[[], Report]:
    """The usual `Job.remeasure`. `reference` is the folder of the `figma-*` files, by default the item's."""

    def remeasure() -> Report:
        report = run_trial(item, trial, reference=reference)
        if blocker := report.blocker:
            raise Blocked.of(blocker)
        return report

    return remeasure
