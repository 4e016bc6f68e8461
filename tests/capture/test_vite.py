"""`doit verify` on a React app under Vite's dev server. UIV_TEST_PASSES sets how often it has to pass."""

import json
import os
import subprocess
import sys

import pytest

from tests.apps import vite_app

PASSES = int(os.environ.get("UIV_TEST_PASSES", "3"))


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    copied = vite_app.copy(tmp_path_factory.mktemp("vite"))
    with copied.serving():
        yield copied


def verify(app):
    command = [sys.executable, "-m", "doit", "verify", "item=orders"]
    run = subprocess.run(command, cwd=app.root, capture_output=True, text=True, timeout=300)
    reports = app.root.glob("specifications/orders/ui-verification/iteration-*/report.json")
    assert vite_app.PASSWORD not in run.stdout + run.stderr
    return run, max((json.loads(path.read_text()) for path in reports), key=lambda report: report["iteration"])


def test_it_passes_every_time_with_the_same_picture_and_keeps_no_password(app):
    pictures = set()
    for _ in range(PASSES):
        run, report = verify(app)
        assert (run.returncode, report["verdict"]) == (0, "PASS"), run.stdout + run.stderr
        pictures.add((app.root / report["directory"] / "actual.png").read_bytes())
    assert len(pictures) == 1
    origins = json.loads((app.root / report["directory"] / "computed-styles.json").read_text())["origins"]
    assert {"src/App.jsx", "src/Card.jsx"} <= {origin["path"] for origin in origins}
    for origin in origins:
        assert (app.root / origin["path"]).read_text().split("\n")[origin["line"] - 1][origin.get("column", 0)] == "<"
    artifacts = [path for path in (app.root / "specifications").rglob("*") if path.is_file()]
    assert len(artifacts) > 3 * PASSES
    assert not [path for path in artifacts if vite_app.PASSWORD.encode() in path.read_bytes()]


def test_one_css_edit_fails_with_its_row(app):
    app.edit("src/card.css", "border-radius: 16px", "border-radius: 4px")
    try:
        run, report = verify(app)
    finally:
        app.edit("src/card.css", "border-radius: 4px", "border-radius: 16px")
    assert run.returncode == 1, run.stdout + run.stderr
    (row,) = [row for row in report["differences"] if row["severity"] != "minor"]
    assert (row["property"], row["expected"], row["actual"]) == ("border-radius", "16px", "4px")
    assert len(row["selectors"]) == 3


def test_a_syntax_error_is_not_run_with_vites_own_words(app):
    app.edit("src/Card.jsx", "<h2>{name}</h2>", "<h2>{name}</h3>")
    try:
        run, report = verify(app)
    finally:
        app.edit("src/Card.jsx", "</h3>", "</h2>")
    assert (run.returncode, report["blocker"]["type"]) == (2, "dev_server_error")
    assert "Card.jsx" in report["blocker"]["message"]
