"""Any order of passes, edits, redrawings, blockers, rulings, decisions and clones, against a model of the rules."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.project import Project
from tests.stand_in import StandIn
from uiv_tasks.decisions import decide, rulings
from uiv_tasks.fixing import loop
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.passes import run_pass
from uiv_tasks.pipeline.reuse import judge_again, why_stale
from uiv_tasks.summary.collect import summarize

BUDGET = 3
BLOCKERS = ("server_unreachable", "login_required")
VALUES = st.sampled_from(["1px~round", "1px~square", "2px~round"])
PAGES = st.dictionaries(st.sampled_from(["gap", "low", "data"]), VALUES, max_size=2)


def as_shown(row):
    return row.property, f"{row.actual}~{row.look}"


class Killed(BaseException):
    pass


class Item(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.patch = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
        self.page = StandIn(Project(Path(self.folder.name))).install(self.patch)
        self.patch.setattr(loop, "run_pass", self.one_pass)
        self.ruled, self.accepted, self.login_accepted = set(), set(), False
        self.fails, self.allowed = 0, BUDGET
        self.before = self.last = None
        self.fixer_ran, self.log = False, {}

    def teardown(self):
        self.patch.undo()
        self.folder.cleanup()

    @property
    def failing(self):
        return set(self.page.wrong.items()) - self.ruled

    def one_pass(self, item, **options):
        report = run_pass(item, **options)
        if not self.last or report.iteration != self.last.iteration:
            assert bool(report.blocker) == bool(self.page.blocker)
            self.shown = dict(self.page.wrong)
        if not report.blocker:
            assert (report.verdict == "PASS") == (not self.failing)
            self.judged(counts=not self.last or report.iteration != self.last.iteration)
        self.last = report
        return report

    def judged(self, counts):
        failing, self.login_accepted = set(self.shown.items()) - self.ruled, False
        now = (failing, self.shown if self.sources else None)
        if failing <= self.accepted:
            self.close()
            self.accepted = self.accepted if failing else set()
        elif not self.fails or not self.before:
            self.fails = max(self.fails, 1)
        elif counts and (self.fixer_ran or now != self.before):
            self.fails += 1
        self.before, self.fixer_ran = now, self.fixer_ran and not counts

    def close(self):
        self.fails, self.allowed = 0, BUDGET

    @initialize(sources=st.booleans(), wrong=PAGES)
    def start(self, sources, wrong):
        self.sources = sources
        self.page.recipe(budget=BUDGET, sources=["site/**"] if sources else [])
        self.page.show(**wrong or {"gap": "1px~round"})
        self.one_pass(self.page.item)

    @rule(wrong=PAGES, verify=st.booleans())
    def edit(self, wrong, verify):
        self.page.show(**wrong)
        if verify:
            self.one_pass(self.page.item)

    @rule(blocker=st.sampled_from([None, None, *BLOCKERS]), fresh=st.booleans())
    def gate(self, blocker, fresh):
        self.page.blocker = blocker
        report = self.one_pass(self.page.item, fresh=fresh)
        self.page.blocker = None
        opens = summarize(self.page.item.root, passes={"home": report}).closed
        if report.blocker:
            assert opens == (self.login_accepted and blocker == "login_required")
        else:
            assert opens == (self.failing <= self.accepted)

    @rule(how=st.sampled_from(["flail", "flail", "mend", "idle", "crash", "kill"]))
    def fix(self, how):
        def fixer(job):
            assert 0 < self.fails < self.allowed, "the fixer ran past the budget"
            if how == "kill":
                raise Killed
            files = getattr(self.page, how)(job)
            self.fixer_ran = True
            return files

        self.page.fixer = fixer
        with suppress(Killed):
            self.page.fix()

    @precondition(lambda self: self.last and self.last.failing)
    @rule()
    def give_ruling(self):
        row = self.last.failing[0]
        rulings.rule_on_difference(self.page.item, row.id, "So it is.")
        self.ruled.add(as_shown(row))
        if report := judge_again(self.page.item):
            self.last = report
            self.judged(counts=False)

    @rule(answer=st.sampled_from(["continue", "instruct", "agree"]))
    def answer(self, answer):
        item = self.page.item
        with suppress(UsageError):
            if answer == "agree":
                decide.agree(item)
            else:
                decide.go_on(item, 2) if answer == "continue" else decide.instruct(item, "Try again.")
                self.allowed = max(self.allowed, self.fails + (2 if answer == "continue" else 1))

    @rule(blocker=st.sampled_from([None, *BLOCKERS]), wrong=PAGES, later=st.sampled_from([None, *BLOCKERS]))
    def accept_and_go_on(self, blocker, wrong, later):
        """One step, since chance seldom puts these in this order."""
        self.gate(blocker, fresh=True)
        self.accept(intended=True)
        self.edit(wrong, verify=False)
        self.gate(later, fresh=True)

    @precondition(lambda self: self.page.wrong)
    @rule(by_ruling=st.booleans())
    def decide_and_redraw(self, by_ruling):
        """Every value stays, and only the looks change."""
        self.gate(None, fresh=True)
        while by_ruling and self.last.failing:
            self.give_ruling()
        self.accept(intended=True)
        other = {"round": "square", "square": "round"}
        parts = {name: value.split("~") for name, value in self.page.wrong.items()}
        self.edit({name: f"{actual}~{other[look]}" for name, (actual, look) in parts.items()}, verify=False)
        self.gate(None, fresh=True)
        lapsed = {one.ruling.difference for one in self.last.excluded if one.lapsed}
        assert lapsed >= {f"d-{name}" for name, _ in self.failing if name in dict(self.ruled)}

    @rule(intended=st.booleans())
    def accept(self, intended):
        try:
            decide.accept(self.page.item, why_stale, "It stays.", intended=intended)
        except UsageError:
            return
        self.login_accepted = bool(self.last.blocker)
        if self.last.blocker:
            assert self.last.blocker.type == "login_required"
        else:
            assert not self.fixer_ran and (not self.sources or self.shown == self.page.wrong)
        self.accepted = set(map(as_shown, self.last.failing))
        self.close()

    @rule()
    def clone_without_iterations(self):
        for iteration in self.page.item.folder.glob("iteration-*"):
            shutil.rmtree(iteration)
        known = self.page.status().fails if self.fails else 0
        assert known <= self.fails
        self.before = self.last = None
        self.fails, self.fixer_ran = known, False
        if not known:
            self.one_pass(self.page.item)

    @invariant()
    def the_count_and_the_state_follow_the_rules(self):
        status = self.page.status()
        if self.fails:
            assert (status.fails, status.budget) == (self.fails, self.allowed)
        if status.closed and self.last.blocker:
            assert status.state == "ESCALATED" and self.login_accepted
        elif status.closed:
            assert set(self.shown.items()) - self.ruled <= self.accepted
            assert not self.fixer_ran and (not self.sources or self.shown == self.page.wrong)

    @invariant()
    def decisions_are_only_added_to(self):
        log = {path: path.read_bytes() for path in self.page.item.folder.rglob("decisions.yml")}
        assert self.log.items() <= log.items()
        self.log = log


TestItem = Item.TestCase
TestItem.settings = settings(max_examples=25, stateful_step_count=20)
