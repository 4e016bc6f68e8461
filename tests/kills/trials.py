"""One command, killed at each of some seeded moments in a project of its own."""

import os
import signal
from collections.abc import Callable, Iterator

from tests.conftest import CHECKOUT
from tests.kills.moments import moments
from tests.kills.scene import KillScene
from tests.project import finish

SEED = int(os.environ.get("KILL_SEED", 1))


def killed_runs(make: Callable[[], KillScene], words: list[str], count: int) -> Iterator[tuple[KillScene, dict]]:
    """Yield each project once no process of its run is left, with its files from before the run."""
    env = {"PYTHONPATH": str(CHECKOUT)}
    whole = make()
    done = finish(whole.start("tests.kills.moments", *words, env=env))
    assert done.returncode in (0, 1), done.stderr
    assert (whole.leftovers(), list(whole.temp.iterdir())) == ([], [])
    for moment in moments(SEED, int((whole.root.parent / "steps").read_text()), count):
        print(moment)  # Shown if the test fails.
        scene = make()
        before = users_files(scene)
        assert finish(scene.start("tests.kills.moments", *words, env=env | moment)).returncode == -signal.SIGKILL
        scene.await_no_process()
        yield scene, before


def users_files(scene: KillScene) -> dict[str, tuple[bytes, int]]:
    files = {name: content for name, content in scene.own_files().items() if not name.startswith("specifications/")}
    return {name: (content, (scene.root / name).stat().st_mode) for name, content in files.items()}
