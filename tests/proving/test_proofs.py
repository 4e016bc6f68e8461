"""What the trials in the open page prove, and what they leave alone."""

import json
import shutil

import pytest
import yaml

from tests.capture.pages import Site
from tests.proving.outside import proven_rows_that_stay
from tests.proving.plans import BLUE, SEVERAL
from uiv_tasks import capture

ADVICE = {"proof", "caused_by", "fix", "edits", "source"}
SQUEEZED = ("padding: 24px", "padding: 24px 110px")


def test_several_mistakes_are_proven_at_once_with_the_one_that_they_hide(plans):
    report = plans.write(*SEVERAL).verify()
    assert {row.proof for row in report.failing} == {"proven"}
    assert {(edit.source, edit.rule, edit.property, edit.value) for row in report.failing for edit in row.edits} == {
        ("site/a.css:13", "main", "padding", "24px"),
        ("site/a.css:18", "h1", "font-weight", "700"),
        ("site/a.css:22", ".plans", "flex-direction", "row"),
        ("site/a.css:28", ".plan", "border-radius", "8px"),
        ("site/a.css:32", ".note", "padding", "16px"),
        ("site/a.css:39", ".pay", "background-color", "#2563eb"),
    }
    assert [(edit.source, edit.value) for edit in report.proving.further] == [("site/a.css:23", "20px")]
    assert (report.proving.remaining, report.proving.not_tried) == (0, [])


def test_a_row_that_goes_with_the_fix_of_another_names_its_cause(plans):
    rows = {row.id: row for row in plans.write(SQUEEZED).verify().failing}
    symptoms = [row for row in rows.values() if row.caused_by]
    assert symptoms
    for row in symptoms:
        cause = rows[row.caused_by]
        assert (row.proof, row.source, cause.caused_by) == ("proven", cause.source, None)
        assert cause.edits and not row.edits


def test_what_no_style_mends_has_no_proof_and_does_not_stop_the_rest(plans):
    plans.write(BLUE, ("padding: 16px", "padding: 6px"))
    page = plans.project.root / "site/index.html"
    page.write_text(page.read_text().replace("Studio", "Agency"))
    report = plans.verify()
    assert {row.property: row.proof for row in report.failing} == {
        "text": None,
        "padding": "proven",
        "background-color": "proven",
    }
    assert report.proving.remaining == 1 and "No style edit was tried for 1" in report.proving.not_tried[0]


def test_each_proven_fix_works_when_it_is_applied_from_outside(plans):
    plans.write(*SEVERAL)
    assert proven_rows_that_stay(plans.project, plans.sheet) == (len(SEVERAL), [])


@pytest.mark.parametrize("name", ["article", "profile"])
def test_each_proven_fix_of_a_first_draft_works_when_it_is_applied_from_outside(project, shared, name):
    draft = yaml.safe_load((shared / "drafts" / name / "draft.yml").read_text())
    design, page = shared / draft["design"], project.root / "draft"
    shutil.copytree(shared / "drafts" / name / "page", page, copy_function=shutil.copyfile)
    for folder in (page, *(path for path in page.rglob("*") if path.is_dir())):
        folder.chmod(0o755)
    node = yaml.safe_load((design / "case.yml").read_text())["node"]
    saved = {"image": str(design / "figma.png"), "nodes": str(design / "design.json"), "node": node}
    project.recipe(url="draft/index.html", design=saved, rulings=draft["rulings"])
    proven, stay = proven_rows_that_stay(project, page / "style.css")
    assert proven >= 3 and stay == []


def test_proofs_change_only_the_advice_and_are_the_same_each_time(plans):
    project = plans.write(*SEVERAL).project
    plans.verify(prove=False)
    plans.verify(fresh=True)
    plans.verify(fresh=True)
    without, proven = project.report(iteration=1), project.report(iteration=2)
    assert (without["verdict"], without["score"], without["proving"]) == ("FAIL", proven["score"], None)
    assert proven["verdict"] == "FAIL" and proven["proving"]["trials"]

    def facts(report):
        return [{key: row[key] for key in row.keys() - ADVICE} for row in report["differences"]]

    assert facts(without) == facts(proven)
    for name in ("actual.png", "computed-styles.json"):
        assert len({(project.folder() / one / name).read_bytes() for one in project.iterations()}) == 1, name
    second, third = (json.loads(plans.proofs_file(n).read_bytes()) | {"report": ""} for n in (2, 3))
    assert second["edits"] and second == third


def test_a_page_that_passes_has_no_trials(plans):
    report = plans.write().verify()
    assert (report.verdict, report.proving, plans.proofs_file().exists()) == ("PASS", None, False)


def test_a_trial_waits_for_the_face_that_its_edit_asks_for(plans, monkeypatch):
    answers, try_out = [], capture.try_out
    monkeypatch.setattr(capture, "try_out", lambda act, **given: answers.append(try_out(act, **given)) or answers[-1])
    with Site() as site:
        bold = (plans.project.root / "site/fonts/inter-latin-700-normal.woff2").read_bytes()
        url = site.add("/bold.woff2", bold, delay=0.5, kind="font/woff2", Access_Control_Allow_Origin="*")
        face = f"@font-face {{ font-family: Inter; font-weight: 700; src: url({url}) }}"
        plans.write(("font-weight: 700", "font-weight: 400"), css=face)
        plans.project.write(
            "site/fonts/inter.css", face.replace("700", "400").replace(url, "inter-latin-400-normal.woff2")
        )
        report = plans.verify()
    faces = {font.web for answer in answers if isinstance(answer, capture.Capture) for font in answer.page.fonts}
    assert (faces, site.count("GET /bold"), [row.proof for row in report.failing]) == ({True}, 1, ["proven"])
