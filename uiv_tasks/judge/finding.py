"""What a check reports."""

from dataclasses import dataclass, field
from typing import Any

from uiv_tasks.formats.difference import Confidence, Layer, RowSetting
from uiv_tasks.judge import trace
from uiv_tasks.judge.check import Check, Effect
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect
from uiv_tasks.model.tokens import WrongToken

QUOTE_LIMIT = 120


@dataclass(frozen=True)
class Change:
    """A CSS value to set on some elements."""

    elements: tuple[int, ...]
    property: str
    actual: str
    expected: str


@dataclass(frozen=True)
class SpacedGap:
    """A wrong gap, with each element, property and gain that makes it up."""

    error: float
    spacers: tuple[tuple[int, str, float], ...]


@dataclass(eq=False)
class Finding:
    check: Check
    expected: str
    actual: str
    elements: list[int]
    label: str = ""
    """The property as the row names it; by default the check's own. It is only for reading."""
    fix: str = ""
    """`{}` stands for the selectors. By default: set the property to the expected value."""
    changes: list[Change] | None = None
    """By default that same change; an empty list where no CSS value would do."""
    pair: Pair | None = None
    layer: Layer | None = None
    token: str | None = None
    design_boxes: list[Rect] = field(default_factory=list)
    page_boxes: list[Rect] = field(default_factory=list)
    setting: RowSetting | None = None
    minor: bool = False
    confidence: Confidence = "HIGH"
    question: str = ""
    """Set where it looks like data, so that only a person can say whether it matters."""
    moves: tuple[int, ...] = ()
    """The axes along which it may displace other things; by default those of the check's effects."""
    knock_on: int = 0
    stated: bool = False
    """A layer states the design's value, though the design is otherwise known only by its picture."""
    doubtful: bool = False
    """A shift may be all that is wrong, so it counts only if no row is about one."""
    set_aside: list["Finding"] = field(default_factory=list)
    """What has no row because this may explain it. A decision on this row holds for no more than these."""
    inferred: bool = False
    """It was read from shapes or pixels, though its check also reads exact values."""
    group: object = None
    """Findings fold only where this is equal too."""
    gaps: list[object] = field(default_factory=list)
    """The keys of the layout's gaps that it accounts for."""
    spaced: list[SpacedGap] = field(default_factory=list)
    """The same gaps, with what they are made of."""
    wrong_token: WrongToken | None = None
    """The definition that causes it. All the findings of one definition share a row."""
    source: str | None = None
    folded: list["Finding"] = field(default_factory=list)
    """The findings that share its row."""

    def __post_init__(self) -> None:
        self.label, self.moves = self.label or self.check.label, self.moves or self.check.moves
        self.inferred = self.inferred or self.check.inferred
        self.raised_in = trace.caller(depth=3) if trace.is_on() else ""

    @classmethod
    def for_pair(cls, sides: Sides, pair: Pair, check: Check, expected: str, actual: str, **more: Any) -> "Finding":
        """Return a finding on the pair's element and layer. `more` are further fields, or take the place of these."""
        fields: dict[str, Any] = {
            "elements": [pair.page.owner],
            "layer": sides.layers.label(pair.design.owner),
            "token": sides.layers.token(pair.design.owner, more.get("label") or check.label, expected),
            "design_boxes": [pair.expected],
            "page_boxes": [pair.actual],
            "confidence": "HIGH" if pair.sure else "MEDIUM",
            "doubtful": bool(pair.pixels and pair.pixels.doubtful),
        }
        return cls(check, expected, actual, pair=pair, **(fields | more))

    @property
    def displaces(self) -> bool:
        """Whether something may be out of place because of it."""
        return bool(self.moves) or self.check.category in ("layout", "dimensions")

    def has(self, effects: Effect) -> bool:
        """Return whether its check declares any of these effects."""
        return bool(effects & self.check.effects)


def shortened(text: str) -> str:
    return text if len(text) <= QUOTE_LIMIT else text[: QUOTE_LIMIT - 1] + "…"
