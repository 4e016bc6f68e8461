"""The environment of what runs in the worktree."""

from pathlib import Path

from uiv_tasks.implement.git import undirected_env
from uiv_tasks.system.marks import end_marked, with_marks

__all__ = ["end_marked", "marked_env"]


def marked_env(mark: str, folder: Path) -> dict[str, str]:
    """For a program that is started in the worktree's `folder`. `end_marked` ends it, with all that it starts."""
    return with_marks(undirected_env(), mark) | {"PWD": str(folder)}
