import shutil

import pytest

from tests.project import NO_BROWSER, Project


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("reuse"))
    project.recipe(url="site/wrong.html", sources=["site/**"])
    assert project.doit().returncode == 1
    return project


@pytest.fixture
def clone(judged, project):
    """The same files in another place, with new times."""
    shutil.copytree(judged.root, project.root, copy_function=shutil.copyfile, dirs_exist_ok=True)
    return project


def test_unchanged_sources_start_no_browser_and_load_nothing_heavy(clone):
    before = clone.files()
    run = clone.doit(env=NO_BROWSER | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert run.returncode == 1
    assert "reused iteration 1" in run.stdout
    assert clone.files() == before
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "doit" in loaded
    assert not loaded & {"numpy", "PIL", "playwright", "httpx2", "asyncio", "jinja2"}


def test_fresh_captures_anew_and_a_blocker_is_never_reused(clone):
    assert clone.doit("fresh=1", env=NO_BROWSER).returncode == 2
    run = clone.doit()
    assert (run.returncode, "reused" in run.stdout) == (1, False)
    assert clone.iterations() == ["iteration-1", "iteration-2", "iteration-3"]


def test_capture_judges_nothing_and_review_needs_all_its_files(project):
    project.recipe(sources=["site/**"])
    assert project.doit("capture").returncode == 0
    assert "-- capture:home" in project.doit("capture", env=NO_BROWSER).stdout
    actual = project.folder() / "iteration-1/actual.png"
    assert not actual.with_name("report.json").exists()
    png = actual.read_bytes()
    actual.unlink()
    assert project.doit("review", env=NO_BROWSER).returncode == 2
    assert project.report()["blocker"]["message"] == "actual.png is missing."
    actual.write_bytes(png)
    assert project.doit("review", env=NO_BROWSER).returncode == 0
    assert project.iterations() == ["iteration-1"]
