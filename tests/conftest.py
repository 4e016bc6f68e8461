"""Fixtures that every part of the suite may use."""

import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.project import Project
from uiv_tasks.system.tuning import tune_process

CHECKOUT = Path(__file__).resolve().parent.parent

# The same examples on every run, however loaded the machine is.
settings.register_profile(
    "uiv", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("uiv")
tune_process()  # Most tests run passes in this process, as the `uiv` command does in its own.


def pytest_runtest_setup(item):
    if sys.platform == "win32" and (mark := item.get_closest_marker("unix")):
        pytest.skip(f"it needs {mark.args[0]}")


@pytest.fixture
def system(monkeypatch):
    """`system("win32")` makes uiv follow that system's rules, on this one's files and processes."""
    from uiv_tasks.recipe import sources
    from uiv_tasks.system.platform import host

    sources._matched_before.cache_clear()
    yield partial(monkeypatch.setattr, host, "NAME")
    sources._matched_before.cache_clear()


@pytest.fixture(scope="session", autouse=True)
def _own_state_folder(tmp_path_factory):
    """What uiv keeps of undone edits stays out of the developer's home."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def shared() -> Path:
    """The folder of real Figma designs, which is not part of the repository."""
    folder = CHECKOUT.parent / "shared"
    if not (folder / "corpus").is_dir():
        pytest.skip("the corpus of real Figma designs is not beside this checkout")
    return folder


@pytest.fixture
def project(tmp_path) -> Project:
    """A user's project with a `dodo.py`, a small page and its saved design, but no recipe yet."""
    return Project(tmp_path / "my project")


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """Keep requests out of the tests' output."""


@pytest.fixture(scope="session")
def serve() -> Iterator[Callable[[Path], str]]:
    """`serve(folder)` serves a folder on 127.0.0.1 and returns its address, with no slash at the end."""
    servers: list[ThreadingHTTPServer] = []

    def start(folder: Path) -> str:
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=str(folder)))
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="session")
def _failed(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("gate"))
    project.recipe(url="site/wrong.html", sources=["site/**"])
    assert "Budget: 1 of 5" in project.doit().stdout
    return project


@pytest.fixture
def failed(_failed, project):
    """A project of the test's own, whose item `home` has `sources` and one FAIL."""
    shutil.copytree(_failed.root, project.root, dirs_exist_ok=True)
    return project


@pytest.fixture
def page(project, monkeypatch):
    """A project whose page is a list of its mistakes, for passes with no browser."""
    from tests.stand_in import StandIn

    return StandIn(project).install(monkeypatch)
