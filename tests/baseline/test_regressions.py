"""What shuts a baselined item's gate and what does not, on the made page, with the real browser and judge."""

import json
import shutil
import subprocess
from xml.etree import ElementTree

from tests.proving import outside
from tests.proving.plans import BLUE, GAP, PAGE, SEVERAL
from uiv_tasks.pipeline import baselining
from uiv_tasks.report import terminal
from uiv_tasks.report.summary import github, junit
from uiv_tasks.summary.collect import summarize

NOTE_TOP = ("padding: 16px", "padding: 16px; padding-top: 30px")


def regressions(plans):
    report = plans.verify(prove=False)
    return [(row.property, row.actual) for row in report.failing if row.id in report.debt.regressions]


def test_proven_fixes_one_by_one_keep_the_gate_open_and_a_new_mistake_is_the_only_annotation(plans):
    project = plans.project
    report = plans.write(*SEVERAL).verify()
    assert baselining.record(project.item(), "Before uiv.").debt == len(report.failing)
    steps = [
        row["edits"] for row in project.report()["differences"] if row["proof"] == "proven" and not row["caused_by"]
    ]
    steps += [json.loads(plans.proofs_file().read_bytes())["further"]]
    assert len(steps) >= len(SEVERAL) - 1
    original, edits = plans.sheet.read_text(), []
    for number, step in enumerate(filter(None, steps)):
        plans.sheet.write_text(original)
        outside.apply(project.root, edits := edits + step)
        assert regressions(plans) == [], step
        assert summarize(project.root).closed
        if number == 1:
            plans.sheet.write_text(plans.sheet.read_text() + ".pay { margin-top: 18px }")
            report, summary = plans.verify(prove=False), summarize(project.root)
            (item,), (annotation,) = summary.items, github.annotations(summary)
            assert (item.state, len(item.regressions), item.debt) == ("FAILED", 1, len(report.failing) - 1)
            assert item.debt
            assert "margin-top" in annotation
            failure = ElementTree.fromstring(junit.render(summary)).find(".//failure").text
            for shown in (failure, terminal.render(report, color=False, standing=item.standing)):
                assert [row.id for row in report.failing if row.id in shown] == item.regressions


def test_nearer_holds_and_worse_does_not_and_a_prune_keeps_the_gain(plans):
    item = plans.write(BLUE, GAP).project.item()
    baselining.record(item, "Known.")
    worse = plans.write(BLUE, ("gap: 20px", "gap: 4px"))
    assert regressions(worse) == [("column-gap", "4px")]
    assert baselining.prune(item).exit_code == 1
    assert regressions(plans.write(("gap: 20px", "gap: 14px"))) == []
    assert baselining.prune(item).debt == 1
    assert regressions(plans.write(BLUE, GAP)) == [("column-gap", "8px"), ("background-color", "#cc3333")]
    plans.write()
    assert "removed" in baselining.prune(item).message
    assert not list(item.folder.glob("baseline*"))


def test_a_fix_may_uncover_what_was_there_but_not_bring_a_mistake_with_it(plans):
    column = ("  display: flex;\n  gap: 20px", "  display: flex;\n  flex-direction: column;\n  gap: 8px")
    plans.write(column, BLUE).project.write("site/index.html", PAGE.replace('<div class="pay">Continue</div>', ""))
    assert baselining.record(plans.project.item(), "Known.").debt == 2
    report = plans.write(GAP, BLUE).verify(prove=False)
    assert ({row.property for row in report.failing}, report.debt.regressions) == (
        {"column-gap", "background-color"},
        [],
    )
    assert regressions(plans.write(GAP, BLUE, ("border-radius: 8px", "border-radius: 0"))) == [("border-radius", "0px")]


def test_the_prunes_of_two_branches_merge_and_both_hold_in_a_clone(plans):
    project = plans.write(BLUE, GAP, NOTE_TOP).project

    def git(*words):
        subprocess.run(
            ["git", "-c", "user.name=t", "-c", "user.email=t@example.com", *words], cwd=project.root, check=True
        )

    def commit():
        git("add", "specifications")
        git("commit", "-qm", "Baseline")

    project.write(".gitignore", "iteration-*/\n")
    git("init", "-qb", "main")
    baselining.record(project.item(), "Known.")
    commit()
    for branch, left in {"gap": (BLUE, NOTE_TOP), "note": (BLUE, GAP)}.items():
        git("checkout", "-qb", branch, "main")
        plans.write(*left)
        assert baselining.prune(project.item()).debt == 2
        commit()
    git("merge", "-q", "--no-edit", "gap")
    for iteration in project.iterations():
        shutil.rmtree(project.folder() / iteration)
    assert regressions(plans.write(BLUE)) == []
    assert regressions(plans.write(BLUE, GAP, NOTE_TOP)) == [("column-gap", "8px"), ("padding-top", "30px")]
    assert all(str(project.root) not in path.read_text() for path in project.folder().glob("baseline*"))
