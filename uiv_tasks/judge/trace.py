"""A record of what the judge decided and why, for `uiv explain`. A normal pass records nothing."""

import inspect
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

CheckResult = Literal["passed", "differs", "cannot tell"]
_JUDGE = Path(__file__).parent
_PLUMBING = (_JUDGE / "trace.py", _JUDGE / "finding.py", _JUDGE / "check.py")


@dataclass(frozen=True, kw_only=True)
class Comparison:
    check: str
    result: CheckResult
    expected: str = ""
    actual: str = ""
    limit: str = ""
    """How far apart the two may be, in words."""
    uncertainty: float = 0
    reason: str = ""
    decided_in: str = ""


@dataclass(frozen=True)
class Ranking:
    """One candidate, and the named terms whose sum is its score."""

    candidate: str
    terms: Mapping[str, float]


@dataclass
class Trace:
    entries: list[tuple[object, Comparison | Ranking | str]] = field(default_factory=list)
    """Each with its subject: a thing, a pair or a finding."""

    def about(self, *subjects: object) -> list[Comparison | Ranking | str]:
        return [entry for subject, entry in self.entries if any(subject is one for one in subjects)]


_current: ContextVar[Trace | None] = ContextVar("trace", default=None)


@contextmanager
def recording() -> Iterator[Trace]:
    token = _current.set(kept := Trace())
    try:
        yield kept
    finally:
        _current.reset(token)


def is_on() -> bool:
    """Ask this before doing work that only the trace needs."""
    return _current.get() is not None


def record(subject: object, entry: Comparison | Ranking | str) -> None:
    """Keep a comparison, a ranked candidate or a sentence about `subject`."""
    if kept := _current.get():
        kept.entries.append((subject, entry))


def caller() -> str:
    """Return the function that is deciding now, as `judge/checks/paint.py:42 check_fill`."""
    frame = inspect.currentframe()
    while frame and ((path := Path(frame.f_code.co_filename)) in _PLUMBING or not path.is_relative_to(_JUDGE)):
        frame = frame.f_back
    if frame is None:
        return ""
    name = frame.f_code.co_qualname.partition(".<locals>")[0]
    return f"{path.relative_to(_JUDGE.parent).as_posix()}:{frame.f_lineno} {name}"
