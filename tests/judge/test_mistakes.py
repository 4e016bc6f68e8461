"""One mistake, one row, with exact values."""

import pytest

from tests.made import frame, rectangle, text

STYLES = {
    ".header {padding-top: 24px}": ("padding-top", "16px", "24px"),
    ".card {padding: 30px}": ("padding", "24px", "30px"),
    ".chores {gap: 14px}": ("row-gap", "8px", "14px"),
    ".nav {gap: 28px}": ("column-gap", "32px", "28px"),
    ".card-title {margin-bottom: 14px}": ("margin-bottom", "8px", "14px"),
    ".sign-in {height: 36px; padding-block: 0}": ("height", "40px", "36px"),
    ".plan {width: 360px}": ("width", "344px", "360px"),
    ".tile {width: 52px; height: 52px}": ("width and height", "44px", "52px"),
    ".tile .icon {width: 32px; height: 32px}": ("width and height", "24px", "32px"),
    ".features {grid-template-columns: 1fr 1fr}": ("grid-template-columns", "3 columns", "2 columns"),
    ".actions {flex-direction: column}": ("flex-direction", "row", "column"),
    ".header {align-items: flex-start}": ("align-items", "center", "flex-start"),
    ".footer {text-align: center}": ("text-align", "left", "center"),
    ".card-text {text-align: right}": ("text-align", "left", "right"),
    ".lead {color: #55675a}": ("color", "#55675f", "#55675a"),
    ".badge {font-size: 14px}": ("font-size", "13px", "14px"),
    ".card-title {font-weight: 500}": ("font-weight", "600", "500"),
    ".card-text {line-height: 22px}": ("line-height", "24px", "22px"),
    ".card-title {line-height: 30px}": ("line-height", "24px", "30px"),
    "h1 {letter-spacing: -1px}": ("letter-spacing", "-1.5px", "-1px"),
    ".nav a {text-decoration: underline}": ("text-decoration-line", "none", "underline"),
    ".badge {text-transform: uppercase}": ("text-transform", "none", "uppercase"),
    ".card {border-radius: 8px}": ("border-radius", "16px", "8px"),
    ".card {border-color: #dde6ea}": ("border-color", "#dde6e0", "#dde6ea"),
    ".card {border-color: transparent}": ("border", "1px solid #dde6e0", "none"),
    ".light {--dot: #f5a32f}": ("background-color", "#f5b32f", "#f5a32f"),
    ".header {background: none}": ("background-color", "#ffffff", "transparent"),
    ".plan {box-shadow: none}": ("box-shadow", "0px 16px 40px 0px #06281b40", "none"),
    ".primary {opacity: 0.8}": ("opacity", "1", "0.8"),
    ".tile {color: #1f7a55}": ("icon color", "#0f7a55", "#1f7a55"),
    ".lead {visibility: hidden}": ("hidden", None, "hidden (visibility: hidden)"),
    ".footer {border-top-color: transparent}": ("missing", "a 1200x1 #dde6e0 line", "absent"),
    ".preview {background: linear-gradient(to bottom right, #b8ecc9, #1c7a82)}": ("background-image", None, None),
}
MARKUP = {
    ("Water on time", "Water in time"): ("text", "Water on time", "Water in time"),
    ('<a href="#">Plant library</a>', ""): ("missing", '"Plant library"', "absent"),
    ("</nav>", '<a href="#">Blog</a></nav>'): ("extra", "absent", '"Blog"'),
    ("M0 0V16H16M4 11L8 6L11 9L16 3", "M0 0L16 16M16 0L0 16"): ("icon", None, "another shape"),
    ('<button class="button sign-in" type="button">Sign in</button>', '<b class="button sign-in">Sign in</b>'): (
        "role",
        "button",
        "b",
    ),
}


def only(rows, wanted):
    assert len(rows) == 1, rows
    assert tuple(told if value else None for told, value in zip(rows[0], wanted, strict=True)) == wanted


@pytest.mark.parametrize("css", STYLES)
def test_a_wrong_style(landing, css):
    only(landing.rows(css), STYLES[css])


@pytest.mark.parametrize("edit", MARKUP, ids=lambda edit: MARKUP[edit][0])
def test_wrong_markup(landing, edit):
    only(landing.rows("", edit), MARKUP[edit])


def test_a_hidden_chip_is_one_row_with_its_box(site):
    chip = frame("Chip", 20, 44, 100, 40, text("New", 12, 8), fill="#ddeeff")
    design = frame("Page", 0, 0, 200, 104, text("Tags", 20, 20), chip, fill="#ffffff")
    css = "body {padding: 20px} div {width: 100px; padding: 8px 12px; background: #def}"
    page = site(design, css, "<p>Tags</p><div>New</div>")
    assert page.rows() == []
    (row,) = page.judge("div {display: none}").failing
    assert (row.property, row.actual, row.design_boxes[0].h) == ("hidden", "hidden (display: none)", 40)


def test_a_fieldsets_border_runs_through_its_legend(site):
    field = frame("Field", 20, 20, 200, 56, text("Ada", 16, 16), stroke="#888888", radius=4)
    design = frame("Page", 0, 0, 240, 140, field, text("Your name", 20, 96), fill="#ffffff")
    css = """body {padding: 20px} div {position: relative; height: 56px; padding: 16px; margin-bottom: 20px}
        fieldset {position: absolute; inset: -5px 0 0; border: 1px solid #888; border-radius: 4px}
        legend {height: 11px; padding: 0}"""
    page = site(design, css, "<div>Ada<fieldset><legend></legend></fieldset></div><p>Your name</p>")
    assert page.rows() == []
    assert page.rows("fieldset {border-color: #555}") == [("border-color", "#888888", "#555555")]
    assert page.rows("div {height: 64px}") == [("height", "56px", "64px")]


def test_a_padding_that_prose_shows_to_be_right_is_not_blamed(site):
    words = "Reminders follow the season, the pot and the weather outside."
    parts = text(words, 40, 40, 320, lines=2), rectangle("Panel", 40, 108, 280, 40, fill="#2255ee")
    css = "body {padding: 40px} div {margin-top: 20px; max-width: 280px; height: 40px; background: #25e}"
    page = site(frame("Page", 0, 0, 400, 188, *parts, fill="#ffffff"), css, f"<p>{words}</p><div></div>")
    assert page.rows() == []
    (row,) = page.judge("div {max-width: none}").failing
    assert (row.property, row.expected, row.actual, row.selectors) == ("margin-right", "40px", "0px", ["div"])


def test_wrong_wrapping_names_where_it_starts(site):
    labels = [text(label, 20, 20 + 24 * n) for n, label in enumerate(("Plan", "Book now", "Call us"))]
    design = frame("Page", 0, 0, 300, 112, *labels, fill="#ffffff")
    page = site(design, "body {padding: 20px} b {font-weight: 400}", "<p>Plan</p><b>Book now</b><b>Call us</b>")
    (row,) = page.judge("b {display: inline-block; width: 120px}").failing
    assert row.fix.endswith("Call us starts a new row.")


def test_siblings_in_the_wrong_order(landing):
    (row,) = landing.judge(".primary {order: 1}").failing
    assert (row.property, row.expected) == ("order", "Start for free, See how it works")
    assert row.actual == "See how it works, Start for free"
    assert all(row.setting.page.contains(box, 1) for box in row.page_boxes)


def test_texts_swapped_between_cards(landing):
    swap = [("Water on time", "@"), ("Watch them grow", "Water on time"), ("@", "Watch them grow")]
    assert [row[0] for row in landing.rows("", *swap)] == ["order"]


def test_a_font_that_did_not_load_is_named_though_the_css_asks_for_it(landing):
    rows = landing.judge("", ("../fonts/inter.css", "../fonts/gone.css")).failing
    (row,) = (row for row in rows if row.property == "font-family")
    assert row.expected == "Inter" != row.actual
    assert "@font-face" in row.fix


def test_a_shared_rule_is_one_row_with_every_selector_and_its_knock_ons(landing):
    (row,) = landing.judge(".card-title {margin-top: 24px}").failing
    assert len(row.selectors) == 3
    assert row.knock_on >= 4
    assert row.fix.startswith("Set margin-top to 16px on h2.card-title")


def test_one_wrong_variable_is_one_row(landing):
    (row,) = landing.judge(":root {--green: #0f7a65}").failing
    assert (row.expected, row.actual) == ("#0f7a55", "#0f7a65")
    assert {"background-color", "color"} <= set(row.property.split(", "))


def test_small_errors_cannot_add_up_unseen(landing):
    assert landing.rows(".nav {gap: 34px}") == [("column-gap", "32px", "34px")]


def test_paint_that_nothing_models_is_found_by_the_sweep(landing):
    (row,) = landing.judge(".card:first-child {outline: 3px dotted red; outline-offset: 4px}").failing
    assert (row.property, row.confidence) == ("paint", "MEDIUM")


def test_text_that_is_cut_off(landing):
    css = ".lead {height: 36px; margin-bottom: 20px; overflow: hidden}"
    assert len(landing.rows(css)) == 1


def test_the_score_rises_with_each_fix_and_ids_stay(landing):
    mistakes = [".lead {color: red}", ".card {border-radius: 4px}", ".header {padding-top: 30px}"]
    reports = [landing.judge("".join(mistakes[:count])) for count in (3, 2, 1, 0)]
    scores = [report.score for report in reports]
    assert scores == sorted(set(scores))
    assert [score == 100 for score in scores] == [False, False, False, True]
    ids = [{row.id for row in report.failing} for report in reports]
    assert ids[0] > ids[1] > ids[2]


def test_another_page_gets_one_row(landing):
    report = landing.judge(
        "", (landing.html[landing.html.index("<body>") :], "<h1>Settings</h1><p>Change your name.</p>")
    )
    (row,) = report.failing
    assert "almost nothing matches" in row.actual
    assert report.score < 10


def test_a_half_built_page_gets_a_row_for_each_missing_section(landing):
    start, end = landing.html.index('<ul class="features"'), landing.html.index("</body>")
    report = landing.judge("", (landing.html[start:end], ""))
    assert [(row.property, row.layer.name) for row in report.failing] == [
        ("missing", "Features"),
        ("missing", "Footer"),
    ]
