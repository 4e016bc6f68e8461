"""A run's line to whoever started it: progress goes out, and the order to stop comes in."""

import secrets
import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from uiv_tasks.system.marks import end_marked
from uiv_tasks.system.platform.programs import STOP_SIGNALS
from uiv_tasks.system.processes import handling

RUN_PREFIX = "uiv-implement-"


class Cancelled(KeyboardInterrupt):
    """To all that it passes through, the same as Ctrl-C."""


class Control:
    def __init__(self, say: Callable[[str], None]) -> None:
        self.name = RUN_PREFIX + secrets.token_hex(6)
        """Of the run's temporary folder, and the mark on its processes."""
        self._say = say
        self._cancelled = False
        self._shielded = False

    def say(self, message: str) -> None:
        """Announce the next step, unless the run is to stop."""
        self.check()
        self._say(message)

    def check(self) -> None:
        if self._cancelled:
            raise Cancelled

    def cancel(self) -> None:
        """From another thread. Ending the server and the agent wakes a run that is waiting for either."""
        self._cancelled = True
        end_marked(self.name)

    @contextmanager
    def shielded(self) -> Iterator[None]:
        """For work that must not stop half done."""
        before, self._shielded = self._shielded, True
        try:
            yield
        finally:
            self._shielded = before

    def stopping_on_signals(self) -> AbstractContextManager[None]:
        """Only the first signal interrupts, so a second cannot cut the clean-up short."""

        def stop(_number: int, _frame: object) -> None:
            first, self._cancelled = not self._cancelled, True
            if first and not self._shielded:
                raise Cancelled

        # `nohup` asks for a hang-up to be ignored.
        heeded = [n for n in STOP_SIGNALS if n == signal.SIGINT or signal.getsignal(n) is not signal.SIG_IGN]
        return handling(heeded, stop)
