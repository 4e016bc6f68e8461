"""The loop from outside, with the real browser, judge and fixers."""

import json
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.apps import vite_app
from tests.conftest import CHECKOUT
from tests.figma import made
from tests.project import NO_BROWSER, finish


def fixer(script, **keys):
    return {"command": [sys.executable, "-c", script], **keys}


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


def test_a_dry_run_prints_the_diff_and_changes_no_source(project):
    project.recipe(url="site/wrong.html", fixer=fixer("open('ran', 'w')"))
    before = project.files()
    run = project.doit("fix", "dry_run=1")
    assert (run.returncode, "+++ b/site/wrong.html" in run.stdout, "own fixer was not run" in run.stdout) == (1, 1, 1)
    assert {name: data for name, data in project.files().items() if not name.startswith("specifications/")} == before
    assert not (project.folder() / "iteration-1/fix.json").exists()


@pytest.mark.parametrize("sources", [[], ["site/**"]])
def test_where_the_css_fixer_changes_nothing_it_escalates_with_no_further_pass(project, sources):
    project.write("site/index.html", made.PAGE.replace("</body>", "<h1>Sale</h1></body>"))
    project.recipe(sources=sources)
    run = project.uiv("fix", "--json")
    standing = json.loads(run.stdout)["standing"]
    assert (run.returncode, project.iterations(), standing["fails"]) == (1, ["iteration-1"], 1)
    assert "The fixer left it" in (project.root / standing["escalation"]).read_text()
    assert project.uiv("decide", "home", "accept", "It stays.").returncode == 0


def test_a_missing_or_hanging_fixer_stops_the_loop_and_uses_no_budget(project):
    project.recipe("a", url="site/wrong.html", fixer={"command": ["no-such-fixer"]})
    project.recipe("b", url="site/wrong.html", fixer=fixer("import time; time.sleep(99)", timeout=0.2))
    run = project.uiv("fix", "--json")
    ends = [(one["stopped"]["type"], one["standing"]["fails"]) for one in json.loads(run.stdout)]
    assert (run.returncode, ends) == (2, [("fixer_missing", 1), ("fixer_timeout", 1)])
    assert "used no budget" in run.stderr


@pytest.mark.unix("signals")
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
