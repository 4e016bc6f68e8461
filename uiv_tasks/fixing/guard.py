"""Undoing a fixer's edits to what it is judged by: recipes, designs, rulings, plans and artifacts."""

import filecmp
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from uiv_tasks.decisions.baseline import BASELINE, PRUNED
from uiv_tasks.decisions.store import parse_decisions
from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.item import ARTIFACTS, Item
from uiv_tasks.recipe.selection import RECIPES, select
from uiv_tasks.recipe.text import read_text
from uiv_tasks.workspace.files import write_whole
from uiv_tasks.workspace.layout import DECISIONS, ENTRIES, IGNORE_FILE, JSON, REFERENCE_FILES

_BY_ANY_PASS = ("pin", "close")


@dataclass
class Undone:
    paths: list[str] = field(default_factory=list)
    kept_in: Path | None = None
    """Holds the edited versions, in case one was a person's. It is outside the project, as `.env` may be among them."""


@contextmanager
def guarding(item: Item, log: Path, undone: Undone) -> Iterator[None]:
    """However the body ends, the guarded files are then as they were. `log` and its prompt are the fixer's to write."""
    with tempfile.TemporaryDirectory(prefix="uiv-guard-") as copies:
        guard = _GuardedFiles(item, log, Path(copies))
        try:
            yield
        finally:
            guard.restore(undone)


class _GuardedFiles:
    def __init__(self, item: Item, log: Path, copies: Path) -> None:
        self.item, self.log = item, log
        self.named = {item.root / "dodo.py", *(path for one in (item, *select(item.root).items) for path in one.inputs)}
        self.before: dict[Path, Path] = {}
        self.links: dict[Path, Path] = {}
        for number, path in enumerate(self._guarded()):
            if path.is_symlink():
                self.links[path] = path.readlink()
            if path.is_file():
                self.before[path] = Path(shutil.copy2(path, copies / str(number)))

    def restore(self, undone: Undone) -> None:
        paths = sorted({*self.before, *self._guarded()})
        # A pass under a fixer's own baseline would close another item, and so clear its pin and its count.
        baselined = {p.parent for p in paths if p.name.startswith((BASELINE, PRUNED)) and not self._is_untouched(p)}
        for path in paths:
            if not self._is_untouched(path) and not (
                baselined.isdisjoint(path.parents) and self._is_another_runs(path)
            ):
                self._keep(path, undone)
                self._put_back(path)
                undone.paths.append(self.item.shown(path))
                made_for_it = path.parent.name.startswith("iteration-") or path.parent.parent.name == ENTRIES
                if made_for_it and not any(path.parent.iterdir()):
                    path.parent.rmdir()

    def _guarded(self) -> set[Path]:
        root = self.item.root
        recipes = (path for path in (root / RECIPES).glob("*") if path.suffix.lower() in (".yml", ".yaml"))
        # A link to a folder is listed among the folders, and could bring decisions in.
        walked = os.walk(root / ARTIFACTS)
        artifacts = (Path(folder, name) for folder, folders, names in walked for name in (*folders, *names))
        found = {*self.named, *recipes, *filter(self._is_artifact, artifacts)}
        return {path for path in found if path.is_file() or path.is_symlink()}

    def _is_artifact(self, path: Path) -> bool:
        if path.name == IGNORE_FILE or ENTRIES in (path.parent.name, path.parent.parent.name):
            return not path.name.endswith(".tmp") or path.is_symlink()
        if path.name.startswith(".") or (path.parent == self.log.parent and path.name.startswith(self.log.stem)):
            return False
        # Another item's report vouches for the rest of its iteration, which would only be slow to copy.
        return self._is_own(path) or not path.parent.name.startswith("iteration-") or path.name == JSON

    def _is_own(self, path: Path) -> bool:
        folder = path.parent.parent if path.parent.name.startswith("iteration-") else path.parent
        return folder == self.item.folder or path.is_relative_to(self.item.folder / ENTRIES)

    def _is_untouched(self, path: Path) -> bool:
        if (path.readlink() if path.is_symlink() else None) != self.links.get(path):
            return False
        if path not in self.before:
            return path in self.links
        filecmp.clear_cache()
        return path.is_file() and filecmp.cmp(path, self.before[path], shallow=False)

    def _is_another_runs(self, path: Path) -> bool:
        """Whether a pass on another item, which anyone may run meanwhile, would make just this change."""
        if self._is_own(path) or not path.is_relative_to(self.item.root / ARTIFACTS) or not path.is_file():
            return False
        if path.name != DECISIONS:
            return path not in self.before and path.name in (JSON, *REFERENCE_FILES)
        try:
            now = parse_decisions(read_text(path, DECISIONS), DECISIONS)
            earlier = parse_decisions(read_text(self.before[path], DECISIONS), DECISIONS) if path in self.before else ()
        except UsageError:
            return False
        return now[: len(earlier)] == earlier and all(entry.kind in _BY_ANY_PASS for entry in now[len(earlier) :])

    def _keep(self, path: Path, undone: Undone) -> None:
        if path.is_file():
            undone.kept_in = undone.kept_in or Path(tempfile.mkdtemp(prefix="uiv-undone-"))
            parts = [part for part in Path(self.item.shown(path)).parts if part not in ("..", path.anchor)]
            write_whole(undone.kept_in.joinpath(*parts), path.read_bytes())

    def _put_back(self, path: Path) -> None:
        if path.is_symlink() or path not in self.before:
            path.unlink(missing_ok=True)
        elif path.is_dir():
            shutil.rmtree(path)
        if path in self.links:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            path.symlink_to(self.links[path])
        if path in self.before:
            write_whole(path.resolve(), self.before[path].read_bytes())
            shutil.copymode(self.before[path], path)
