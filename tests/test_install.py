"""The package as a user gets it. This needs the package index, for the dependencies."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parent.parent
CLEAN = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))}


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, env=CLEAN, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """What a clone would hold, with the edits that are not yet committed."""
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(CHECKOUT / "uiv_tasks", folder / "uiv_tasks")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, folder)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    run("git", *settings, "commit", "--no-verify", "-m", "Package", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """It starts empty. The second install finds the dependencies there, which saves most of its time."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=sys.platform != "win32")
    return folder / ("Scripts" if sys.platform == "win32" else "bin")


def wheel(repository, folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, repository)
    return next(folder.glob("uiv-*.whl"))


def git_url(repository, folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_verifies_and_fixes_a_page_from_a_one_line_dodo(source, repository, environment, project, tmp_path):
    pip = [sys.executable, "-m", "pip", "--python", environment.parent, "--disable-pip-version-check"]
    run(*pip, "uninstall", "--yes", "uiv")
    run(*pip, "install", "--no-compile", source(repository, tmp_path))
    project.recipe()
    assert "PASS  home" in run(environment / "doit", "verify", "item=home", cwd=project.root)
    assert "PASS  home" in run(environment / "uiv", "review", "home", cwd=project.root)
    project.recipe("wrong", url="site/wrong.html")
    assert "PASS  wrong" in run(environment / "uiv", "fix", "wrong", cwd=project.root)
    assert Path(json.loads(run(environment / "uiv", "plugin", "--json"))["manifest"]).with_name("ui.html").is_file()
    location = run(environment / "python", "-c", "import uiv_tasks; print(uiv_tasks.__file__)", cwd=project.root)
    assert Path(location).is_relative_to(environment.parent)
