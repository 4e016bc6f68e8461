"""Errors that are each within tolerance, but add up to put something out of place."""

from collections.abc import Iterator

from uiv_tasks.judge import trace
from uiv_tasks.judge.layout.blocks import Block
from uiv_tasks.judge.layout.gaps import SLIP, Gap
from uiv_tasks.model.geometry import X

MAIN_SHARE = 0.7  # of the errors that add up, those this close to the largest get a row


def drifting(gaps: list[Gap], tolerance: float) -> Iterator[Gap]:
    """Yield the small errors on the way to each edge that they displace by more than the tolerance."""
    trails: dict[tuple[int, Block, int], tuple[Gap, ...]] = {}
    closing: dict[tuple[int, Block], Gap] = {}
    for gap in gaps:
        axis, after = gap.axis, gap.after
        if not gap.leads:
            # A box that hugs its content ends where its last content does.
            reach = [one.before.block.actual.end(axis) for one in (gap, closing.get((axis, after.block), gap))]
            if after.end and reach[0] >= reach[1]:
                closing[axis, after.block] = gap
            continue
        step = gap
        if gap.is_size and gap.subject.children and not gap.fixed_size:
            step = closing.get((axis, gap.subject), gap)
        trail = trails.get((axis, step.before.block, step.before.end), ())
        if _slips(step, tolerance):
            trail = (*trail, step)
        drift = sum(slip.error for slip in trail)
        if abs(drift) > tolerance and abs(after.delta) > tolerance and drift * after.delta > 0:
            same_way = [slip for slip in trail if slip.error * drift > 0]
            largest = max(abs(slip.error) for slip in same_way)
            for slip in (slip for slip in same_way if abs(slip.error) > MAIN_SHARE * largest):
                slip.drift = drift
                if trace.is_on():
                    slip.check.decided(slip, True, *slip.in_words(), tolerance, key="length")
                yield slip
            trail = ()
        trails[axis, after.block, after.end] = trail
        trails.setdefault((axis, after.block, 1), trail)


def _slips(gap: Gap, tolerance: float) -> bool:
    if not SLIP <= abs(gap.error) <= tolerance:
        return False
    if gap.is_size:
        return not gap.subject.children or gap.fixed_size is not None
    return not gap.parts.roomy or (gap.axis != X and not gap.slack)
