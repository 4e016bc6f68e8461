import pytest

from tests.made import save
from tests.proving.plans import Plans, design
from tests.sources.conftest import one_browser

__all__ = ["one_browser"]


@pytest.fixture(scope="session")
def saved_design(tmp_path_factory):
    folder = tmp_path_factory.mktemp("design")
    save(design(), folder, name="home")
    return folder


@pytest.fixture
def plans(project, saved_design):
    return Plans(project, saved_design)
