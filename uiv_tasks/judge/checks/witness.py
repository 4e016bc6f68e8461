"""The second witness: a row that was inferred from shapes or pixels stands only where the two pictures differ."""

from uiv_tasks.judge import trace
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.measure.drawings import agree
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect

LARGEST = 400_000  # pixels: nothing this large is a misreading, and looking at it takes long


def confirmed(matching: Matching, findings: list[Finding]) -> list[Finding]:
    """Return the findings that state exact values, or that the pictures bear out. The others take no room."""
    kept = []
    for finding in findings:
        boxes = list(zip(finding.design_boxes, finding.page_boxes, strict=False))
        if finding.inferred and boxes and all(_look_alike(matching.sides, *both) for both in boxes):
            trace.record(finding.pair or matching.canvas, f"The pictures agree, so there is no row on {finding.label}.")
            matching.unmatched_areas = [a for a in matching.unmatched_areas if a.actual not in finding.page_boxes]
        else:
            kept.append(finding)
    return kept


def _look_alike(sides: Sides, there: Rect, here: Rect) -> bool:
    # What a shift has pushed out of one picture cannot be seen to agree.
    in_view = sides.expected.bounds.contains(there, 1) and sides.actual.bounds.contains(here, 1)
    return in_view and max(there.area, here.area) <= LARGEST and agree(sides.expected, there, sides.actual, here)
