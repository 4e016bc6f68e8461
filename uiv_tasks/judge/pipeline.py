"""The phases of judging, in order, for designs with layers and without. docs/architecture.md describes each."""

from dataclasses import dataclass, replace

from uiv_tasks.formats.difference import Clarification, Judgement
from uiv_tasks.formats.rules import Rules, Tolerances
from uiv_tasks.judge.checks import check_pairs, check_presence
from uiv_tasks.judge.checks.components import check_components
from uiv_tasks.judge.checks.page import check_same_page
from uiv_tasks.judge.checks.pictured import check_pictured_text
from uiv_tasks.judge.checks.sideways import check_sideways_scroll
from uiv_tasks.judge.checks.sweep import sweep
from uiv_tasks.judge.checks.visibility import check_clipping, check_swaps
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.layout.steps import check_layout
from uiv_tasks.judge.match.by_layers import match
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.match.rulings import rule_out
from uiv_tasks.judge.rows import Row, least_sure, match_score, rows, rule_on_rows
from uiv_tasks.judge.sides import Sides
from uiv_tasks.judge.symptoms import causes_only, name_layers
from uiv_tasks.model.evidence import Evidence

SIDEWAYS = 8  # in tolerances: texts of another width move their neighbours this far sideways
_WAITING = {
    True: "What is cut off or covered, and paint that no layer explains: these wait until things are in place.",
    False: "Shadows and other soft paint: they are compared once nothing else differs.",
}


@dataclass
class JudgeResult:
    judgement: Judgement
    matching: Matching
    rows: list[Row]
    """With those that are ruled out."""


def judge(evidence: Evidence, rules: Rules) -> Judgement:
    return run_phases(evidence, rules).judgement


def run_phases(evidence: Evidence, rules: Rules) -> JudgeResult:
    sides = Sides.read(evidence, rules)
    matching = _match(sides, evidence, rules)
    if other_page := check_same_page(matching):
        return _conclude(matching, [other_page], rules)
    findings = check_presence(matching)
    findings += check_pictured_text(matching)
    findings += check_pairs(matching)
    findings += check_components(matching, rules.components)
    findings += check_swaps(matching)
    findings += _check_layout(matching, findings)
    findings += check_sideways_scroll(matching, findings)
    findings = causes_only(matching, findings)
    if _must_wait(matching, findings):
        return _conclude(matching, findings, rules, waiting=[_WAITING[sides.layered]] if findings else [])
    findings += check_clipping(matching, findings)
    findings += sweep(matching, findings)
    return _conclude(matching, findings, rules)


def _match(sides: Sides, evidence: Evidence, rules: Rules) -> Matching:
    """Pair what shows, and take out what people have ruled out."""
    if sides.layered:
        return rule_out(match(sides), rules.rulings)
    from uiv_tasks.judge.match import by_pixels

    return by_pixels.match(sides, evidence, rules)


def _check_layout(matching: Matching, known: list[Finding]) -> list[Finding]:
    """A place read from pixels is less sure, so it gets more room and no minor rows."""
    sides, certain = matching.sides, [finding for finding in known if not finding.doubtful]
    sides = replace(sides, tolerances=Tolerances(length=sides.place_tolerance, color=sides.tolerances.color))
    found = check_layout(sides, matching.placed, matching.unmatched_areas, certain)
    return [finding for finding in found if sides.layered or not finding.minor]


def _must_wait(matching: Matching, findings: list[Finding]) -> bool:
    """The last phases lay the two pictures over each other, so things must be in place."""
    sides, failing = matching.sides, any(not finding.minor for finding in findings)
    limit = sides.place_tolerance
    lowered, aside = (max((abs(pair.shift()[axis]) for pair in matching.placed), default=0) for axis in (1, 0))
    if sides.layered:
        return failing and (lowered > limit + 1 or aside > SIDEWAYS * limit)
    return failing or (bool(matching.ignored_areas) and lowered > limit + 1)


def _conclude(
    matching: Matching, findings: list[Finding], rules: Rules, waiting: list[str] | None = None
) -> JudgeResult:
    """Fold the findings into rows, and apply the rulings on single rows."""
    name_layers(matching, findings)
    found = rows(findings, matching, rules.known)
    kept, exclusions = rule_on_rows(found, rules)
    judgement = Judgement(
        differences=[row for _, row in kept],
        clarifications=[Clarification(difference=row.id, question=f.question) for f, row in kept if f.question],
        excluded=[*matching.exclusions, *exclusions],
        unchecked=[*matching.unchecked, *(waiting or [])],
        coverage=matching.coverage,
    )
    # A check that waited for a row which was then ruled on has not been made at all.
    incomplete = matching.unchecked or (waiting and not judgement.failing)
    judgement.confidence = least_sure(["MEDIUM" if incomplete else "HIGH", *(d.confidence for d in judgement.failing)])
    judgement.score = match_score(judgement.failing, judgement.coverage)
    return JudgeResult(judgement, matching, found)
