"""The two ways in which a command stops short of a judgement."""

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


class Blocked(Exception):
    """Evidence is missing or cannot be trusted: exit code 2."""

    def __init__(self, type: str, step: str, message: str, next: str) -> None:
        super().__init__(type, step, message, next)
        self.blocker = Blocker(type, step, message, next)

    def __str__(self) -> str:
        return f"{self.blocker.message} {self.blocker.next}"


class UsageError(Exception):
    """Wrong usage or an invalid file that the user wrote: exit code 3. The text names the cause and the next step."""
