"""Compares a capture with its design. Everything here is a pure function of the evidence."""

from uiv_tasks.formats.difference import Clarification, Judgement
from uiv_tasks.formats.rules import Rules
from uiv_tasks.judge.layered import judge_layers
from uiv_tasks.judge.rows import least_sure, rows
from uiv_tasks.judge.rulings import rule_on_rows
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.score import match_score
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.evidence import Evidence


def judge(evidence: Evidence, rules: Rules) -> Judgement:
    dom = Dom(evidence.page)
    layered = evidence.nodes.detail == "full"
    if layered:
        outcome = judge_layers(Sides.read(evidence, dom, rules.tolerances), rules)
    else:
        from uiv_tasks.judge.match.by_pixels.check import judge_picture

        outcome = judge_picture(evidence, dom, rules)
    kept, exclusions = rule_on_rows(rows(outcome.findings, dom), rules.rulings)
    judgement = Judgement(
        differences=[difference for _, difference in kept],
        clarifications=[Clarification(difference=row.id, question=f.question) for f, row in kept if f.question],
        excluded=[*outcome.exclusions, *exclusions],
        unchecked=[*outcome.unchecked, *outcome.deferred],
        coverage=outcome.coverage,
    )
    # A check that waited for a row which was then ruled on has not been made at all.
    incomplete = outcome.unchecked or (outcome.deferred and not judgement.failing)
    judgement.confidence = least_sure(["MEDIUM" if incomplete else "HIGH", *(d.confidence for d in judgement.failing)])
    judgement.score = match_score(judgement.failing, outcome.coverage)
    return judgement
