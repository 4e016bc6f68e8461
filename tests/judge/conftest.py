"""A faithful page with something changed, captured in Chromium and judged against its design's layers."""

import shutil

import pytest

from tests import made
from tests.project import Project
from uiv_tasks.capture import shut_down
from uiv_tasks.pipeline.passes import run_trial

DEMO = made.FONTS.parent


class Site:
    def __init__(self, root, design, html):
        self.project, self.design, self.html = Project(root), design, html
        shutil.copytree(DEMO, root / "site", dirs_exist_ok=True)

    def judge(self, css="", *edits, **recipe):
        """`css` is added to the page's styles, and each edit is an old and a new piece of its markup."""
        html = self.html
        for old, new in edits:
            assert old in html
            html = html.replace(old, new)
        self.project.write("site/page/index.html", html.replace("</head>", f"<style>{css}</style></head>"))
        self.project.recipe(**{"url": "site/page/index.html", "design": self.design} | recipe)
        return run_trial(self.project.item(), self.project.root / "trial")

    def rows(self, css="", *edits, **recipe):
        report = self.judge(css, *edits, **recipe)
        assert report.blocker is None
        return [(row.property, row.expected, row.actual) for row in report.failing]


@pytest.fixture(scope="module")
def landing(tmp_path_factory):
    design = {"nodes": "site/design/landing.json", "image": "site/design/landing.png"}
    yield Site(tmp_path_factory.mktemp("landing"), design, (DEMO / "page/index.html").read_text())
    shut_down()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """`site(frame, css, body)` is a page of its own with a made design."""

    def build(frame, css, body):
        root = tmp_path_factory.mktemp("site")
        reset = "*{box-sizing:border-box;margin:0}body{font:16px/24px Inter;color:#111111}"
        head = f'<meta charset="utf-8"><link rel="stylesheet" href="../fonts/inter.css"><style>{reset}{css}</style>'
        return Site(root, made.save(frame, root), f"<!doctype html><head>{head}</head><body>{body}</body>")

    yield build
    shut_down()
