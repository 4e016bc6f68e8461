"""Locks that the system frees however their holder ends, and that leave no file behind.

The `filelock` package leaves its files, since removing one is safe only if every holder checks for that.
"""

import errno
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from uiv_tasks.system.platform.files import when_free
from uiv_tasks.system.platform.links import is_link
from uiv_tasks.system.platform.locks import drop_lock, try_lock, user_id
from uiv_tasks.system.platform.programs import on_fork

SUFFIX = ".lock"
_POLL_SECONDS = 0.02
_held: dict[int, Path] = {}


@contextmanager
def if_free(path: Path) -> Iterator[bool]:
    """Hold the lock unless someone else does, and tell which. Its folder lasts as long as anything is in it."""
    descriptor = _take(path)
    try:
        yield descriptor is not None
    finally:
        if descriptor is not None and _held.get(descriptor) is path:
            del _held[descriptor]
            drop_lock(descriptor, path)
            with suppress(OSError):
                path.parent.rmdir()


@contextmanager
def holding(path: Path, waiting: Callable[[], None] = lambda: None, timeout: float | None = None) -> Iterator[None]:
    """Wait for the lock, and call `waiting` once if it is taken. Raises `TimeoutError`."""
    began, said = time.monotonic(), False
    while True:
        with if_free(path) as ours:
            if ours:
                yield
                return
        if not said:
            said = True
            waiting()
        if timeout is not None and time.monotonic() - began > timeout:
            raise TimeoutError(f"{path} is held by another run")
        time.sleep(_POLL_SECONDS)


def _take(path: Path) -> int | None:
    while True:
        path.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            path.parent.mkdir(mode=0o700)
        try:
            check_own(path.parent)
            descriptor = when_free(lambda: os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        except FileNotFoundError:
            continue  # The last holder has just removed the folder.
        if not try_lock(descriptor):
            os.close(descriptor)
            return None
        with suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(descriptor), path.stat()):
                _held[descriptor] = path
                return descriptor
        os.close(descriptor)


def check_own(folder: Path) -> None:
    """Anyone may make a folder in the temporary one. Raises `OSError` unless this one is the user's."""
    if folder.lstat().st_uid != user_id() or is_link(folder):
        raise PermissionError(errno.EACCES, "Another user owns uiv's folder", str(folder))


def _leave_to_parent() -> None:
    """A forked child that kept these open would make its dead parent seem alive."""
    while _held:
        os.close(_held.popitem()[0])


on_fork(after_in_child=_leave_to_parent)
