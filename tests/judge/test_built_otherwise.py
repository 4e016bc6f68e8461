"""Right pages whose data differs from their design's, each beside the wrong page that must still fail."""

import pytest

from tests.made import frame, rectangle, text, vector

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
