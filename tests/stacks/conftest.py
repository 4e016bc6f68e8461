"""The page of plans, written in each stack and served by its real dev server."""

import shutil
from contextlib import ExitStack

import pytest

from tests.apps import vite_stacks
from tests.fixers.jobs import changed_lines, job
from tests.made import FONTS
from tests.proving.conftest import plans, saved_design
from tests.sources.conftest import one_browser
from uiv_tasks import fixers
from uiv_tasks.pipeline.passes import run_pass

__all__ = ["one_browser", "plans", "saved_design"]
HEAD = '<link rel="stylesheet" href="/fonts/inter.css" /></head>'


class App:
    def __init__(self, project, servers):
        self.project, self._servers = project, servers

    def serve(self, files, *stacks, **recipe):
        page = vite_stacks.STACKS[stacks[0]].files["index.html"].replace("</head>", HEAD)
        self.url = self._servers.enter_context(
            vite_stacks.serving(self.project.root, {"index.html": page} | files, *stacks)
        )
        self.project.recipe(url=self.url, **recipe)
        return self

    def fix(self, **keys):
        """Verify and fix once. Returns the lines that the fix added, without their indents."""
        item = self.project.item()
        self.report = run_pass(item)
        assert self.report.verdict == "FAIL", self.report.blocker
        assert not self.report.notes
        self.result = fixers.run("css", job(item, self.report, **keys))
        return [line[1:].strip() for line in changed_lines(self.result) if line[0] == "+"]

    def row(self, name, expected=None):
        (found,) = (row for row in self.report.failing if row.property == name and expected in (None, row.expected))
        return found

    def left(self):
        """The rows that a fresh pass still has."""
        return [(row.property, row.expected) for row in run_pass(self.project.item(), prove=False).failing]


@pytest.fixture
def app(project, saved_design):
    shutil.copytree(saved_design, project.root / "designs", dirs_exist_ok=True)
    shutil.rmtree(project.root / "site")
    shutil.copytree(FONTS, project.root / "public/fonts")
    with ExitStack() as servers:
        yield App(project, servers)
