"""What `implement` is asked, and what it answers. The MCP tool has these same arguments and fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from uiv_tasks.model.errors import UsageError

SCOPE_FILE = ".agy-ui-scope"
MAX_ITERS, MATCH_THRESHOLD = 4, 90
MOST_ROUNDS = 100


@dataclass(frozen=True, kw_only=True)
class ImplementRequest:
    project_dir: Path
    task: str
    design_refs: Sequence[str] = ()
    """Paths from `project_dir`, and Figma links."""
    target_route: str | None = None
    max_iters: int = MAX_ITERS
    apply: bool = True
    match_threshold: float = MATCH_THRESHOLD
    plan: str | None = None

    def __post_init__(self) -> None:
        if not self.task.strip():
            raise UsageError('The task is empty. Say what to change, such as "Match the cart to its design".')
        if not 1 <= self.max_iters <= MOST_ROUNDS:
            raise UsageError(f"max_iters must be from 1 to {MOST_ROUNDS}, not {self.max_iters}.")
        if not 0 <= self.match_threshold <= 100:
            raise UsageError(f"match_threshold must be from 0 to 100, not {self.match_threshold:g}.")
        if not self.project_dir.is_dir():
            raise UsageError(f"{self.project_dir} is not a folder. Give the project's folder.")

    def exit_code(self, result: "ImplementResult") -> int:
        return int(result.match_score is not None and result.match_score < self.match_threshold)


@dataclass(frozen=True, kw_only=True)
class ImplementResult:
    files_changed: list[str]
    diff: str
    escalations: list[str]
    iterations: int
    shots_before: list[str]
    shots_after: list[str]
    warnings: list[str]
    applied: bool
    applied_files: list[str]
    match_score: int | None
    match_gaps: list[str]
    targets: list[str]
