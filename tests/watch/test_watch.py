"""`uiv watch`, driven as an editor and a dev server would."""

import json
import queue
import signal
import threading
import time

import psutil
import pytest

from tests.figma import made
from tests.project import SAVED, WRONG_PAGE
from uiv_tasks.watch.saves import Saves


class Watching:
    def __init__(self, project, *words):
        self.process = project.start(
            "uiv_tasks", "watch", *words, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        )
        self.out, self.err = queue.Queue(), queue.Queue()
        for stream, lines in ((self.process.stdout, self.out), (self.process.stderr, self.err)):
            threading.Thread(target=lambda s=stream, q=lines: [q.put(line) for line in s], daemon=True).start()

    def verdict(self, wanted):
        """A save in several steps may give a verdict for each."""
        while (report := json.loads(self.out.get(timeout=45)))["verdict"] != wanted:
            continue
        return report

    def said(self, words, lines=None):
        while words not in (line := (lines or self.err).get(timeout=45)):
            assert "Traceback" not in line
        return line

    def spare(self):
        """The process of a page that was opened after the last verdict."""
        browser = psutil.Process(self.process.pid)
        known = set(browser.children(recursive=True))
        for _ in range(100):
            renderers = [child for child in browser.children(recursive=True) if is_renderer(child)]
            if set(renderers) - known:
                break
            time.sleep(0.05)
        return max(renderers, key=psutil.Process.create_time)

    def driver(self):
        return psutil.Process(self.process.pid).children()


def is_renderer(process):
    try:
        return "--type=renderer" in " ".join(process.cmdline())
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def watch(project):
    started = []
    yield lambda *words: started.append(Watching(project, *words)) or started[-1]
    for watching in started:
        watching.process.kill()
        watching.process.wait()


@pytest.mark.unix("signals")
def test_each_kind_of_save_gives_a_verdict_from_one_browser_and_leaves_no_history(project, watch):
    project.recipe()
    watching = watch("--json")
    watching.verdict("PASS")
    driver = watching.driver()

    project.write("site/index.html", WRONG_PAGE)
    report = watching.verdict("FAIL")
    assert report["differences"][0]["actual"] == "#cc3333"
    assert (project.root / report["directory"] / "report.html").exists()

    project.write("recipes/home.yml", "url: [")
    assert "recipes/home.yml" in watching.said("ERROR")
    project.recipe(rulings=[{"selector": "div", "ruling": "Its colour varies."}])
    watching.verdict("PASS")

    project.write(SAVED["nodes"], "{")
    assert watching.verdict("VERIFICATION NOT RUN")["blocker"]["step"] == "figma"
    project.write(SAVED["nodes"], json.dumps(made.frame()))
    watching.verdict("PASS")

    assert watching.driver() == driver != []
    assert all(path.name.startswith("figma-") for path in project.folder().iterdir())
    watching.process.send_signal(signal.SIGINT)
    assert watching.process.wait(60) == 130
    assert not driver[0].is_running()


@pytest.mark.unix("signals")
def test_the_page_that_stands_by_is_new_each_time_and_may_die(project, watch, serve):
    seen = "<script>if (localStorage.seen) document.body.remove(); localStorage.seen = 1</script>"
    project.write("site/index.html", made.PAGE + seen)
    project.recipe(url=serve(project.root / "site"))
    watching = watch("--json")
    watching.verdict("PASS")
    watching.spare()
    project.write("site/index.html", WRONG_PAGE + seen)
    assert watching.verdict("FAIL")["differences"][0]["actual"] == "#cc3333"
    watching.spare().kill()
    project.write("site/index.html", made.PAGE + seen)
    assert json.loads(watching.out.get(timeout=45))["verdict"] == "PASS"


@pytest.mark.unix("signals")
def test_it_waits_until_the_server_serves_the_edit(project, watch, serve):
    project.write("src/page.html", WRONG_PAGE)
    built = project.write("dist/index.html", WRONG_PAGE)
    project.recipe(url=serve(built.parent), sources=["src/**"])
    watching = watch("home")
    assert "iteration" not in watching.said("FAIL  home", watching.out)
    project.write("src/page.html", made.PAGE)
    watching.said("Waiting for the server")
    project.write("dist/index.html", made.PAGE)
    watching.said("PASS  home", watching.out)
    assert "last verdict" in watching.said("1 fixed", watching.out)


@pytest.mark.unix("signals")
def test_without_sources_every_file_counts_but_what_git_ignores_and_logs(project):
    project.recipe()
    project.write(".gitignore", "# built\ndist/\n*.tmp\n!kept.tmp\n")
    saves = Saves(project.item())
    for name in ("dist/a.js", "a.tmp", "server.log", "node_modules/a/b.js", ".uiv/watch/a", "specifications/a"):
        project.write(name, "x")
    assert saves.wait(0) is None
    added = [project.write(name, "x") for name in ("kept.tmp", "new/folder/a.css")]
    assert saves.wait(0).paths == added
    added[1].unlink()
    assert saves.wait(0).paths == added[1:]


def test_a_save_of_the_same_text_is_no_edit_to_wait_for(project):
    project.recipe(sources=["site/**"])
    saves = Saves(project.item())
    for text, edits in (("new", True), ("new", False), ("newer", True)):
        project.write("draft", text).replace(project.root / "site/wrong.html")
        assert saves.wait(0).edits_page == edits


@pytest.mark.unix("signals")
def test_it_takes_one_item(project):
    project.recipe("a")
    project.recipe("b")
    run = project.uiv("watch")
    assert (run.returncode, "Name one" in run.stderr) == (3, True)
