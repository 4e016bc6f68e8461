"""Rows name the real mistake where something is missing, extra, wrapped or scaled, and offer the values to try."""

import pytest

from tests.made import auto_layout, frame, rectangle, text, vector

WHITE = "#ffffff"


def changes(row):
    return [(edit.property, edit.expected) for edit in row.edits]


def test_the_space_beside_a_missing_thing_is_still_measured(site):
    parts = text("Preview", 24, 16), text("Night ferries", 24, 56), text("Sailing at ten", 24, 80)
    design = frame("Page", 0, 0, 320, 200, *parts, fill=WHITE)
    page = site(design, "body {padding: 56px 24px 0}", "<p>Night ferries</p><p>Sailing at ten</p>")
    missing = ("missing", '"Preview"', "absent")
    assert page.rows() == [missing]
    assert page.rows("body {padding-top: 16px}") == [missing]
    assert page.rows("body {padding-top: 124px}") == [missing, ("padding-top", "56px", "124px")]


@pytest.fixture(scope="module")
def stack(site):
    parts = text("Preview", 24, 24), text("Night ferries", 24, 64), text("Sailing at ten", 24, 104)
    design = frame("Page", 0, 0, 320, 240, *parts, fill=WHITE, **auto_layout("VERTICAL", 16, (24, 24, 24, 24)))
    css = "body {display: flex; flex-direction: column; gap: 16px; padding: 24px 24px 0}"
    return site(design, css, "<p>Preview</p><p>Night ferries</p><p>Sailing at ten</p>")


def test_auto_layout_tells_how_far_a_gap_closes_without_a_missing_thing(stack):
    dropped, missing = ("<p>Preview</p>", ""), ("missing", '"Preview"', "absent")
    assert stack.rows("", dropped) == [missing]
    assert stack.rows("body {padding-top: 48px}", dropped) == [missing, ("padding-top", "24px", "48px")]


@pytest.mark.parametrize("placed", ["", "b {position: absolute; top: 0}"])
def test_the_space_beside_an_extra_thing_is_still_measured(stack, placed):
    added, extra = ("<p>Preview", "<b>Beta</b><p>Preview"), ("extra", "absent", '"Beta"')
    assert stack.rows(placed, added) == [extra]
    assert stack.rows(placed + "body {padding-top: 40px}", added) == [extra, ("padding-top", "24px", "40px")]


def test_a_mistake_inside_a_full_width_box_hides_none_outside_it(site):
    card = frame("Card", 20, 20, 280, 64, text("Ferries", 20, 20), text("New", 200, 20), fill="#eeeeee")
    design = frame("Page", 0, 0, 320, 160, card, rectangle("Bar", 100, 100, 100, 20, fill="#2255ee"), fill=WHITE)
    css = """body {display: flex; flex-direction: column; gap: 16px; padding: 20px}
        div {padding: 20px; background: #eee}
        hr {align-self: center; width: 100px; height: 20px; border: 0; background: #25e}"""
    missing, moved = site(design, css, "<div><p>Ferries</p></div><hr>").judge().failing
    assert missing.property == "missing"
    assert (moved.property, moved.expected, moved.actual) == ("space to the left", "100px", "110px")
    assert changes(moved)[0] == ("margin-right", "20px")


def test_squeezed_labels_are_one_row_of_wrapping(site):
    labels = ("Newest first", "Cheapest first", "Nearest first")
    widths = (91, 107, 94)
    lefts = [20 + sum(widths[:n]) + 24 * n for n in range(len(labels))]
    chips = [
        frame("Chip", x, 20, w + 16, 40, text(label, 8, 8), fill="#dde4f0")
        for label, x, w in zip(labels, lefts, widths, strict=True)
    ]
    css = "body {padding: 20px} nav {display: flex; gap: 8px; width: 240px} div {padding: 8px; background: #dde4f0}"
    body = "<nav>" + "".join(f"<div><p>{label}</p></div>" for label in labels) + "</nav>"
    page = site(frame("Page", 0, 0, 400, 120, *chips, fill=WHITE), css, body)
    assert page.rows("p {white-space: nowrap}") == []
    (row,) = page.judge().failing
    assert (row.property, row.expected, row.actual, len(row.selectors)) == ("wrapping", "1 line", "2 lines", 3)
    assert changes(row)[0] == ("white-space", "nowrap")


def test_an_icon_that_is_too_small_is_one_row_whatever_its_shape(site):
    tick = frame("Tick", 20, 20, 24, 24, vector("Vector", 4, 7, 16, 11, "M0 6L5 11L16 0", stroke="#111111"))
    design = frame("Page", 0, 0, 200, 64, tick, text("All done", 56, 20), fill=WHITE)
    css = "body {display: flex; gap: 12px; padding: 20px} div {width: 24px; height: 24px}"
    svg = '<svg width="14" height="10" viewBox="3 6 18 13"><path d="M4 13l5 5L20 7" fill="none" stroke="#111"/></svg>'
    assert site(design, css, f"<div>{svg}</div><p>All done</p>").rows() == [
        ("width and height", "18px 13px", "14px 10px")
    ]


def test_narrow_columns_are_widened_although_their_text_is_in_stretched_children(site):
    columns = [
        frame("Column", 20 + 156 * n, 20, 140, 24, text(word, 0, 0)) for n, word in enumerate(("Use", "Go", "Read"))
    ]
    css = "body {display: flex; gap: 16px; padding: 20px} div {display: grid; width: 140px}"
    body = "<div><p>Use</p></div><div><p>Go</p></div><div><p>Read</p></div>"
    page = site(frame("Page", 0, 0, 520, 64, *columns, fill=WHITE), css, body)
    assert page.rows() == []
    assert page.rows("div {width: 134px}") == [("width", "140px", "134px")]


def test_a_role_is_asked_of_the_element_that_has_the_controls_size(site):
    arrow = vector("Vector", 12, 13, 16, 14, "M0 7H16M9 0L16 7L9 14", stroke="#111111", stroke_width=2)
    button = frame("Icon Button", 140, 12, 40, 40, arrow, component="Icon Button")
    css = "body {padding: 20px} .more {position: absolute; top: 12px; left: 140px; padding: 8px} svg {display: block}"
    svg = (
        '<svg width="24" height="24"><path d="M4 12h16M13 5l7 7-7 7" fill="none" stroke="#111" stroke-width="2"/></svg>'
    )
    design = frame("Page", 0, 0, 200, 64, text("Inbox", 20, 20), button, fill=WHITE)
    (row,) = site(design, css, f'<p>Inbox</p><div class="more"><div>{svg}</div></div>').judge().failing
    assert (row.property, row.actual, row.selectors) == ("role", "div", ["div.more"])


def test_missing_bullets_are_named(site):
    drawn = '<ul style="margin: 0; padding-left: 24px"><li>Tea pot</li></ul>'
    item = text("Tea pot", 20, 20, 160, lineTypes=["UNORDERED"], drawn_as=drawn)
    design = frame("Page", 0, 0, 200, 64, item, fill=WHITE)
    page = site(design, "body {padding: 20px} ul {padding-left: 24px}", "<ul><li>Tea pot</li></ul>")
    assert page.rows() == []
    (row,) = page.judge("ul {list-style: none}").failing
    assert (row.property, row.expected, row.actual, row.selectors) == ("list-style-type", "disc", "none", ["li"])


def test_a_modals_padding_is_named(site):
    modal = frame("Modal", 120, 84, 240, 72, text("Delete this project?", 24, 24, 192), fill=WHITE, radius=12)
    parts = text("Your projects", 40, 40), rectangle("Scrim", 0, 0, 480, 240, fill="#00000080"), modal
    css = """body {padding: 40px} dialog::backdrop {background: #00000080}
        dialog {margin: auto; width: 240px; padding: 24px; border: 0; outline: 0;
        border-radius: 12px; color: inherit}"""
    body = '<p>Your projects</p><dialog id="ask">Delete this project?</dialog><script>ask.showModal()</script>'
    page = site(frame("Page", 0, 0, 480, 240, *parts, fill=WHITE), css, body)
    assert page.rows("dialog {padding-left: 36px}") == [("padding-left", "24px", "36px")]


def test_two_panels_of_one_colour_may_be_one_element(site):
    panels = [
        frame("Panel", 0, 40 + 80 * n, 200, 80, text(word, 20, 28), fill="#cccccc")
        for n, word in enumerate(("One", "Two"))
    ]
    design = frame("Page", 0, 0, 200, 240, *panels, text("End", 20, 208), fill=WHITE)
    css = """body {padding-top: 40px} div {display: grid; gap: 56px; padding: 28px 20px; background: #ccc}
        h6 {font: inherit; padding: 8px 20px}"""
    page = site(design, css, "<div><p>One</p><p>Two</p></div><h6>End</h6>")
    assert page.rows() == []
    assert page.rows("div {gap: 64px}") == [("row-gap", "56px", "64px")]
