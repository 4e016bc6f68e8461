"""Errors that are each within tolerance, but add up to put something out of place."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from uiv_tasks.judge import trace
from uiv_tasks.judge.layout.blocks import Block
from uiv_tasks.judge.layout.gaps import SLIP, Gap
from uiv_tasks.model.geometry import X

MAIN_SHARE = 0.7  # of the errors that add up, those this close to the largest get a row


class Trail(NamedTuple):
    """The way from the page's edge to another edge."""

    slips: tuple[Gap, ...] = ()
    delta: float = 0
    """How far that edge is from its place."""
    pushed: float = 0
    """How much of this comes from mistakes that have a row."""


def drifting(gaps: list[Gap], tolerance: float, disturbed: set[int], explained: Callable[[Gap], bool]) -> Iterator[Gap]:
    """Yield the small errors on the way to each edge that they displace by more than the tolerance.

    Along the `disturbed` axes, mistakes with a row have moved things. Large steps are taken off each edge's
    displacement, and small ones that are `explained` get no row. So drift is found whatever else is wrong.
    """
    trails: dict[tuple[int, Block, int], Trail] = {}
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
        trail, reached, pushed = trails.get((axis, step.before.block, step.before.end), Trail())
        if axis in disturbed and abs(step.before.delta - reached) > tolerance:  # as by a text that has grown
            pushed += step.before.delta - reached
        if axis in disturbed and abs(step.error) > tolerance:
            pushed += after.delta - step.before.delta
        elif _slips(step, tolerance) and not (axis in disturbed and explained(step)):
            trail = (*trail, step)
        drift, own = sum(slip.error for slip in trail), after.delta - pushed
        if abs(drift) > tolerance and abs(own) > tolerance and drift * own > 0:
            same_way = [slip for slip in trail if slip.error * drift > 0]
            largest = max(abs(slip.error) for slip in same_way)
            for slip in (slip for slip in same_way if abs(slip.error) > MAIN_SHARE * largest):
                slip.drift = drift
                if trace.is_on():
                    slip.check.decided(slip, True, *slip.in_words(), tolerance, key="length")
                yield slip
            trail = ()
        trails[axis, after.block, after.end] = Trail(trail, after.delta, pushed)
        trails.setdefault((axis, after.block, 1), trails[axis, after.block, after.end])


def _slips(gap: Gap, tolerance: float) -> bool:
    if not SLIP <= abs(gap.error) <= tolerance:
        return False
    if gap.is_size:
        return not gap.subject.children or gap.fixed_size is not None
    return not gap.parts.roomy or (gap.axis != X and not gap.slack)
