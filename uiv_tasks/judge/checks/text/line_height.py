"""The height of a text's lines. That of a single line shows only in the gaps round it, which layout measures."""

from uiv_tasks.judge.check import Check, Effect, Threshold
from uiv_tasks.judge.checks.text.font import same_family
from uiv_tasks.judge.checks.text.property import unscaled
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, TextStyle
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import px

LINE_ROUNDING = Threshold(0.76, "Figma lays lines out at whole pixels; a page may use that or the stated height.")
LINE_HEIGHT = Check("text.line-height", "visual", "line-height", Effect.MOVES_Y, (LINE_ROUNDING,))


def line_height_differs(design: TextStyle, page: TextStyle) -> bool:
    """Return whether it differs, and not just because the font size or family does."""
    scaled = design.line_height * page.size / (design.size or 1)
    apart = min(abs(height - page.line_height) for height in (design.line_height, scaled))
    return apart >= LINE_ROUNDING and same_family(design, page)


def line_height_finding(sides: Sides, pair: Pair, design: Text, page: Text) -> Finding:
    heights = px(design.type.line_height), px(page.type.line_height)
    elements = [run.owner for run in page.spans]
    return unscaled(Finding.for_pair(sides, pair, LINE_HEIGHT, *heights, elements=elements), sides.dom)
