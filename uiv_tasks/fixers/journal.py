"""The edits that are on trial, kept on disk so that a kill cannot leave one in the project unmeasured."""

from pathlib import Path

import msgspec

from uiv_tasks.system.platform.files import remove_folder
from uiv_tasks.workspace.files import keep_out_of_git, rewrite, to_json, write_whole
from uiv_tasks.workspace.layout import latest
from uiv_tasks.workspace.reports import stored


class JournalEntry(msgspec.Struct):
    path: str
    before: bytes
    after: bytes


class _Entry(msgspec.Struct):
    iteration: str
    steps: list[JournalEntry]


class Journal:
    """One for each project, as its fixes take turns."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._file = root / ".uiv" / "fix" / "on-trial.json"

    def note(self, iteration: Path, steps: list[JournalEntry]) -> None:
        """`iteration` is the folder of the pass that is being fixed."""
        if not steps:
            self._clear()
            return
        keep_out_of_git(self._file.parent)
        write_whole(self._file, to_json(_Entry(iteration.relative_to(self._root).as_posix(), steps), indent=False))

    def _clear(self) -> None:
        remove_folder(self._file.parent)

    def take_back(self) -> list[str]:
        """Returns the files restored. An edit that has been verified or saved over since is the user's, and stays."""
        if not (entry := stored(self._file, _Entry)):
            return []
        fixed, restored = self._root / entry.iteration, set()
        if (last := latest(fixed.parent)) and last.path == fixed:
            for step in reversed(entry.steps):
                path = self._root / step.path
                if path.is_file() and path.read_bytes() == step.after:
                    rewrite(path, step.before)
                    restored.add(step.path)
        self._clear()
        return sorted(restored)
