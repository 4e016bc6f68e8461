"""Installing an app's packages, and running its dev server. The benchmarks and the tests both use this."""

import hashlib
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from uiv_tasks.system.leftovers import temporary_folder
from uiv_tasks.system.processes import started

INSTALL_SECONDS, START_SECONDS = 600, 120
QUOTED = 1000  # characters from the end of a failed program's output, where it gives the cause


class NpmError(Exception):
    """The packages could not be installed, or the server did not start."""


def install(manifest: Path, prefix: Path, *flags: str, program: str) -> Path:
    """Return a package.json's `node_modules`, installed once in `prefix-DIGEST`. It must hold `program`."""
    if not shutil.which("npm"):
        raise NpmError("it needs Node.js and npm")
    folder = Path(f"{prefix}-{hashlib.sha256(manifest.read_bytes()).hexdigest()[:12]}")
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "installed").exists() or not (folder / "node_modules" / ".bin" / program).exists():
            shutil.copyfile(manifest, folder / "package.json")
            _npm_install(folder, flags)
            (folder / "installed").touch()
    return folder / "node_modules"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command: str, folder: Path | str, ready: str = "ready in", **variables: str) -> Iterator[None]:
    """Start a dev server, and wait until it says `ready`. It ends with all the processes that it started."""
    with temporary_folder("server") as logs, (logs / "log").open("wb") as log:
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        with started(command.split(), os.environ | variables, cwd=folder, **streams) as server:
            deadline = time.monotonic() + START_SECONDS
            while ready not in (said := Path(log.name).read_text("utf-8", "replace")).lower():
                if server.poll() is not None or time.monotonic() > deadline:
                    raise NpmError(f"{command} did not start:\n{said[-QUOTED:].strip()}")
                time.sleep(0.05)
            yield


def _npm_install(folder: Path, flags: tuple[str, ...]) -> None:
    command = [
        shutil.which("npm"),
        "install",
        "--no-audit",
        "--no-fund",
        "--no-package-lock",
        "--prefer-offline",
        *flags,
    ]
    try:
        run = subprocess.run(
            command, cwd=folder, timeout=INSTALL_SECONDS, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
    except subprocess.TimeoutExpired:
        raise NpmError(f"npm install took over {INSTALL_SECONDS} seconds in {folder}") from None
    if run.returncode:
        raise NpmError(f"npm install failed in {folder}:\n{run.stderr[-QUOTED:].strip()}")
