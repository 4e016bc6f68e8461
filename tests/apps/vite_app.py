"""A React app with a login, late data, a web font, lazy images and animations, under Vite's real dev server.

    app = vite_app.copy(tmp_path / "app")    # a project with dodo.py, .env, designs/ and linked node_modules
    with app.serving() as url:               # also writes recipes/orders.yml
        app.edit("src/card.css", "padding: 24px", "padding: 32px")
        subprocess.run([sys.executable, "-m", "doit", "verify"], cwd=app.root)

`SERVE` is the command for an `.agy-ui-scope`. The page is `/orders`, and its design `DESIGN`.
"""

import shutil
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import yaml

from tests.apps import npm, vite_design

SOURCE = Path(__file__).parent / "vite"
EMAIL, PASSWORD = "dev@example.test", "tea-for-two-2-tea"
DESIGN = {"nodes": "designs/orders.json", "image": "designs/orders.png"}
SERVE = "node node_modules/vite/bin/vite.js --port {port}"


def copy(root):
    modules = npm.node_modules(SOURCE)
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
        port = npm.free_port()
        url = f"http://127.0.0.1:{port}"
        (self.root / "recipes").mkdir(exist_ok=True)
        keys = {"url": f"{url}/orders", "design": DESIGN, "timeout": 60} | recipe
        (self.root / "recipes/orders.yml").write_text(yaml.safe_dump(keys))
        with npm.running(SERVE.format(port=port), self.root):
            yield url
