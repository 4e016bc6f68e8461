"""One run over items of every kind, then many small assertions."""

import json

import pytest

from tests.figma.replay import closed_url
from tests.project import NO_BROWSER, SAVED, Project
from uiv_tasks.workspace.layout import CAPTURE_FILES, PROOFS, REFERENCE_FILES, REPORT_FILES

SECRET = "hunter2-secret"


@pytest.fixture(scope="module")
def project(tmp_path_factory, serve):
    project = Project(tmp_path_factory.mktemp("verify"), {"KEY": SECRET})
    site = serve(project.root / "site")
    project.write("designs/corrupt.json", '{"id": ')
    project.recipe("a-good", url=site + "/?key=${KEY}")
    project.recipe("b-wrong", url=site + "/wrong.html")
    project.recipe("c-dead", url=closed_url() + "/?key=${KEY}")
    project.recipe("d-corrupt", design=SAVED | {"nodes": "designs/corrupt.json"})
    project.recipe("e-node", design=SAVED | {"node": "9:9"})
    project.write("recipes/f-invalid.yml", "url: site/index.html\ndesing: a.png\n")
    project.recipe("g-label", task="a-good", label="dark")
    return project


@pytest.fixture(scope="module")
def run(project):
    return project.doit()


def test_every_item_is_judged_and_the_highest_code_wins(project, run):
    assert run.returncode == 3
    assert "recipes/f-invalid.yml:2: desing: unknown key. The nearest valid key is `design`." in run.stderr
    assert project.report("a-good")["verdict"] == "PASS"
    assert project.report("b-wrong")["verdict"] == "FAIL"
    assert (project.folder("a-good") / "dark/iteration-1/report.json").exists()
    assert not project.folder("f-invalid").exists()


def test_a_pass_leaves_exactly_its_artifacts(project, run):
    folder = project.folder("b-wrong")
    assert {path.name for path in folder.iterdir()} == {*REFERENCE_FILES, "decisions.yml", "decisions.d", "iteration-1"}
    assert {path.name for path in (folder / "iteration-1").iterdir()} == {*CAPTURE_FILES, *REPORT_FILES, PROOFS}
    assert not (project.folder("a-good") / "iteration-1" / PROOFS).exists()
    assert all(json.loads(path.read_bytes())["format"] == 1 for path in folder.rglob("*.json"))
    assert {name.split("/")[0] for name in project.files()} == {
        "dodo.py",
        "designs",
        "recipes",
        "site",
        "specifications",
    }


@pytest.mark.parametrize(("name", "step"), [("c-dead", "capture"), ("d-corrupt", "figma"), ("e-node", "figma")])
def test_a_blocked_stage_writes_the_report(project, run, name, step):
    report = project.report(name)
    assert (report["verdict"], report["blocker"]["step"]) == ("VERIFICATION NOT RUN", step)
    assert report["blocker"]["type"] != "internal_error"
    assert report["blocker"]["next"] in run.stdout
    markdown = (project.folder(name) / "iteration-1/report.md").read_text()
    assert "## Verification Result: VERIFICATION NOT RUN" in markdown


def test_each_verdict_is_printed_before_the_next_capture(run):
    assert run.stdout.index("PASS  a-good") < run.stdout.index("capture:b-wrong")


def test_no_secret_and_no_absolute_path_is_stored_or_shown(project, run):
    assert SECRET not in run.stdout + run.stderr
    assert project.report("a-good")["page_url"].endswith("?key=${KEY}")
    for name, content in project.files().items():
        assert SECRET.encode() not in content, name
        assert str(project.root).encode() not in content, name


@pytest.mark.parametrize(("items", "code"), [("a-good", 0), ("b-wrong,a-good", 1), ("[a-c]-*", 2)])
def test_review_alone_gives_the_verdict_and_changes_nothing(project, run, items, code):
    before = project.files()
    assert project.doit("review", f"item={items}", env=NO_BROWSER).returncode == code
    assert project.files() == before


def test_doit_knows_what_is_up_to_date(project, run):
    assert "up-to-date" in project.doit("info", "review:a-good").stdout
    assert "up-to-date" in project.doit("info", "figma:a-good").stdout
    assert "iteration-2/actual.png" in project.doit("info", "capture:a-good").stdout


def test_clean_removes_only_what_review_draws_again(project, run):
    before = project.files()
    assert project.doit("clean", "item=b-wrong").returncode == 0
    assert {name.rpartition("/")[2] for name in before.keys() - project.files()} == {"report.html", "annotated.png"}
    assert project.doit("review", "item=b-wrong", env=NO_BROWSER).returncode == 1
    assert project.files() == before
