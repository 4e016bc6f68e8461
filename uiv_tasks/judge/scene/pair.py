"""A thing in the design with its counterpart on the page, and what a design's picture shows of it."""

from dataclasses import dataclass, field

from uiv_tasks.judge.measure.ink import Ink
from uiv_tasks.judge.measure.measured import CannotTell, Measured
from uiv_tasks.judge.scene.things import Corners, Stroke, Text, TextRun, Thing
from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import Rect

UNREAD = CannotTell("The design's picture does not show it plainly enough.")


@dataclass
class InkSample:
    """One line of a text in one style, as both pictures draw it."""

    run: TextRun
    design: Ink
    page: Ink
    rects: tuple[Rect, Rect]
    """In the design and on the page."""
    same_letters: bool = True
    heft: float = 1
    """The design's amount of ink over the page's."""
    usual_heft: float = 1
    """The same for the page's other texts: a browser draws all its light text, or all its text, a little bolder."""
    color: Measured[Color] | CannotTell = UNREAD

    @property
    def light(self) -> bool:
        return sum(self.page.color[:3]) > sum(self.page.ground[:3])


@dataclass
class PixelValues:
    """What a design's picture shows of a pair. Checks read it where they would otherwise read a layer."""

    fill: Measured[Color] | CannotTell = UNREAD
    stroke: Measured[Stroke | None] | CannotTell = UNREAD
    radii: Measured[Corners] | CannotTell = UNREAD
    ink: Measured[Color] | CannotTell = UNREAD
    line_height: Measured[float] | CannotTell = UNREAD
    leading: float = 0
    """How far a text's top and bottom may be off: the design sets it in another size, in lines of unknown height."""
    size: Measured[tuple[int, int]] | CannotTell = UNREAD
    """Of its element, for a shape that was found only by its place."""
    samples: list[InkSample] = field(default_factory=list)
    other_drawing: tuple[Rect, Rect] | None = None
    """Where, in the design and on the page, its letters or its art have other shapes."""
    stated: Text | None = None
    known: set[str] = field(default_factory=set)
    """The text as partly known layers state it, and the ids of the checks whose values they state."""
    doubtful: bool = False
    """A shift has pushed it partly out of view, so what is read of it counts only if no row is about a shift."""


@dataclass(eq=False)
class Pair:
    design: Thing
    page: Thing
    expected: Rect
    actual: Rect
    """The edges to compare: ink for icons, line boxes for text."""
    by_ink: bool = False
    """Its edges were measured in the pictures, to about a pixel."""
    sure: bool = True
    alike: bool = False
    """The pictures show it the same, although its data differs."""
    matcher: str = ""
    """The name of the matcher that made it."""
    pixels: PixelValues | None = None
    """Set where the design has no layer to state its values."""

    def shift(self) -> tuple[float, float]:
        """Return how far the page has it from where the design has it."""
        share = self.design.align if isinstance(self.design, Text) else 0.5 if self.by_ink else 0
        dx = self.actual.x - self.expected.x + (self.actual.w - self.expected.w) * share
        return dx, self.actual.y - self.expected.y
