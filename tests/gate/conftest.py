import pytest

from tests.gate.stand_in import StandIn


@pytest.fixture
def page(project, monkeypatch) -> StandIn:
    return StandIn(project).install(monkeypatch)
