import pytest

from tests.capture.pages import Shooter, Site
from uiv_tasks import capture


@pytest.fixture
def site():
    with Site() as server:
        yield server


@pytest.fixture
def shoot(tmp_path, one_browser):
    return Shooter(tmp_path)


@pytest.fixture(scope="module")
def one_browser():
    """Ended with each module, and with it what it remembers of logins at ports that may be used again."""
    yield
    capture.shut_down()
