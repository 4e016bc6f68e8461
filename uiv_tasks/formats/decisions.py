"""`decisions.yml`, what a fixer did in one iteration, and where an item stands as a result."""

from typing import Literal

from msgspec import Struct, field

from uiv_tasks.formats.difference import Difference
from uiv_tasks.model.errors import Blocker

Kind = Literal["pin", "repin", "close", "escalate", "ruling", "agree", "continue", "instruct", "accept", "approve"]


class Seen(Struct, frozen=True, kw_only=True):
    """A difference as it was when someone decided on it."""

    id: str
    property: str
    expected: str
    actual: str

    @classmethod
    def of(cls, row: Difference) -> "Seen":
        return cls(id=row.id, property=row.property, expected=row.expected, actual=row.actual)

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

    @property
    def fixer_may_run(self) -> bool:
        return bool(self.fixable or self.instructed) and self.fails < self.budget
