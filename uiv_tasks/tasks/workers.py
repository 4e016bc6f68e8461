"""The processes of `doit -n`."""

import multiprocessing
import os
import threading
from functools import cache
from multiprocessing.process import BaseProcess
from multiprocessing.util import register_after_fork

from uiv_tasks import capture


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
        capture.shut_down()
    finally:
        os._exit(2)
