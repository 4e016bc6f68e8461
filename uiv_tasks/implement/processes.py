"""Finding a run's processes again, by a mark in the environment that they hand down to their children.

A process id on file could be another program's by the time it is read, and a daemon leaves its parent's group.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

import psutil

from uiv_tasks.implement.git import undirected_env
from uiv_tasks.system.processes import GRACE_SECONDS

MARK = "UIV_IMPLEMENT_RUN"
_POLL_SECONDS = 0.02


def marked_env(mark: str, folder: Path) -> dict[str, str]:
    """For a program that is started in the worktree's `folder`."""
    return undirected_env() | {MARK: mark, "PWD": str(folder)}


def marked(mark: str) -> list[psutil.Process]:
    """Those whose mark starts with `mark`, with their children."""
    found = set()
    for process in psutil.process_iter():
        with suppress(psutil.Error):  # Another user's, or one that has just ended.
            if process.pid != os.getpid() and process.environ().get(MARK, "").startswith(mark):
                found |= {process, *process.children(recursive=True)}
    return list(found)


def end_marked(mark: str) -> None:
    """Again until there is none, as one may start another while it ends."""
    while found := marked(mark):
        for end in (psutil.Process.terminate, psutil.Process.kill):
            for process in found:
                with suppress(psutil.Error):
                    end(process)
            found = _surviving(found)
        if found:
            return  # Stuck in the kernel: it dies when it wakes.


def _surviving(processes: list[psutil.Process]) -> list[psutil.Process]:
    """Not `psutil.wait_procs`: it would take the exit status that the process's own `Popen` is waiting for."""
    deadline = time.monotonic() + GRACE_SECONDS
    while (processes := [one for one in processes if _is_alive(one)]) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    return processes


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
