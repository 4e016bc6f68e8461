"""The benchmark of first drafts: its projects, its measure from outside, and its shares."""

import json
import re
import shutil
from dataclasses import replace

import pytest
import yaml
from PIL import Image

from benchmarks.accuracy import changed_lines, draft_runs, drafts, nearness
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
    (result,) = draft_runs.fixed([draft], tmp_path)
    ones = dict.fromkeys(("drafts", "rows", "proven", "sourced", "right line", "cleared", "unharmed"), 1)
    assert result.counts == ones | {"texts": 2, "placed": 2}
    assert "1 then 2 of 2 texts placed" in result.story
    assert "-.total { margin-top: 28px }" in (tmp_path / "fix.diff").read_text()


@pytest.mark.parametrize(
    ("path", "source", "old", "new", "lines"),
    [
        ("a.css", "a {\n top: 0;\n}\nb,\ni {\n left: 0;\n}", "left: 0;", "left: 0;\n gap: 1px;", {4, 5}),
        ("a.scss", "a {\n b {\n  top: 0;\n }\n}", "0", "1px", {2, 3}),
        ("a.jsx", "<p>\n<B\n on={() => a<b}\n sx={{\n  p: 1,\n }}\n/>\n</p>", "p: 1", "p: 2", {2, 4, 5}),
        ("a.vue", '<p class="[&>b]:p-1">\n<b class="p-2" />\n</p>', "p-2", "p-3", {2}),
        ("a.js", "styled.a`\n top: 0;\n`;\nstyled.b`\n left: 0;\n`;", "left: 0", "left: 1px", {4, 5}),
    ],
)
def test_a_right_line_is_changed_or_starts_the_block_or_tag_of_a_change(path, source, old, new, lines):
    found = changed_lines.right_lines({path: source}, {path: source.replace(old, new)})
    assert found == {f"{path}:{line}" for line in lines}


def test_served_drafts_run_alone_and_together_but_not_without_npm(draft, tmp_path, monkeypatch, capsys):
    page = tmp_path / "drafts" / "app" / "page"
    page.mkdir(parents=True)
    (page / "package.json").write_text('{"scripts": {"dev": "vite"}}')
    page.with_name("draft.yml").write_text(f"design: {draft.design}")
    (twin := tmp_path / "drafts" / "twin").mkdir()
    (twin / "draft.yml").write_text(f"design: {draft.design}\npage: app/page")
    assert drafts.static(tmp_path / "drafts", tmp_path) == []
    monkeypatch.setattr(draft_runs, "find_browser", str)
    monkeypatch.setenv("PATH", "")
    for _ in range(2):  # The second run replaces the project of the first.
        assert list(draft_runs.first_drafts(tmp_path, tmp_path / "kept", ("app", "twin"), image_only=False)) == []
        said = capsys.readouterr().out.splitlines()
        assert said == [f"{name} is skipped: it needs Node.js and npm" for name in ("app", "twin", "app+twin")]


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
        ('<a class="absolute md:-mt-2 mx-[-3px] p-4! !gap-2">', 5),
        ('sx={{ mt: -1, marginLeft: "-2px", position: "fixed" }}', 3),
        ('<a class="mt-2 -tracking-wide table-fixed" style={{ marginTop: 2, top: -1 }}>Hello!</a>', 0),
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
    assert all(name.endswith((*drafts.SOURCES, ".json", ".svg")) for name in held)
    fonts = {f"fonts/{name}" for names in spec.get("font_files", {}).values() for name in names}
    source = "".join(drafts.source_texts(site).values())
    used = set(re.findall(r"\w+/[\w-]+\.(?:png|svg|woff2)", source))
    made = {name.removeprefix("public/") for key in ("pictures", "blanks") for name in spec.get(key, ())}
    assert used <= held | fonts | made
