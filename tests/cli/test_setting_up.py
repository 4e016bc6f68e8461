import json
import shlex
import subprocess
from importlib import import_module

import click
import pytest

from tests.figma.replay import Replay, closed_url
from tests.project import NO_BROWSER, SAVED
from tests.terminal import on_terminal
from uiv_tasks.cli import COMMANDS, uiv


def test_doctor_finds_a_new_project_sound_and_calls_no_api(project, serve):
    subprocess.run(["git", "init", "-q"], cwd=project.root, check=True)
    project.uiv("init", "--url", serve(project.root / "site"), "--design", SAVED["nodes"])
    before = project.files()
    with Replay() as figma:
        run = project.uiv("doctor", env=figma.env)
        assert (run.returncode, figma.requests, project.files()) == (0, [], before)
        assert figma.token not in run.stdout
    topics = ["browser", "recipes", "figma", "page", "git", "ignore", "fixers"]
    assert [line.split()[:2] for line in run.stdout.splitlines()] == [["ok", topic] for topic in topics]


def test_doctor_gives_each_problem_its_next_step(project):
    subprocess.run(["git", "init", "-q"], cwd=project.root, check=True)
    project.write(".env", f"FIGMA_MCP_URL={closed_url()}/mcp\n")
    project.recipe("linked", url=closed_url(), figma="https://www.figma.com/design/KEY/Shop?node-id=1-2")
    project.recipe("lost", design={"image": "gone.png"}, fixer={"command": ["no-such-agent"]})
    run = project.uiv("doctor", "--json", env=NO_BROWSER)
    wrong = [found for found in json.loads(run.stdout)["findings"] if found["status"] != "ok"]
    assert run.returncode == 2
    assert [found["topic"] for found in wrong] == ["browser", "figma", "design", "page", "ignore", "ignore", "fixers"]
    assert all(found["next"] for found in wrong)


def test_login_with_no_window_says_what_to_do(project):
    project.recipe(url=closed_url())
    run = project.uiv("login", "home", env={"DISPLAY": "", "WAYLAND_DISPLAY": "", **NO_BROWSER})
    assert run.returncode == 2
    assert "no display" in run.stderr or "UIV_BROWSER" in run.stderr


def test_progress_is_plain_under_no_color(project):
    project.recipe()
    code, shown = on_terminal(project, "verify", env={"NO_COLOR": "1", **NO_BROWSER})
    assert (code, "\x1b" in shown) == (2, False)
    assert shown.startswith("Reading the designs ...\nCapturing home ...\n")


def test_a_mistyped_command_gets_the_nearest(project):
    assert "The nearest is `doctor`" in project.uiv("docter").stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_its_own_module_and_examples_that_parse(name):
    command = uiv.get_command(click.Context(uiv), name)
    assert command is getattr(import_module(f"uiv_tasks.cli.{name}"), name)
    examples = [line.strip() for line in command.epilog.partition("Example")[2].splitlines()[1:]]
    assert examples
    for example in examples:
        assert example in command.get_help(click.Context(command))
        words = shlex.split(example.partition(" > ")[0])
        assert words[:2] == ["uiv", name]
        command.make_context(name, words[2:])
