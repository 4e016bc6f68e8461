"""Installing Playwright's Chromium when no browser is found."""

import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from uiv_tasks.capture.job import blocked
from uiv_tasks.model.errors import Blocked
from uiv_tasks.system.platform.shells import command_line
from uiv_tasks.system.platform.streams import is_terminal

T = TypeVar("T")
HEADLESS = (sys.executable, "-m", "playwright", "install", "--only-shell", "chromium")
HEADED = (sys.executable, "-m", "playwright", "install", "chromium")
MISSING = "browser_missing"

_asked = threading.Event()


def missing(command: tuple[str, ...]) -> Blocked:
    return blocked(
        MISSING,
        "No Chromium was found: UIV_BROWSER is not set, Playwright has none installed, and none is on PATH.",
        f"Run `{command_line(command)}`, or install your system's Chromium package.",
    )


def offering(action: Callable[[], T], command: tuple[str, ...]) -> T:
    """Do `action`; if it finds no browser and a person agrees, install one and do it again."""
    try:
        return action()
    except Blocked as error:
        if error.blocker.type != MISSING or not _agreed(command):
            raise
    import subprocess

    if subprocess.run(command, stdout=sys.__stderr__, stdin=subprocess.DEVNULL, check=False).returncode:
        raise blocked(
            MISSING,
            "Playwright could not download Chromium.",
            "Install your system's Chromium package (on Debian: `apt-get install chromium-headless-shell`).",
        )
    return action()


def _agreed(command: tuple[str, ...]) -> bool:
    # doit replaces sys.stderr while an action runs; the question must reach the terminal itself.
    terminal = sys.__stderr__
    if _asked.is_set() or not (is_terminal(terminal) and is_terminal(sys.stdin)):
        return False
    _asked.set()
    print(f"No Chromium was found. Run `{command_line(command)}` now? [Y/n] ", end="", file=terminal, flush=True)
    answer = sys.stdin.readline()
    return bool(answer) and answer.strip().lower() in ("", "y", "yes")
