"""`report.json`, from which every other form of the report is drawn."""

from typing import Literal

from msgspec import Struct, field

from uiv_tasks.formats.design_changes import ReportedChanges
from uiv_tasks.formats.difference import Edit, Judgement
from uiv_tasks.model.errors import Blocker

Verdict = Literal["PASS", "FAIL", "VERIFICATION NOT RUN"]
NOT_RUN: Verdict = "VERIFICATION NOT RUN"
EXIT_CODES: dict[Verdict, int] = {"PASS": 0, "FAIL": 1, NOT_RUN: 2}
EXIT_USAGE = 3
EXIT_INTERRUPTED = 130


class Artifact(Struct, kw_only=True):
    name: str
    status: Literal["present", "missing", "invalid"]
    detail: str
    """Its path from the project root, or what blocked it."""


class Progress(Struct, kw_only=True):
    """Failing differences against those of the judged iteration before."""

    since: int
    fixed: list[str]
    """One line each, as they are no longer in `differences`."""
    remaining: list[str]
    new: list[str]
    """Difference ids."""
    newly_ruled: bool = False
    """A ruling on a part of the page came between the two, so what is in `fixed` may only have been ruled on."""
    ruled: list[str] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    """Lines like those of `fixed`, for rows that a person ruled on, and for rows whose thing is now missing."""
    nearer: dict[str, str] = field(default_factory=dict)
    worse: dict[str, str] = field(default_factory=dict)
    """The ids of some remaining rows, each with how it was before."""

    @property
    def is_empty(self) -> bool:
        return not (self.fixed or self.ruled or self.hidden or self.remaining or self.new)


class SinceRecorded(Struct, kw_only=True):
    """Failing differences against what the committed decisions said before this verdict."""

    record: Literal["accept", "pass", "open"]
    """An acceptance, a PASS, or a FAIL whose rows are not recorded."""
    date: str
    fixed: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)
    """As in `Progress`."""


class PastIteration(Struct, kw_only=True):
    iteration: int
    verdict: Verdict
    failing: int
    score: int | None


class Tally(Struct, kw_only=True):
    """A FAIL's place in the budget."""

    opening: str
    """Tells this time that the item is open from every other."""
    fails: int
    sources: str
    """A fingerprint of the `sources`."""


class Proving(Struct, kw_only=True):
    """What the trials in the open page came to, beyond each row's `proof`."""

    trials: int
    remaining: int
    """How many rows would still fail with all the edits."""
    further: list[Edit]
    """Proven edits for mistakes that have no row yet, since the present ones hide them."""
    not_tried: list[str]


class Report(Judgement, kw_only=True):
    format: int = 1
    item: str
    iteration: int
    verdict: Verdict
    component: str
    """The frame's name, else the item's."""
    figma_url: str
    page_url: str
    """As the recipe writes it, which is what is pinned."""
    opened_url: str = ""
    """The same with its host and port filled in."""
    directory: str
    """The iteration's folder, from the project root."""
    artifacts: list[Artifact] = field(default_factory=list)
    blocker: Blocker | None = None
    notes: list[str] = field(default_factory=list)
    progress: Progress | None = None
    history: list[PastIteration] = field(default_factory=list)
    tally: Tally | None = None
    since_recorded: SinceRecorded | None = None
    proving: Proving | None = None
    design_changes: ReportedChanges | None = None
    fingerprint: str = ""
    """Of the evidence, rules and version that were judged."""
    version: str = "0.1.0"
    """Of the uiv that wrote it. The first release did not say."""
