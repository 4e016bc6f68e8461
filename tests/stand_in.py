"""A project whose page is a list of its mistakes.

Only the browser, the judge's checks, the pictures and the fixer's program are stood in for. Passes, reuse, counting,
decisions, the guard, the loop and the summary are the product's own, on real files.
"""

import json
from contextlib import nullcontext
from dataclasses import dataclass
from types import SimpleNamespace

import uiv_tasks.proving.proofs  # noqa: F401  Imported later, it would keep the stand-in for the judge.
from tests.figma import made
from tests.project import Project
from uiv_tasks import fixers
from uiv_tasks.capture.job import Capture
from uiv_tasks.fixing import loop
from uiv_tasks.formats.difference import Clarification, Difference, Judgement
from uiv_tasks.formats.members import Member
from uiv_tasks.formats.page import Element, Measurements
from uiv_tasks.judge.pipeline import JudgeResult
from uiv_tasks.judge.rows import rule_on_rows
from uiv_tasks.model.errors import Blocked
from uiv_tasks.model.geometry import Rect
from uiv_tasks.pipeline.passes import run_pass
from uiv_tasks.summary.collect import summarize

ROWS = {
    "gap": {},
    "width": {},
    "medium": {"confidence": "MEDIUM"},
    "vague": {"confidence": "MEDIUM", "expected": "another picture"},
    "low": {"confidence": "LOW"},
    "data": {"expected": "$12"},
}
PNG = made.png(scale=1)
AGENT = {"command": ["agent"]}


@dataclass
class StandIn:
    project: Project

    def __post_init__(self):
        self.blocker = None
        self.fixer = self.mend
        self.jobs, self.said = [], []
        self.show()
        self.recipe()

    def install(self, patch):
        patch.setattr("uiv_tasks.capture.warm_up", lambda env: None)
        patch.setattr("uiv_tasks.capture.capture", self._capture)
        patch.setattr("uiv_tasks.judge.pipeline.run_phases", _judge)
        patch.setattr("uiv_tasks.report.html.render", lambda report, evidence: "")
        patch.setattr("uiv_tasks.report.annotated.render", lambda report, evidence: b"")
        patch.setattr("uiv_tasks.report.annotated.drawing_ahead", nullcontext)
        patch.setattr("uiv_tasks.fixers.run", self._run_fixer)
        return self

    def recipe(self, **keys):
        self.project.recipe(**{"fixer": AGENT} | keys)
        self.item = self.project.item()

    def show(self, **wrong):
        """Give the page these wrong values, by the names in `ROWS`. In `1px~round`, `round` is the row's look."""
        self.wrong = wrong
        self.project.write("site/wrong.json", json.dumps(wrong, sort_keys=True))

    def verify(self, **options):
        return run_pass(self.item, **options)

    def fix(self, **options):
        return loop.fix(self.item, self.said.append, **options)

    def status(self):
        return summarize(self.project.root, ("home",)).items[0]

    def mend(self, job):
        self.show(**{name: value for name, value in self.wrong.items() if f"d-{name}" not in job.allowed})
        return ["site/wrong.json"]

    def flail(self, job):
        """Changes a file, to no effect on the page."""
        self.project.write("notes.txt", str(len(self.jobs)))
        return ["notes.txt"]

    def idle(self, job):
        return []

    def crash(self, job):
        raise Blocked("fixer_failed", "fix", "The fixer exited with code 1.", "Read its log.")

    def _run_fixer(self, fixer, job):
        self.jobs.append(job)
        return fixers.FixerResult(files=self.fixer(job))

    def _capture(self, item, source, **options):
        if self.blocker:
            raise Blocked(self.blocker, "capture", "It cannot be reached.", "See to it.")
        size, body = (320, 200), Element(parent=-1, tag="main", box=Rect(0, 0, 320, 200))
        title = json.dumps(self.wrong)
        page = Measurements(url="", title=title, viewport=size, size=size, styles=[{}], elements=[body], texts=[])
        return Capture(PNG, page, "- main\n")


def _judge(evidence, rules):
    common = {"category": "visual", "expected": "16px", "severity": "major", "selectors": ["main"], "fix": "Mend it."}
    rows = []
    for name, value in json.loads(evidence.page.title).items():
        actual, _, look = value.partition("~")
        identity = {"id": f"d-{name}", "own_id": f"d-{name}", "members": str(Member(name)), "look": look}
        row = Difference(property=name, actual=actual, **identity | common | ROWS[name])
        rows.append((SimpleNamespace(elements=[]), row))
    left, excluded = rule_on_rows(rows, rules)
    kept = [row for _, row in left]
    judgement = Judgement(
        differences=kept,
        clarifications=[Clarification(difference=row.id, question="Is it data?") for row in kept if row.id == "d-data"],
        excluded=excluded,
    )
    return JudgeResult(judgement, matching=None, rows=rows)
