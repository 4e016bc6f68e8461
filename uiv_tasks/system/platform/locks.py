"""The system's locks on files."""

import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    import msvcrt

    def user_id() -> int:
        """The owner that `stat` gives for the user's own files. Here each user has a temporary folder of their own."""
        return 0

    def try_lock(descriptor: int) -> bool:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

    def drop_lock(descriptor: int, path: Path) -> None:
        """An open file cannot be removed, so one that the next holder has opened stays."""
        os.close(descriptor)
        with suppress(OSError):
            path.unlink()

else:
    import fcntl

    def user_id() -> int:
        """The owner that `stat` gives for the user's own files."""
        return os.geteuid()

    def try_lock(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def drop_lock(descriptor: int, path: Path) -> None:
        """The file goes first, so whoever locks it next can tell that it is no longer the lock."""
        with suppress(OSError):
            path.unlink()
        os.close(descriptor)
