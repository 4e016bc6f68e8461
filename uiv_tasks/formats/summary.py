"""Where every item stands: what the summary, `junit.xml` and the index are drawn from."""

from typing import Literal

from msgspec import Struct, field

from uiv_tasks.formats.decisions import Standing
from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.report import Report

State = Literal["PASSED", "ESCALATED", "FAILED", "NOT RUN", "STALE", "NOT VERIFIED"]


class DatedDecision(Struct, kw_only=True):
    date: str
    kind: str
    """What the person did: `ruling`, `accept`, `instruct`..."""
    words: str


class Deviation(Struct, kw_only=True):
    """A departure from the design that a person knows of."""

    description: str
    decisions: list[DatedDecision] = field(default_factory=list)


class ItemSummary(Struct, kw_only=True):
    name: str
    state: State
    report: Report | None = None
    """The latest one."""
    standing: Standing | None = None
    remark: str = ""
    """Why it is stale, or refused."""
    judged_by: str = ""
    """The version of uiv that gave the verdict, if it is not this one."""
    refused: bool = False
    """Its recipe is invalid, or its plan not approved."""
    iterations: int = 0
    fails: int = 0
    """FAILs counted against the budget."""
    budget: int = 5
    design_gaps: list[str] = field(default_factory=list)
    """What the design lacks or leaves open: required text that it does not have, questions that await a ruling."""
    deviations: list[Deviation] = field(default_factory=list)
    debt: int = 0
    """How many of the failing differences its baseline knows."""
    regressions: list[str] = field(default_factory=list)
    """With a baseline: the ids of the failing differences that are new or worse."""
    recipe: str = ""
    variant: str = ""
    """Both are empty for an item that is no variant."""

    @property
    def closed(self) -> bool:
        return self.state in ("PASSED", "ESCALATED")


class Mistake(Struct, kw_only=True):
    """One wrong value, in one or more variants of a recipe."""

    difference: Difference
    """As the first of them has it."""
    rows: dict[str, str] = field(default_factory=dict)
    """Its id in each item that has it."""


class RecipeSummary(Struct, kw_only=True):
    """A recipe that has variants."""

    name: str
    items: list[str]
    closed: int
    shared: list[Mistake]


class Summary(Struct, kw_only=True):
    items: list[ItemSummary]
    directory: str = "specifications"
    """Where the summary's files go, from the project root; their links start there."""
    recipes: list[RecipeSummary] = field(default_factory=list)

    @property
    def closed(self) -> bool:
        return bool(self.items) and all(item.closed for item in self.items)

    def printed(self) -> dict[str, object]:
        """What `--json` and `ui_status` give."""
        return {"format": 1, "closed": self.closed, "items": self.items, "recipes": self.recipes}
