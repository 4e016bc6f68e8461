import pytest

from tests.implement.site import Site, commit_all
from uiv_tasks import capture


@pytest.fixture
def site(tmp_path) -> Site:
    made = Site(tmp_path / "my site")
    commit_all(made.root)
    return made


@pytest.fixture(scope="module", autouse=True)
def _one_browser():
    yield
    capture.shut_down()
