"""A project that is driven only from outside, by the uiv of a given checkout."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
RELEASES = sorted(path.parent for path in HERE.glob("*/surface.yml"))
NO_BROWSER = {"UIV_BROWSER": "no-such-browser", "UIV_BROWSER_WS": ""}
"""With this, a run that starts a browser is NOT RUN."""


@dataclass(frozen=True)
class UserProject:
    root: Path
    checkout: Path = CHECKOUT

    @classmethod
    def copy_of(cls, release, root, checkout=CHECKOUT, leave_out=()):
        shutil.copytree(release / "project", root, ignore=shutil.ignore_patterns(*leave_out))
        project = cls(root, checkout)
        project.add_fonts()
        return project

    def add_fonts(self):
        """The demo's fonts, which are not stored a second time."""
        shutil.copytree(CHECKOUT / "recipes/demo/fonts", self.root / "fonts")

    @property
    def env(self):
        own = {name: value for name, value in os.environ.items() if not name.startswith(("FIGMA_", "GITHUB_", "GIT_"))}
        return own | {"PYTHONPATH": str(self.checkout)}

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def folder(self, item):
        return self.root / "specifications" / item / "ui-verification"

    def latest(self, item):
        return max(self.folder(item).glob("iteration-*"), key=lambda path: int(path.name.partition("-")[2]))

    def report(self, item):
        return json.loads((self.latest(item) / "report.json").read_bytes())

    def python(self, *words, env=None):
        options = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True, "timeout": 300}
        done = subprocess.run([sys.executable, *words], cwd=self.root, env=self.env | (env or {}), **options)
        assert "Traceback" not in done.stdout + done.stderr, done.stdout + done.stderr
        return done

    def uiv(self, *words, env=None):
        return self.python("-m", "uiv_tasks", *words, env=env)

    def doit(self, *words, env=None):
        return self.python("-m", "doit", *words, env=env)
