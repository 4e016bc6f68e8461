"""Finding a run's processes again, by marks in the environment that they hand down to their children.

A process id on file could be another program's by the time it is read, and a daemon leaves its parent's group.
"""

from __future__ import annotations

import os
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from uiv_tasks.system.platform.programs import kill_group

if TYPE_CHECKING:
    import psutil

MARKS = "UIV_RUNS"
GRACE_SECONDS = 2
_POLL_SECONDS = 0.02
_names: dict[int, str] = {}


def run_name() -> str:
    """Of this process, among all runs of uiv that ever were. A forked child has its own."""
    return _names.setdefault(os.getpid(), f"run-{os.urandom(6).hex()}")


def with_marks(env: Mapping[str, str], *marks: str) -> dict[str, str]:
    """Return `env` for a child of this run. Earlier marks stay, as an agent may itself run uiv."""
    return {**env, MARKS: " ".join(dict.fromkeys([*env.get(MARKS, "").split(), run_name(), *marks]))}


def marked(mark: str, leaders: Collection[int] = ()) -> list[psutil.Process]:
    """Those with a mark that starts with `mark`, and those with the ids in `leaders`, with their children."""
    import psutil

    found = set()
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):  # Another user's, or one that has just ended.
            process = psutil.Process(pid)
            if pid in leaders or f" {mark}" in f" {process.environ().get(MARKS, '')}":
                found |= {process, *process.children(recursive=True)}
    return [process for process in found if process.pid != os.getpid() and _is_alive(process)]


def end_marked(mark: str, leaders: Collection[int] = ()) -> None:
    """Again until there is none, as one may start another while it ends.

    `leaders` are children that were started `apart`. Their groups end too, even where they have dropped the mark.
    """
    import psutil

    while (found := marked(mark, leaders)) or leaders:
        for force in (False, True):
            for process in found:
                with suppress(psutil.Error):
                    (process.kill if force else process.terminate)()
            found = _surviving(found)
        for leader in leaders:
            kill_group(leader)
        if found:
            return  # Stuck in the kernel: it dies when it wakes.
        leaders = ()


def _surviving(processes: list[psutil.Process]) -> list[psutil.Process]:
    """Not `psutil.wait_procs`: it would take the exit status that the process's own `Popen` is waiting for."""
    deadline = time.monotonic() + GRACE_SECONDS
    while (processes := [one for one in processes if _is_alive(one)]) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    return processes


def _is_alive(process: psutil.Process) -> bool:
    import psutil

    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
