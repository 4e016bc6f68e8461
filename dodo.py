"""uiv's own tasks, as any project gets them, and the ones for working on uiv."""

import os
import subprocess
import sys
from pathlib import Path

from doit.exceptions import TaskFailed

from uiv_tasks.tasks import *

_BIOME = "@biomejs/biome@2.6.11"


def task_test():
    """Run the tests on two workers. Paths may follow, and pytest's options after `--`."""
    return {"actions": [_pytest], "pos_arg": "arguments"}


def task_lint():
    """Check the format, the lint rules, the types, the direction of imports and the JavaScript."""
    yield {"name": "format", "actions": [[sys.executable, "-m", "ruff", "format", "--check", "."]]}
    yield {"name": "ruff", "actions": [[sys.executable, "-m", "ruff", "check", "."]]}
    yield {"name": "mypy", "actions": [[sys.executable, "-m", "mypy"]]}
    for system in ("win32", "darwin"):
        # The rest of the package is the same on every system.
        options = ["--platform", system, f"--cache-dir=.mypy_cache/{system}", "-p", "uiv_tasks.system.platform"]
        yield {"name": f"mypy-{system}", "actions": [[sys.executable, "-m", "mypy", *options]]}
    yield {"name": "imports", "actions": [[Path(sys.executable).with_name("lint-imports")]]}
    yield {"name": "biome", "actions": [f"npx --yes {_BIOME} ci --error-on-warnings --colors=off"]}


def task_bench():
    """Measure speed and memory against their targets. Options follow `--`: -- --part single --repeats 3"""
    return {"actions": [(_run_module, ["benchmarks.speed"])], "pos_arg": "arguments"}


def task_accuracy():
    """Measure the judge and the css fixer on pages with known answers. Options follow `--`: -- --case shop"""
    return {"actions": [(_run_module, ["benchmarks.accuracy"])], "pos_arg": "arguments"}


def _pytest(arguments):
    # A file's tests stay on one worker, as they share what they build.
    return _run_module("pytest", ["-n", "2", "--dist", "loadfile", *arguments])


def _run_module(module, arguments):
    # The tests keep their own files in Python's default encoding, which on Windows lacks most letters.
    env = os.environ | ({"PYTHONUTF8": "1"} if sys.platform == "win32" else {})
    code = subprocess.call([sys.executable, "-m", module, *arguments], env=env)
    return TaskFailed(f"{module} exited with {code}.") if code else None
