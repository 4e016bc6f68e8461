"""The phases of judging, in order, for designs with layers and without. docs/architecture.md describes each."""

from dataclasses import dataclass, replace

from uiv_tasks.formats.difference import Confidence, Judgement
from uiv_tasks.formats.rules import Rules, Tolerances
from uiv_tasks.judge.checks import check_pairs, check_presence
from uiv_tasks.judge.checks.components import check_components
from uiv_tasks.judge.checks.displacement import Displacement
from uiv_tasks.judge.checks.drawn import check_as_drawn
from uiv_tasks.judge.checks.page import check_same_page
from uiv_tasks.judge.checks.pictured import check_pictured_text
from uiv_tasks.judge.checks.sideways import check_sideways_scroll
from uiv_tasks.judge.checks.sweep import sweep
from uiv_tasks.judge.checks.visibility import check_clipping, check_swaps
from uiv_tasks.judge.checks.witness import confirmed
from uiv_tasks.judge.content import fit_content
from uiv_tasks.judge.content.offer import clarifications
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.layout.steps import check_layout
from uiv_tasks.judge.match.by_layers import match
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.match.rulings import rule_out
from uiv_tasks.judge.rows import Row, least_sure, match_score, rows, rule_on_rows
from uiv_tasks.judge.sides import Sides
from uiv_tasks.judge.symptoms import causes_only, name_layers
from uiv_tasks.judge.tokens.bindings import Bindings
from uiv_tasks.judge.tokens.causes import name_tokens
from uiv_tasks.judge.tokens.literals import check_literals
from uiv_tasks.judge.tokens.ruled import keep_ruled_apart
from uiv_tasks.model.evidence import Evidence


@dataclass
class JudgeResult:
    judgement: Judgement
    matching: Matching
    rows: list[Row]
    """With those that are ruled out."""
    bindings: Bindings | None = None
    """Where the recipe has `tokens`."""


def judge(evidence: Evidence, rules: Rules) -> Judgement:
    return run_phases(evidence, rules).judgement


def run_phases(evidence: Evidence, rules: Rules) -> JudgeResult:
    fitted = fit_content(Sides.read(evidence, rules), rules)
    matching = _match(fitted.sides, evidence, rules)
    matching.ignored_areas += [*fitted.ignored_areas, *evidence.nodes.overlaid]
    matching.unchecked += fitted.unchecked
    result = _conclude(matching, _check(matching, rules), rules)
    for _, row in result.rows:
        row.design_boxes = list(dict.fromkeys(map(fitted.in_export, row.design_boxes)))
    return result


def _check(matching: Matching, rules: Rules) -> list[Finding]:
    if other_page := check_same_page(matching):
        return [other_page]
    findings = check_presence(matching)
    findings += check_pictured_text(matching)
    findings += check_pairs(matching)
    findings = confirmed(matching, findings)
    findings += check_components(matching, rules.components)
    findings += check_swaps(matching)
    findings += confirmed(matching, _check_layout(matching, findings))
    findings += check_sideways_scroll(matching, findings)
    findings = causes_only(matching, findings)
    displacement = Displacement(matching, findings)
    findings += check_clipping(matching, displacement)
    findings += check_as_drawn(matching, findings, displacement)
    findings += confirmed(matching, sweep(matching, findings))
    return findings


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


def _conclude(matching: Matching, findings: list[Finding], rules: Rules) -> JudgeResult:
    """Fold the findings into rows, and apply the rulings on single rows."""
    name_layers(matching, findings)
    bindings = Bindings(matching, rules.tokens) if rules.tokens and matching.sides.layered else None
    if bindings:
        name_tokens(bindings, findings)
        keep_ruled_apart(findings, matching, rules)
        findings = [*findings, *check_literals(matching.sides, bindings, findings)]
    found = rows(findings, matching, rules.known)
    kept, exclusions = rule_on_rows(found, rules)
    judgement = Judgement(
        differences=[row for _, row in kept],
        clarifications=clarifications(matching.sides, kept, rules.rulings),
        excluded=[*matching.exclusions, *exclusions],
        unchecked=list(matching.unchecked),
        coverage=matching.coverage,
    )
    ceiling: Confidence = "MEDIUM" if matching.unchecked else "HIGH"
    judgement.confidence = least_sure([ceiling, *(row.confidence for row in judgement.failing)])
    judgement.score = match_score(judgement.failing, judgement.coverage)
    return JudgeResult(judgement, matching, found, bindings)
