"""What a stage is, and what it works on."""

from collections.abc import Callable
from dataclasses import dataclass

from uiv_tasks.formats.report import Report
from uiv_tasks.recipe.item import Item
from uiv_tasks.workspace.layout import Iteration


@dataclass
class Pass:
    item: Item
    iteration: Iteration
    """Only the likeliest, until the capture has claimed or reused one."""
    fresh: bool = False
    refresh: bool = False
    capture_only: bool = False
    """Nothing will be judged, so a capture that has no report may be reused."""
    judged_next: bool = True
    """The process that captures goes on to review, and so may as well prepare for that meanwhile."""

    @property
    def scratch(self) -> Iteration | None:
        """A trial's folder. Any other pass has to claim an iteration before it writes."""
        return None if self.iteration.number else self.iteration


@dataclass(frozen=True)
class Stage:
    name: str
    doc: str
    """For `doit list`."""
    work: str
    """What a person at a terminal is told while it runs."""
    targets: tuple[str, ...]
    """The files that it writes. Every later stage depends on them."""
    current_when: str
    """`is_current` in words, for `doit info`."""
    is_current: Callable[[Pass], bool]
    run: Callable[[Pass], Report | None]
    """Returns the report, if it wrote one. A NOT RUN report ends the pass."""
