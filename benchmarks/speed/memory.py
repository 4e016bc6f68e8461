"""Peak memory over many items."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path

import click
import psutil

from benchmarks.speed.subject import DOIT, Subject

SAMPLE_SECONDS = 0.25


def measure(subject: Subject, items: int) -> tuple[int, int]:
    """The highest peak, in bytes, among uiv's own processes, and among the Playwright drivers that they start."""
    root = subject.project("memory", items, own_pictures=True)
    own = drivers = 0
    command = [*DOIT, "run", "-n", "2", "verify"]
    with psutil.Popen(command, cwd=root, env=subject.env, stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess, FileNotFoundError, ProcessLookupError):  # One has just ended.
                workers = run.children()
                own = max(own, *map(_peak, [run, *workers]))
                drivers = max([drivers, *(_peak(driver) for worker in workers for driver in worker.children())])
            with suppress(psutil.TimeoutExpired):
                run.wait(SAMPLE_SECONDS)
    if run.returncode:
        raise click.ClickException(f"The run of {items} items exited with {run.returncode}.")
    return own, drivers


def _peak(process: psutil.Process) -> int:
    """Linux keeps the peak itself; elsewhere it is the highest sample."""
    kept = psutil.LINUX and re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(kept[1]) * 1024 if kept else process.memory_info().rss
