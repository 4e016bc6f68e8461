"""Killing a run at a chosen share of its work, however busy the machine is.

Run as a module it is `uiv`, which counts its steps: each time that any thread writes, renames or removes a file, starts
a process or has imported 100 modules. It sends itself SIGKILL `KILL_AFTER` seconds after the step `KILL_AT_STEP`.
"""

import atexit
import itertools
import os
import random
import runpy
import signal
import sys
import threading
from pathlib import Path

_WRITES = ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod", "subprocess.Popen")
_IMPORTS_TO_A_STEP = 100
"""Or most moments would fall among the imports, where nothing can go wrong."""


def moments(seed: int, steps: int, count: int) -> list[dict[str, str]]:
    """One in each equal part of the run. Half are just before a step, and half in whatever follows one."""
    chance = random.Random(seed)
    return [
        {
            "KILL_AT_STEP": str(int((part + chance.random()) * steps / count)),
            "KILL_AFTER": str(chance.uniform(0, 0.3) if part % 2 and part < count - 1 else 0),
        }
        for part in range(count)
    ]


def _count_steps() -> None:
    steps, imports = itertools.count(), itertools.count(1)
    last, delay = int(os.environ.pop("KILL_AT_STEP", -1)), float(os.environ.pop("KILL_AFTER", 0))

    def die() -> None:
        os.kill(os.getpid(), signal.SIGKILL)

    def step(event: str, arguments: tuple) -> None:
        writes = event in _WRITES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
        counts = writes and "__pycache__" not in str(arguments[0])
        if (counts or (event == "import" and next(imports) % _IMPORTS_TO_A_STEP == 0)) and next(steps) == last:
            timer = threading.Timer(delay, die)
            timer.daemon = True
            timer.start() if delay else die()

    # The first to be registered runs last. A run that is a little shorter than the measured one dies at its very end.
    atexit.register(die if last >= 0 else lambda: Path("../steps").write_text(str(next(steps))))
    sys.addaudithook(step)


if __name__ == "__main__":
    _count_steps()
    runpy.run_module("uiv_tasks", run_name="__main__")
