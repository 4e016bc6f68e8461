"""The thread on which Playwright runs: one for each process, ended with it.

A thread lets the browser start while the caller is still importing, and lets a deadline cut off any call.
"""

from __future__ import annotations

import atexit
import os
import queue
import sys
import threading
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from uiv_tasks.capture.browser.session import Session

T = TypeVar("T")
STOP_SECONDS = 10


class Call(Generic[T]):
    """Work for the session, and its outcome."""

    value: T

    def __init__(self, work: Callable[[Session], Awaitable[T]]) -> None:
        self.work = work
        self.error: BaseException | None = None
        self.done = threading.Event()
        self.cancel: Callable[[], object] = lambda: None


class Worker(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="uiv-browser", daemon=True)
        self.calls: queue.SimpleQueue[Call[Any] | None] = queue.SimpleQueue()
        self.wake: Callable[[], object] = lambda: None

    def send(self, call: Call[Any] | None) -> None:
        """Queue a call; None ends the thread."""
        self.calls.put(call)
        self.wake()

    def run(self) -> None:
        from uiv_tasks.capture.browser.dispatch import serve

        serve(self)


_worker: Worker | None = None
_leaving: list[Worker] = []
_lock = threading.Lock()
_forking = threading.local()


def submit(work: Callable[[Session], Awaitable[T]]) -> tuple[Worker, Call[T]]:
    global _worker
    call = Call(work)
    with _lock:
        if _worker is None or not _worker.is_alive():
            _worker = Worker()
            _worker.start()
            _stop_with_pool_worker()
        _worker.send(call)
        return _worker, call


def wait(worker: Worker, call: Call[Any]) -> None:
    try:
        while worker.is_alive() and not call.done.wait(0.5):
            continue
    except KeyboardInterrupt:
        call.cancel()
        raise


def run(work: Callable[[Session], Awaitable[T]]) -> T:
    worker, call = submit(work)
    wait(worker, call)
    if not call.done.is_set():
        raise RuntimeError("The browser's thread ended before its work was done.")
    if call.error:
        raise call.error
    return call.value


def dismiss() -> None:
    global _worker
    with _lock:
        worker, _worker = _worker, None
        if worker:
            _leaving.append(worker)
            worker.send(None)


def stop() -> None:
    dismiss()
    _see_off()


def _see_off() -> None:
    for worker in list(_leaving):
        # Should this run out, Playwright's driver still ends the browser when our end of its pipe closes.
        if worker is not threading.current_thread():
            worker.join(STOP_SECONDS)
    _leaving.clear()


def in_pool_worker() -> bool:
    return "multiprocessing" in sys.modules and sys.modules["multiprocessing"].parent_process() is not None


def _stop_with_pool_worker() -> None:
    """The workers of `doit -n` leave without running `atexit`."""
    if in_pool_worker():
        from multiprocessing.util import Finalize

        Finalize(None, stop, exitpriority=0)


def _park() -> None:
    """Hold the thread between two calls: a child forked in the middle of one would inherit its held locks."""
    worker, parked, resume = _worker, threading.Event(), threading.Event()
    if worker is None or threading.current_thread() is worker:
        return

    async def hold(_: Session) -> None:
        parked.set()
        resume.wait()

    _forking.resume = resume
    worker.send(Call(hold))
    while worker.is_alive() and not parked.wait(0.1):
        continue


def _resume() -> None:
    if resume := vars(_forking).pop("resume", None):
        resume.set()


def _forget() -> None:
    """The thread does not survive a fork, and the browser stays the parent's."""
    global _worker, _lock
    _worker, _lock = None, threading.Lock()


atexit.register(stop)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_park, after_in_parent=_resume, after_in_child=_forget)
