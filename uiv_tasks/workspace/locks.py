"""Taking turns between runs on one project."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from uiv_tasks.workspace import fingerprint


@contextmanager
def file_lock(root: Path, purpose: str, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Wait until no other run holds `purpose`. The system frees the lock when its holder ends, however it ends."""
    import tempfile

    from filelock import FileLock, Timeout

    # A lock is no state, so it stays out of the project.
    name = fingerprint.of_values(ascii(root.resolve()), ascii(Path.home()), purpose)[:24]
    lock = FileLock(Path(tempfile.gettempdir()) / f"uiv-{name}.lock")
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        waiting()
        held = lock.acquire()
    with held:
        yield
