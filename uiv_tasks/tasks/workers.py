"""The processes of `doit -n`."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from functools import cache
from multiprocessing.process import BaseProcess
from multiprocessing.util import register_after_fork

from uiv_tasks.pipeline import capturing

LOOK_SECONDS = 0.25


def in_worker() -> bool:
    return multiprocessing.parent_process() is not None


def end_with_parent() -> None:
    """doit's workers wait for ever once it is killed, and would keep their browsers."""
    if parent := multiprocessing.parent_process():
        _watch(parent)


def end_workers_with_parent() -> None:
    """The same for every worker that is forked from here on, even one that is never given a capture."""
    register_after_fork(end_with_parent, lambda watch: watch())


@cache
def _watch(parent: BaseProcess) -> None:
    threading.Thread(target=_leave_after, args=(parent,), daemon=True).start()


def _leave_after(parent: BaseProcess) -> None:
    parent.join()
    try:
        capturing.shut_down()
    finally:
        os._exit(2)


class Lookout:
    """doit waits for ever for a worker that was killed. This notices, ends the others and calls `lost`."""

    def __init__(self, lost: Callable[[str], None]) -> None:
        self._lost = lost
        self._workers: frozenset[BaseProcess] = frozenset()
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._look, name="uiv-workers", daemon=True)

    def note_workers(self) -> None:
        self._workers |= {child for child in multiprocessing.active_children() if not child.daemon}

    def start(self) -> None:
        """Only once every worker is started, as a fork does not take threads along."""
        self.note_workers()
        if self._workers and self._thread.ident is None:
            self._thread.start()

    def stop(self) -> None:
        self._over.set()

    def _look(self) -> None:
        codes: list[int] = []
        # A death counts one look later: doit ends its workers itself just before a run that is interrupted is over.
        while not self._over.wait(LOOK_SECONDS):
            if codes:
                for worker in self._workers:
                    worker.kill()
                self._lost(f"was killed by signal {-codes[0]}" if codes[0] < 0 else f"exited with {codes[0]}")
            codes = [code for worker in self._workers if (code := worker.exitcode)]
