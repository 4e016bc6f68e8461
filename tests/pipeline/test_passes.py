import json

import pytest

from tests.figma import made
from tests.project import SAVED
from uiv_tasks.pipeline import reuse
from uiv_tasks.pipeline.export import export_designs
from uiv_tasks.pipeline.passes import run_pass, run_trial
from uiv_tasks.pipeline.review import review_latest

CHANGES = {
    "an edited source": lambda p: p.write("site/wrong.html", made.PAGE),
    "an added source": lambda p: p.write("site/new.css", ""),
    "a deleted source": lambda p: (p.root / "site/index.html").unlink(),
    "the recipe": lambda p: p.recipe(url="site/wrong.html", sources=["site/**"], locale="fr"),
    "the design": lambda p: p.write(SAVED["image"], made.png(scale=1)),
    "damaged evidence": lambda p: (p.folder() / "iteration-1/actual.png").write_bytes(b""),
    "a run killed before its report": lambda p: (p.folder() / "iteration-1/report.json").unlink(),
}


@pytest.mark.parametrize("change", CHANGES)
def test_what_ends_reuse(failed, change):
    failed.write("notes.txt", "not a source")
    assert run_pass(failed.item()).iteration == 1
    CHANGES[change](failed)
    assert export_designs([(failed.item(), failed.folder())]) == {}
    assert reuse.reusable(failed.item()) is None


def test_another_version_ends_reuse(failed, monkeypatch):
    monkeypatch.setattr(reuse, "__version__", "999")
    assert reuse.reusable(failed.item()) is None


def test_a_report_tells_what_changed_since_the_last_judged_one(failed):
    (failed.root / "site/wrong.html").unlink()
    assert run_pass(failed.item()).verdict == "VERIFICATION NOT RUN"
    failed.write("site/wrong.html", made.PAGE + "<script>console.error('odd')</script>")
    report = run_pass(failed.item())
    assert (report.verdict, report.iteration) == ("PASS", 3)
    assert [past.verdict for past in report.history] == ["FAIL", "VERIFICATION NOT RUN"]
    assert (report.progress.since, len(report.progress.fixed), report.progress.new) == (1, 1, [])
    assert any("odd" in note for note in report.notes)


def test_a_new_ruling_keeps_the_evidence_and_the_earlier_report(failed):
    before = failed.files()
    failed.recipe(url="site/wrong.html", rulings=[{"node": "1-201", "ruling": "Red for the sale."}])
    for _ in range(2):
        assert review_latest(failed.item()).verdict == "PASS"
    folder, after = "specifications/home/ui-verification/iteration-1", failed.files()
    added = {
        path for path in after.keys() - before.keys() if "/decisions.d/" not in path
    }  # The PASS is recorded there.
    assert added == {f"{folder}/report-1.md", f"{folder}/report-1.json"}
    assert after[f"{folder}/report-1.md"] == before[f"{folder}/report.md"]
    assert after[f"{folder}/computed-styles.json"] == before[f"{folder}/computed-styles.json"]
    assert b"Red for the sale." in after[f"{folder}/report.md"]


def test_review_stays_out_of_an_iteration_that_another_run_has_claimed(failed):
    (failed.folder() / "iteration-2").mkdir()
    report = review_latest(failed.item())
    assert (report.verdict, report.iteration) == ("VERIFICATION NOT RUN", 3)


def test_an_unforeseen_error_is_not_run(failed, monkeypatch):
    monkeypatch.setattr("uiv_tasks.judge.pipeline.run_phases", lambda evidence, rules: 1 / 0)
    failed.recipe(url="site/wrong.html", tolerances={"length": 3})
    blocker = review_latest(failed.item()).blocker
    assert (blocker.type, "ZeroDivisionError" in blocker.message) == ("internal_error", True)


def test_a_trial_leaves_nothing_in_the_project(project, browser, tmp_path):
    scratch = tmp_path / "scratch"
    for page, verdict in (("wrong", "FAIL"), ("index", "PASS"), ("absent", "VERIFICATION NOT RUN")):
        project.recipe(url=f"site/{page}.html")
        assert run_trial(project.item(), scratch, reference=tmp_path / "reference").verdict == verdict
        assert json.loads((scratch / "report.json").read_bytes())["verdict"] == verdict
    assert {path.name for path in scratch.iterdir()} == {"report.json", "report.md", "report.html"}
    assert not (project.root / "specifications").exists()
