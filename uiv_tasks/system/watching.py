"""This process's watcher, which ends its children if it is killed.

A pipe closes with its process on every system, so one mechanism serves them all. The browser needs no watcher:
Playwright's driver holds such a pipe itself.
"""

import atexit
import json
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from uiv_tasks.system.marks import run_name
from uiv_tasks.system.platform.programs import apart, on_fork

_watcher: "subprocess.Popen[bytes] | None" = None
_orders: dict[str, list[Any]] = {"leaders": [], "calls": []}
_lock = threading.Lock()


def start() -> None:
    """From now on, every process with this run's mark ends with it."""
    with _lock:
        _send()


def ending_group(leader: int) -> AbstractContextManager[None]:
    """Meanwhile the same holds for the group of this child, whatever it does with its environment."""
    return _ordered("leaders", leader)


def calling_if_killed(function: Callable[[str], None], argument: str) -> AbstractContextManager[None]:
    """If this process dies meanwhile, the watcher calls a module's `function`, once the children have ended."""
    return _ordered("calls", [function.__module__, function.__name__, argument])


def stop() -> None:
    """For a process that ends in good order."""
    if _watcher:
        _watcher.kill()
        _watcher.wait()
    _forget()


@contextmanager
def _ordered(kind: str, order: object) -> Iterator[None]:
    orders = _orders[kind]
    with _lock:
        orders.append(order)
        _send()
    try:
        yield
    finally:
        with _lock:
            orders.remove(order)
            _send()


def _send() -> None:
    global _watcher
    here = Path(__file__).absolute()
    if _watcher is None or _watcher.poll() is not None:
        _watcher = subprocess.Popen(
            [sys.executable, "-I", "-S", str(here.with_name("watcher.py"))],
            bufsize=0,
            cwd=here.anchor,
            stdin=subprocess.PIPE,
            # Whoever reads uiv's output would otherwise wait for the watcher too.
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            **apart(),
        )
    path = [*(str(Path(folder).absolute()) for folder in sys.path), str(here.parents[2])]
    assert _watcher.stdin
    with suppress(OSError):  # It has just been killed, and the next order starts another.
        _watcher.stdin.write(json.dumps({"path": path, "mark": run_name(), **_orders}).encode() + b"\n")


def _forget() -> None:
    """Also in a forked child, which would keep the pipe open after its parent's death."""
    global _watcher, _orders, _lock
    if _watcher and _watcher.stdin:
        _watcher.stdin.close()
    _watcher, _orders, _lock = None, {"leaders": [], "calls": []}, threading.Lock()


atexit.register(stop)
on_fork(after_in_child=_forget)
