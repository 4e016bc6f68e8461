from contextlib import suppress

import psutil
import pytest

from tests.kills.scene import KillScene
from uiv_tasks import capture


@pytest.fixture
def new_scene(tmp_path_factory, monkeypatch):
    scenes = []

    def make() -> KillScene:
        scenes.append(KillScene(tmp_path_factory.mktemp("k") / "my site"))
        scenes[-1].share_folders(monkeypatch)
        return scenes[-1]

    yield make
    for process in (process for scene in scenes for process in scene.processes()):
        with suppress(psutil.Error):
            process.kill()


@pytest.fixture
def scene(new_scene) -> KillScene:
    return new_scene()


@pytest.fixture(scope="module", autouse=True)
def _one_browser():
    yield
    capture.shut_down()
