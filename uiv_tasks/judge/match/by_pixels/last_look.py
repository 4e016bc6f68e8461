"""With everything in its place, the pixels that still differ: shadows, gradients and other soft paint."""

from dataclasses import replace

from uiv_tasks.judge.checks.sweep import sweep
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.measure.pixels import Picture
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect

SHADOW_REACH = 48


def last_look(survey: Survey, sides: Sides, aside: list[Rect]) -> list[Finding]:
    if survey.reference.lossy:
        sides = replace(sides, expected=_grey(sides.expected), actual=_grey(sides.actual))
    faint = [thing.shown for thing in survey.unmeasured if isinstance(thing, Text)]
    findings = sweep(sides, survey.pairs, [*aside, *faint])
    for finding in findings:
        area = finding.page_boxes[0]
        # What differs all round a box is its shadow, though it lies on the box's parent.
        casting = [
            thing
            for thing in survey.outlines
            if thing.kind != "line" and thing.shown.distance(area) <= SHADOW_REACH and thing.shown.clipped(area).area
        ]
        if casting:
            finding.elements = [min(casting, key=lambda thing: thing.shown.distance(area)).owner]
    return findings


def _grey(picture: Picture) -> Picture:
    """Compression keeps brightness far better than hue."""
    return Picture(picture.image.convert("L").convert("RGB"))
