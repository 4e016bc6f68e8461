"""Replacing and removing files. Windows refuses both while a file is read-only, or open in another program."""

import os
import shutil
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from uiv_tasks.system.platform import host
from uiv_tasks.system.platform.links import is_link, is_plain_folder

T = TypeVar("T")
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)
"""Seconds. A virus scanner, an indexer or a dev server holds a file that has just changed, but only for a moment."""


def has_change_time() -> bool:
    """Whether `st_ctime` is the time of the last change. On Windows it is the time of creation."""
    return not host.is_windows()


def when_free(action: Callable[[], T]) -> T:
    """Do something to a file that another program may have open. Raises `PermissionError` if it stays so."""
    for pause in PAUSES if host.is_windows() else ():
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def replace_file(draft: Path, path: Path) -> None:
    _despite_read_only(path, lambda: draft.replace(path))


def remove_file(path: Path) -> None:
    """Or a link. It need not exist."""
    _despite_read_only(path, lambda: path.unlink(missing_ok=True))


def remove_folder(top: Path) -> None:
    """With all in it, but nothing behind a link. What cannot be removed stays, and must not hide how a run ended."""

    def remove() -> None:
        _make_removable(top)
        shutil.rmtree(top, ignore_errors=True)
        if os.path.lexists(top):
            raise PermissionError

    with suppress(OSError):
        when_free(remove)


def _make_removable(top: Path) -> None:
    """Unix removes nothing from a read-only folder, and Windows no read-only file, such as git's objects."""
    pending = [top] if is_plain_folder(top) else []
    while pending:
        with suppress(OSError):
            (folder := pending.pop()).chmod(stat.S_IRWXU)
            for entry in list(os.scandir(folder)):
                if is_plain_folder(entry):
                    pending.append(Path(entry))
                elif _is_read_only(Path(entry)):
                    Path(entry).chmod(stat.S_IRWXU)


def _despite_read_only(path: Path, action: Callable[[], object]) -> None:
    if not _is_read_only(path):
        when_free(action)
        return
    mode = path.stat().st_mode
    path.chmod(mode | stat.S_IWRITE)
    try:
        when_free(action)
    except OSError:
        path.chmod(mode)
        raise


def _is_read_only(path: Path) -> bool:
    """In the way that keeps Windows from removing it."""
    return host.is_windows() and not is_link(path) and path.is_file() and not path.stat().st_mode & stat.S_IWRITE
