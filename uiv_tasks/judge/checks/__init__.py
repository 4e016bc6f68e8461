"""Checks on what was paired and on what was not. Layout and dimensions are in `judge.layout`."""

from collections.abc import Iterator
from itertools import chain

from uiv_tasks.judge.checks.art import check_art
from uiv_tasks.judge.checks.colors import OPACITY, opacity_finding
from uiv_tasks.judge.checks.paint import FILL, check_fill, check_paint
from uiv_tasks.judge.checks.presence import check_extra, check_missing
from uiv_tasks.judge.checks.spare_paint import check_spare_paint
from uiv_tasks.judge.checks.text import check_texts
from uiv_tasks.judge.checks.visibility import check_hidden, fold_into_hidden, is_hidden
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.matching import Matching, UnmatchedArea
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.sides import Sides


def check_presence(matching: Matching) -> list[Finding]:
    """Report what one side lacks or hides, and note the room that it takes for the layout."""
    sides = matching.sides
    if not sides.layered:
        return list(check_spare_paint(matching))
    matching.hidden = {p for p in matching.pairs if is_hidden(sides, p) and not (p.page.unseen and p.page.drawn)}
    hidden = [pair for pair in matching.pairs if pair in matching.hidden]
    unshown = list(check_hidden(sides, hidden))
    missing, extra = check_missing(matching, fold_into_hidden(matching, hidden, unshown)), check_extra(matching)
    for finding in (*missing, *extra, *unshown):
        for design, page in zip(finding.design_boxes, finding.page_boxes, strict=True):
            area = UnmatchedArea(None if finding in extra else design, page, finding.elements[0])
            matching.unmatched_areas.append(area)
    return [*missing, *extra, *unshown]


def _check_component(sides: Sides, canvas: Pair) -> Iterator[Finding]:
    """Its colours are read without its opacity, so where they agree, that is compared too."""
    findings = list(check_paint(sides, canvas))
    yield from findings
    named = {finding.check for finding in findings}
    if sides.layered and not named & {FILL, OPACITY} and (faded := opacity_finding(sides, canvas)):
        yield faded


def check_pairs(matching: Matching) -> Iterator[Finding]:
    """Check how each pair looks."""
    sides, pairs, canvas = matching.sides, [*matching.changed, *matching.shown], matching.canvas
    # A frame's own outline is no part of a page, but it is of a component.
    ground = _check_component(sides, canvas) if sides.dom.root else check_fill(sides, canvas)
    shapes = [pair for pair in pairs if pair.page.kind != "text" and not pair.alike]
    # The first finding of a row gives it its id, so this order is part of the stored format.
    yield from chain(ground, check_texts(sides, pairs)) if sides.layered else chain(check_texts(sides, pairs), ground)
    if not sides.layered:
        shapes.sort(
            key=lambda pair: (pair not in matching.changed, pair.by_ink, () if pair.by_ink else pair.page.order)
        )
    grid: Grid[Pair] = Grid(sides.design.bounds)
    for pair in pairs:
        grid.add(pair.expected, pair)
    strays = [*matching.ignored_areas, *(thing.shown for thing in (*matching.missing, *matching.extra))]
    for pair in (canvas, *shapes):
        if pair is not canvas:
            yield from check_paint(sides, pair)
        if pair.pixels or pair.by_ink or any(thing.art or thing.paint.textured for thing in (pair.design, pair.page)):
            over = [other for other in grid.touching(pair.expected) if other.design.order > pair.design.order]
            loose = [rect for rect in strays if rect.clipped(pair.expected).area and not rect.contains(pair.expected)]
            yield from check_art(sides, pair, [*over, *loose])
