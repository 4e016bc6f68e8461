"""Right pages whose data differs from their design's, each beside the wrong page that must still fail."""

import json
from pathlib import Path

import pytest

from tests.made import ellipse, frame, rectangle, text, vector

WHITE = "#ffffff"


def properties(rows):
    return [row[0] for row in rows]


def test_colours_that_only_the_render_has_are_taken_from_it(site):
    code = '<b style="color:#d01070">import</b> the <b style="color:#108040">whole garden</b>'
    code = code.replace('style="', 'style="font-weight:400;')
    design = frame("Code", 0, 0, 360, 80, text("import the whole garden", 20, 20, drawn_as=code), fill=WHITE)
    page = site(design, "body {padding: 20px}", f"<p>{code}</p>")
    assert page.rows() == []
    assert page.rows("b {color: inherit !important}") == [("drawn differently", "as in the design", "other colours")]
    assert page.rows("b:first-child {color: #1040d0 !important}")


def test_lines_after_blank_ones_are_laid_on_their_own(site):
    lines = ["Water the ferns", "", "gypsy jug", "", "", "MIST THE MOSS", "quay", "", "Turn the pots", "any cocoa"]
    words = text("\u2028".join(lines), 20, 20, 200, lines=len(lines), line=19, drawn_as="<br>".join(lines))
    css = "body {padding: 20px} p {line-height: 19px; white-space: pre}"
    page = site(frame("Note", 0, 0, 360, 240, words, fill=WHITE), css, "<p>{}</p>".format("\n".join(lines)))
    assert page.rows() == []


def test_a_face_that_only_its_style_names_gives_the_weight(site):
    style = {"fontFamily": "Grotesk", "fontPostScriptName": "GroteskMedium", "fontStyle": "Medium"}
    design = frame("Tab", 0, 0, 360, 80, text("Voices", 20, 20, style=style), fill=WHITE)
    page, fonts = site(design, "body {padding: 20px}", "<p>Voices</p>"), {"Grotesk": "Inter"}
    assert page.rows("p {font-weight: 500}", fonts=fonts) == []
    assert properties(page.rows("p {font-weight: 700}", fonts=fonts)) == ["font-weight"]


def test_the_frames_corners_may_clip_what_lies_in_them(site):
    bar = rectangle("Bar", 0, 140, 360, 60, fill="#2050c0")
    design = frame("Phone", 0, 0, 360, 200, text("Home", 20, 20), bar, fill=WHITE, radius=16, clipsContent=True)
    css = "main {height: 200px; overflow: hidden} p {margin: 20px 20px 96px} nav {height: 60px; background: #2050c0}"
    page = site(design, css, "<main><p>Home</p><nav></nav></main>")
    assert page.rows() == page.rows("main {border-radius: 16px}") == []
    assert properties(page.rows("nav {border-radius: 16px}")) == ["border-radius"]
    assert properties(page.rows("main {border-radius: 40px}")) == ["border-radius"]


def test_the_ground_beyond_a_round_button_is_no_ink_of_its_icon(site):
    path = "M0 0H12V12H0Z"
    button = frame("Stop", 20, 20, 24, 24, vector("Square", 6, 6, 12, 12, path, fill="#111111"), fill=WHITE, radius=12)
    design = frame("Bar", 0, 0, 360, 80, button, text("Playing", 60, 20), fill="#00c090")
    icon = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='-3 -3 18 18'><path d='{path}' fill='%23111111'/></svg>"
    css = """body {display: flex; gap: 16px; padding: 20px; background: #00c090} img {display: block; width: 18px}
        div {padding: 3px; border-radius: 12px; background: white}"""
    page = site(design, css, f'<div><img src="data:image/svg+xml,{icon}"></div><p>Playing</p>')
    assert page.rows() == []
    assert page.rows("img {scale: 0.6}")


def test_a_band_is_not_taken_for_its_neighbour_where_the_ground_is_another(site):
    header = frame("Header", 0, 0, 360, 84, fill=WHITE)
    chat = frame("Chat", 0, 84, 360, 400, rectangle("Paper", 0, 56, 360, 344, fill="#fffbeb"), fill="#f5f5f5")
    design = frame("App", 0, 0, 360, 484, header, chat, text("Hello", 20, 160), fill="#2c2c2c")
    css = """nav {margin-top: 84px; height: 56px; background: #f5f5f5}
        main {height: 344px; padding: 20px; background: #fffbeb}"""
    page = site(design, css, "<nav></nav><main>Hello</main>")
    assert page.rows() == []
    assert page.rows("nav {background: #e0e0e0}")


@pytest.fixture(scope="module")
def gallery(site):
    def band(y):
        tiles = (rectangle("Tile", x, 20, 150, 100, fill="#e0e0e0") for x in (20, 190))
        return frame("Band", 0, y, 360, 140, *tiles, fill="#707070")

    design = frame("Gallery", 0, 0, 360, 344, text("Photos", 0, 20), band(64), band(204), fill=WHITE)
    css = """p {margin: 20px 0} div {height: 100px; background: #e0e0e0}
        main {display: grid; grid-template-columns: 1fr 1fr; gap: 40px 20px; padding: 20px; background: #707070}"""
    return site(design, css, f"<p>Photos</p><main>{'<div></div>' * 4}</main>")


def test_two_bands_may_be_one_box(gallery):
    assert gallery.rows() == []


def test_a_row_says_what_is_off_where_only_a_negative_margin_would_mend_it(site):
    card = frame("Card", 20, 20, 200, 100, rectangle("Tag", -6, 0, 40, 40, fill="#c02050"), fill="#d0f0d0")
    css = """main {margin: 20px; width: 200px; height: 100px; background: #d0f0d0}
        div {width: 40px; height: 40px; background: #c02050} p {margin: 20px}"""
    design = frame("Page", 0, 0, 360, 200, card, text("Sale", 20, 140), fill=WHITE)
    (row,) = site(design, css, "<main><div></div></main><p>Sale</p>").judge().failing
    assert row.expected == "6px less room"
    assert "6px too much room at the left of" in row.fix
    assert not any(edit.expected.startswith("-") for edit in row.edits)


def test_a_disc_in_a_larger_one_may_be_a_border(site):
    discs = ellipse("Halo", 20, 20, 18, 18, fill="#c0c8ff"), ellipse("Thumb", 22, 22, 14, 14, fill="#4050e0")
    design = frame("Slider", 0, 0, 360, 100, *discs, text("Volume", 20, 58), fill=WHITE)
    css = """div, p {margin: 20px}
        div {width: 18px; height: 18px; border: 2px solid #c0c8ff; border-radius: 50%; background: #4050e0}"""
    page = site(design, css, "<div></div><p>Volume</p>")
    assert page.rows() == []
    assert page.rows("div {border-color: #4050e0}")


@pytest.fixture(scope="module")
def notice(site):
    box = frame("Notice", 20, 20, 200, 64, text("Back soon.", 20, 20), fill=WHITE, stroke="#808080", stroke_width=2)
    css = "p {margin: 20px; width: 200px; padding: 20px; box-shadow: inset 0 0 0 2px #808080}"
    return site(frame("Page", 0, 0, 360, 120, box, fill=WHITE), css, "<p>Back soon.</p>")


def test_rings_on_both_sides_of_an_edge_are_one_stroke(notice):
    assert notice.rows("p {box-shadow: 0 0 0 1px #808080, inset 0 0 0 1px #808080}") == []
    assert notice.rows("p {box-shadow: 0 0 0 1px #808080, inset 0 0 0 3px #808080}") == [("border-width", "2px", "4px")]


def test_the_other_direction_is_a_row_where_it_moves_a_full_stop(notice):
    assert notice.rows("p {direction: rtl; text-align: left}")[0] == ("direction", "ltr", "rtl")
    assert notice.rows("p {direction: rtl; text-align: left; unicode-bidi: plaintext}") == []


def test_a_stand_ins_width_is_not_taken_for_other_line_breaks(site):
    words, narrow = "Learn to notice when your mind wanders off again", '<div style="letter-spacing:-1px">{}</div>'
    drawn = narrow.format(words.replace("mind ", "mind<br>"))
    layer = text(words, 20, 20, 230, lines=2, style={"fontFamily": "Grotesk"}, drawn_as=drawn)
    page = site(frame("Intro", 0, 0, 360, 100, layer, fill=WHITE), "p {margin: 20px; width: 270px}", f"<p>{words}</p>")
    assert page.rows(fonts={"Grotesk": "Inter"}) == []
    assert page.rows("p {width: 150px}", fonts={"Grotesk": "Inter"})


def test_a_picture_under_a_mask_is_still_compared_as_a_picture(site):
    blue = "<svg xmlns='http://www.w3.org/2000/svg'><rect width='100%25' height='100%25' fill='%232050c0'/></svg>"
    photo = rectangle("Photo", 0, 0, 360, 340, fill="#2050c0")
    design = frame("Page", 0, 0, 360, 400, photo, text("The bay", 0, 340), fill=WHITE)
    css = "img {display: block; width: 360px; height: 340px}"
    page = site(design, css, f'<img src="data:image/svg+xml,{blue}"><p>The bay</p>')
    assert page.rows() == []
    assert page.rows("img {mask-image: linear-gradient(#000 70%, transparent)}")


def test_a_line_is_as_long_as_its_caps_make_it(site):
    track = vector("Track", 22, 22, 200, 0, "M0 0H200", stroke="#4050e0", stroke_width=4)
    css = "div, p {margin: 20px} div {width: 204px; height: 4px; border-radius: 2px; background: #4050e0}"
    design = frame("Player", 0, 0, 360, 100, track, text("Volume", 20, 44), fill=WHITE)
    page = site(design, css, "<div></div><p>Volume</p>")
    nodes = Path(page.design["nodes"])
    reply = json.loads(nodes.read_text())
    layer = next(iter(reply["nodes"].values()))["document"]["children"][0]
    box = layer["absoluteBoundingBox"]
    layer["absoluteRenderBounds"] = {"x": box["x"] - 2, "y": box["y"] - 2, "width": 204, "height": 4}
    nodes.write_text(json.dumps(reply))
    assert page.rows() == []
    assert page.rows("div {width: 196px}") == [("width", "204px", "196px")]
