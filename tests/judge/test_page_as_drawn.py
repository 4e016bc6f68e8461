"""What the page really draws: scaled text, a font's axes, the top layer, sideways scrolling, pictures and stand-ins."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from tests.made import auto_layout, ellipse, frame, gradient, rectangle, solid, text
from uiv_tasks.model.errors import UsageError

SENTENCE = "Everything you need for the week"


@pytest.fixture(scope="module")
def titled(site):
    chip = frame("Chip", 20, 100, 120, 40, text("Today", 16, 8), fill="#eef2ff", radius=12)
    title = text("Orders", 20, 20, size=32, line=40, weight=700)
    design = frame("Page", 0, 0, 360, 200, title, text(SENTENCE, 20, 60), chip, fill="#ffffff")
    css = "body {padding: 20px} h1 {font: 700 32px/40px Inter}"
    css += ".chip {margin-top: 16px; width: 120px; padding: 8px 16px; border-radius: 12px; background: #eef2ff}"
    return site(design, css, f'<h1>Orders</h1><p>{SENTENCE}</p><div class="chip">Today</div>')


def test_sizes_are_taken_as_drawn(titled):
    halved = "margin-top: 8px; width: 60px; padding: 4px 8px; border-radius: 6px; font: 8px/12px Inter"
    assert titled.rows(f".chip {{zoom: 2; {halved}}}") == []
    (row,) = titled.judge("h1 {scale: .9; transform-origin: left}").failing
    assert (row.property, row.expected, row.actual) == ("font-size", "32px", "28.8px")
    assert [(edit.property, edit.expected) for edit in row.edits] == [("scale", "none")]
    (row,) = titled.judge("h1 {zoom: 2; font: 700 14px/20px Inter}").failing
    assert [(edit.property, edit.actual, edit.expected) for edit in row.edits] == [("font-size", "14px", "16px")]


def test_an_axis_counts_only_in_a_font_that_has_it(titled, shared):
    light = "h1 {font-variation-settings: 'wght' 400}"
    assert titled.rows(light) == []
    shutil.copy(shared / "probes/pages/fonts/inter-var.woff2", titled.project.root / "site/fonts")
    variable = "@font-face {font-family: InterVariable; src: url(../fonts/inter-var.woff2)}"
    variable += "h1 {font-family: InterVariable}"
    assert titled.rows(variable + light) == [("font-variation-settings", "normal", '"wght" 400')]
    assert titled.rows(variable + "h1 {font-weight: 400; font-variation-settings: 'wght' 700}") == []


def test_a_page_that_scrolls_sideways(titled):
    (row,) = titled.judge("p {min-width: 500px}").failing
    assert (row.property, row.expected, row.actual, row.selectors) == ("page width", "360px", "520px", ["p"])
    assert titled.rows("p {min-width: 500px} body {overflow-x: hidden}") == []


def test_text_shown_as_a_picture_fails_but_a_wordmark_passes(titled):
    shutil.copy(titled.design["image"], titled.project.root / "site/page/design.png")
    picture = "background: url(design.png) {} / 360px 200px; width: 320px"
    heading = f"h1 {{height: 40px; {picture.format('-20px -20px')}}}"
    assert titled.rows(heading, (">Orders<", "><")) == [("text as a picture", "Orders", "a picture")]
    assert titled.rows(heading, (">Orders<", ' class="logo"><')) == []
    sentence = titled.rows(f"p {{height: 24px; {picture.format('-20px -60px')}}}", (SENTENCE, ""))
    assert sentence == [("text as a picture", SENTENCE, "a picture")]
    whole = ("<body>", '<body style="padding: 0"><img src="design.png" width="360" style="display: block"><!--')
    assert [row[0] for row in titled.rows("", whole)] == ["text as a picture"]
    image_only = {"image": titled.design["image"], "scale": 2}
    assert [row[0] for row in titled.rows("", whole, design=image_only)] == ["text as a picture"]


def test_opacity_is_a_row_only_where_the_picture_shows_it(site):
    photos = [
        rectangle("Photo", 20 + 120 * n, 20, 100, 80, fill=gradient("#f00000", "#00f000"), opacity=0.5)
        for n in range(3)
    ]
    css = "body {padding: 20px; background: linear-gradient(#ffffff, #dddddd) fixed}"
    css += "img {float: left; margin-right: 20px}"
    css += ".cut {background: #cccccc} .flipped {scale: 1 -1} .whole {margin: 0}"
    body = "".join(f'<img class="{name}" src="{name}.png" width="100">' for name in ("cut", "flipped", "whole"))
    page = site(frame("Page", 0, 0, 380, 120, *photos, fill=gradient("#ffffff", "#dddddd")), css, body)
    reply = json.loads(Path(page.design["nodes"]).read_text())
    for layer in reply["nodes"]["1:1"]["document"]["children"]:
        layer["fills"] = [solid("#cccccc"), {"type": "IMAGE", "scaleMode": "FILL", "imageRef": "photo"}]
    Path(page.design["nodes"]).write_text(json.dumps(reply))
    with Image.open(page.design["image"]) as design:
        cut = design.convert("RGB").crop((40, 40, 240, 200))
    for name, picture in (("cut", cut), ("flipped", cut), ("whole", cut.point(lambda value: 2 * value - 238))):
        picture.save(page.project.root / f"site/page/{name}.png")
    rows = [(row.property, row.selectors) for row in page.judge().failing]
    assert rows == [("picture", ["img.flipped"]), ("opacity", ["img.whole"])]


@pytest.fixture(scope="module")
def branded(site):
    own = {"fontFamily": "SF Pro Text", "fontPostScriptName": "SFProText-Regular"}
    narrow = '<span style="font: 16px/24px Liberation Serif, serif">{}</span>'.format
    layers = [text(words, 20, y, style=own, drawn_as=narrow(words)) for words, y in (("Orders", 20), (SENTENCE, 44))]
    design = frame("Page", 0, 0, 360, 120, *layers, fill="#ffffff")
    return site(design, "body {padding: 20px}", f"<p>Orders</p><p>{SENTENCE}</p>")


def test_a_stand_in_font_is_held_to_all_but_its_glyphs(branded):
    fonts = {"SF Pro Text": "Inter"}
    assert branded.rows() == [("font-family", "SF Pro Text", "Inter")]
    report = branded.judge(fonts=fonts)
    assert report.verdict == "PASS"
    assert any("SF Pro Text are held to the stand-in Inter" in note for note in report.notes)
    assert branded.rows("p {font-weight: 600}", fonts=fonts) == [("font-weight", "400", "600")]
    assert branded.rows(fonts={"SF Pro Text": "Roboto"}) == [("font-family", "Roboto", "Inter")]


def test_a_stand_in_is_one_family(branded):
    with pytest.raises(UsageError, match="one font family"):
        branded.judge(fonts={"SF Pro Text": "Inter, sans-serif"})


def test_the_top_layer_and_its_backdrop(site):
    veil = rectangle("Veil", 0, 0, 360, 240, fill="#00000080")
    box = frame("Dialog", 80, 84, 200, 72, text("Delete it?", 24, 24), fill="#ffffff", radius=12)
    design = frame("Page", 0, 0, 360, 240, text("Your projects", 20, 20), veil, box, fill="#ffffff")
    css = "body {padding: 20px} aside {height: 0; opacity: .5; overflow: hidden; scale: .5}"
    css += "::backdrop {background: #00000080}"
    css += "dialog {margin: auto; width: 200px; padding: 24px; border: 0; outline: 0; border-radius: 12px; color: #111}"
    script = '<script>document.querySelector("dialog").showModal()</script>'
    page = site(design, css, f"<p>Your projects</p><aside><dialog>Delete it?</dialog></aside>{script}")
    assert page.rows() == []
    (row,) = page.judge("::backdrop {background: #00000066}").failing
    assert (row.property, row.expected, row.actual) == ("background-color", "#00000080", "#00000066")
    assert "dialog::backdrop" in row.fix


def test_the_first_child_on_top(site):
    colors = ("#dd3333", "#33aa55", "#3355dd")
    discs = [ellipse("Avatar", 32 * n, 0, 48, 48, fill=color) for n, color in enumerate(colors)]
    row = frame("Row", 20, 20, 112, 48, *discs, itemReverseZIndex=True, **auto_layout("HORIZONTAL", -16))
    css = "body {padding: 20px; display: flex} i {width: 48px; height: 48px; border-radius: 50%; margin-right: -16px}"
    body = "".join(f'<i style="background: {color}; z-index: {9 - n}"></i>' for n, color in enumerate(colors))
    page = site(frame("Page", 0, 0, 200, 88, row, fill="#ffffff"), css, body)
    assert page.rows() == []
    assert page.rows("i {z-index: 1 !important}") != []
