"""A record of what the judge decided and why, for `uiv explain`. A normal pass records nothing."""

import inspect
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from uiv_tasks.formats.explanation import Comparison, Ranking

_JUDGE = Path(__file__).parent
_PLUMBING = (_JUDGE / "trace.py", _JUDGE / "finding.py", _JUDGE / "check.py")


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


def repeat(source: object, subject: object) -> None:
    """Keep all that is known about `source` under `subject` too."""
    if kept := _current.get():
        kept.entries += [(subject, entry) for entry in kept.about(source)]


def caller(depth: int = 1) -> str:
    """Return the function that is deciding now, as `judge/checks/paint.py:42 check_fill`, and those that called it."""
    found: dict[str, str] = {}
    for frame, line in traceback.walk_stack(inspect.currentframe()):
        path, name = Path(frame.f_code.co_filename), frame.f_code.co_qualname.partition(".<locals>")[0]
        if path.is_relative_to(_JUDGE) and path not in _PLUMBING:
            found.setdefault(name, f"{path.relative_to(_JUDGE.parent).as_posix()}:{line} {name}")
        if len(found) == depth:
            break
    return ", from ".join(found.values())
