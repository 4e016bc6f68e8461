"""When two colours count as one."""

from uiv_tasks.judge.checks.about import about
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Thing
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.color import Color


def same_color(expected: Color, design: Thing, actual: Color, page: Thing, tolerance: float) -> bool:
    """Equal as written, or as they show: a translucent colour may be written as what it blends to."""
    if expected.distance(actual) <= tolerance or (expected.a == 0 and actual.a == 0):
        return True
    behind = design.backdrop or page.backdrop
    if behind is None:
        return False
    pairs = ((behind, behind), (behind, page.backdrop or behind))
    return any(expected.over(ours).distance(actual.over(theirs)) <= tolerance for ours, theirs in pairs)


def opacity_finding(
    sides: Sides, pair: Pair, expected: Color | None = None, actual: Color | None = None
) -> Finding | None:
    """The finding for colours that differ only because a layer or an element is faded."""
    ours, theirs = pair.design.opacity, pair.page.opacity
    if abs(ours - theirs) < 0.006:
        return None
    if expected and actual and expected.faded(1 / ours).distance(actual.faded(1 / theirs)) > sides.tolerances.color:
        return None
    dom = sides.dom
    element = next((up for up in dom.upward(pair.page.owner) if "opacity" in dom.style(up)), pair.page.owner)
    own = float(dom.style(element).get("opacity", 1))
    wanted = min(1.0, own * ours / theirs)
    return about(sides, pair, "visual", "opacity", f"{wanted:.2g}", f"{own:.2g}", elements=[element])
