"""The css fixer on real pages, measured by the real judge."""

import shutil

import pytest

from tests.apps import vite_app
from tests.capture.pages import Site
from tests.conftest import CHECKOUT
from tests.fixers.jobs import changed_lines, fix, job
from uiv_tasks import fixers
from uiv_tasks.model.errors import Blocked
from uiv_tasks.pipeline.passes import run_pass
from uiv_tasks.recipe.selection import load_item

PAGE = '<!doctype html><html lang="en"><link rel=stylesheet href=a.css><div class=card></div>'
RIGHT = "/* café */\nbody {\n\tmargin: 0;\n\tpadding: 20px;\n}\n.card {\n\twidth: 120px;\n\theight: 60px;\n"
RIGHT += "\tbackground: #3366cc;\n}\n"
WRONG = RIGHT.replace("#3366cc", "#cc3333")


@pytest.fixture
def sheet(project):
    project.write("site/index.html", PAGE)
    project.recipe()
    return project.write("site/a.css", WRONG)


def test_the_failing_demo_becomes_the_passing_one(tmp_path):
    shutil.copytree(CHECKOUT / "recipes", tmp_path / "recipes")
    item, demo = load_item(tmp_path, "demo-fail"), tmp_path / "recipes/demo"
    outcome = fix(item)
    assert (outcome.files, outcome.left) == (["recipes/demo/mistakes/styles.css"], [])
    assert (demo / "mistakes/styles.css").read_text().count("var(--green)") > 1
    assert len(changed_lines(outcome)) == 10 and "+  gap: 32px;" in outcome.diff
    assert run_pass(item).verdict == "PASS"


@pytest.mark.unix("permission bits")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encoding_line_ends_mode_and_links_are_kept(project, sheet, encoding):
    real = project.write("styles/real.css", WRONG.replace("\n", "\r\n").encode(encoding))
    real.chmod(0o640)
    sheet.unlink()
    sheet.symlink_to(real)
    assert fix(project.item()).files == ["styles/real.css"]
    assert real.read_bytes() == RIGHT.replace("\n", "\r\n").encode(encoding)
    assert sheet.is_symlink() and real.stat().st_mode & 0o777 == 0o640


def test_a_file_outside_sources_or_a_difference_not_agreed_to_is_left(project, sheet):
    assert "waits for a person" in fix(project.item(), allowed=[]).left[0].reason
    project.recipe(sources=["site/*.html"])
    assert "site/a.css:9 is outside the recipe's `sources`" in fix(project.item()).left[0].reason
    assert sheet.read_text() == WRONG


def test_an_edit_that_was_not_measured_does_not_stay(project, sheet):
    def raising(error):
        def remeasure():
            assert sheet.read_text() == RIGHT
            raise error

        return remeasure

    outcome = fix(project.item(), remeasure=raising(Blocked("server_unreachable", "capture", "It is down.", "")))
    assert "It is down." in outcome.left[0].reason
    with pytest.raises(KeyboardInterrupt):
        fix(project.item(), remeasure=raising(KeyboardInterrupt()))
    assert sheet.read_text() == WRONG


def test_it_waits_for_a_slow_server_and_gives_up_on_one_that_never_rebuilds(project, sheet):
    with Site() as site:
        project.recipe(url=site.add("/index.html", PAGE), timeout=4)
        site.add("/a.css", WRONG, kind="text/css")
        assert "did not reach the page" in fix(project.item()).left[0].reason
        assert sheet.read_text() == WRONG

        project.recipe(url=site.url + "/index.html")
        item = project.item()
        measure, calls = fixers.remeasurer(item, item.folder / "trial"), []

        def remeasure():
            calls.append(site.add("/a.css", sheet.read_text() if len(calls) == 2 else WRONG, kind="text/css"))
            return measure()

        assert fix(item, remeasure=remeasure).left == []
        assert (sheet.read_text(), len(calls)) == (RIGHT, 3)


def test_faults_under_vite_in_a_sheet_an_import_and_a_css_module(tmp_path):
    app = vite_app.copy(tmp_path)
    app.edit("src/card.css", "border-radius: 16px", "border-radius: 4px")
    app.edit("src/card.css", "  color: #5b6660;\n", "")
    app.edit("src/card.css", "  font-weight: 600;\n", "")
    app.edit("src/card.css", ".card {", '@import "./type.css";\n.card {')
    app.edit("src/Card.jsx", "import ", 'import styles from "./Card.module.css";\nimport ')
    app.edit("src/Card.jsx", "<p>", "<p className={styles.state}>")
    (tmp_path / "src/type.css").write_text(".card h2 { font-weight: 400 }")
    (tmp_path / "src/Card.module.css").write_text("\n.state {\n  color: #aa0000;\n}\n")
    with app.serving(sources=["src/**"]):
        item = load_item(tmp_path, "orders")
        report = run_pass(item)
        sources = {row.source for row in report.failing}
        assert sources == {"src/card.css:4", "src/type.css:1", "src/Card.module.css:3"}
        outcome = fixers.run("css", job(item, report))
        assert (len(changed_lines(outcome)), outcome.left) == (6, [])
        assert run_pass(item).verdict == "PASS"
