"""Errors that are each within tolerance, but add up to put something out of place."""

from collections.abc import Iterator

from uiv_tasks.judge.layout.blocks import Block
from uiv_tasks.judge.layout.spans import Gap, fixed_size, makeup
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.model.geometry import X

SLIP = 0.45
"""Smaller errors are rounding."""
Trail = tuple[Gap, ...]


def drifting(dom: Dom, spans: list[Gap], tolerance: float) -> Iterator[Gap]:
    """The small errors on the way to each edge that they displace by more than the tolerance."""
    trails: dict[tuple[int, Block, int], Trail] = {}
    closing: dict[tuple[int, Block], Gap] = {}
    for span in spans:
        axis, after = span.axis, span.after
        if not span.leads:
            # A box that hugs its content ends where its last content does.
            reach = [s.before.block.actual.end(axis) for s in (span, closing.get((axis, after.block), span))]
            if after.end and reach[0] >= reach[1]:
                closing[axis, after.block] = span
            continue
        step = span
        if span.is_size and span.subject.children and not fixed_size(dom, span.subject, axis):
            step = closing.get((axis, span.subject), span)
        trail = trails.get((axis, step.before.block, step.before.end), ())
        if _slips(dom, step, tolerance):
            trail = (*trail, step)
        drift = sum(slip.error for slip in trail)
        if abs(drift) > tolerance and abs(after.delta) > tolerance and drift * after.delta > 0:
            same_way = [slip for slip in trail if slip.error * drift > 0]
            largest = max(abs(slip.error) for slip in same_way)
            yield from (slip for slip in same_way if abs(slip.error) > 0.7 * largest)
            trail = ()
        trails[axis, after.block, after.end] = trail
        trails.setdefault((axis, after.block, 1), trail)


def _slips(dom: Dom, span: Gap, tolerance: float) -> bool:
    if not SLIP <= abs(span.error) <= tolerance:
        return False
    if span.is_size:
        return not span.subject.children or fixed_size(dom, span.subject, span.axis) is not None
    return not makeup(dom, span).roomy or (span.axis != X and not span.slack)
