"""`baseline.yml`, the prunes beside it, and what they make of one report."""

from typing import Literal

from msgspec import Struct, field

from uiv_tasks.formats.members import mark

Measures = dict[str, str]
"""What the page measured, by short hashes. `judge.baseline.measures` says what they are."""


class KnownDifference(Struct, frozen=True, kw_only=True, omit_defaults=True):
    property: str
    expected: str
    actual: str
    where: str = ""
    """Only for reading."""
    members: str = ""
    look: str = ""
    """As in the row."""
    styles: str = ""
    """A word for each element that it is about, with the aspects of its style that a fix would change."""

    def key(self) -> str:
        return mark(self.property, self.expected, self.actual, self.members)

    def __str__(self) -> str:
        return f"{self.property}: expected {self.expected}, actual {self.actual}" + (
            self.where and f", at {self.where}"
        )


class BaselineFile(Struct, kw_only=True):
    format: Literal[1]
    date: str
    words: str
    page: str
    """A hash of the URL and the locale."""
    known: list[KnownDifference] = field(default_factory=list)
    measures: list[str] = field(default_factory=list)
    """Lines of `key=value` words."""


class PruneFile(Struct, kw_only=True):
    """What one prune changed. Each has a file of its own, so that those of two branches merge."""

    format: Literal[1]
    baseline: str
    """The date of the baseline that it is for."""
    dropped: list[str] = field(default_factory=list)
    """The key of each difference, and then what it was."""
    known: list[KnownDifference] = field(default_factory=list)
    """The differences that have taken the place of others."""
    measures: list[str] = field(default_factory=list)
    """A key with no value is removed."""


class Baseline(Struct, frozen=True, kw_only=True):
    """A baseline with its prunes applied."""

    date: str
    words: str
    page: str
    known: list[KnownDifference]
    measures: Measures


class Debt(Struct, frozen=True, kw_only=True):
    """A report's failing differences, as its item's baseline divides them."""

    date: str
    words: str
    known: list[str] = field(default_factory=list)
    """The ids of those that were there, are nearer now, or only follow from another change."""
    regressions: list[str] = field(default_factory=list)
    """The ids of those that are new or worse."""
    paid: int = 0
    """How many of the baseline's differences are gone or nearer, and not yet pruned."""
