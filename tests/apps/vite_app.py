"""A React app with a login, late data, a web font, lazy images and animations, under Vite's real dev server.

    app = vite_app.copy(tmp_path / "app")    # a project with dodo.py, .env, designs/ and linked node_modules
    with app.serving() as url:               # also writes recipes/orders.yml
        app.edit("src/card.css", "padding: 24px", "padding: 32px")
        subprocess.run([sys.executable, "-m", "doit", "verify"], cwd=app.root)

`SERVE` is the command for an `.agy-ui-scope`. The page is `/orders`, and its design `DESIGN`.
"""

import hashlib
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml
from filelock import FileLock

from tests.apps import vite_design

SOURCE = Path(__file__).parent / "vite"
EMAIL, PASSWORD = "dev@example.test", "tea-for-two-2-tea"
DESIGN = {"nodes": "designs/orders.json", "image": "designs/orders.png"}
SERVE = "node node_modules/vite/bin/vite.js --port {port}"
START_SECONDS = 120


def node_modules():
    """Installed once for each package.json, outside the checkout."""
    if not shutil.which("npm"):
        pytest.skip("the Vite app needs Node.js and npm")
    digest = hashlib.sha256((SOURCE / "package.json").read_bytes()).hexdigest()[:12]
    cache = Path(tempfile.gettempdir()) / f"uiv-tests-vite-{os.getuid()}-{digest}"
    cache.mkdir(exist_ok=True)
    with FileLock(cache / "lock"):
        if not (cache / "installed").exists() or not (cache / "node_modules/vite/bin/vite.js").exists():
            shutil.copy(SOURCE / "package.json", cache)
            command = ["npm", "install", "--no-audit", "--no-fund", "--no-package-lock", "--prefer-offline"]
            subprocess.run(command, cwd=cache, check=True, timeout=600, stdin=subprocess.DEVNULL)
            (cache / "installed").touch()
    return cache / "node_modules"


def copy(root):
    modules = node_modules()
    shutil.copytree(SOURCE, root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("node_modules", ".vite"))
    (root / "node_modules").symlink_to(modules)
    (root / "dodo.py").write_text("from uiv_tasks.tasks import *\n")
    (root / ".env").write_text(f"TSH_UI_LOGIN_EMAIL={EMAIL}\nTSH_UI_LOGIN_PASSWORD={PASSWORD}\n")
    vite_design.write(root / "designs")
    return App(root)


@dataclass
class App:
    root: Path

    def edit(self, name, old, new):
        text = (self.root / name).read_text()
        assert old in text
        (self.root / name).write_text(text.replace(old, new, 1))

    @contextmanager
    def serving(self, **recipe):
        """Run the dev server and give its address. `recipe` holds further keys for recipes/orders.yml."""
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        url = f"http://127.0.0.1:{port}"
        (self.root / "recipes").mkdir(exist_ok=True)
        keys = {"url": f"{url}/orders", "design": DESIGN, "timeout": 60} | recipe
        (self.root / "recipes/orders.yml").write_text(yaml.safe_dump(keys))
        with tempfile.NamedTemporaryFile() as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            server = subprocess.Popen(SERVE.format(port=port).split(), cwd=self.root, start_new_session=True, **streams)
            try:
                _wait_until_ready(server, Path(log.name))
                yield url
            finally:
                if server.poll() is None:
                    os.killpg(server.pid, signal.SIGKILL)
                server.wait()


def _wait_until_ready(server, log):
    deadline = time.monotonic() + START_SECONDS
    while "ready in" not in log.read_text():
        assert server.poll() is None and time.monotonic() < deadline, f"Vite did not start:\n{log.read_text()}"
        time.sleep(0.05)
