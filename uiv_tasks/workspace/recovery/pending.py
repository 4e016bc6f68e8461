"""Work that a kill must not leave unseen, and settling it afterwards.

Each piece of work has an entry in the project's place, and holds a lock of the same name while its run lives.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from uiv_tasks.model.errors import UsageError
from uiv_tasks.system import watching
from uiv_tasks.system.locking import SUFFIX, holding, if_free
from uiv_tasks.system.marks import end_marked
from uiv_tasks.system.platform.files import remove_file
from uiv_tasks.workspace.files import write_whole
from uiv_tasks.workspace.recovery.note import GUARD, named, read_note, remove_note, undo, write_note
from uiv_tasks.workspace.recovery.places import spare_place, usual_place, writable_place
from uiv_tasks.workspace.recovery.protected import Protection, Undone

_TURN, _MESSAGE = f"turn{SUFFIX}", ".txt"
listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)
"""Is told what was put right, for a front end whose user does not see standard error."""


@contextmanager
def protecting(noted: Protection, undone: Undone) -> Iterator[None]:
    """However the body ends, the protected files are then as they were. After a kill, the watcher sees to that."""
    root = Path(noted.root)
    folder = writable_place(root) / GUARD
    with holding(folder.with_suffix(SUFFIX)), watching.calling_if_killed(_settle_unseen, noted.root):
        with holding(folder.with_name(_TURN)):
            _undo_killed(root, folder)
            write_note(noted, folder)
        try:
            yield
        finally:
            undo(noted, folder, undone)
            with holding(folder.with_name(_TURN)):
                remove_note(root, folder)


@contextmanager
def telling_if_killed(root: Path, message: str) -> Iterator[None]:
    """The next command in the project gives the message, if this process dies meanwhile."""
    file = _new_message(writable_place(root))
    with holding(file.with_suffix(SUFFIX)):
        write_whole(file, message)
        try:
            yield
        finally:
            remove_file(file)


def settle(root: Path) -> None:
    """Raises `UsageError` where that cannot be done."""
    place = _place_of(root)
    # Whoever comes second waits, and does not take the first for a live fix.
    with holding(place / _TURN):
        undone = _undo_if_killed(root, place)
        for entry in sorted(place.iterdir()):
            if entry.name != _TURN and entry.suffix in (_MESSAGE, SUFFIX):
                with if_free(entry.with_suffix(SUFFIX)) as dead, suppress(FileNotFoundError):
                    if dead:
                        _tell(entry.with_suffix(_MESSAGE).read_text("utf-8"))
                        remove_file(entry.with_suffix(_MESSAGE))
    if "dodo.py" in undone.paths and "dodo" in sys.modules:
        raise UsageError("doit had already read the fixer's dodo.py. Run the command again.")


def _settle_unseen(root: str) -> None:
    """In the watcher, so that no commit takes the fixer's edits along, and a person's later edits stay in place."""
    place = _place_of(Path(root))
    if Path(root).is_dir():
        with holding(place / _TURN):
            _undo_if_killed(Path(root), place)


def _place_of(root: Path) -> Path:
    found = (place for place in (usual_place(root), spare_place(root)) if place.exists())
    return next(found, None) or writable_place(root)


def _undo_if_killed(root: Path, place: Path) -> Undone:
    with if_free(place / f"{GUARD}{SUFFIX}") as dead:
        return _undo_killed(root, place / GUARD) if dead else Undone()


def _undo_killed(root: Path, folder: Path) -> Undone:
    undone = Undone()
    if noted := read_note(root, folder):
        end_marked(noted.mark)
        undo(noted, folder, undone)
    if undone.paths or undone.kept_in:
        kept = f" If an edit was your own, it is in {undone.kept_in}" if undone.kept_in else ""
        listed = named(undone.paths) or "its edits"
        said = f"A fix was killed. Undone, as its fixer may not edit recipes, designs, rulings or artifacts: {listed}."
        write_whole(_new_message(folder.parent), said + kept)
    remove_note(root, folder)
    return undone


def _new_message(place: Path) -> Path:
    return place / f"{os.urandom(6).hex()}{_MESSAGE}"


def _tell(message: str) -> None:
    # A fixer chooses the names of its files.
    line = "".join(letter if letter.isprintable() else "?" for letter in message)
    print(line, file=sys.stderr)
    if listen := listener.get():
        listen(line)
