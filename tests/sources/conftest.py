import pytest

from uiv_tasks import capture


@pytest.fixture(scope="module", autouse=True)
def one_browser():
    yield
    capture.shut_down()
