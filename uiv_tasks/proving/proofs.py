"""From the trials to `proofs.json`: which edits are for which row, and how sure each row's fix is."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from uiv_tasks.formats.difference import Difference, Proof
from uiv_tasks.formats.proofs import Proofs, RowProof, StyleEdit
from uiv_tasks.formats.rules import Rules
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.pipeline import JudgeResult, run_phases
from uiv_tasks.model.evidence import Evidence
from uiv_tasks.proving.advice import Advice, what_is_off
from uiv_tasks.proving.page import OpenPage
from uiv_tasks.proving.scopes import Scopes
from uiv_tasks.proving.search import Round, is_same, search
from uiv_tasks.proving.sheet import Scope, TrialSheet
from uiv_tasks.proving.steps import KeptStep, Workbench
from uiv_tasks.proving.tokens import with_variables
from uiv_tasks.sources.cascade import Styles
from uiv_tasks.sources.files import Project
from uiv_tasks.sources.writer import SourceWriter
from uiv_tasks.system.leftovers import temporary_folder

LEAST_GAIN = 0.5  # pixels: a step that brings a row's gaps no nearer than this has nothing to do with it


def prove(
    evidence: Evidence, rules: Rules, judged: JudgeResult | None, root: Path, sources: Sequence[str], proofs: Proofs
) -> Proofs:
    """Return `proofs` filled in from trials in the page that capture holds open. Raises `TrialsStopped`."""
    assert evidence.page.cascade
    first, styles = Round([], judged or run_phases(evidence, rules)), Styles(evidence.page, evidence.page.cascade)
    writer, dom = SourceWriter(styles, Project(root, sources)), first.result.matching.sides.dom
    sheet = TrialSheet(styles, writer.offers)
    with temporary_folder("prove") as scratch:
        page = OpenPage(evidence, rules, scratch)
        bench = Workbench(page, sheet, Scopes(sheet, writer, dom, page))
        last, not_tried = search(bench, first)
    sheet.keep((setting for step in last.steps for setting in step.settings), anew=True)
    found = _Attribution(bench, first, last)
    edits, advice = with_variables(found.edits(), [first.result, last.result]), Advice(writer, dom)
    rows = [found.row_proof(finding, row, edits, advice) for finding, row in found.rows]
    by_id = {row.id: row for row in rows}
    for row in (row for row in rows if row.caused_by):
        cause = by_id[str(row.caused_by)]
        row.proof, row.source, row.steps, row.needs = cause.proof, cause.source, cause.steps, cause.needs
    if untried := sum(row.proof is None for row in rows):
        not_tried.append(f"No style edit was tried for {untried} of the rows, such as missing things and other words.")
    remaining = [(row.property, row.expected, row.actual) for row in last.result.judgement.failing]
    further = advice.edits([edit for edit in edits if edit.row is None])
    return replace(
        proofs, edits=edits, rows=rows, further=further, remaining=remaining, trials=page.trials, not_tried=not_tried
    )


class _Attribution:
    def __init__(self, bench: Workbench, first: Round, last: Round) -> None:
        self.bench, self.steps, self.left, failing = bench, last.steps, last.failing, first.failing
        self.dom = first.result.matching.sides.dom
        self.rows = [(finding, row) for finding, row in first.result.rows if finding in failing]
        self.owners: dict[KeptStep, str] = {}
        claims = [
            (self._claim(step, finding), n, step) for step in self.steps for n, (finding, _) in enumerate(self.rows)
        ]
        for claim, n, step in sorted(claims, key=lambda entry: (-entry[0], entry[1])):
            if claim > 0:
                self.owners.setdefault(step, self.rows[n][1].id)
        # What is wrong now in a gap that a step moved away from the design is that step's doing.
        new = [finding for finding in self.left if not any(is_same(finding, old) for old in failing)]
        self.harmful = {step for step in self.steps for finding in new if _gain(step, finding) < -LEAST_GAIN}

    def _claim(self, step: KeptStep, finding: Finding) -> float:
        """Return how plainly a step is this finding's own fix: by its origin, its declaration, or what it mends."""
        if step.origin and (step.origin is finding or (not step.origin.gaps and is_same(step.origin, finding))):
            return 1000 + (step.origin is finding)
        if (gain := _gain(step, finding)) < LEAST_GAIN:
            return 0
        names = {setting.name for setting in step.settings}
        advised = any(
            c.property.partition("-")[0] in name and step.reach & set(c.elements)
            for c in finding.changes or ()
            for name in names
        )
        return min(gain, 100) + 200 * advised + 400 * (not self._remains(finding))

    def _remains(self, finding: Finding) -> bool:
        return any(is_same(finding, other) for other in self.left)

    def edits(self) -> list[StyleEdit]:
        """Return each setting once, at its last value and in the step that first made it."""
        sheet = self.bench.sheet
        made: dict[tuple[Scope, str], tuple[int, str | None]] = {}
        for number, step in enumerate(self.steps):
            for key in ((setting.scope, setting.name) for setting in step.settings):
                if key not in made or (made[key][1] is None and step in self.owners):
                    made[key] = number, self.owners.get(step)
        edits = []
        for (scope, name), (number, row) in made.items():
            last, elements = sheet.settings[scope, name], sheet.reach(scope, name)
            if elements and (last.expected != last.actual or scope.new_rule):
                values = {"value": last.text, "actual": last.actual, "expected": last.expected}
                edits.append(
                    StyleEdit(
                        step=number,
                        rule=scope.rule,
                        new_rule=scope.new_rule,
                        slot=scope.slot,
                        variant=scope.variant,
                        property=name,
                        elements=elements,
                        row=row,
                        **values,
                    )
                )
        return edits

    def row_proof(self, finding: Finding, row: Difference, edits: list[StyleEdit], advice: Advice) -> RowProof:
        found, own = RowProof(id=row.id, actual=row.actual), [edit for edit in edits if edit.row == row.id]
        gone, cause = not self._remains(finding), self._cause(finding, edits)
        if gone and not own and cause and cause.row:
            found.caused_by, found.fix = cause.row, f"This goes with the fix for {cause.row}."
            return found
        own = own or [edit for edit in edits if gone and cause and edit.step == cause.step]
        if own:
            found.steps = sorted({edit.step for edit in own})
            clean = gone and not any(self.steps[number] in self.harmful for number in found.steps)
            proof: Proof = "proven" if clean else "partial"
            moving = {edit.step for edit in edits if self.steps[edit.step].moves}
            found.proof, found.edits, found.fix = proof, advice.edits(own), advice.in_words(own)
            found.needs = sorted(moving.difference(found.steps)) if moving.intersection(found.steps) else []
            found.source = next((edit.source for edit in found.edits if edit.source), None)
        elif finding in self.bench.tried or self.bench.tried.intersection(_gaps(finding)):
            found.proof, found.fix = "failed", what_is_off(row)
        if row.category in ("layout", "dimensions", "visual"):
            found.source = found.source or self.bench.scopes.own_line(finding.elements[0])
        return found

    def _cause(self, finding: Finding, edits: list[StyleEdit]) -> StyleEdit | None:
        """Return an edit of the step that did most for a finding: by its gaps, or else the nearest in the page."""

        def nearness(step: KeptStep) -> tuple[float, ...]:
            shared = (
                self.dom.common([element, other])
                for element in finding.elements[:5]
                for other in sorted(step.reach)[:20]
            )
            depth = max((sum(1 for _ in self.dom.upward(up)) for up in shared), default=0)
            return max(0, _gain(step, finding)), step.moves == bool(finding.moves), depth, step in self.owners

        by_step: dict[int, list[StyleEdit]] = defaultdict(list)
        for edit in edits:
            by_step[edit.step].append(edit)
        best = max(by_step, key=lambda number: nearness(self.steps[number]), default=None)
        return None if best is None else by_step[best][0]


def _gaps(finding: Finding) -> set[object]:
    lines = [("lines", element) for element in finding.elements if finding.check.category != "visual"]
    return {*lines, *(key for one in (finding, *finding.folded) for key in one.gaps)}


def _gain(step: KeptStep, finding: Finding) -> float:
    return sum(step.gains.get(key, 0) for key in _gaps(finding))
