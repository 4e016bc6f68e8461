"""What the judge finds."""

import builtins
from typing import Literal

from msgspec import Struct, field

from uiv_tasks.formats.baseline import Debt
from uiv_tasks.formats.rules import KnownRow, Ruling
from uiv_tasks.model.geometry import Rect

Category = Literal["structure", "layout", "dimensions", "visual", "components"]
Severity = Literal["critical", "major", "minor"]
Proof = Literal["proven", "partial", "failed"]
Confidence = Literal["HIGH", "MEDIUM", "LOW"]
CATEGORIES: tuple[Category, ...] = ("structure", "layout", "dimensions", "visual", "components")


class Layer(Struct, frozen=True):
    id: str
    name: str


class RowSetting(Struct, frozen=True):
    """The space in which things are aligned or ordered, on each side."""

    design: Rect
    page: Rect


class Edit(Struct, kw_only=True):
    """One CSS change that would remove a difference."""

    elements: list[int]
    """Indexes into the iteration's `Measurements.elements`."""
    selector: str
    property: str
    """A physical longhand (`padding-top`, `column-gap`), or `border-radius`, `border-color`, `border-width`,
    `padding`, `padding-inline`, `padding-block` where all their parts want the same value."""
    actual: str
    expected: str
    source: str | None = None
    """`file:line` of the declaration, where it is known."""
    rule: str | None = None
    value: str | None = None
    """Of an edit that was tried in the page: the selector of the rule that takes it, and the value to write there."""
    change: str | None = None
    """Where it is made in a class list or a component's styles: what to write there, in words."""


class Difference(Struct, kw_only=True):
    id: str = ""
    category: Category
    property: str
    expected: str
    actual: str
    severity: Severity
    confidence: Confidence = "HIGH"
    layer: Layer | None = None
    token: str | None = None
    """The Figma variable or style behind the expected value."""
    selectors: list[str] = field(default_factory=list)
    knock_on: int = 0
    fix: str
    source: str | None = None
    markup: str | None = None
    """`file:line` of the tag that renders the element; for a missing thing, of the tag in which it belongs."""
    component: str | None = None
    """The component that has that tag."""
    edits: list[Edit] = field(default_factory=list)
    """Those that were kept in the trials, which go together. With no `proof`: alternatives, likeliest first."""
    proof: Proof | None = None
    """`proven`: with the edits the row is gone and nothing is worse. None where no fix was tried."""
    caused_by: str | None = None
    """The id of the row with whose fix this one vanishes."""
    design_change: str | None = None
    """The change to the design that it comes from, in words."""
    design_boxes: list[Rect] = field(default_factory=list)
    """In CSS pixels from the frame's top left."""
    page_boxes: list[Rect] = field(default_factory=list)
    """In pixels of `actual.png`."""
    setting: RowSetting | None = None
    """Where the mistake is in how the boxes stand, and not in how they look."""
    own_id: str = ""
    """Its id where no earlier row is known."""
    members: str = ""
    look: str = ""
    """What a decision keeps of it: see `formats.members` and `formats.look`."""

    @builtins.property
    def absent_from(self) -> Literal["design", "page"] | None:
        """The side whose boxes only show where the other side has the thing."""
        return "page" if self.property == "missing" else "design" if self.property == "extra" else None

    @builtins.property
    def is_literal(self) -> bool:
        """Its value is right, and only written without the token that the design binds."""
        return self.severity == "minor" and self.category == "components" and self.token is not None


class Clarification(Struct, kw_only=True):
    """A question that only a person can answer, by a ruling."""

    difference: str
    question: str
    command: str = ""
    """The command that answers it."""
    content_of: str = ""
    """The selector of a list, where a ruling with `only: content` on it is the answer."""
    also: list[str] = field(default_factory=list)
    """The other differences in that list which the same answer settles."""

    @property
    def differences(self) -> list[str]:
        return [self.difference, *self.also]


class Exclusion(Struct, kw_only=True):
    """A ruling and what it kept out of the verdict."""

    ruling: Ruling
    covers: str
    """In words: `layer "Status bar" (12:35)`."""
    matched: bool = True
    """False for a ruling that no longer matches anything."""
    lapsed: str = ""
    """Why it does not hold, where its difference is still there."""
    row: KnownRow | None = None
    """The difference that it covers."""


class Coverage(Struct, kw_only=True):
    """Counts of visible things: texts, boxes, lines, icons and pictures."""

    design: int = 0
    design_matched: int = 0
    page: int = 0
    page_matched: int = 0


class Judgement(Struct, kw_only=True):
    differences: list[Difference] = field(default_factory=list)
    """In report order: by category, then down the page."""
    clarifications: list[Clarification] = field(default_factory=list)
    excluded: list[Exclusion] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    coverage: Coverage | None = None
    confidence: Confidence = "HIGH"
    score: int | None = None
    """0 to 100, and 100 only when nothing fails."""
    debt: Debt | None = None
    """Where the item has a baseline."""

    @property
    def failing(self) -> list[Difference]:
        return [d for d in self.differences if d.severity != "minor"]

    @property
    def is_baselined(self) -> bool:
        """It fails, but with nothing that is new or worse than its baseline."""
        return self.debt is not None and bool(self.failing) and not self.debt.regressions


def row_named(rows: list[Difference], id: str) -> Difference | None:
    """Return the row with this id, or else the one that has it in a clone with no earlier reports."""
    named = [row for row in rows if row.id == id] or [row for row in rows if row.own_id == id != ""]
    return named[0] if named else None
