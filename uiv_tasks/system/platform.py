"""Whatever differs between Linux, macOS and Windows."""

import os
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

TEMP_VARIABLES = ("TMPDIR", "TEMP", "TMP")
"""Where programs look for the temporary folder."""


def temp_folder() -> Path:
    """As `tempfile` would choose it, but without the trial file that it writes there, which a kill could leave."""
    usual = [] if sys.platform == "win32" else ["/tmp"]
    names = filter(None, [tempfile.tempdir, *map(os.environ.get, TEMP_VARIABLES), *usual])
    found = next((name for name in names if os.access(name, os.W_OK | os.X_OK)), None)
    return Path(found or tempfile.gettempdir()).absolute()


def state_folder() -> Path:
    """Where uiv keeps what must outlast a restart and must not lie in a project. It may not exist."""
    if (chosen := Path(os.environ.get("XDG_STATE_HOME", ""))).is_absolute():
        return chosen / "uiv"
    usual = {"win32": "~/AppData/Local", "darwin": "~/Library/Application Support"}.get(sys.platform, "~/.local/state")
    return Path(os.path.expanduser(usual), "uiv")  # noqa: PTH111 - a container's user may have no home.


def apart() -> dict[str, Any]:
    """Options for `Popen`, with which Ctrl-C and other signals to uiv's group do not reach the child."""
    if sys.platform == "win32":
        import subprocess

        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def kill_group(leader: int) -> None:
    """Kill the group of a child that was started `apart`. Windows has no such groups."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group that holds only zombies.
            os.killpg(leader, signal.SIGKILL)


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
