"""Making edits to files, and taking them back."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from uiv_tasks.fixers.css.errors import Unfixable
from uiv_tasks.fixers.journal import JournalEntry
from uiv_tasks.sources.files import File
from uiv_tasks.sources.values import Span
from uiv_tasks.workspace.files import rewrite


@dataclass(frozen=True)
class Splice:
    file: File
    span: Span
    text: str
    sheet: str
    """The served sheet that must change with it."""


Plan = frozenset[Splice]
"""Splices that are made and judged together."""


class Editor:
    def __init__(self, root: Path, on_trial: Callable[[list[JournalEntry]], None] = lambda steps: None) -> None:
        self._root, self._on_trial = root, on_trial
        self._steps: list[tuple[File, File]] = []
        self._proven = 0

    @property
    def mark(self) -> int:
        return len(self._steps)

    @property
    def changes(self) -> dict[str, tuple[bytes, bytes]]:
        """Each changed file's content, before and now."""
        first = {before.path: before.content for before, _ in reversed(self._steps)}
        return {after.path: (first[after.path], after.content) for _, after in self._steps}

    def apply(self, plan: Plan) -> None:
        for file in sorted({splice.file for splice in plan}, key=lambda file: file.path):
            text, limit = file.text, len(file.text)
            for (start, end), new in sorted(((s.span, s.text) for s in plan if s.file == file), reverse=True):
                if end > limit:
                    raise Unfixable(f"one declaration in {file.path} would need two values")
                text, limit = text[:start] + new + text[end:], start
            self._steps.append((file, file.with_text(text)))
            self._on_trial(
                [JournalEntry(old.path, old.content, new.content) for old, new in self._steps[self._proven :]]
            )
            if problem := self._replace(*self._steps[-1]):
                self._steps.pop()
                raise Unfixable(f"{file.path} {problem}")

    def keep(self) -> None:
        """Whatever has not been taken back by now is there to stay."""
        self._proven = self.mark
        self._on_trial([])

    def back_to(self, mark: int) -> None:
        """A file that someone else has saved since is theirs, and stays as it is."""
        while len(self._steps) > mark:
            before, after = self._steps.pop()
            self._replace(after, before)

    def _replace(self, present: File, new: File) -> str | None:
        path = self._root / present.path
        if not os.access(path, os.R_OK | os.W_OK) or not os.access(path.parent, os.W_OK):
            return "cannot be written"
        if path.read_bytes() != present.content:
            return "was changed by someone else meanwhile"
        rewrite(path, new.content)
        return None
