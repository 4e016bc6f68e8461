"""With a row ruled on, a new mistake that would fail the page alone still fails it."""

import pytest

from tests.made import frame, text, vector

LINES = "Your orders", "Payment methods", "Shipping address", "Gift cards", "Sign out"
SQUARE, HOLE = "M0 0H20V20H0Z", "M7 7V13H13V7Z"
ICON = f'<svg width="20" height="20"><path d="{SQUARE}{HOLE}"/></svg>'


@pytest.fixture(scope="module")
def bars(site):
    icon = vector("Stop", 20, 20, 20, 20, SQUARE + HOLE, fill="#111111")
    rows = [text(words, 20, 60 + 34 * n) for n, words in enumerate(LINES)]
    rows += [text("Back", 20, 230), text("Next", 240, 230, 100, align="RIGHT")]
    css = "body {padding: 20px} svg {display: block; margin-bottom: 20px; fill: #111111}"
    css += "p {margin-bottom: 10px} nav {display: flex; justify-content: space-between}"
    body = ICON + "".join(f"<p>{words}</p>" for words in LINES) + "<nav><span>Back</span><span>Next</span></nav>"
    return site(frame("Page", 0, 0, 360, 340, icon, *rows, fill="#ffffff"), css, body)


def rulings_on(report):
    kept = ("actual", "members", "look")
    return [{"ruling": "Meant.", "difference": r.id, **{key: getattr(r, key) for key in kept}} for r in report.failing]


def test_a_ruling_on_a_colour_hides_no_shape(bars):
    pale = "svg {fill: #f59e0b}"
    rulings = rulings_on(bars.judge(pale))
    assert len(rulings) == 1
    assert bars.rows(pale, (HOLE, ""), rulings=rulings) == [("drawn differently", "as in the design", "other shapes")]


@pytest.mark.parametrize("layered", [True, False])
def test_a_ruling_on_a_shift_hides_no_drift(bars, layered):
    recipe = {} if layered else {"design": {"image": bars.design["image"], "scale": 2}}
    shift = "svg {margin-bottom: 40px}"
    rulings = rulings_on(bars.judge(shift, **recipe))
    assert len(rulings) == 1
    drift = "p {margin-bottom: 11px}"
    assert bars.rows(shift + drift, rulings=rulings, **recipe) == [("margin-bottom", "10px", "11px")]


def test_a_ruling_on_a_small_shift_hides_no_large_one_in_the_space_that_stretches_beside_it(bars):
    shift = "nav {padding-left: 8px}"
    rulings = rulings_on(bars.judge(shift))
    assert len(rulings) == 1
    assert len(bars.rows(shift + "nav {justify-content: start; gap: 20px}", rulings=rulings)) == 1


def test_a_ruling_on_a_shift_lapses_when_what_it_pushes_out_of_view_changes(bars):
    recipe = {"design": {"image": bars.design["image"], "scale": 2}}
    shift = "body {height: 340px; overflow: hidden} html {overflow: hidden} nav {margin-top: 106px}"
    rulings = rulings_on(bars.judge(shift, **recipe))
    assert bars.rows(shift, rulings=rulings, **recipe) == []
    assert bars.rows(shift, ("Next", "WWWWW"), rulings=rulings, **recipe) != []
