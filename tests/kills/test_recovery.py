"""What is put right after a kill, by whom, and what is left alone."""

import shutil
import socket
from contextlib import suppress
from contextvars import copy_context

import psutil
import pytest

from tests.implement.site import wait_for
from tests.kills.scene import HANGS, LOOSENS, agent
from tests.project import finish
from uiv_tasks import UsageError, verify
from uiv_tasks.summary.collect import summarize
from uiv_tasks.workspace.recovery.pending import listener

GUARDED = """
import sys, time
from pathlib import Path
from uiv_tasks.fixing.guard import guarding
from uiv_tasks.recipe.selection import load_item
from uiv_tasks.system.leftovers import temporary_folder
from uiv_tasks.system.processes import run_process
from uiv_tasks.workspace.files import replacing
from uiv_tasks.workspace.layout import claim
from uiv_tasks.workspace.locks import file_lock
from uiv_tasks.workspace.recovery.protected import Undone
import os

item = load_item(Path.cwd(), "home")
log = claim(item.folder).path / "fixer.log"
with file_lock(item.root, "fix"), temporary_folder("trial"), replacing(item.root / "site/card.css") as draft:
    draft.write_text("half")
    with guarding(item, log, Undone()):
        run_process(item.recipe.fixer.command, item.root, os.environ, "", 300)
"""
"""The part of `fix` around its fixer, which needs no browser, with one of each thing that a run can leave."""
RULING = "specifications/home/ui-verification/decisions.d/0009-ruling/decisions.yml"
DAEMONS = """
sleeps = [sys.executable, "-S", "-c", "import time; time.sleep(300)"]
subprocess.Popen(sleeps, start_new_session=True)
subprocess.Popen(sleeps, env={})
"""


def at_work(scene, body=LOOSENS):
    """Return a run whose fixer has done this and hangs, and the recipe as it was."""
    scene.recipe(fixer=agent(body + "\n" + HANGS))
    scene.write("guarded.py", GUARDED)
    recipe = scene.read("recipes/home.yml")
    return scene.hanging("guarded"), recipe


@pytest.mark.parametrize("command", [["uiv_tasks", "fix"], ["doit", "-n", "2", "fix"]], ids=["uiv", "workers"])
def test_a_killed_fix_opens_no_gate(scene, command):
    scene.recipe(fixer=agent(LOOSENS + DAEMONS + HANGS))
    recipe = scene.read("recipes/home.yml")
    scene.kill(scene.hanging(*command))
    scene.await_no_process()
    assert scene.read("recipes/home.yml") == recipe
    scene.write("recipes/home.yml", recipe + "budget: 7\n")  # A person's own edit, after the kill.
    gate = scene.uiv("gate")
    assert (gate.returncode, "1 of 7" in gate.stdout) == (1, True)
    assert "A fix was killed" in gate.stderr and str(next(scene.home.glob("uiv/uiv-undone-*"))) in gate.stderr
    assert (scene.kept("recipes/home.yml"), scene.leftovers()) == ([recipe + "tolerances: {color: 255}\n"], [])


def test_no_gate_opens_beside_a_fixer_that_is_still_at_work(scene):
    run, _ = at_work(scene)
    gate = scene.uiv("gate")
    scene.kill(run)
    assert (gate.returncode, "A fixer is at work" in gate.stderr) == (3, True)


def test_a_reviewer_ends_with_the_run(scene):
    scene.recipe(reviewer=agent(DAEMONS + HANGS))
    scene.kill(scene.hanging("uiv_tasks", "verify"))
    scene.await_no_process()
    assert summarize(scene.root, ()).items[0].state == "NOT VERIFIED"


@pytest.mark.parametrize(
    "next_command",
    [
        lambda scene: scene.uiv("approve", "no-plan.md").stderr,
        lambda scene: scene.doit("list").stderr,
        lambda scene: verify("home", root=scene.root / "site", prove=False) or "",
    ],
    ids=["uiv", "doit", "python"],
)
def test_with_the_watcher_dead_too_the_next_command_restores_and_keeps_a_later_edit(scene, next_command, capsys):
    added = ["recipes/new.yml", "recipes/a/b/_defaults.yml", RULING]
    adds = f"for n in {added}: Path(n).parent.mkdir(parents=True, exist_ok=True); Path(n).write_text('x')"
    run, recipe = at_work(scene, LOOSENS + adds + "\nshutil.rmtree('.uiv'); shutil.rmtree('designs')")
    scene.kill(run, watchers_too=True)
    assert scene.processes()
    mine = scene.read("recipes/home.yml") + "budget: 7\n"
    scene.write("recipes/home.yml", mine)
    said = next_command(scene) + capsys.readouterr().err
    assert all(name in said for name in [*added, "recipes/home.yml", "designs/home.png", "If an edit was your own"])
    assert (scene.read("recipes/home.yml"), scene.kept("recipes/home.yml")) == (recipe, [mine])
    assert [name for name in added if (scene.root / name).exists()] == []
    assert (scene.processes(), scene.leftovers()) == ([], [])


def test_a_live_run_is_left_alone(scene, capsys, monkeypatch, tmp_path):
    run, _ = at_work(scene)
    before = scene.files(), scene.leftovers(), scene.processes()
    scene.item()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))  # An editor's MCP server may have another.
    scene.item()
    assert (scene.files(), scene.leftovers(), scene.processes(), capsys.readouterr().err) == (*before, "")
    scene.kill(run)


@pytest.mark.parametrize(
    "harm",
    [
        "shutil.rmtree(note)",
        "file = next(note.glob('*.json')); file.write_text(file.read_text().replace('home.yml', 'x'))",
        "[file.write_text('') for file in note.iterdir() if not file.suffix]",
    ],
    ids=["note deleted", "note edited", "copies edited"],
)
def test_without_a_sound_note_every_command_refuses_until_a_person_has_looked(scene, harm):
    find = "note = next(Path(os.environ['XDG_STATE_HOME']).glob('uiv/pending/*/guard'))\n"
    scene.kill(at_work(scene, LOOSENS + find + harm)[0])
    scene.await_no_process()
    for _ in range(2):
        with pytest.raises(UsageError, match="no verdict here can be trusted") as refusal:
            verify("home", root=scene.root)
    for path in str(refusal.value).rpartition("Then delete ")[2].removesuffix(".").split(" and "):
        shutil.rmtree(path)
    assert (scene.item().name, scene.leftovers()) == ("home", [])


def test_doit_does_not_go_on_with_a_fixers_dodo(scene):
    scene.kill(at_work(scene, "open('dodo.py', 'a').write('# Mine.')")[0], watchers_too=True)
    refused = scene.doit("gate")
    assert (refused.returncode, "Run the command again" in refused.stderr) == (3, True)
    assert "Mine" not in scene.read("dodo.py")


def test_a_home_that_cannot_be_written_loses_no_protection(scene):
    scene.home.write_text("No folder can be made in a file.")
    run, recipe = at_work(scene)
    scene.kill(run, watchers_too=True)
    told = []
    copy_context().run(lambda: (listener.set(told.append), scene.item()))
    assert (scene.read("recipes/home.yml"), scene.processes()) == (recipe, [])
    assert len(told) == 1 and f"it is in {scene.temp}" in told[0]


@pytest.mark.parametrize(("deaths", "verdict", "code"), [(1, "FAIL", 1), (2, "VERIFICATION NOT RUN", 2)])
def test_the_item_of_a_worker_that_dies_is_tried_once_more(scene, deaths, verdict, code):
    dies = f"""
        if len(os.listdir("../deaths")) < {deaths}:
            Path(f"../deaths/{{os.getpid()}}").touch(); os.kill(os.getppid(), 9); time.sleep(300)
        print('{{"verdict": "PASS", "differences": []}}')
    """
    (scene.root.parent / "deaths").mkdir()
    scene.recipe(reviewer=agent(dies))
    scene.recipe("other")
    run = scene.doit("-n", "2", "gate")
    assert (run.returncode, run.stderr.count("killed by signal 9 during review:home. Trying once more")) == (code, 1)
    states = {item.name: item.state for item in summarize(scene.root, ()).items}
    assert states == {"home": "FAILED" if deaths == 1 else "NOT RUN", "other": "FAILED"}
    assert f"{verdict}  home" in run.stdout and "The gate is shut." in run.stdout
    scene.await_no_process()
    assert scene.leftovers() == []


def test_an_idle_workers_death_costs_nothing_and_a_projects_own_task_is_not_repeated(scene):
    own = """
import os, socket
def deploy():
    open("deployed", "a").write("x")
    socket.create_connection(("127.0.0.1", int(os.environ["PORT"]))).recv(1)
    os._exit(7)
def task_deploy(): return {"actions": [deploy]}
def task_then(): return {"actions": ["echo went on"]}
"""
    scene.write("dodo.py", scene.read("dodo.py") + own)
    scene.recipe()
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(120)
        process = scene.start("doit", "-n", "3", "deploy", "then", env={"PORT": str(server.getsockname()[1])})
        with server.accept()[0]:
            workers = psutil.Process(process.pid).children
            wait_for(lambda: len(workers()) == 3)
            max(workers(), key=lambda worker: (worker.create_time(), worker.pid)).kill()
    run = finish(process)
    assert (run.returncode, scene.read("deployed"), "went on" in run.stdout) == (2, "x", True)
    assert "A worker exited with 7 during deploy" in run.stdout + run.stderr


def test_recipes_behind_a_link_are_protected_and_a_new_link_goes_without_what_it_leads_to(scene):
    scene.write("team/cart.yml", "url: a")
    scene.write("data/rows.yml", "[]")
    scene.recipe()
    (scene.root / "recipes/team").symlink_to("../team")
    run, _ = at_work(scene, "Path('team/cart.yml').write_text('url: b'); os.symlink('../data', 'recipes/data')")
    scene.kill(run)
    scene.await_no_process()
    assert (scene.read("team/cart.yml"), scene.read("data/rows.yml")) == ("url: a", "[]")
    assert sorted(path.name for path in (scene.root / "recipes").iterdir()) == ["home.yml", "team"]


def test_a_browser_that_was_killed_with_the_run_leaves_no_profile(scene):
    scene.recipe(fixer=agent(HANGS))
    run = scene.hanging("uiv_tasks", "fix")
    for end in (psutil.Process.suspend, psutil.Process.kill):  # So that none can clear up after another.
        for process in scene.processes():
            with suppress(psutil.NoSuchProcess):
                end(process)
    scene.kill(run)
    scene.await_no_process()
    assert list(scene.temp.glob("*/*/playwright*profile*"))
    scene.item()
    assert list(scene.temp.iterdir()) == []
