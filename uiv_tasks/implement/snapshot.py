"""Every file in the worktree, read from the disk. Asking git would miss what is ignored, staged or committed."""

import os
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from uiv_tasks.implement.store import Changes, Entry, Store, make_way
from uiv_tasks.implement.worktree import Worktree
from uiv_tasks.model.errors import Blocked
from uiv_tasks.system.platform.files import has_change_time, remove_file
from uiv_tasks.system.platform.links import is_link_status, is_plain_folder, read_link

_COARSEST_CLOCK_NS = 2_000_000_000
"""A file this new could change again and keep its times."""
_ATTEMPTS = 3


class Scanner:
    def __init__(self, worktree: Worktree, store: Store) -> None:
        self._top, self._mirror, self._store = worktree.top, worktree.mirror, store
        self._known: dict[tuple[int, ...], Entry] = {}
        self.outputs: set[str] = set()
        """Files and folders that the dev server writes, which a scan leaves out."""

    def scan(self) -> dict[str, Entry]:
        """By path from the top of the repository."""
        for _ in range(_ATTEMPTS - 1):
            with suppress(Blocked, FileNotFoundError):  # The dev server removed a file while it was being read.
                return self._scan()
        return self._scan()

    def undo(self, changes: Changes) -> None:
        for path, change in changes.items():
            if change.after:
                remove(self._top, path)
        for path, change in changes.items():
            if change.before and change.before.stored:
                self._store.write(change.before, self._top / path)
            elif change.before and os.path.lexists(self._mirror.repository.top / path):
                make_way(self._top / path)
                self._mirror.link_file(path)

    def is_shared(self, path: str) -> bool:
        """Whether it is the very file that the user has."""
        theirs, ours = self._mirror.repository.top / path, self._top / path
        return theirs.exists() and ours.exists() and ours.samefile(theirs)

    def _scan(self) -> dict[str, Entry]:
        settled = time.time_ns() - _COARSEST_CLOCK_NS
        files, unread = {}, {}
        for path, status, linked in self._walk("", False):
            if linked:
                files[path] = _unstored(self._top / path, status)
            elif known := self._known.get(_signature(status)):
                files[path] = known
            elif is_link_status(status):
                files[path] = Entry(stat.S_IFLNK, self._store.add_link(self._top / path))
            elif stat.S_ISREG(status.st_mode):
                unread[path] = status
        blobs = self._store.add_files([self._top / path for path in unread])
        for (path, status), blob in zip(unread.items(), blobs, strict=True):
            files[path] = Entry(status.st_mode, blob)
            if has_change_time() and status.st_ctime_ns < settled:
                self._known[_signature(status)] = files[path]
        return files

    def _walk(self, folder: str, linked: bool) -> Iterator[tuple[str, os.stat_result, bool]]:
        for entry in list(os.scandir(self._top / folder)):
            path = folder + entry.name
            if self._mirror.is_passed_over(path) or path in self.outputs:
                continue
            if is_plain_folder(entry):
                yield from self._walk(f"{path}/", linked or path in self._mirror.linked)
            else:
                yield path, os.lstat(entry), linked  # On Windows, `entry.stat` has no inode and may be out of date.


def _signature(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_mode, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _unstored(path: Path, status: os.stat_result) -> Entry:
    if is_link_status(status):
        if not path.is_file():
            return Entry(stat.S_IFLNK, read_link(path), stored=False)
        status = path.stat()
    return Entry(status.st_mode, f"{status.st_ino} {status.st_size} {status.st_mtime_ns}", stored=False)


def remove(top: Path, path: str) -> None:
    """With the folders that this leaves empty, as git does."""
    remove_file(top / path)
    with suppress(OSError):  # The first that is not empty.
        for folder in Path(path).parents[:-1]:
            (top / folder).rmdir()
