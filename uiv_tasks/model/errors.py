"""The two ways in which a command stops short of a judgement."""

import os
import traceback
from pathlib import Path

from msgspec import Struct


class Blocker(Struct, frozen=True):
    """Why a pass is VERIFICATION NOT RUN."""

    type: str
    """A stable snake_case code, such as `server_unreachable`."""
    step: str
    """`figma`, `capture`, `review`, or the command that was stopped."""
    message: str
    """What was seen."""
    next: str
    """The one thing to do about it."""

    def __str__(self) -> str:
        return f"{self.message} {self.next}"


class Blocked(Exception):
    """Evidence is missing or cannot be trusted: exit code 2."""

    def __init__(self, type: str, step: str, message: str, next: str) -> None:
        super().__init__(type, step, message, next)
        self.blocker = Blocker(type, step, message, next)

    @classmethod
    def of(cls, blocker: Blocker, next: str | None = None) -> "Blocked":
        """Return the error for `blocker`, with other advice if `next` is given."""
        return cls(blocker.type, blocker.step, blocker.message, next or blocker.next)

    def __str__(self) -> str:
        return str(self.blocker)


class UsageError(Exception):
    """Wrong usage or an invalid file that the user wrote: exit code 3. The text names the cause and the next step."""


def blocker_for(error: Exception, step: str) -> Blocker:
    """Return whatever stopped `step` as a blocker. An unforeseen error is no evidence either way, so it is one too."""
    if isinstance(error, Blocked):
        return error.blocker
    if os.environ.get("UIV_DEBUG"):
        traceback.print_exception(error)
    if isinstance(error, OSError) and error.strerror:
        where = f": {error.filename}" if error.filename else ""
        advice = "Check the path, its permissions and the free space, then run again."
        return Blocker("file_error", step, f"{error.strerror}{where}.", advice)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return Blocker(
        "internal_error",
        step,
        f"uiv failed unexpectedly: {type(error).__name__}: {error} ({Path(frame.filename).name}:{frame.lineno}).",
        "Run again with UIV_DEBUG=1 for the details, and report them as a bug in uiv.",
    )
