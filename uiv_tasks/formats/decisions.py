"""`decisions.yml`, what a fixer did in one iteration, and where an item stands as a result."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.look import looks_as_seen
from uiv_tasks.formats.members import all_seen
from uiv_tasks.model.errors import Blocker

Kind = Literal["pin", "repin", "close", "escalate", "ruling", "agree", "continue", "instruct", "accept", "approve"]


class Seen(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A difference as it was when someone decided on it."""

    id: str
    property: str
    expected: str
    actual: str
    members: str = ""
    look: str = ""
    """As in the row. Decisions of 0.1.0 have neither, and go by the id alone."""

    @classmethod
    def of(cls, row: Difference) -> "Seen":
        return cls(id=row.id, property=row.property, expected=row.expected, actual=row.actual)

    @classmethod
    def in_full(cls, row: Difference) -> "Seen":
        return replace(cls.of(row), members=row.members, look=row.look)

    def names(self, row: Difference) -> bool:
        """Return whether the row is this difference, whatever the page's value now is."""
        if self.members:
            return self.expected == row.expected and all_seen(row.members, self.members)
        return (self.id, self.expected) == (row.own_id or row.id, row.expected)

    def still_is(self, row: Difference) -> bool:
        """Return whether the row has nothing that was not seen."""
        same_property = bool(self.members) or self.property == row.property
        return self.names(row) and same_property and self.actual == row.actual and looks_as_seen(row.look, self.look)

    def __str__(self) -> str:
        return f"{self.id} {self.property}: expected {self.expected}, actual {self.actual}"


class Decision(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One entry. None names an iteration: their numbers start again in a clone that has none."""

    date: str
    kind: Kind
    words: str = ""
    url: str | None = None
    locale: str | None = None
    node: str | None = None
    selector: str | None = None
    only: Literal["content"] | None = None
    text: str | None = None
    """Of a ruling on required text that the design lacks."""
    state: Literal["PASSED", "ESCALATED"] | None = None
    """Of a `close`."""
    fails: int = 0
    """The count when it was made."""
    more: int = 0
    intended: bool = False
    blocker: str | None = None
    """Of an accepted login."""
    plan: str | None = None
    sha256: str | None = None
    ends: list[str] | None = None
    """Of an `accept` or a PASS's `close`: the dates of the acceptances that it ends, so that one from another branch
    outlives it. Entries of 0.1.0 do not say, and end all."""
    differences: list[Seen] = field(default_factory=list)


class Decisions(Struct, kw_only=True):
    format: Literal[1]
    decisions: list[Decision] = field(default_factory=list)


class Attempt(Struct, kw_only=True):
    """`fix.json`: what the fixer did about one iteration's report."""

    format: int = 1
    fixer: str
    finished: bool = False
    """False while it runs, and for good if it was missing, crashed, hung or was killed."""
    tried: list[Seen] = field(default_factory=list)
    instructions: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    diff: str = ""
    left: dict[str, str] = field(default_factory=dict)
    """Why it leaves a difference to a person, by id."""
    undone: list[str] = field(default_factory=list)
    blocker: Blocker | None = None
    page_as_captured: bool = False
    """The css fixer changed no file, so the report still holds. Any other may have changed what uiv cannot see."""

    @property
    def outdates_capture(self) -> bool:
        return self.finished and not self.page_as_captured


class Standing(Struct, frozen=True, kw_only=True):
    """What the decisions make of one report."""

    fails: int
    budget: int
    accepted: Decision | None = None
    lapsed: Decision | None = None
    """An acceptance that does not hold, since a difference is new or changed."""
    escalation: str | None = None
    """The path of `escalation.md`, while a person has to decide."""
    fixable: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    """Ids of the failing differences that the fixer may have, and of those that wait for `agree`."""
    instructed: bool = False
    """An instruction has yet to get its pass."""
    baselined: bool = False
    """Nothing is new or worse than the baseline. The fixer may still have the known differences."""

    @property
    def opens_gate(self) -> bool:
        return self.baselined or self.accepted is not None

    @property
    def fixer_may_run(self) -> bool:
        return bool(self.fixable or self.instructed) and self.fails < self.budget
