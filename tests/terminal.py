"""`uiv` on a real pseudo-terminal."""

import os
import select
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.project import Project

PATIENCE_SECONDS = 120


def on_terminal(project: Project, *words: str, typed: str = "", env: dict[str, str] | None = None) -> tuple[int, str]:
    """Its exit code and all that the terminal showed. `typed` waits in the terminal until it is read."""
    ours, theirs = pytest.importorskip("pty", reason="it needs a pseudo-terminal").openpty()
    own = {name: value for name, value in os.environ.items() if not name.startswith(("FIGMA_", "NO_COLOR"))}
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    settings = own | {"TERM": "xterm"} | project.env | (env or {})
    process = subprocess.Popen([sys.executable, "-m", "uiv_tasks", *words], cwd=project.root, env=settings, **streams)
    os.close(theirs)
    os.write(ours, typed.encode())
    shown = b""
    try:
        with suppress(OSError):  # How Linux says that the other end is closed.
            while select.select([ours], [], [], PATIENCE_SECONDS)[0] and (more := os.read(ours, 4096)):
                shown += more
        return process.wait(10), shown.decode().replace("\r\n", "\n")
    finally:
        process.kill()
        os.close(ours)
