"""Rulings, tolerances, the components map, and designs that are one component of a page."""

import pytest

from tests.made import frame, rectangle, text

WORDS = "We meant it."


@pytest.fixture(scope="module")
def phone(site):
    bar = frame(
        "Status Bar", 0, 0, 360, 44, text("9:41", 20, 10), rectangle("Battery", 320, 16, 24, 12, fill="#111111")
    )
    card = frame("Card", 20, 110, 320, 64, text("Hello there", 20, 20), fill="#eef2ff", radius=8, component="Card")
    design = frame("Phone", 0, 0, 360, 640, bar | {"id": "9:1"}, text("Inbox", 20, 66), card, fill="#ffffff")
    css = "body {padding: 66px 20px 0} .card {margin-top: 20px; padding: 20px; border-radius: 8px; background: #eef2ff}"
    return site(design, css, '<p>Inbox</p><div class="card">Hello there</div>')


BAR = {"node": "9-1", "ruling": WORDS}


def test_a_status_bar_is_offered_a_ruling(phone):
    report = phone.judge()
    (row,) = report.failing
    assert 'node: "9:1"' in row.fix
    assert [question.difference for question in report.clarifications] == [row.id]


@pytest.mark.parametrize(("top", "rows"), [(66, []), (22, []), (74, [("padding-top", "66px", "74px")])])
def test_the_room_of_a_ruled_layer_may_be_kept_or_closed(phone, top, rows):
    assert phone.rows(f"body {{padding-top: {top}px}}", rulings=[BAR]) == rows


def test_a_selector_ruling_covers_its_counterpart_and_a_stale_one_is_pointed_out(phone):
    rulings = [BAR, {"selector": ".card", "ruling": WORDS}, {"selector": ".gone", "ruling": WORDS}]
    report = phone.judge(".card {background: red; height: 200px}", ("Hello there", "Buy now!"), rulings=rulings)
    assert report.verdict == "PASS"
    assert [exclusion.matched for exclusion in report.excluded] == [True, True, False]


def test_a_ruling_on_a_difference_holds_at_its_value_only(phone):
    (row,) = phone.judge("p {color: #222}", rulings=[BAR]).failing
    rulings = [BAR, {"difference": row.id, "actual": row.actual, "ruling": WORDS}]
    assert phone.rows("p {color: #222}", rulings=rulings) == []
    assert phone.rows("p {color: #333}", rulings=rulings) == [("color", "#111111", "#333333")]


@pytest.mark.parametrize(
    ("css", "properties"),
    [
        ("", []),
        (".card::after {content: ''; position: absolute; inset: 10px; background: #eef2ff}", ["hidden"]),
        (
            ".card::after {content: ''; position: absolute; inset: 20px 200px 20px 60px; background: #eef2ff}",
            ["visible part"],
        ),
        (".card {clip-path: polygon(0 0, 100% 0, 90% 100%, 0 100%)}", ["paint"]),
    ],
)
def test_no_check_waits_behind_a_ruling_on_a_shift(phone, css, properties):
    lowered = ".card {position: relative; margin-top: 60px}"
    (row,) = phone.judge(lowered, rulings=[BAR]).failing
    report = phone.judge(lowered + css, rulings=[BAR, {"difference": row.id, "ruling": WORDS}])
    assert [row.property for row in report.failing] == properties
    assert report.unchecked == []


def test_a_selector_that_is_none_blocks_the_pass(phone):
    assert phone.judge(rulings=[{"selector": "p:::", "ruling": WORDS}]).verdict == "VERIFICATION NOT RUN"


def test_the_colour_tolerance_holds_in_the_sweep_too(phone):
    assert phone.rows(".card {background: #e4f2ff}", rulings=[BAR], tolerances={"color": 10}) == []


def test_tolerances_decide_between_minor_and_major(phone):
    report = phone.judge(".card {margin-top: 24px}", rulings=[BAR], tolerances={"length": 4})
    assert report.verdict == "PASS"
    assert [(row.property, row.severity) for row in report.differences] == [("margin-top", "minor")]


@pytest.mark.parametrize(("selector", "rows"), [(".card", []), (".ui-card", [("component", ".ui-card", "div")])])
def test_the_components_map(phone, selector, rows):
    assert phone.rows(rulings=[BAR], components={"Card": selector}) == rows


@pytest.fixture(scope="module")
def component(site):
    design = frame("Card", 0, 0, 240, 64, text("Hello there", 20, 20), fill="#eef2ff", stroke="#99aadd", radius=12)
    css = """body {padding: 100px; background: #ddd} h1 {margin-bottom: 20px}
        #card {width: 240px; padding: 19px; border: 1px solid #9ad; border-radius: 12px; background: #eef2ff}"""
    return site(design, css, '<h1>Other things</h1><div id="card">Hello there</div><p>More</p>')


@pytest.mark.parametrize(
    ("css", "rows"),
    [
        ("", []),
        ("#card {width: 260px}", [("width", "240px", "260px")]),
        ("#card {padding-top: 27px}", [("padding-top", "19px", "27px")]),
        ("#card {background: #eef2f0}", [("background-color", "#eef2ff", "#eef2f0")]),
        ("#card {border-radius: 4px}", [("border-radius", "12px", "4px")]),
    ],
)
def test_a_design_that_is_one_component(component, css, rows):
    assert component.rows(css, selector="#card") == rows
