import pytest

from tests.figma.replay import Replay


@pytest.fixture
def api():
    with Replay() as replay:
        yield replay
