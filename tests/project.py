"""A user's project in a temporary folder, driven from outside as a user would."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from tests.figma import made
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.selection import load_item

WRONG_PAGE = made.PAGE.replace("#3366cc", "#cc3333")
SAVED = {"nodes": "designs/home.json", "image": "designs/home.png"}
NO_BROWSER = {"UIV_BROWSER": "no-such-browser"}
"""With this, a run that starts a browser is NOT RUN."""


@dataclass
class Project:
    root: Path
    env: dict[str, str] = field(default_factory=dict)

    def __post_init__(self):
        self.write("dodo.py", "from uiv_tasks.tasks import *\n")
        self.write("site/index.html", made.PAGE)
        self.write("site/wrong.html", WRONG_PAGE)
        self.write(SAVED["nodes"], json.dumps(made.frame()))
        self.write(SAVED["image"], made.png())

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def recipe(self, name: str = "home", **keys) -> None:
        """By default the page that matches the saved design."""
        design = {} if "figma" in keys else {"design": SAVED}
        self.write(f"recipes/{name}.yml", yaml.safe_dump({"url": "site/index.html", **design, **keys}))

    def item(self, name: str = "home") -> Item:
        return load_item(self.root, name)

    def folder(self, name: str = "home") -> Path:
        return self.root / "specifications" / name / "ui-verification"

    def iterations(self, name: str = "home") -> list[str]:
        return sorted(path.name for path in self.folder(name).glob("iteration-*"))

    def report(self, name: str = "home", iteration: int = 1) -> dict:
        return json.loads((self.folder(name) / f"iteration-{iteration}" / "report.json").read_bytes())

    def files(self) -> dict[str, bytes]:
        paths = (path for path in self.root.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in paths}

    def start(self, module: str, *words: str, env: dict[str, str] | None = None, **options) -> subprocess.Popen:
        own = {name: value for name, value in os.environ.items() if not name.startswith("FIGMA_")}
        return subprocess.Popen(
            [sys.executable, "-m", module, *words],
            env=own | self.env | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **{"cwd": self.root} | options,
        )

    def doit(self, *words: str, **options) -> subprocess.CompletedProcess:
        return finish(self.start("doit", *words, **options))

    def uiv(self, *words: str, **options) -> subprocess.CompletedProcess:
        return finish(self.start("uiv_tasks", *words, **options))


def finish(process: subprocess.Popen) -> subprocess.CompletedProcess:
    try:
        out, err = process.communicate(timeout=120)
    finally:
        process.kill()
    assert "Traceback" not in out + err
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)
