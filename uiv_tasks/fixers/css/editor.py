"""Writing edited files, and taking them back."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from uiv_tasks.fixers.journal import JournalEntry
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.files import File
from uiv_tasks.workspace.files import rewrite


class Unwritable(Unfixable):
    def __init__(self, path: str, problem: str) -> None:
        super().__init__(f"{path} {problem}")
        self.path = path


class Editor:
    """Replaces each file whole, after `on_trial` has been told. One that someone else has saved is theirs."""

    def __init__(self, root: Path, on_trial: Callable[[list[JournalEntry]], None] = lambda steps: None) -> None:
        self._root, self._on_trial = root, on_trial
        self._first: dict[str, bytes] = {}
        self._now: dict[str, bytes] = {}
        self._written: list[JournalEntry] = []

    def put(self, files: Sequence[tuple[File, File]]) -> None:
        """Make these the only edits in the project: each file before and after. Raises `Unwritable`."""
        self._first = {old.path: old.content for old, _ in files} | self._first
        edited, problems = {new.path: new.content for _, new in files}, []
        for path, content in sorted((self._first | edited).items()):
            if (problem := self._replace(path, content)) and path in edited:
                problems.append(Unwritable(path, problem))
        if problems:
            raise problems[0]

    def keep(self) -> None:
        """Whatever has not been taken back by now is there to stay."""
        self._on_trial([])

    def _replace(self, name: str, content: bytes) -> str | None:
        path, present = self._root / name, self._now.get(name, self._first[name])
        if content == present:
            return None
        if not os.access(path, os.R_OK | os.W_OK) or not os.access(path.parent, os.W_OK):
            return "cannot be written"
        if path.read_bytes() != present:
            return "was changed by someone else meanwhile"
        self._written.append(JournalEntry(name, present, content))
        self._on_trial(self._written)
        self._now[name] = content
        rewrite(path, content)
        return None
