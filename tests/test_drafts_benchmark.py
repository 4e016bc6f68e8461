"""The benchmark of first drafts: its projects, its measure from outside, and its shares."""

import json
import re
import shutil
from dataclasses import replace

import pytest
import yaml
from PIL import Image

from benchmarks.accuracy import draft_runs, drafts, nearness
from benchmarks.speed.subject import find_browser
from tests.made import FONTS, frame, save, text
from uiv_tasks.capture import shut_down

PAGE = """<!doctype html><link rel="stylesheet" href="fonts/inter.css"><link rel="stylesheet" href="style.css">
<p>Your basket</p><p class="total">Total to pay</p>"""
CSS = "body { margin: 0; padding: 20px; font: 16px/24px Inter }\np { margin: 0 }\n.total { margin-top: 28px }\n"
OWN = sorted(file.parent for folder in (drafts.OWN_DRAFTS, drafts.OWN_PAGES) for file in folder.glob("*/draft.yml"))


@pytest.fixture(scope="module")
def draft(tmp_path_factory):
    """Its second line is 12px too low."""
    shut_down()  # A thread can run only one Playwright.
    base = tmp_path_factory.mktemp("drafts")
    design, page = base / "basket", base / "drafts" / "basket" / "page"
    design.mkdir()
    lines = text("Your basket", 20, 20, color="#000000"), text("Total to pay", 20, 60, color="#000000")
    save(frame("Basket", 0, 0, 300, 140, *lines, fill="#ffffff"), design)
    (design / "design.png").rename(design / "figma.png")
    node = next(iter(json.loads((design / "design.json").read_bytes())["nodes"]))
    (design / "case.yml").write_text(yaml.safe_dump({"node": node, "frame": [300, 140], "scale": 2}))
    shutil.copytree(FONTS, page / "fonts")
    (page / "index.html").write_text(PAGE)
    (page / "style.css").write_text(CSS)
    page.with_name("draft.yml").write_text("design: basket")
    return drafts.static(base / "drafts", base)[0]


def test_a_draft_that_fix_mends_has_full_shares(draft, tmp_path):
    counts, story = draft_runs.fixed(draft, draft.project(tmp_path))
    assert counts == dict.fromkeys(("drafts", "rows", "proven", "sourced", "cleared", "unharmed"), 1) | {
        "texts": 2,
        "placed": 2,
    }
    assert "1 then 2 of 2 texts placed" in story


def test_a_page_that_moves_away_from_its_design_is_harmed(draft, tmp_path):
    root, browser = draft.project(tmp_path), find_browser()
    before = nearness.measure(draft, root, browser)
    (root / "style.css").write_text(CSS + "p { font-size: 18px; background: red; margin-left: -1px }")
    after = nearness.measure(draft, root, browser)
    assert (before.placed, before.shortcuts, after.placed, after.shortcuts) == (1, 0, 0, 1)
    assert before.is_no_worse_than(before)
    for figure in ("placed", "differing", "shortcuts"):
        assert not replace(before, **{figure: getattr(after, figure)}).is_no_worse_than(before)


@pytest.mark.parametrize(
    ("css", "count"),
    [
        ("a { margin: 0 -4px; top: 0 !important }", 2),
        ("a { position:absolute; transform: translateY(2px) }", 2),
        ("a { margin: var(--space-4); letter-spacing: -1px; position: relative }", 0),
    ],
)
def test_shortcuts_are_counted(css, count):
    assert nearness.count_shortcuts(css) == count


def test_a_project_gets_its_pictures_and_stand_ins(draft, tmp_path):
    keys = {
        "pictures": {"img/cut.png": [40, 40, 90, 48]},
        "blanks": {"img/x.png": [8, 6]},
        "fonts": {"Gotham": "Inter"},
    }
    for name, image_only in (("layers", False), ("image", True)):
        root = replace(draft, spec=keys).project(tmp_path / name, image_only=image_only)
        recipe = yaml.safe_load((root / "recipes" / "page.yml").read_text())
        assert ("nodes" in recipe["design"], recipe.get("fonts")) == (
            (False, None) if image_only else (True, keys["fonts"])
        )
    with Image.open(root / "img/cut.png") as cut, Image.open(draft.design / "figma.png") as render:
        assert cut.tobytes() == render.convert("RGB").crop((40, 40, 130, 88)).tobytes()
    with Image.open(root / "img/x.png") as blank:
        assert (blank.size, blank.getbbox()) == ((8, 6), None)


def test_drafts_without_their_designs_are_skipped_with_the_reason(tmp_path, capsys):
    assert drafts.static(drafts.OWN_DRAFTS, tmp_path) == []
    assert "drafts/course is skipped: its design is not at" in capsys.readouterr().out


@pytest.mark.parametrize("folder", OWN, ids=lambda folder: f"{folder.parent.name}/{folder.name}")
def test_an_own_page_holds_only_text_and_says_where_the_rest_comes_from(folder):
    spec, site = yaml.safe_load((folder / "draft.yml").read_bytes()), folder / "page"
    held = {file.relative_to(site).as_posix() for file in site.rglob("*.*")}
    assert all(name.endswith((".html", ".css", ".svg")) for name in held)
    fonts = {f"fonts/{name}" for names in spec.get("font_files", {}).values() for name in names}
    source = "".join(file.read_text(encoding="utf-8") for file in drafts.source_files(site))
    used = set(re.findall(r"\w+/[\w-]+\.(?:png|svg|woff2)", source))
    assert used <= held | fonts | {*spec.get("pictures", ()), *spec.get("blanks", ())}
