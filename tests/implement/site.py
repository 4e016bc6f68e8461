"""A small static site in a real git repository, with a scope file and a scripted agent."""

import os
import subprocess
import sys
import textwrap
import time
from dataclasses import dataclass
from pathlib import Path

import psutil
import yaml

from tests.project import Project
from uiv_tasks.implement.control import Control
from uiv_tasks.implement.request import ImplementRequest
from uiv_tasks.implement.run import implement
from uiv_tasks.system.platform.shells import quote

PAGE = '<!doctype html><html lang="en"><title>Card</title><link rel="stylesheet" href="card.css"><body><div></div>'
CSS = """body { margin: 0; height: 200px; background: #fff; }
div { position: absolute; left: 20px; top: 20px; width: 120px; height: 60px; background: #cc3333; }
"""
"""One colour away from the saved design."""
SERVE = f"{quote(sys.executable)} -m http.server {{port}} --bind 127.0.0.1 --directory site"
SCOPE = {
    "allow": ["site/**"],
    "deny": ["site/api/**"],
    "ambiguous": ["site/index.html"],
    "serve": {"cmd": SERVE, "url": "http://127.0.0.1:{port}", "ready_timeout": 120},
    "viewports": [320],
}
_PRELUDE = """
import os, subprocess, sys, time
from pathlib import Path
notes = Path(__file__).parent
prompt = sys.stdin.read()
turn = len(list(notes.glob("prompt-*"))) + 1
(notes / f"prompt-{turn}").write_text(prompt)
(notes / "cwd").write_text(os.getcwd())
def edit(name, old, new):
    Path(name).write_text(Path(name).read_text().replace(old, new))
"""


def git(folder: Path, *words: str) -> str:
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false")
    return subprocess.run(["git", *author, *words], cwd=folder, check=True, capture_output=True, text=True).stdout


def commit_all(folder: Path) -> None:
    git(folder, "init", "--quiet")
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "-m", "Start")


def git_state(folder: Path) -> dict[str, str]:
    """All that a run must leave as it was."""
    asked = ["for-each-ref", "rev-parse HEAD", "stash list", "worktree list", "ls-files --stage", "config --local -l"]
    return {words: git(folder, *words.split()) for words in asked}


def scripted(notes: Path, body: str, **options) -> dict:
    """A `fixer`. Its Python has `turn`, `prompt`, `edit`, and the folder `notes`, which lies outside the project."""
    notes.mkdir(exist_ok=True)
    (notes / "agent.py").write_text(_PRELUDE + textwrap.dedent(body))
    return {"command": [sys.executable, str(notes / "agent.py")], **options}


def run(root: Path, **arguments):
    return implement(
        ImplementRequest(project_dir=root, **{"task": "Mend the card"} | arguments), Control(lambda _: None)
    )


def wait_for(condition, seconds: float = 120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def running_in(folder: str) -> list[psutil.Process]:
    found = psutil.process_iter(["cwd", "status"])
    return [p for p in found if (p.info["cwd"] or "").startswith(folder) and p.info["status"] != psutil.STATUS_ZOMBIE]


HANGS = """
    edit("site/card.css", "#cc3333", "#000")
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"], start_new_session=True)
    (notes / "hanging").touch()
    time.sleep(300)
"""
"""An agent that has made an edit, has left a daemon, and then does not end."""


@dataclass
class Site(Project):
    def __post_init__(self):
        super().__post_init__()
        self.notes = self.root.parent / "notes"
        self.write("site/index.html", PAGE)
        self.write("site/card.css", CSS)
        self.write("site/api/data.json", "[]")
        self.write(".gitignore", "__pycache__/\n.env\nnode_modules/\n*.local\ndist/\n")
        self.scope()

    def scope(self, **keys) -> None:
        self.write(".agy-ui-scope", yaml.safe_dump({key: v for key, v in (SCOPE | keys).items() if v is not None}))

    def agent(self, body: str, **keys) -> None:
        self.scope(fixer=scripted(self.notes, body), **keys)

    def run(self, **arguments):
        return run(self.root, **arguments)

    def read(self, name: str) -> str:
        return (self.root / name).read_text()

    def own_files(self) -> dict[str, bytes]:
        return {path: content for path, content in self.files().items() if not path.startswith((".git/", ".uiv/"))}

    def state(self):
        return self.own_files(), git_state(self.root), git(self.root, "--no-optional-locks", "status", "--porcelain")

    def assert_cleared(self) -> None:
        worktree = (self.notes / "cwd").read_text()
        assert not os.path.lexists(worktree)
        assert running_in(worktree) == []
        assert len(git(self.root, "worktree", "list").splitlines()) == 1
