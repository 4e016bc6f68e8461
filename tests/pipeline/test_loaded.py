"""The project's files that a capture loaded count as its sources, and so do the rulings that shaped it."""

import os
import time

import pytest

from tests.figma import made
from uiv_tasks import capture
from uiv_tasks.capture.job import LoadedAddress
from uiv_tasks.pipeline.loaded import EDITED, loaded_fingerprints
from uiv_tasks.pipeline.passes import run_pass
from uiv_tasks.pipeline.reuse import reusable
from uiv_tasks.pipeline.review import review_latest

LINKS = '<link rel="stylesheet" href="assets/app.css?v=1"><link rel="stylesheet" href="missing.css">'


@pytest.fixture(scope="module", autouse=True)
def one_browser():
    yield
    capture.shut_down()


@pytest.mark.parametrize("served", [False, True], ids=["static", "served"])
def test_a_pass_is_not_reused_once_a_file_that_it_loaded_has_changed(project, serve, served):
    project.write("src/app.css", "/* The source. */")
    project.write("dist/index.html", made.PAGE + LINKS)
    project.write("dist/assets/app.css", "p {}")
    project.recipe(url=f"{serve(project.root / 'dist')}/" if served else "dist/index.html", sources=["src/**"])
    assert run_pass(project.item()).verdict == "PASS"
    for unloaded in ("site/index.html", "dist/other.css"):
        project.write(unloaded, "changed")
    for name in ("dist/index.html", "dist/assets/app.css"):
        assert reusable(project.item())
        before = (project.root / name).read_bytes()
        project.write(name, before + b" ")
        assert not reusable(project.item())
        (project.root / name).unlink()
        assert not reusable(project.item())
        project.write(name, before)
    assert reusable(project.item())
    project.write("dist/missing.css", "div { display: none }")
    assert not reusable(project.item())


def test_a_file_that_was_edited_after_it_was_loaded_does_not_count_as_verified(project):
    path, now = project.write("dist/about.html", "x"), time.time()
    os.utime(path, (now - 1, now - 1))
    about = LoadedAddress("/base/about", on_disk=False, is_page=True, found=True, size=None, time=now - 2)
    assert loaded_fingerprints(project.root, [about]) == {"dist/about.html": EDITED}


def test_a_capture_holds_only_under_the_rulings_that_left_an_overlay_out(project):
    project.write("site/index.html", made.PAGE + '<p id="veil" style="position:fixed;inset:0;background:#0008"></p>')
    project.recipe(sources=["site/**"])
    assert run_pass(project.item()).verdict == "FAIL"
    assert project.uiv("rule", "home", "--selector", "#veil", "Not ours.").returncode == 0
    report = run_pass(project.item())
    assert (report.verdict, report.iteration, reusable(project.item()).number) == ("PASS", 2, 2)
    assert [exclusion.matched for exclusion in report.excluded] == [True]
    next(project.folder().glob("decisions.d/*-ruling-*/decisions.yml")).unlink()
    assert not reusable(project.item())
    assert "#veil, which is no longer ruled out" in review_latest(project.item()).blocker.message
