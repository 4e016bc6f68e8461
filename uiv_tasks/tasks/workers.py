"""The workers of `doit -n`, of which any may die.

doit's own share one queue. A worker that is killed takes its task with it, and often the queue's lock too. Here each
has a pipe of its own, so a death is seen at once and costs only the task in hand.
"""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing import connection
from multiprocessing.process import BaseProcess
from types import SimpleNamespace
from typing import Any, ClassVar

from doit.exceptions import BaseFail
from doit.runner import JobHold, MRunner
from doit.task import Task

from uiv_tasks import capture
from uiv_tasks.pipeline.capture import get_ready
from uiv_tasks.recipe.item import Item
from uiv_tasks.system.leftovers import clear_own
from uiv_tasks.system.platform.streams import prepare_output
from uiv_tasks.system.tuning import tune_process


class Worker:
    def __init__(self, runner: MRunner, number: int) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        self.job: Any = None
        given = (runner, theirs, type(runner.reporter), sys.stdout is sys.stderr, number)
        self.process = multiprocessing.Process(target=_work, args=given)
        self.process.start()
        theirs.close()

    def give(self, job: Any) -> None:
        """None tells it to end."""
        self.job = job
        with suppress(OSError):  # Its death is seen when its pipe is read.
            self.pipe.send(job)

    def read(self) -> dict[str, Any] | None:
        """Return None once it has ended."""
        try:
            return dict(self.pipe.recv())
        except (EOFError, OSError):
            self.process.join()
            return None

    @property
    def ending(self) -> str:
        code = self.process.exitcode or 0
        return f"was killed by signal {-code}" if code < 0 else f"exited with {code}"


class WorkerRunner(MRunner):  # type: ignore[misc]
    after_death: ClassVar[Callable[[Task, str], BaseFail | None]]
    """Is told the task and how its worker ended. Returns how the task has failed, or None to have it tried again."""
    to_capture: ClassVar[Sequence[Item]] = ()
    """Items that are sure to be captured. So many forked workers get ready while one of them exports the designs."""

    def run_tasks(self, task_dispatcher: Any) -> None:
        self._run_tasks_init(task_dispatcher)
        workers: list[Worker] = []
        try:
            self._hand_out(workers, None)
            while any(worker.job for worker in workers):
                ready = connection.wait([worker.pipe for worker in workers])
                self._hear(next(worker for worker in workers if worker.pipe in ready), workers)
            for worker in workers:
                worker.give(None)
            for worker in workers:
                while message := worker.read():  # Of its teardown.
                    self._take(message)
        except BaseException:
            for worker in workers:
                worker.process.terminate()
            raise

    def _hand_out(self, workers: list[Worker], completed: Any) -> None:
        while sum(bool(worker.job) for worker in workers) < self.num_process:
            job, completed = self.get_next_job(completed), None
            if job is None or isinstance(job, JobHold):
                return
            self._give(job, workers)

    def _give(self, job: Any, workers: list[Worker]) -> None:
        while len(workers) < self.num_process:
            workers.append(Worker(self, len(workers)))
        next(worker for worker in workers if not worker.job).give(job)

    def _hear(self, worker: Worker, workers: list[Worker]) -> None:
        if message := worker.read():
            if completed := self._take(message):
                worker.job = None
                self._hand_out(workers, completed)
            return
        workers.remove(worker)
        if worker.job:
            node = self.task_dispatcher.nodes[worker.job.name]
            if failure := type(self).after_death(node.task, worker.ending):
                self.process_task_result(node, failure)
                self._hand_out(workers, node)
            else:
                self._give(worker.job, workers)

    def _take(self, message: dict[str, Any]) -> Any:
        """Return the task's node, if the message is its result."""
        if "exit" in message:
            raise message["exit"](message["exception"])
        node = self.task_dispatcher.nodes[message["name"]]
        if "reporter" in message:
            getattr(self.reporter, message["reporter"])(node.task)
            return None
        self._process_result(node, node.task, message)
        return node


def end_with_parent() -> None:
    """A worker would wait for ever once doit is killed. It dies the same way, and so takes its own children along."""

    def leave_after(parent: BaseProcess) -> None:
        parent.join()
        os._exit(2)

    threading.Thread(target=leave_after, args=(multiprocessing.parent_process(),), daemon=True).start()


def _work(runner: MRunner, pipe: Any, reporter: type, keep_stdout_clear: bool, number: int) -> None:
    from uiv_tasks.system import watching

    # On Windows and macOS a worker is a new Python, which has none of its parent's settings.
    tune_process()
    prepare_output()
    if keep_stdout_clear:
        sys.stdout = sys.stderr
    end_with_parent()
    queue = SimpleNamespace(get=pipe.recv, put=pipe.send)
    try:
        for item in WorkerRunner.to_capture[number : number + 1]:
            get_ready(item)
        runner.execute_task_subprocess(queue, queue, reporter)
    finally:
        # A forked worker leaves without running `atexit`.
        capture.shut_down()
        watching.stop()
        clear_own()
