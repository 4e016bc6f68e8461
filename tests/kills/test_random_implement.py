"""`implement`, killed at 14 seeded moments, and in the middle of applying its change. `KILL_SEED` gives others."""

import signal

import pytest

from tests.implement.site import CSS, commit_all, git, git_state
from tests.kills.scene import agent
from tests.kills.trials import killed_runs, users_files
from tests.project import finish
from uiv_tasks import verify

pytestmark = pytest.mark.unix("SIGKILL")

UNCOMMITTED = CSS + "/* Mine. */\n"
RIGHT = UNCOMMITTED.replace("#cc3333", "#3366cc")
MENDS = f"""
subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(300)"], start_new_session=True)
Path("site/card.css").write_text({RIGHT!r})
Path("site/new.css").write_text("")
time.sleep(0.2)
"""
KILLED_AFTER_ONE_FILE = """
import os, runpy, signal
from uiv_tasks.implement.store import Store

write = Store.write
Store.write = lambda *given: (write(*given), os.kill(os.getpid(), signal.SIGKILL))
runpy.run_module("uiv_tasks", run_name="__main__")
"""
WORDS = ["implement", "Mend it", "--design-ref", "designs/home.json"]


def prepared(scene):
    scene.recipe()
    scene.scope(fixer=agent(MENDS))
    scene.write("killed.py", KILLED_AFTER_ONE_FILE)
    commit_all(scene.root)
    scene.write("site/card.css", UNCOMMITTED)
    scene.git_before = git_state(scene.root)
    return scene


def test_implement(new_scene):
    for scene, before in killed_runs(lambda: prepared(new_scene()), WORDS, 14):
        landed = scene.read("site/card.css") == RIGHT
        report = verify("home", root=scene.root, prove=False)
        assert (report.verdict, report.tally and report.tally.fails) == (("PASS", None) if landed else ("FAIL", 1))
        after = users_files(scene)
        if landed:
            after.pop("site/new.css", None)
            before["site/card.css"] = (RIGHT.encode(), before["site/card.css"][1])
        assert (after, git_state(scene.root), scene.leftovers()) == (before, scene.git_before, [])


def test_a_change_that_has_half_landed_is_told_and_can_be_finished(scene, capsys):
    assert finish(prepared(scene).start("killed", *WORDS)).returncode == -signal.SIGKILL
    scene.await_no_process()
    assert (scene.read("site/card.css"), (scene.root / "site/new.css").exists()) == (RIGHT, False)
    scene.item()
    [patch] = scene.root.glob(".uiv/implement/*/change.patch")
    said = capsys.readouterr().err
    assert "killed while it applied" in said and patch.relative_to(scene.root).as_posix() in said
    git(scene.root, "apply", "--include=site/new.css", str(patch))
    git(scene.root, "apply", "--reverse", str(patch))
    assert (scene.read("site/card.css"), scene.leftovers()) == (UNCOMMITTED, [])
