"""Installing a test app's packages, and running its dev server."""

import hashlib
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from filelock import FileLock

START_SECONDS = 120


def node_modules(source, *flags, program=None):
    """Installed once for each package.json, outside the checkout. `program` is one that it must hold."""
    if not shutil.which("npm"):
        pytest.skip(f"the {source.name} app needs Node.js and npm")
    digest = hashlib.sha256((source / "package.json").read_bytes()).hexdigest()[:12]
    cache = Path(tempfile.gettempdir()) / f"uiv-tests-{source.name}-{os.getuid()}-{digest}"
    cache.mkdir(exist_ok=True)
    with FileLock(cache / "lock"):
        if not (cache / "installed").exists() or not (cache / "node_modules/.bin" / (program or source.name)).exists():
            shutil.copy(source / "package.json", cache)
            command = ["npm", "install", "--no-audit", "--no-fund", "--no-package-lock", "--prefer-offline", *flags]
            subprocess.run(command, cwd=cache, check=True, timeout=600, stdin=subprocess.DEVNULL)
            (cache / "installed").touch()
    return cache / "node_modules"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command, folder, **variables):
    """Start a dev server, and wait until it says that it is ready."""
    with tempfile.NamedTemporaryFile() as log:
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        env = os.environ | variables
        server = subprocess.Popen(command.split(), cwd=folder, env=env, start_new_session=True, **streams)
        try:
            deadline = time.monotonic() + START_SECONDS
            while "ready in" not in (said := Path(log.name).read_text()).lower():
                assert server.poll() is None and time.monotonic() < deadline, f"{command} did not start:\n{said}"
                time.sleep(0.05)
            yield
        finally:
            if server.poll() is None:
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()
