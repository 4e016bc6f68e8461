"""Whole runs, with a real server and browser."""

import shutil
import sys
from pathlib import Path

import pytest
import yaml
from PIL import Image

from tests.apps import vite_app
from tests.conftest import CHECKOUT
from tests.figma import made
from tests.figma.replay import Replay
from tests.implement.site import CSS, SCOPE, SERVE, Site, commit_all, git, git_state, run, scripted
from uiv_tasks.implement.request import ImplementRequest

DESIGN = ["designs/home.json"]


def test_under_vite_only_the_good_edits_are_applied_and_the_others_listed(tmp_path):
    app = vite_app.copy(tmp_path / "app")
    agent = """
        edit("src/card.css", "border-radius: 4px", "border-radius: 16px")
        edit("api.js", "export", "/* mine */ export")
        edit("src/App.jsx", "Your orders", "Orders")
    """
    scope = {
        "allow": ["src/**"],
        "deny": ["api.js"],
        "ambiguous": ["src/App.jsx"],
        "serve": {"cmd": vite_app.SERVE, "url": "http://127.0.0.1:{port}", "ready_timeout": 120},
        "viewports": [720],
        "fixer": scripted(tmp_path / "notes", agent),
    }
    (app.root / ".agy-ui-scope").write_text(yaml.safe_dump(scope))
    commit_all(app.root)
    app.edit("src/card.css", "border-radius: 16px", "/* uncommitted */ border-radius: 4px")
    before = git_state(app.root)

    result = run(app.root, design_refs=["designs/orders.json"], target_route="/orders")
    assert (result.files_changed, result.applied_files, result.applied) == (["src/card.css"], ["src/card.css"], True)
    assert result.escalations == ["src/App.jsx"]
    assert result.warnings == ["Undid the change to api.js: the scope denies it."]
    assert (result.match_score, result.match_gaps, result.iterations) == (100, [], 1)
    assert "/* uncommitted */ border-radius: 16px" in (app.root / "src/card.css").read_text()
    assert "+  /* uncommitted */ border-radius: 16px" in result.diff and "api.js" not in result.diff
    assert git(app.root, "status", "--porcelain") == " M src/card.css\n"
    assert git_state(app.root) == before
    prompt = (tmp_path / "notes/prompt-1").read_text()
    assert all(words in prompt for words in ("Mend the card", "actual.png", "design-w720.png", '"expected": "16px"'))
    assert vite_app.PASSWORD not in prompt


def rises_to_the_threshold_and_stops(site, reference, route):
    site.scope(fixer="css", allow=["site/**/*.css"], viewports=[1200])
    result = site.run(design_refs=[reference], target_route=route)
    first = yaml.safe_load(Path(result.shots_before[0]).with_name("report.json").read_bytes())
    assert first["score"] < 90 <= result.match_score
    assert result.iterations == 1 and result.applied


def test_the_css_fixer_brings_the_demo_to_the_threshold(site):
    shutil.copytree(CHECKOUT / "recipes/demo", site.root / "site/demo")
    rises_to_the_threshold_and_stops(site, "site/demo/design", "/demo/mistakes/")


def test_the_css_fixer_brings_a_real_design_to_the_threshold(site, shared):
    case = shared / "corpus/shop"
    page = shutil.copytree(case / "page", site.root / "site/shop")
    spec = yaml.safe_load((case / "case.yml").read_bytes())
    for fault in spec["faults"]:
        for edit in fault["edits"] if fault["id"] in ("hint-colour", "price-weight", "filters-radius") else ():
            (page / edit["file"]).write_text((page / edit["file"]).read_text().replace(edit["old"], edit["new"]))
    rises_to_the_threshold_and_stops(site, str(case / "design.json"), "/shop/")


def test_the_best_round_is_kept_and_overflow_at_another_width_is_warned_about(site):
    agent = """
        if turn == 1:
            edit("site/card.css", "#cc3333", "#3366cc")
            edit("site/card.css", "height: 200px;", "height: 200px; min-width: 320px;")
        if turn == 2:
            edit("site/card.css", "width: 120px; height: 60px", "width: 90px; height: 30px")
        print("MATCH_SCORE: 100")
    """
    site.write("site/card.css", CSS.replace("left: 20px", "left: 40px"))
    site.agent(agent, viewports=[200])
    result = site.run(design_refs=DESIGN, match_threshold=100)
    assert result.iterations == 3 and 0 < result.match_score < 100 and len(result.match_gaps) == 1
    assert ImplementRequest(project_dir=site.root, task="x", match_threshold=100).exit_code(result) == 1
    assert "#3366cc" in site.read("site/card.css") and "width: 120px" in site.read("site/card.css")
    assert result.warnings[0] == "Round 1 makes the page overflow sideways at 200px (w200), by 120px."
    assert "round 1 is the one kept" in result.warnings[1]
    assert "overflow sideways" in (site.notes / "prompt-2").read_text()
    site.assert_cleared()
    assert [Image.open(shot).size for shot in result.shots_after] == [(200, 900), (320, 200)]
    assert Image.open(result.shots_before[1]).getpixel((80, 50))[:3] == (0xCC, 0x33, 0x33)
    assert Image.open(result.shots_after[1]).getpixel((150, 70))[:3] == (0x33, 0x66, 0xCC)


@pytest.mark.unix("a POSIX shell and its tools")
def test_without_references_the_last_round_is_kept_and_without_apply_nothing_lands(site):
    reload = "mkdir -p dist && cp site/*.* dist"
    serve = SCOPE["serve"] | {"cmd": SERVE.replace("y site", "y dist"), "reload_cmd": reload}
    target = {"name": "dark", "viewport_width": 300, "theme": "dark", "full_page": True}
    agent = """
        rules = "div { height: 1000px; margin: 9px; background: red } [data-theme] { background: #00000%d }"
        Path("site/card.css").write_text(rules % turn)
    """
    site.agent(agent, serve=serve, targets=[target])
    before = site.state()
    result = site.run(max_iters=2, apply=False)
    assert (result.iterations, result.match_score, result.match_gaps, result.warnings) == (2, None, [], [])
    assert (result.files_changed, result.applied, result.applied_files) == (["site/card.css"], False, [])
    plain, dark = map(Image.open, result.shots_after)
    assert (plain.size, dark.size, dark.getpixel((1, 1))[:3]) == ((320, 900), (300, 1018), (0, 0, 2))
    assert "#000002" in result.diff
    assert site.state() == before


def test_a_new_page_is_built_in_a_subfolder_from_a_bare_image_and_a_round_that_breaks_it_is_dropped(tmp_path):
    site = Site(tmp_path / "repository/web")
    site.notes = tmp_path / "notes"
    agent = f"""
        if turn == 1:
            Path("site/new.html").write_text({made.PAGE.replace("#3366cc", "#cc3333")!r})
        else:
            Path("site/new.html").unlink(missing_ok=True)
    """
    target = {"route": "/new.html", "viewport_width": 320, "design_ref": "./designs/home.png"}
    site.agent(agent, viewports=None, targets=[target])
    commit_all(tmp_path / "repository")
    result = site.run(max_iters=2, match_threshold=100)
    assert (result.applied_files, result.shots_before) == (["site/new.html"], [])
    assert result.match_score < 100 and Image.open(result.shots_after[0]).width == 320
    assert any(warning.startswith("Round 2 broke t0") for warning in result.warnings)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_a_preset_on_path_is_used_and_named(site, monkeypatch):
    program = site.notes / "claude"
    site.notes.mkdir()
    program.write_text(f'#!/bin/sh\necho "$@" > "{site.notes}/arguments"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(site.notes), prepend=":")
    site.scope(model="gemini-3.5-flash")
    result = site.run()
    assert result.warnings == ["The scope names no fixer: using claude, found on PATH."]
    assert (site.notes / "arguments").read_text() == "-p --permission-mode acceptEdits\n"
    assert (result.iterations, result.files_changed, result.applied, result.diff) == (1, [], False, "")


def test_a_figma_link_is_exported_once_for_all_runs(site, monkeypatch):
    site.agent("")
    with Replay() as figma:
        for name, value in figma.env.items():
            monkeypatch.setenv(name, value)
        link = figma.add()
        scores = [site.run(design_refs=[link]).match_score for _ in range(2)]
        assert figma.calls == ["nodes", "images", "meta"]
    assert 0 < scores[0] == scores[1] < 100
    assert git(site.root, "status", "--porcelain") == " M .agy-ui-scope\n"
