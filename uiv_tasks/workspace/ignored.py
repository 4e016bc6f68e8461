"""Keeping out of git what every run writes anew, since two branches that both committed it would conflict."""

from pathlib import Path

from uiv_tasks.workspace.files import write_whole
from uiv_tasks.workspace.layout import ESCALATION, IGNORE_FILE, SHARD_DESIGN, SUMMARY_FILES

_HEAD = "# What every run of uiv writes anew. Commit this file; uiv never changes it."
_RULES = ("iteration-*/", ESCALATION, SHARD_DESIGN, *(f"/{name}" for name in SUMMARY_FILES))


def ignore_results(artifacts: Path) -> None:
    """Give the artifacts' folder a `.gitignore`, unless it has one. Two branches write the same, so it merges."""
    if (artifacts / IGNORE_FILE).exists():
        return
    wanted = _wanted_in_git(artifacts.parent / IGNORE_FILE)
    rules = [rule for rule in _RULES if rule.strip("/") not in wanted]
    write_whole(artifacts / IGNORE_FILE, "\n".join([_HEAD, *rules, ""]))


def _wanted_in_git(ignore_file: Path) -> set[str]:
    """Return the names that the project keeps with `!`. A rule in a deeper folder would beat that choice."""
    lines = ignore_file.read_text("utf-8-sig", "replace").splitlines() if ignore_file.is_file() else []
    return {line.strip().strip("!/").rpartition("/")[2] for line in lines if line.startswith("!")}
