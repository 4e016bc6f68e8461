"""When two colours count as one."""

from uiv_tasks.judge.check import Check, Threshold
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Thing
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.color import Color

OPACITY_ROUNDING = Threshold(0.006, "An alpha is stored in steps of 1 in 255.")
OPACITY = Check("paint.opacity", "visual", "opacity", thresholds=(OPACITY_ROUNDING,))


def same_color(expected: Color, design: Thing, actual: Color, page: Thing, tolerance: float) -> bool:
    """Return whether they are equal as written or as they show: a translucent colour may be written as its blend."""
    if expected.distance(actual) <= tolerance or (expected.a == 0 and actual.a == 0):
        return True
    behind = design.backdrop or page.backdrop
    if behind is None:
        return False
    grounds = (behind, page.backdrop or behind)
    return any(expected.over(behind).distance(actual.over(ground)) <= tolerance for ground in grounds)


def opacity_finding(
    sides: Sides, pair: Pair, expected: Color | None = None, actual: Color | None = None
) -> Finding | None:
    """Return the finding for colours that differ only because a layer or an element is faded."""
    design, page, dom = pair.design.opacity, pair.page.opacity, sides.dom
    if not OPACITY.differs(pair, design, page, OPACITY_ROUNDING):
        return None
    if expected and actual and expected.faded(1 / design).distance(actual.faded(1 / page)) > sides.tolerances.color:
        return None
    in_pixels = pair.page.art or pair.page.paint.image  # a file may have been saved faded
    if in_pixels and not expected and not _shows_fading(sides, pair):
        OPACITY.excused(pair, "The page's picture is as strong as the design's, so its file has the opacity in it.")
        return None
    element = next((up for up in dom.upward(pair.page.owner) if "opacity" in dom.style(up)), pair.page.owner)
    own = float(dom.style(element).get("opacity", 1))
    wanted = min(1.0, own * design / page)
    values = f"{wanted:.2g}", f"{own:.2g}"
    return Finding.for_pair(sides, pair, OPACITY, *values, elements=[element], inferred=in_pixels and not pair.page.ink)


def _shows_fading(sides: Sides, pair: Pair) -> bool:
    """Return whether the pictures stand out from their grounds in the ratio of their opacities, and not equally."""
    design = sides.expected.strength(pair.expected, pair.design.backdrop)
    page = sides.actual.strength(pair.actual, pair.page.backdrop if pair.design.backdrop else None)
    return abs(page - design * pair.page.opacity / pair.design.opacity) < abs(page - design)
