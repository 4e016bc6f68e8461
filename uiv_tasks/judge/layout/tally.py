"""Finishing the layout's findings: what each one displaces, and which two are one."""

from bisect import bisect_right

from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.layout.blocks import Block
from uiv_tasks.model.geometry import X, Y


def count_knock_ons(findings: list[Finding], solids: list[Block], tolerance: float) -> None:
    """Charge each displaced thing to the last cause before it in the page."""
    causes = [finding for finding in findings if finding.moves and finding.elements]
    blamed = {element for finding in causes for element in finding.elements}
    by_axis = [sorted((f for f in causes if axis in f.moves), key=lambda f: min(f.elements)) for axis in (X, Y)]
    starts = [[min(finding.elements) for finding in found] for found in by_axis]
    for block in solids:
        shifts = [min(abs(block.delta(axis, end)) for end in (0, 1)) for axis in (X, Y)]
        axis = int(shifts[Y] >= shifts[X])
        if shifts[axis] > tolerance and by_axis[axis] and block.element not in blamed:
            by_axis[axis][max(0, bisect_right(starts[axis], block.element) - 1)].knock_on += 1


def squares_merged(findings: list[Finding]) -> list[Finding]:
    """An icon that is too large has one thing wrong with it, not two."""
    widths = {(*f.elements, f.expected, f.actual): f for f in findings if f.label == "width"}
    kept = []
    for finding in findings:
        if finding.label == "height" and (twin := widths.get((*finding.elements, finding.expected, finding.actual))):
            twin.label, twin.knock_on = "width and height", twin.knock_on + finding.knock_on
        else:
            kept.append(finding)
    return kept
