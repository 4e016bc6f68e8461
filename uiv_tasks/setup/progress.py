"""Telling a person at a terminal what is being worked on."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from uiv_tasks.report.terminal import DIM, wants_color
from uiv_tasks.report.wording import one_line
from uiv_tasks.system.platform.streams import is_terminal

FIRST_REMINDER_SECONDS = 5


class ProgressLine:
    """Whole lines, never redrawn, since a question or a fixer's output may come between them. A pipe gets none."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._running: dict[str, threading.Event] = {}

    def begin(self, work: str, key: str) -> None:
        if is_terminal(self._stream):
            self._say(f"{work} ...")
            self._running[key] = ended = threading.Event()
            threading.Thread(target=self._remind, args=(work, ended), daemon=True).start()

    def end(self, key: str) -> None:
        if ended := self._running.pop(key, None):
            ended.set()

    @contextmanager
    def step(self, work: str) -> Iterator[None]:
        self.begin(work, work)
        try:
            yield
        finally:
            self.end(work)

    def _remind(self, work: str, ended: threading.Event) -> None:
        waited = 0
        while not ended.wait(pause := waited + FIRST_REMINDER_SECONDS):
            waited += pause
            self._say(f"{work} ... {waited} s")

    def _say(self, text: str) -> None:
        line = one_line(text)
        self._stream.write(f"\x1b[{DIM}m{line}\x1b[0m\n" if wants_color(self._stream) else f"{line}\n")
        self._stream.flush()
