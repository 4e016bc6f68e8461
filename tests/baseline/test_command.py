"""`uiv baseline` from outside."""

import json
import shutil
import sys

import pytest

from tests.project import NO_BROWSER
from uiv_tasks.decisions.admission import why_barred
from uiv_tasks.decisions.ledger import ledger_of
from uiv_tasks.fixing import loop
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline import baselining
from uiv_tasks.pipeline.passes import run_pass
from uiv_tasks.summary.collect import summarize

WORDS = 'Red: "for now" # żółć'


def test_a_baseline_opens_the_gate_in_a_clone_and_not_run_has_none(failed):
    assert failed.uiv("baseline", "home").returncode == 3
    failed.recipe("unseen")
    run = failed.uiv("baseline", WORDS, env=NO_BROWSER)
    assert (run.returncode, "unseen: NOT RUN cannot be baselined" in run.stdout) == (2, True)
    assert [path.parent for path in failed.root.rglob("baseline.yml")] == [failed.folder()]
    assert [item.state for item in summarize(failed.root).items] == ["ESCALATED", "NOT RUN"]
    shutil.rmtree(failed.folder() / "iteration-1")
    committed = failed.files()
    run = failed.uiv("gate", "home", "--json")
    assert (run.returncode, [(i["state"], i["debt"]) for i in json.loads(run.stdout)["items"]]) == (
        0,
        [("ESCALATED", 1)],
    )
    assert committed.items() <= failed.files().items()
    summary = (failed.root / "specifications/ui-verification-summary.md").read_text()
    assert ("1 known difference" in summary, WORDS in summary) == (True, True)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [("known:", "<<<<<<< HEAD\nknown:", "merge conflict"), ("measures:\n", "measures:\n- gAAAA=much\n", "damaged")],
)
def test_a_damaged_baseline_refuses_its_item_with_the_line(failed, old, new, said):
    baselining.record(failed.item(), "Known.")
    path = failed.folder() / "baseline.yml"
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(UsageError, match=rf"baseline\.yml:\d+.*{said}"):
        why_barred(failed.item())


def test_a_fixer_that_baselines_gains_nothing(failed):
    script = (
        "import os, subprocess, sys\n"
        "command = [sys.executable, '-m', 'uiv_tasks', 'baseline', 'It is fine.']\n"
        "assert subprocess.call(command) == 3\n"
        "del os.environ['UIV_IN_FIXER']\n"
        "assert subprocess.call(command) == 0\n"
    )
    failed.recipe(url="site/wrong.html", sources=["site/**"], fixer={"command": [sys.executable, "-c", script]})
    failed.recipe("other", url="site/wrong.html", sources=["site/**"])
    run_pass(failed.item("other"), prove=False)
    ended = loop.fix(failed.item(), print, prove=False)
    assert (ledger_of(failed.item("other")).last, summarize(failed.root).items[1].state) == (None, "FAILED")
    assert (ended.stopped, ended.report.debt, summarize(failed.root).items[0].state) == (None, None, "FAILED")
    assert not list(failed.root.rglob("baseline*"))


def test_fix_pays_off_known_differences(failed):
    baselining.record(failed.item(), "Known.")
    report = loop.fix(failed.item(), print).report
    assert (report.verdict, report.debt.paid) == ("PASS", 1)
