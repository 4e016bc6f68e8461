"""Holding a judgement against its item's baseline."""

from typing import TYPE_CHECKING

from uiv_tasks.decisions.baseline import page_mark, read_baseline
from uiv_tasks.formats.difference import Judgement
from uiv_tasks.model.evidence import Evidence
from uiv_tasks.recipe.item import Item
from uiv_tasks.workspace import fingerprint

if TYPE_CHECKING:
    from uiv_tasks.judge.baseline.measures import PageMeasures
    from uiv_tasks.judge.pipeline import JudgeResult

DESIGN_DIGITS = 8


def add_debt(item: Item, evidence: Evidence, result: "JudgeResult", judgement: Judgement) -> None:
    if not (baseline := read_baseline(item)):
        return
    if baseline.page != captured_page(item, evidence):
        evidence.page.notes.append(
            f"The baseline of {baseline.date[:10]} is for another URL or locale, so it does not hold."
        )
        return
    from uiv_tasks.judge.baseline.regressions import debt_of

    judgement.debt = debt_of(measured(evidence, result), baseline, judgement.failing)


def captured_page(item: Item, evidence: Evidence) -> str:
    url = evidence.page.stamp.page_url if evidence.page.stamp else item.redacted(item.written.url)
    return page_mark((url, item.written.locale))


def measured(evidence: Evidence, result: "JudgeResult") -> "PageMeasures":
    from uiv_tasks.judge.baseline.measures import PageMeasures

    picture = "" if result.matching.sides.layered else fingerprint.of_file(evidence.expected_png)
    return PageMeasures(result, fingerprint.of_values(evidence.nodes, picture)[:DESIGN_DIGITS])
