"""Judging against a design that has its layers."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from uiv_tasks.formats.difference import Coverage, Exclusion
from uiv_tasks.formats.rules import Rules
from uiv_tasks.judge.checks.about import about
from uiv_tasks.judge.checks.art import check_art
from uiv_tasks.judge.checks.components import check_components
from uiv_tasks.judge.checks.copy import check_copy
from uiv_tasks.judge.checks.paint import check_fill, check_paint
from uiv_tasks.judge.checks.presence import check_extra, check_missing
from uiv_tasks.judge.checks.sweep import sweep
from uiv_tasks.judge.checks.type import check_type
from uiv_tasks.judge.checks.visibility import check_cut, check_hidden, check_swaps, fold_into_hidden, is_hidden
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.layout.steps import check_layout
from uiv_tasks.judge.match.by_layers import match
from uiv_tasks.judge.match.matching import Matching, UnmatchedArea
from uiv_tasks.judge.rulings import rule_out
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y

ALMOST_NOTHING = 0.2
"""With a smaller share of the design's texts found, this is another page."""
SHADOW_REACH = 64
UNTIL_IN_PLACE = "What is cut off or covered, and paint that no layer explains: these wait until things are in place."


@dataclass
class JudgeResult:
    findings: list[Finding]
    coverage: Coverage | None = None
    exclusions: list[Exclusion] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    deferred: list[str] = field(default_factory=list)
    """Unchecked only while the item fails anyway, so that it takes nothing from the confidence in what was found."""


def judge_layers(sides: Sides, rules: Rules) -> JudgeResult:
    matching = match(sides)
    ruled = rule_out(matching, rules.rulings)
    found = len(matching.pairs)
    coverage = Coverage(
        design=found + len(matching.missing), design_matched=found, page=found + len(matching.extra), page_matched=found
    )
    if wrong := _wrong_page(matching):
        coverage.design_matched = coverage.page_matched = sum(
            pair.design.kind == "text" and pair.sure for pair in matching.pairs
        )
        return JudgeResult([wrong], coverage, ruled.exclusions, ["Everything else: too little matches to compare."])
    hidden = [pair for pair in matching.pairs if is_hidden(sides, pair) and not (pair.page.unseen and pair.page.drawn)]
    placed = [pair for pair in matching.pairs if pair not in hidden and pair.design.unseen != "covered"]
    shown = [pair for pair in placed if not pair.design.unseen and not pair.page.unseen]
    unshown = list(check_hidden(sides, hidden))
    missing = check_missing(matching, fold_into_hidden(matching, hidden, unshown))
    absent = [*missing, *check_extra(matching, matching.extra), *unshown]
    findings = [*absent, *_check_pairs(matching, shown, ruled.areas), *check_components(sides, shown, rules.components)]
    voids = [*ruled.voids, *_voids(absent)]
    findings += check_swaps(matching)
    findings += check_layout(sides, placed, voids, findings)
    outcome = JudgeResult(findings, coverage, ruled.exclusions, _unchecked(matching))
    failing = [finding for finding in findings if not finding.minor]
    if failing and _displaced(placed, sides.tolerances.length):
        outcome.deferred.append(UNTIL_IN_PLACE)
        return outcome
    if not any(finding.check.category in ("layout", "dimensions") for finding in failing):
        findings += check_hidden(sides, [pair for pair in placed if pair.page.unseen and _whole(pair)])
        findings += check_cut(sides, shown)
    aside = [*ruled.areas, *_accounted_for(matching, findings)]
    findings += sweep(sides, [pair for pair in placed if pair.page.unseen != "covered"], aside)
    return outcome


def _accounted_for(matching: Matching, findings: list[Finding]) -> Iterator[Rect]:
    """The areas that have a row, and what was matched by pixels; of a box only the edges, so its fill is swept."""
    for finding in (finding for finding in findings if not finding.minor):
        reach = SHADOW_REACH if "shadow" in finding.label or "filter" in finding.label else 0
        yield from (box.grown(reach) for box in (*finding.design_boxes, *finding.page_boxes))
    for thing in matching.by_pixels:
        rect, rim = thing.shown, 4 + max(thing.paint.radii) / 2
        if thing.kind != "box" or thing.paint.textured:
            yield rect
        else:
            yield from (rect.with_span(a, at, rim) for a in (X, Y) for at in (rect.start(a), rect.end(a) - rim))


def _whole(pair: Pair) -> bool:
    return not pair.design.unseen and pair.design.shown.area > 0.5 * pair.design.rect.area


def _displaced(pairs: list[Pair], tolerance: float) -> bool:
    return any(abs(pair.shift()[1]) > tolerance + 1 or abs(pair.shift()[0]) > 8 * tolerance for pair in pairs)


def _check_pairs(matching: Matching, pairs: list[Pair], ruled: list[Rect]) -> Iterator[Finding]:
    sides = matching.sides
    grid: Grid[Pair] = Grid(sides.design.bounds)
    for pair in pairs:
        grid.add(pair.expected, pair)
    strays = [*ruled, *(thing.shown for thing in (*matching.missing, *matching.extra))]
    canvas = sides.canvases()
    # A frame's own outline is no part of a page, but it is of a component.
    yield from check_paint(sides, canvas) if sides.dom.root else check_fill(sides, canvas)
    for pair in (canvas, *pairs):
        design, page = pair.design, pair.page
        if isinstance(design, Text) and isinstance(page, Text):
            yield from check_copy(sides, pair, design, page)
            yield from check_type(sides, pair, design, page)
            continue
        if pair.alike:
            continue
        if pair is not canvas:
            yield from check_paint(sides, pair)
        if pair.by_ink or any(thing.art or thing.paint.textured for thing in (design, page)):
            over = [other for other in grid.touching(pair.expected) if other.design.order > design.order]
            loose = [rect for rect in strays if rect.clipped(pair.expected).area and not rect.contains(pair.expected)]
            yield from check_art(sides, pair, [*over, *loose])


def _voids(absent: list[Finding]) -> Iterator[UnmatchedArea]:
    for finding in absent:
        for expected, actual in zip(finding.design_boxes, finding.page_boxes, strict=True):
            yield UnmatchedArea(None if finding.label == "extra" else expected, actual, finding.elements[0])


def _wrong_page(matching: Matching) -> Finding | None:
    found = sum(isinstance(pair.design, Text) and pair.sure and not pair.page.unseen for pair in matching.pairs)
    missing = [thing for thing in matching.missing if isinstance(thing, Text)]
    total = sum(isinstance(pair.design, Text) for pair in matching.pairs) + len(missing)
    if total < 5 or found >= ALMOST_NOTHING * total:
        return None
    sides = matching.sides
    canvas = sides.canvases()
    expected = f'the design "{sides.layers.label(0).name}", with {total} texts'
    actual = f"almost nothing matches: {found} of them found" + (
        f' on "{sides.dom.page.title}"' if sides.dom.page.title else ""
    )
    fix = "Check that `url`, `steps` and the design's node name the same screen. If they do, build the page."
    return about(sides, canvas, "structure", "page", expected, actual, fix=fix, changes=[])


def _unchecked(matching: Matching) -> list[str]:
    pictured = sum(isinstance(thing, Text) for thing in matching.by_pixels)
    unread = sum(isinstance(p.page, Text) and not p.page.unseen and not p.page.type.family for p in matching.pairs)
    notes = {
        "The type of {} texts that one side draws as a picture: only their pixels were compared.": pictured,
        "The font really drawn for {} texts: the browser did not tell it.": unread,
    }
    return [note.format(count) for note, count in notes.items() if count]
