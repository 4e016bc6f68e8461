"""The order of the trials: set what the design states, search for the spacing, judge again, and go on from there."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageChops

from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.measure.pixels import softened, strongest
from uiv_tasks.judge.pipeline import JudgeResult
from uiv_tasks.judge.scene.page.dom import SIZES
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.proving.distance import Distance
from uiv_tasks.proving.spacing import SpacingSearch
from uiv_tasks.proving.steps import KeptStep, Workbench
from uiv_tasks.proving.values import ValueSetter

MOST_ROUNDS = 6
PALER = 6  # steps of 255 by which a picture may move away from the design's
PLAINLY, MORE_PIXELS = 24, 0.0003  # a pixel differs by this many steps of 255; this share more of them is noise


@dataclass
class Round:
    """The page with some steps in place, as the judge sees it."""

    steps: list[KeptStep]
    result: JudgeResult

    @property
    def failing(self) -> list[Finding]:
        kept = {row.id for row in self.result.judgement.failing}
        return [finding for finding, row in self.result.rows if row.id in kept]


def search(bench: Workbench, first: Round) -> tuple[Round, list[str]]:
    """Return the best round, and what was not tried."""
    kept = {row.id for row in first.result.judgement.differences}
    ruled = [finding for finding, row in first.result.rows if row.id not in kept]
    # A token that a JSON file defines is mended there, and no edit to its uses may make up for it.
    ruled += [finding for finding in first.failing if finding.wrong_token and not finding.wrong_token.variable]
    frozen = {key for finding in ruled for one in (finding, *finding.folded) for key in one.gaps}
    rounds, setter = [first], ValueSetter(bench)
    while len(rounds) <= MOST_ROUNDS and rounds[-1].failing and not bench.page.spent:
        now = rounds[-1]
        open_to_change = [f for f in now.failing if not f.question and not any(is_same(f, other) for other in ruled)]
        open_to_change = _but_for_symptoms_of_sizes(open_to_change)
        stated = [f for f in open_to_change if f.check.category in ("visual", "structure") or f.wrong_token]
        count = len(bench.steps)
        setter.mend(now.result.matching.sides, stated)
        # Other type has other widths and heights, which the judge must see before any gap is worth measuring.
        if not any(step.moves for step in bench.steps[count:]) and _needs_spacing(now):
            others = [finding for finding in open_to_change if finding not in stated]
            SpacingSearch(bench, Distance(now.result, frozen)).run(others)
        if bench.steps == now.steps:
            break
        rounds.append(Round(list(bench.steps), bench.page.judge()))
        if useless := set(_useless(now, rounds[-1])):
            bench.keep_only([step for step in bench.steps if step not in useless])
            rounds[-1] = Round(list(bench.steps), bench.page.judge() if bench.steps != now.steps else now.result)
    not_tried = []
    if rounds[-1].failing and (bench.page.spent or len(rounds) > MOST_ROUNDS):
        not_tried.append(
            f"The trials ended at their limit, after {bench.page.trials}. Run `uiv fix` to go on from there."
        )
    while len(rounds) > 2 and _is_a_step_back(*rounds[-2:]):
        rounds.pop()
    best = next(one for one in reversed(rounds) if one is first or not _is_worse(one, first))
    if best is not rounds[-1]:
        not_tried.append("Some edits were dropped: they mend their own gaps, but another mistake then displaces more.")
    return best, not_tried


def is_same(one: Finding, other: Finding) -> bool:
    """Return whether two findings, of the same page with other styles, are about the same thing."""
    members = [(finding, *finding.folded) for finding in (one, other)]
    gaps = [{key for member in found for key in member.gaps} for found in members]
    checks = [{member.check for member in found} for found in members]
    if gaps[0] and gaps[1]:
        return bool(gaps[0] & gaps[1])
    return bool(checks[0] & checks[1] and set(one.elements) & set(other.elements))


def _but_for_symptoms_of_sizes(findings: list[Finding]) -> list[Finding]:
    """Leave out a finding, such as clipped text, that would change a size for which another has the design's length."""

    def targets(finding: Finding) -> set[tuple[int, str]]:
        return {(e, one.property) for one in finding.changes or () if one.property in SIZES for e in one.elements}

    measured = {target for finding in findings if finding.gaps for target in targets(finding)}
    return [finding for finding in findings if finding.gaps or not targets(finding) & measured]


def _needs_spacing(now: Round) -> bool:
    """A gap may be wrong with no row of its own, as when it is put down to a mistake that no style mends."""
    return any(finding.moves or finding.check.category in ("layout", "dimensions") for finding in now.failing)


def _useless(before: Round, after: Round) -> Iterator[KeptStep]:
    """Yield the new steps that followed a row's advice, but left its value as it was or spoiled another element's."""
    for step in after.steps[len(before.steps) :]:
        if (origin := step.origin) is None or step.gains and origin.gaps:
            continue
        dom, alike = (
            after.result.matching.sides.dom,
            [f for f in after.failing if f.check is origin.check or is_same(f, origin)],
        )
        reached = {inner for element in step.reach for inner in dom.within(element)}
        stays = any(
            f.actual == origin.actual and reached & set(origin.elements) <= set(f.elements)
            for f in alike
            if is_same(f, origin)
        )
        wrong_before = {
            element for f in before.failing if f.check is origin.check or is_same(f, origin) for element in f.elements
        }
        spoils = any(f.actual == origin.expected and (reached & set(f.elements)) - wrong_before for f in alike)
        if stays or spoils or (not step.moves and _unlike(after, step.reach) > _unlike(before, step.reach) + PALER):
            yield step


def _unlike(one: Round, elements: set[int]) -> float:
    """Return how far the colours of these elements' pictures are from the design's, each on its own place.

    A picture that was cut from the design has the layer's opacity in it already, and must not get it again.
    """
    sides, pairs = one.result.matching.sides, one.result.matching.shown
    pictured = (pair for pair in pairs if pair.page.owner in elements and sides.dom.elements[pair.page.owner].picture)
    sketches = [
        [
            np.asarray(side.image.crop(box.edges).resize((8, 8)), int)
            for side, box in ((sides.expected, pair.expected), (sides.actual, pair.actual))
        ]
        for pair in pictured
        if pair.page.kind == "picture" and min(pair.expected.area, pair.actual.area) >= 64
    ]
    return max((float(np.abs(design - page).mean()) for design, page in sketches), default=0)


def _is_a_step_back(before: Round, after: Round) -> bool:
    return len(after.failing) > len(before.failing) and _texts_in_place(after) <= _texts_in_place(before)


def _is_worse(now: Round, first: Round) -> bool:
    """Return whether, taken as a whole, the page looks less like the design than it did."""
    if not now.failing:
        return False
    return _texts_in_place(now) < _texts_in_place(first) or _differing(now) > _differing(first) + MORE_PIXELS


def _texts_in_place(one: Round) -> int:
    matching = one.result.matching
    limit, texts = matching.sides.place_tolerance + 0.5, (p for p in matching.shown if isinstance(p.page, Text))
    centres = ((pair.shift()[0], pair.actual.centre(1) - pair.expected.centre(1)) for pair in texts)
    return sum(max(map(abs, off)) <= limit for off in centres)


def _differing(one: Round) -> float:
    """Return the share of the design's pixels that plainly differ on the page."""
    sides = one.result.matching.sides
    design, page = sides.expected.image, sides.actual.image.crop((0, 0, *sides.expected.image.size))
    if design.width * design.height > 1e6:
        design, page = design.reduce(2), page.reduce(2)
    softer = (Image.fromarray(softened(np.asarray(image))) for image in (design, page))
    return float((strongest(np.asarray(ImageChops.difference(*softer))) > PLAINLY).mean())
