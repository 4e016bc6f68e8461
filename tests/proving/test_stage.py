"""When trials are made, what stops them, and how their proofs are stored."""

import json
from contextlib import suppress

import psutil
import pytest

from tests.capture.pages import Site
from tests.project import NO_BROWSER, WRONG_PAGE
from uiv_tasks import capture
from uiv_tasks.pipeline.passes import run_pass

PAGE = WRONG_PAGE.replace("</body>", "{}</body>")
ON_TRIAL = (
    "<script>new MutationObserver(() => {{ {} }}).observe(document.querySelector('div'), {{attributes: true}})</script>"
)


@pytest.fixture
def wrong(project):
    project.recipe(url="site/wrong.html", sources=["site/**"])
    return project


def proofs(project, name="home", iteration=1):
    return [row["proof"] for row in project.report(name, iteration)["differences"]]


def proofs_file(project):
    return project.folder() / "iteration-1/proofs.json"


def assert_stopped(project, why):
    report = project.report()
    assert (report["verdict"], report["proving"], proofs(project)) == ("FAIL", None, [None])
    assert [note for note in report["notes"] if note.startswith("No fix was proven") and why in note], report["notes"]


@pytest.mark.parametrize("words", [(), ("-n", "2")], ids=["in turn", "in parallel"])
def test_no_step_of_a_recipe_is_repeated(project, words):
    with Site() as site:
        for name in ("home", "other"):
            site.add(f"/order/{name}")
            html = WRONG_PAGE.replace("<div", f"<div onclick=\"fetch('/order/{name}', {{method: 'POST'}})\"")
            project.recipe(name, url=site.add(f"/{name}", html), steps=[{"click": "div"}])
        project.doit(*words, "verify")
        for name in ("home", "other"):
            assert proofs(project, name) == ["proven"]
            assert (site.count(f"GET /{name}"), site.count(f"POST /order/{name}")) == (1, 1)


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("location = 'index.html'", "the page "),
        ("document.body.innerHTML += ''", "redrew itself"),
        ("document.body.className = 'other'", "redrew itself"),
    ],
    ids=["navigates", "redraws", "restyles"],
)
def test_a_page_that_changes_during_the_trials_keeps_its_verdict(wrong, script, why):
    wrong.write("site/wrong.html", PAGE.format(ON_TRIAL.format(script)))
    run_pass(wrong.item())
    assert_stopped(wrong, why)


def test_a_page_that_crashes_during_the_trials_keeps_its_verdict(wrong, monkeypatch):
    try_out = capture.try_out

    def crash_first(act, **given):
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if "--type=renderer" in " ".join(process.cmdline()):
                    process.kill()
        return try_out(act, **given)

    with monkeypatch.context() as patch:
        patch.setattr(capture, "try_out", crash_first)
        run_pass(wrong.item())
    assert_stopped(wrong, "crashed")
    assert [row.proof for row in run_pass(wrong.item(), fresh=True).failing] == ["proven"]


@pytest.mark.parametrize(
    ("tool", "skip"), [("doit", ("verify", "prove=0")), ("uiv", ("verify", "--no-prove"))], ids=["doit", "uiv"]
)
def test_the_trials_can_be_skipped_and_asked_for_alone(wrong, tool, skip):
    run = getattr(wrong, tool)
    assert run(*skip).returncode == 1
    assert (proofs(wrong), proofs_file(wrong).exists()) == ([None], False)
    assert "proven" in run("prove").stdout.lower()
    assert (proofs(wrong), wrong.iterations()) == (["proven"], ["iteration-1"])


def test_alone_it_proves_nothing_in_a_page_that_has_changed(wrong):
    run_pass(wrong.item(), prove=False)
    wrong.write("site/wrong.html", WRONG_PAGE.replace("120px", "90px"))
    assert "no longer as it was captured" in wrong.uiv("prove").stdout
    assert_stopped(wrong, "no longer as it was captured")
    assert wrong.iterations() == ["iteration-1"]

    wrong.write("site/wrong.html", WRONG_PAGE)
    wrong.uiv("prove")
    assert proofs(wrong) == ["proven"] and "No fix was proven" not in str(wrong.report()["notes"])


def test_alone_it_notices_a_change_that_moves_nothing(wrong):
    run_pass(wrong.item(), prove=False)
    wrong.write("site/wrong.html", WRONG_PAGE.replace("#cc3333", "#33cc33"))
    wrong.uiv("prove")
    assert_stopped(wrong, "no longer as it was captured")


def test_alone_it_needs_a_capture(wrong):
    done = wrong.uiv("prove", env=NO_BROWSER)
    assert done.returncode not in (0, 1) and "capture" in done.stdout + done.stderr
    assert not proofs_file(wrong).exists()


def test_review_uses_the_stored_proofs_with_no_browser(failed):
    before = failed.report()
    (failed.folder() / "iteration-1/report.json").unlink()
    assert failed.uiv("review", env=NO_BROWSER).returncode == 1
    assert proofs(failed) == ["proven"]
    assert (failed.report()["differences"], failed.report()["proving"]) == (before["differences"], before["proving"])


@pytest.mark.parametrize("damage", [b'{"edits": [', b"[]", {"capture": "0" * 64}, {"format": 2}], ids=str)
def test_damaged_proofs_are_not_used_and_are_made_again(failed, damage):
    stored = json.loads(proofs_file(failed).read_bytes())
    proofs_file(failed).write_bytes(damage if isinstance(damage, bytes) else json.dumps(stored | damage).encode())
    (failed.folder() / "iteration-1/report.json").unlink()
    assert failed.uiv("review", env=NO_BROWSER).returncode == 1
    assert proofs(failed) == [None]
    assert [row.proof for row in run_pass(failed.item()).failing] == ["proven"]


@pytest.mark.parametrize("damage", [{"rule": 99}, {"elements": [99]}, {"elements": []}], ids=str)
def test_fix_makes_proofs_again_whose_edits_are_not_of_this_page(failed, damage):
    stored = json.loads(proofs_file(failed).read_bytes())
    proofs_file(failed).write_text(json.dumps(stored | {"edits": [edit | damage for edit in stored["edits"]]}))
    assert failed.uiv("fix").returncode == 0
