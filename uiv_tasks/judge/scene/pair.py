"""A thing in the design with its counterpart on the page."""

from dataclasses import dataclass

from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.model.geometry import Rect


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

    def shift(self) -> tuple[float, float]:
        """How far the page has it from where the design has it."""
        share = self.design.align if isinstance(self.design, Text) else 0.5 if self.by_ink else 0
        dx = self.actual.x - self.expected.x + (self.actual.w - self.expected.w) * share
        return dx, self.actual.y - self.expected.y
