"""The event loop of the browser's thread: it runs the calls that other threads queue."""

import asyncio
import os
from contextlib import suppress
from typing import Any

from uiv_tasks.capture.browser.background import Call, Worker, in_pool_worker
from uiv_tasks.capture.browser.session import Session
from uiv_tasks.capture.job import blocked, is_gone


def serve(worker: Worker) -> None:
    asyncio.run(_serve(worker))


async def _serve(worker: Worker) -> None:
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(_report_unless_gone)
    arrived = asyncio.Event()
    session = Session()
    tasks: set[asyncio.Task[None]] = set()

    def from_any_thread(action: Any) -> None:
        with suppress(RuntimeError):  # The loop has closed, so there is nothing left to wake or cancel.
            loop.call_soon_threadsafe(action)

    def start(call: Call[Any]) -> None:
        task = loop.create_task(_perform(call, session))
        call.cancel = lambda: from_any_thread(task.cancel)
        tasks.add(task)
        task.add_done_callback(tasks.discard)

    worker.wake = lambda: from_any_thread(arrived.set)
    if in_pool_worker():
        tasks.add(loop.create_task(_stop_when_orphaned(worker)))
    while True:
        if worker.calls.empty():
            await arrived.wait()
            arrived.clear()
        elif call := worker.calls.get():
            start(call)
        else:
            break
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    await session.close()


def _report_unless_gone(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A browser that dies fails calls that nobody waits for any more. The capture reports the crash itself."""
    if not is_gone(context.get("exception")):
        loop.default_exception_handler(context)


async def _perform(call: Call[Any], session: Session) -> None:
    try:
        call.value = await call.work(session)
    except asyncio.CancelledError:
        call.error = blocked("interrupted", "The browser was shut down during the capture.", "Run it again.")
    except Exception as error:
        call.error = error
    finally:
        call.done.set()


async def _stop_when_orphaned(worker: Worker) -> None:
    """A worker of `doit -n` whose parent is killed waits for work for ever. Its browser must not."""
    parent = os.getppid()
    while os.getppid() == parent:
        await asyncio.sleep(0.5)
    worker.send(None)
