import shutil

import pytest

from tests.project import Project
from uiv_tasks import capture
from uiv_tasks.pipeline.passes import run_pass


@pytest.fixture(scope="module")
def browser():
    """Passes in this process share a browser until the module ends."""
    yield
    capture.shut_down()


@pytest.fixture(scope="module")
def _judged(tmp_path_factory, browser):
    project = Project(tmp_path_factory.mktemp("stages"))
    project.recipe(url="site/wrong.html", sources=["site/**"])
    assert run_pass(project.item()).verdict == "FAIL"
    return project


@pytest.fixture
def failed(_judged, project):
    """A project of the test's own, whose item `home` has `sources` and one FAIL."""
    shutil.copytree(_judged.root, project.root, dirs_exist_ok=True)
    return project
