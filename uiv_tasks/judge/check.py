"""What a check is: its id, category, thresholds and effects. Logic asks these, and never a row's label."""

from dataclasses import dataclass
from enum import Enum, Flag, auto
from typing import TypeVar

from uiv_tasks.formats.difference import Category
from uiv_tasks.formats.explanation import CheckResult, Comparison, ToleranceKey
from uiv_tasks.judge import trace
from uiv_tasks.judge.measure.measured import CannotTell, Measured
from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import X, Y

T = TypeVar("T")


class Threshold(float):
    """A number that decides whether there is a row, with its reason. Its name is the constant that holds it."""

    reason: str

    def __new__(cls, value: float, reason: str) -> "Threshold":
        threshold = super().__new__(cls, value)
        threshold.reason = reason
        return threshold


class Effect(Flag):
    """What else a mistake does to the page. Later phases use it to tell a cause from its symptoms."""

    NONE = 0
    MOVES_X = auto()
    MOVES_Y = auto()
    MOVES = MOVES_X | MOVES_Y
    CHANGES_GLYPH_WIDTHS = auto()
    CHANGES_DRAWING = auto()
    """The thing is another drawing, so its edges say little."""
    RECOLORS = auto()
    """One wrong colour is one mistake, whichever properties have it."""
    PAINTS_OUTSIDE = auto()
    ABSENT_FROM_PAGE = auto()
    ABSENT_FROM_DESIGN = auto()
    REARRANGES = auto()
    """Siblings follow each other in another way."""
    REWRAPS = auto()
    """Rows break elsewhere, which a wrong width may yet explain."""


class LookOf(Enum):
    """What is sketched for a row whose values do not say how it looks. A decision lapses when that changes."""

    NOTHING = auto()
    SHAPE = auto()
    """The ink in its boxes on the page: for icons and words. A picture or a box has no ink, and gets `COLORS`."""
    COLORS = auto()
    """The colours in its boxes on the page: for pictures and paint."""
    ART = auto()
    """The icons and pictures in what is missing or extra."""
    PAGE = auto()
    """The whole page: its words, its colours and its art."""


@dataclass(frozen=True, eq=False)
class Check:
    id: str
    category: Category
    label: str
    """What its rows call the property, unless a finding names a more exact one."""
    effects: Effect = Effect.NONE
    thresholds: tuple[Threshold, ...] = ()
    """Those besides the recipe's `tolerances`."""
    look: LookOf = LookOf.NOTHING
    inferred: bool = False
    """It reads shapes or pixels, and not exact values, so its rows stand only where the two pictures differ."""

    @property
    def moves(self) -> tuple[int, ...]:
        return tuple(axis for axis, effect in ((X, Effect.MOVES_X), (Y, Effect.MOVES_Y)) if effect in self.effects)

    def differs(
        self, subject: object, expected: object, actual: object, limit: float = 0, *, key: ToleranceKey | None = None
    ) -> bool:
        """Return whether the design's value is further from the page's than `limit` and its own uncertainty.

        `expected` is a bare value, a `Measured` one or `CannotTell`. Numbers and colours have a distance; other values
        are equal or not. The trace keeps the result under `subject`, with the `key` of the recipe's `tolerances`
        that the limit is based on.
        """
        if isinstance(expected, CannotTell):
            return self.cannot_tell(subject, expected.reason)
        value, leeway = (expected.value, expected.uncertainty) if isinstance(expected, Measured) else (expected, 0)
        if isinstance(value, Color) and isinstance(actual, Color):
            wrong = value.distance(actual) > limit + leeway
        elif isinstance(value, int | float) and isinstance(actual, int | float):
            wrong = abs(value - actual) > limit + leeway
        else:
            wrong = value != actual
        return self.decided(subject, wrong, value, actual, limit, uncertainty=leeway, key=key)

    def mismatch(
        self,
        subject: object,
        expected: Measured[T] | CannotTell,
        actual: T,
        limit: float = 0,
        *,
        key: ToleranceKey | None = None,
    ) -> tuple[T, T] | None:
        """Return the design's value and the page's if they differ. The page's is as measured, where it was."""
        if isinstance(expected, Measured) and expected.on_page is not None:
            actual = expected.on_page
        wrong = self.differs(subject, expected, actual, limit, key=key)
        return (expected.value, actual) if wrong and isinstance(expected, Measured) else None

    def decided(
        self,
        subject: object,
        wrong: bool,
        expected: object,
        actual: object,
        limit: float,
        *,
        uncertainty: float = 0,
        key: ToleranceKey | None = None,
        color_limit: float | None = None,
    ) -> bool:
        """Trace a comparison that the check made in its own way, and return `wrong`."""
        if trace.is_on():
            comparison = Comparison(
                check=self.id,
                result="differs" if wrong else "passed",
                expected=_written(expected),
                actual=_written(actual),
                limit=_written(limit),
                tolerance=key,
                color_limit="" if color_limit is None else _written(color_limit),
                uncertainty=round(uncertainty, 2),
                decided_in=trace.caller(),
            )
            trace.record(subject, comparison)
        return wrong

    def excused(self, subject: object, reason: str, result: CheckResult = "passed") -> bool:
        """Trace why values that differ raise no row, and return False."""
        if trace.is_on():
            trace.record(subject, Comparison(check=self.id, result=result, reason=reason, decided_in=trace.caller()))
        return False

    def cannot_tell(self, subject: object, reason: str) -> bool:
        return self.excused(subject, reason, "cannot tell")


def _written(value: object) -> str:
    return value.hex if isinstance(value, Color) else f"{round(value, 3):g}" if isinstance(value, float) else str(value)
