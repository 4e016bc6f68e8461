"""BackstopJS on the same page and browser, comparing identical images: its quickest case."""

import json
import shutil
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from benchmarks.accuracy.drafts import CACHE
from benchmarks.speed.subject import Subject

VERSION = "6.3"


def contender(subject: Subject, url: str, viewport: tuple[int, int]) -> Callable[[], float] | None:
    """None, with a remark, where it cannot be installed."""
    program = _installed()
    if program is None:
        return None
    folder = subject.scratch / "backstop"
    folder.mkdir()
    config = {
        "id": "speed",
        "viewports": [{"label": "frame", "width": viewport[0], "height": viewport[1]}],
        "scenarios": [{"label": "page", "url": url}],
        "paths": {},
        "report": ["json"],
        "engine": "puppeteer",
        # Playwright starts Chromium without its sandbox too.
        "engineOptions": {"executablePath": subject.browser, "args": ["--no-sandbox"]},
    }
    (folder / "backstop.json").write_text(json.dumps(config), encoding="utf-8")
    subject.timed(["node", program, "reference"], folder)
    return partial(subject.timed, ["node", program, "test"], folder)


def _installed() -> Path | None:
    cache = CACHE / f"backstopjs-{VERSION}"
    program = cache / "node_modules" / "backstopjs" / "cli" / "index.js"
    npm = shutil.which("npm")
    if npm and not (cache / "package-lock.json").exists():
        click.echo(f"Installing BackstopJS {VERSION} into {cache} ...", err=True)
        cache.mkdir(parents=True, exist_ok=True)
        # Its install scripts only download browsers.
        options = ["--prefix", str(cache), "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run([npm, "install", *options, f"backstopjs@{VERSION}"], stdout=subprocess.DEVNULL, check=False)
    if npm and program.exists():
        return program
    click.echo("BackstopJS is left out: npm is missing, or could not install it.", err=True)
    return None
