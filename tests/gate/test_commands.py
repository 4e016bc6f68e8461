"""The loop and the gate from outside, with the real browser, judge and fixers."""

import json
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.etree import ElementTree

import pytest

from tests.apps import vite_app
from tests.conftest import CHECKOUT
from tests.project import NO_BROWSER, Project, finish

LOGIN = '<form method="post"><input name="user"><input name="pass" type="password"><button>Sign in</button></form>'


def fixer(script, **keys):
    return {"command": [sys.executable, "-c", script], **keys}


@pytest.fixture(scope="module")
def _failed(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("gate"))
    project.recipe(url="site/wrong.html", sources=["site/**"])
    assert "Budget: 1 of 5" in project.doit().stdout
    return project


@pytest.fixture
def failed(_failed, project):
    shutil.copytree(_failed.root, project.root, dirs_exist_ok=True)
    return project


def test_a_capture_that_was_not_judged_is_not_called_no_pass(failed):
    (failed.folder() / "iteration-1/report.json").unlink()
    assert "NOT VERIFIED  home  The latest pass has no verdict." in failed.uiv("status").stdout


def test_one_command_takes_the_failing_demo_to_pass(project):
    shutil.copytree(CHECKOUT / "recipes", project.root / "recipes")
    run = project.doit("fix", "item=demo-fail")
    assert run.returncode == 0, run.stdout + run.stderr
    assert "+  gap: 32px;" in run.stdout
    assert project.report("demo-fail", 2)["verdict"] == "PASS"


def test_one_command_mends_a_css_fault_in_the_vite_app(project):
    app = vite_app.copy(project.root)
    good = (app.root / "src/card.css").read_text()
    app.edit("src/card.css", "padding: 24px", "padding: 32px")
    with app.serving(sources=["src/**"]):
        run = project.uiv("fix", "--json")
    assert (run.returncode, json.loads(run.stdout)["verdict"]) == (0, "PASS"), run.stderr
    assert (app.root / "src/card.css").read_text() == good


def test_a_shut_gate_tells_ci_why(failed):
    steps = failed.root / "step.md"
    run = failed.doit("gate", env=NO_BROWSER | {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(steps)})
    assert (run.returncode, "\n::error " in run.stdout, "FAILED" in steps.read_text()) == (1, True, True)
    assert ElementTree.parse(failed.root / "specifications/junit.xml").getroot().get("failures") == "1"
    assert (failed.root / "specifications/index.html").exists()


def test_ci_honours_acceptances_in_a_clone_and_verify_still_fails(failed, serve):
    failed.write("app/index.html", LOGIN)
    failed.recipe("walled", url=serve(failed.root / "app"))
    assert failed.uiv("verify", "walled").returncode == 2
    assert failed.uiv("decide", "walled", "accept", "No test account yet.").returncode == 0
    assert failed.uiv("decide", "home", "accept", "--intended", "Red is the brand.").returncode == 0
    run = failed.uiv("verify", "home", env=NO_BROWSER)
    assert (run.returncode, "accepted" in run.stdout, "uiv fix" in run.stdout) == (1, True, False)
    for iteration in failed.root.glob("specifications/*/*/iteration-*"):
        shutil.rmtree(iteration)
    committed = failed.files()
    run = failed.uiv("gate", "--json", "-n", "2")
    assert (run.returncode, [item["state"] for item in json.loads(run.stdout)["items"]]) == (0, ["ESCALATED"] * 2)
    assert committed.items() <= failed.files().items()
    assert "Red is the brand." in (failed.root / "specifications/ui-verification-summary.md").read_text()


def test_a_ruling_is_applied_at_once_and_an_edit_makes_it_stale(failed):
    run = failed.uiv("rule", "home", failed.report()["differences"][0]["id"], "Red is fine.", env=NO_BROWSER)
    assert (run.returncode, "PASS  home" in run.stdout) == (0, True)
    assert (failed.folder() / "iteration-1/report-1.md").exists()
    failed.write("site/new.css", "")
    assert json.loads(failed.uiv("status", "--json").stdout)["items"][0]["state"] == "STALE"
    assert failed.doit("summary").returncode == 0
    assert "STALE" in (failed.root / "specifications/ui-verification-summary.md").read_text()


def test_a_missing_or_hanging_fixer_stops_the_loop_and_uses_no_budget(project):
    project.recipe("a", url="site/wrong.html", fixer={"command": ["no-such-fixer"]})
    project.recipe("b", url="site/wrong.html", fixer=fixer("import time; time.sleep(99)", timeout=0.2))
    run = project.uiv("fix", "--json")
    ends = [(one["stopped"]["type"], one["standing"]["fails"]) for one in json.loads(run.stdout)]
    assert (run.returncode, ends) == (2, [("fixer_missing", 1), ("fixer_timeout", 1)])
    assert "used no budget" in run.stderr


def test_a_killed_loop_resumes_with_its_count(project):
    script = (
        "import os, pathlib; runs = len(list(pathlib.Path().glob('run-*'))); pathlib.Path(f'run-{runs}').touch();"
        "runs == 1 and os.kill(os.getppid(), 9)"
    )
    project.recipe(url="site/wrong.html", fixer=fixer(script), budget=3)
    assert finish(project.start("doit", "fix")).returncode == -9
    assert "not verified" in project.uiv("decide", "home", "accept", "--intended", "Fine.").stderr
    run = project.doit("fix")
    assert (run.returncode, "3 of 3" in run.stdout, len(list(project.root.glob("run-*")))) == (1, True, 3)
    asked = project.uiv("decide", "home")
    assert (asked.returncode, "uiv decide home continue" in asked.stderr) == (3, True)


@pytest.mark.parametrize("since", ["nothing", "a save", "a pass"])
def test_an_edit_on_trial_does_not_outlast_a_kill(project, since):
    page = project.root / "site/wrong.html"
    before = page.read_text()

    class Killing(BaseHTTPRequestHandler):
        def do_GET(self):
            if page.read_text() != before:
                run.kill()
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(page.read_bytes())

    with ThreadingHTTPServer(("127.0.0.1", 0), Killing) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        project.recipe(url=f"http://127.0.0.1:{server.server_port}/wrong.html", sources=["site/**"])
        run = project.start("doit", "fix")
        assert finish(run).returncode == -9
        if since == "a save":
            page.write_text(page.read_text() + "\n")
        elif since == "a pass":
            assert project.doit("verify").returncode == 0
        edited = page.read_text()
        server.shutdown()
    said = project.doit("fix", env=NO_BROWSER)
    assert edited != before and page.read_text() == (before if since == "nothing" else edited)
    assert ("Took back an edit" in said.stdout + said.stderr) == (since == "nothing")
    assert not (project.root / ".uiv/fix").exists()


def test_an_unapproved_plan_shuts_the_gate_and_nothing_is_written(project):
    project.write("plan.md", "# Plan\n")
    project.recipe(plan="plan.md")
    before = project.files()
    run = project.doit("gate")
    assert (run.returncode, "uiv approve plan.md" in run.stderr, project.files()) == (3, True, before)
    assert project.uiv("approve", "../plan.md", cwd=project.root / "site").returncode == 0
    assert project.doit("figma").returncode == 0


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["decide", "home", "acept", "x"], "`accept`"),
        (["decide", "home", "continue", "many"], "continue N"),
        (["decide", "home", "accept", "--intended", " "], "words are empty"),
        (["rule", "home", "d-nope", "x"], "It has: d-"),
        (["rule", "home", "--selector", "a[", "x"], "not a CSS selector"),
    ],
)
def test_a_wrong_decision_is_refused_and_nothing_is_recorded(failed, words, told):
    before = failed.files()
    run = failed.uiv(*words)
    assert (run.returncode, told in run.stderr, failed.files()) == (3, True, before)
