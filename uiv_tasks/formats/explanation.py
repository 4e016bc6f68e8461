"""What `uiv explain --json` prints."""

from typing import Literal

from msgspec import Struct, field

from uiv_tasks.formats.difference import Difference, Layer

CheckResult = Literal["passed", "differs", "cannot tell"]
ToleranceKey = Literal["length", "color"]


class Comparison(Struct, frozen=True, kw_only=True):
    """One check on one thing."""

    check: str
    result: CheckResult
    expected: str = ""
    actual: str = ""
    limit: str = ""
    """How far apart the two may be."""
    tolerance: ToleranceKey | None = None
    """The key of the recipe's `tolerances` that the limit is based on."""
    color_limit: str = ""
    """For a value that has a colour as well as lengths: how far apart the colours may be, by `tolerances.color`."""
    uncertainty: float = 0
    """What reading the design's value from pixels adds to the limit."""
    reason: str = ""
    """Why nothing could be told, or why values that differ are no mistake."""
    decided_in: str = ""


class Ranking(Struct, frozen=True):
    """One candidate, and the named terms whose sum is its score."""

    candidate: str
    terms: dict[str, float]
    ranked_in: str = ""


class NamedThreshold(Struct):
    name: str
    value: float
    reason: str


class ExplainedThing(Struct, kw_only=True):
    """A visible thing of either side or both, and all that was decided about it."""

    kind: str
    layer: Layer | None = None
    selector: str | None = None
    matcher: str = ""
    """The function that paired it; empty where it has no counterpart."""
    matched_by: str = ""
    """What that function does, in words."""
    costs: list[Ranking] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)


class ExplainedRow(Struct, kw_only=True):
    row: Difference
    check: str
    effects: list[str] = field(default_factory=list)
    thresholds: list[NamedThreshold] = field(default_factory=list)
    raised_in: str = ""
    thing: ExplainedThing | None = None
    comparisons: list[Comparison] = field(default_factory=list)
    suspects: list[Ranking] = field(default_factory=list)
    """The declarations that could be its cause, the likeliest first."""
    folded: list[str] = field(default_factory=list)
    ruling: str | None = None


class Explanation(Struct, kw_only=True):
    format: int = 1
    item: str
    iteration: int
    rows: list[ExplainedRow] = field(default_factory=list)
    things: list[ExplainedThing] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
