"""A run's temporary files, and clearing those of runs that were killed.

Each process has one temporary folder, and holds a lock beside it for as long as it lives. What it makes for a while in
any other place, it first notes in that folder. So the next run finds it all without searching a project.
"""

import atexit
import json
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from uiv_tasks.system.locking import SUFFIX, check_own, holding, if_free
from uiv_tasks.system.marks import end_marked, run_name
from uiv_tasks.system.platform.files import remove_file, remove_folder
from uiv_tasks.system.platform.links import is_plain_folder
from uiv_tasks.system.platform.locks import user_id
from uiv_tasks.system.platform.places import temp_folder

_NOTE = ".note"
_numbers = count()
_own: dict[str, tuple[Path, ExitStack]] = {}
_making: dict[str, threading.Lock] = {}
"""Both by the run's name, as a forked child is another run."""


def runs_folder() -> Path:
    """Holds the user's locks and runs. It exists only while there are any."""
    return temp_folder() / f"uiv-runs-{user_id()}"


def own_folder() -> Path:
    name = run_name()
    with _making.setdefault(name, threading.Lock()):
        # The system may tidy its temporary folder under a process that lives for days.
        if name not in _own or not _own[name][0].is_dir():
            clear_own()
            folder, lock = runs_folder() / name, ExitStack()
            lock.enter_context(holding(folder.with_suffix(SUFFIX)))
            _own[name] = (folder, lock)
            folder.mkdir()
        return _own[name][0]


def clear_own() -> None:
    if own := _own.pop(run_name(), None):
        with own[1]:
            _clear(own[0])


@contextmanager
def temporary_folder(purpose: str) -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix=f"{purpose}-", dir=own_folder()))
    try:
        yield folder
    finally:
        remove_folder(folder)


def note(path: Path, *, only_if_empty: bool = False) -> Path | None:
    """Have `path` removed when this run is over, unless the note that is returned is removed first."""
    with suppress(OSError):  # A full temporary folder must not keep a report from being written.
        file = own_folder() / f"{next(_numbers)}{_NOTE}"
        file.write_text(json.dumps([str(path.absolute()), only_if_empty]), encoding="utf-8")
        return file
    return None


def withdraw(noted: Path | None) -> None:
    if noted:
        remove_file(noted)


@contextmanager
def removed_if_killed(path: Path, *, only_if_empty: bool = False) -> Iterator[None]:
    noted = note(path, only_if_empty=only_if_empty)
    try:
        yield
    finally:
        withdraw(noted)


def clear_killed_runs() -> None:
    """End their processes, and remove their files and locks. With no other run about, this is one `stat`."""
    folder = runs_folder()
    try:
        check_own(folder)
        locks = [path for path in folder.iterdir() if path.suffix == SUFFIX and path.stem != run_name()]
    except OSError:
        return
    for lock in locks:
        with suppress(OSError), if_free(lock) as dead:
            if dead and lock.with_suffix("").is_dir():
                end_marked(lock.stem)
                _clear(lock.with_suffix(""))


def _clear(folder: Path) -> None:
    # The last first, so that a folder is emptied before it is looked at.
    for file in sorted(folder.glob(f"[0-9]*{_NOTE}"), key=lambda file: -int(file.stem)):
        with suppress(OSError, ValueError):  # It is gone or not empty, or the note was never finished.
            name, only_if_empty = json.loads(file.read_bytes())
            if only_if_empty:
                Path(name).rmdir()
            elif is_plain_folder(Path(name)):
                remove_folder(Path(name))
            else:
                remove_file(Path(name))
        withdraw(file)
    remove_folder(folder)


atexit.register(clear_own)
