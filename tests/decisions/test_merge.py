"""Branches that decide on the same item merge in real git, with nothing set up. So do the folders of shards."""

import json
import os
import shutil
import subprocess
from itertools import count, permutations

import pytest

from tests.figma import made
from tests.project import SAVED, Project
from tests.stand_in import StandIn
from uiv_tasks.decisions import decide, rulings
from uiv_tasks.decisions.plan import BRANCH_NOTE, approve
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.passes import run_pass
from uiv_tasks.pipeline.reuse import why_stale
from uiv_tasks.recipe.shard import Shard
from uiv_tasks.summary.publish import publish
from uiv_tasks.watch.saves import Saves

PLAN = "specifications/home/home.plan.md"
RELEASED = 'format: 1\ndecisions:\n- date: "2025-01-01"\n  kind: ruling\n  words: "Of old."\n  selector: ".ad"\n'


class Repository:
    def __init__(self, page):
        self.page, self.root = page, page.project.root
        self.git("init", "-b", "main")
        self.commit()

    def git(self, *words):
        bare = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", "-c", "user.name=uiv", "-c", "user.email=uiv@example.com", *words]
        done = subprocess.run(command, cwd=self.root, env=os.environ | bare, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def commit(self):
        """Commit all but the page, which each test sets for itself."""
        self.git("add", "--all", "--", ".", ":!site/wrong.json")
        self.git("commit", "--allow-empty", "-m", "Work")

    def branch(self, name, work):
        """Work as in a fresh clone, and commit whatever git offers."""
        self.git("checkout", "-B", name, "main")
        self.git("clean", "-fdx")
        work()
        publish(self.root, (), None, None)
        self.commit()

    def merge(self, first, second):
        self.git("checkout", "-B", "merged", first)
        self.git("merge", "--no-edit", second)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    seconds = count()
    monkeypatch.setattr("uiv_tasks.decisions.store.now", lambda: f"2026-01-01T00:00:{next(seconds):02}Z")


@pytest.mark.parametrize("start", ["never verified", "released file", "plan"])
def test_two_branches_verify_and_rule_and_both_rulings_hold(page, start):
    page.recipe(budget=1, **({"plan": PLAN} if start == "plan" else {}))
    if start == "plan":
        approve(page.item.root, page.project.write(PLAN, "# Home\n\nBuild it.\n"))
    if start == "released file":
        page.project.write("specifications/home/ui-verification/decisions.yml", RELEASED)
    repository = Repository(page)

    def rule(name, value):
        page.show(**{name: value})
        page.verify()
        assert (page.item.folder / "escalation.md").exists()
        rulings.rule_on_difference(page.item, f"d-{name}", f"The {name} is agreed.")

    repository.branch("one", lambda: rule("gap", "1px"))
    repository.branch("two", lambda: rule("width", "2px"))
    for order in permutations(["one", "two"]):
        repository.merge(*order)
        repository.git("clean", "-fdx")
        page.show(gap="1px", width="2px")
        report = page.verify()
        words = {"The gap is agreed.", "The width is agreed.", *(["Of old."] if start == "released file" else [])}
        quoted = {said.words for deviation in page.status().deviations for said in deviation.decisions}
        assert (report.verdict, quoted) == ("PASS", words)
        repository.git("clean", "-fdx")
    if start == "released file":
        assert (page.item.folder / "decisions.yml").read_text() == RELEASED
    if start == "plan":
        assert (repository.root / PLAN).read_text().count(BRANCH_NOTE) == 1
        repository.branch("main", lambda: rule("low", "3px"))
        repository.merge("main", "one")
        assert "The low is agreed." in (repository.root / PLAN).read_text()


def test_acceptances_add_up_and_outlive_a_pass_that_never_saw_them(page):
    repository = Repository(page)

    def accept(**wrong):
        page.show(**wrong)
        page.verify()
        decide.accept(page.item, why_stale, f"Known: {', '.join(wrong)}.", intended=True)

    repository.branch("one", lambda: accept(gap="1px"))
    repository.branch("two", lambda: accept(width="2px"))
    repository.branch("three", lambda: (page.show(), page.verify()))
    repository.merge("one", "two")
    repository.git("merge", "--no-edit", "three")
    for wrong, state in [
        ({"gap": "1px", "width": "2px"}, "ESCALATED"),
        ({"gap": "5px"}, "FAILED"),
        ({}, "PASSED"),
        ({"gap": "1px"}, "FAILED"),
    ]:
        page.show(**wrong)
        page.verify()
        status = page.status()
        assert status.state == state
        if state == "ESCALATED":
            assert status.standing.accepted.words == "Known: gap.\nKnown: width."


def test_a_branch_keeps_its_count_and_agreements_when_another_has_opened_the_item_too(page):
    repository = Repository(page)

    def fail(*values):
        for value in values:
            page.show(low=value)
            page.verify()

    repository.branch("one", lambda: (fail("1px"), decide.agree(page.item)))
    repository.branch("two", lambda: fail("1px", "2px", "3px"))
    repository.merge("two", "one")
    fail("4px")
    assert (page.status().fails, page.status().standing.fixable) == (4, ["d-low"])


def test_a_conflict_in_a_released_file_stops_the_pass_and_is_left_alone(page):
    repository = Repository(page)
    name = "specifications/home/ui-verification/decisions.yml"
    for branch in ("one", "two"):
        repository.branch(branch, lambda words=branch: page.project.write(name, RELEASED.replace("Of old", words)))
    with pytest.raises(AssertionError, match="CONFLICT"):
        repository.merge("one", "two")
    before = page.project.files()
    for command in (page.verify, lambda: rulings.rule_on_selector(page.item, "p", "Fine.")):
        with pytest.raises(UsageError, match=f"{name}:5: holds a merge conflict"):
            command()
    assert page.project.files() == before


def test_the_projects_own_choice_of_what_to_commit_stands(page):
    page.project.write(".gitignore", "!specifications/**/iteration-*/\n")
    page.verify()
    assert "iteration-1/report.json" in Repository(page).git("ls-files")


def test_watch_sees_a_decision_come_and_go(page):
    page.recipe(sources=["site/**"])
    page.verify()
    saves = Saves(page.item)
    rulings.rule_on_selector(page.item, "p", "Fine.")
    came = saves.wait(0)
    shutil.rmtree(came.paths[0].parent)
    went = saves.wait(0)
    assert (went.paths, came.edits_page, went.edits_page) == (came.paths, False, False)


def test_shards_keep_their_decisions_and_new_designs_in_any_order_of_copying(page, tmp_path, monkeypatch):
    page.project.recipe("other")
    page.show(gap="1px")
    for name in ("home", "other"):
        run_pass(page.project.item(name))
    page.project.write(SAVED["nodes"], json.dumps(made.frame() | {"name": "Redrawn"}))
    repository = Repository(page)

    def clone(name):
        repository.git("clone", ".", str(tmp_path / name))
        machine = StandIn(Project(tmp_path / name)).install(monkeypatch).project
        shutil.copy(repository.root / SAVED["nodes"], machine.root / SAVED["nodes"])
        return machine

    for number, name in enumerate(("home", "other"), 1):
        machine = clone(name)
        assert (
            publish(machine.root, (), {name: run_pass(machine.item(name))}, Shard.parse(f"{number}/2")).exit_code == 0
        )
    for order in permutations(("home", "other")):
        merged = clone("-".join(order))
        for name in order:
            shutil.copytree(tmp_path / name / "specifications", merged.root / "specifications", dirs_exist_ok=True)
        summary = publish(merged.root, (), None, None).summary
        assert [item.state for item in summary.items] == ["PASSED", "PASSED"]
        for name in order:
            assert "Redrawn" in (merged.folder(name) / "figma-source.json").read_text()
            assert len(list(merged.folder(name).glob("decisions.d/*-close-*"))) == 1
        assert not list(merged.root.rglob("*.zip"))
