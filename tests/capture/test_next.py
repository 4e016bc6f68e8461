"""A page with one `next/image`, under the real dev server of Next.js."""

import json
import shutil
import tempfile
from pathlib import Path

import pytest
from PIL import Image

import uiv_tasks
from tests.apps import npm
from tests.capture.pages import RED, png, written
from tests.made import frame, rectangle, reply
from tests.project import Project

SOURCE = Path(__file__).parents[1] / "apps" / "next"
SERVER_PAGE = """import Image from "next/image";
import Like from "./Like";

const Card = ({ children }) => <section id="card">{children}</section>;

export default function Page() {
  return (
    <main id="main">
      <Card><Like /></Card>
      <Image id="photo" src="/photo.png" alt="A red square" width={120} height={120} />
    </main>
  );
}
"""
CLIENT_PART = """\
"use client";
import { useEffect, useState } from "react";

export default function Like() {
  const [ready, setReady] = useState(false);
  useEffect(() => setReady(true), []);
  if (!ready) return <div>Wait</div>;
  return <div id="like"><b>Like</b></div>;
}
"""


@pytest.fixture(scope="module")
def app(one_browser):
    # Turbopack refuses a node_modules that links out of its root.
    with tempfile.TemporaryDirectory(dir=npm.node_modules(SOURCE).parent) as folder:
        project, port = Project(Path(shutil.copytree(SOURCE, folder, dirs_exist_ok=True))), npm.free_port()
        project.write("public/photo.png", png(RED, (120, 120)))
        design = frame("Page", 0, 0, 400, 1400, rectangle("Photo", 40, 1200, 120, 120, fill="#ff0000"), fill="#ffffff")
        project.write("designs/home.json", json.dumps(reply(design)))
        picture = Image.new("RGB", (400, 1400), "white")
        picture.paste(RED, (40, 1200, 160, 1320))
        picture.save(project.root / "designs/home.png")
        project.url = f"http://127.0.0.1:{port}/"
        project.recipe(url=project.url, timeout=120)
        command = f"node ../node_modules/next/dist/bin/next dev --hostname 127.0.0.1 --port {port}"
        with npm.running(command, folder, NEXT_TELEMETRY_DISABLED="1"):
            yield project


def test_it_passes_five_times_with_no_error_and_no_badge(app):
    for _ in range(5):
        result = uiv_tasks.verify("home", root=app.root)
        assert result.passed, str(result)
        assert result.notes == ["Left out, as part of the dev tools: nextjs-portal"]


def test_server_and_client_components_give_their_origins(app, shoot):
    app.write("app/tags/page.jsx", SERVER_PAGE)
    app.write("app/tags/Like.jsx", CLIENT_PART)
    shoot.root = app.root
    shot = shoot(app.url + "tags", timeout=120)
    assert written(shot.page, "main") == ["app/tags/page.jsx:8:4 Page"]
    assert written(shot.page, "card") == ["app/tags/page.jsx:4:31 Card", "app/tags/page.jsx:9:6 Page"]
    assert written(shot.page, "like") == ["app/tags/Like.jsx:8:9 Like", "app/tags/page.jsx:9:12 Page"]
    assert written(shot.page, "photo") == ["app/tags/page.jsx:10:6 Page"]
    assert {origin.path for origin in shot.page.origins} == {"app/layout.jsx", "app/tags/page.jsx", "app/tags/Like.jsx"}


def test_an_error_in_the_page_is_not_run_with_its_words(app):
    app.write("app/page.jsx", '"use client";\nexport default function Page() { throw new Error("No tea left") }')
    blocker = uiv_tasks.verify("home", root=app.root).blocker
    assert (blocker.type, "No tea left" in blocker.message) == ("dev_server_error", True), blocker
