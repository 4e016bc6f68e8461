"""What a report says has changed since the last pass."""

import pytest

from tests.report.samples import difference, failed
from uiv_tasks.decisions import rulings
from uiv_tasks.formats.difference import Exclusion
from uiv_tasks.formats.rules import Ruling
from uiv_tasks.model.geometry import Rect
from uiv_tasks.pipeline.since import progress
from uiv_tasks.report import markdown, terminal, wording


def between(before, now, **changes):
    return progress([failed(differences=before)], failed(differences=now, **changes))


def test_one_row_is_fixed_one_ruled_on_one_nearer_and_one_new(page):
    page.show(gap="1px", width="40px", vague="a cat")
    page.verify()
    rulings.rule_on_difference(page.item, "d-vague", "The cat stays.")
    page.show(width="20px", vague="a cat", medium="3px")
    report = page.verify()
    printed, written = terminal.render(report, color=False), markdown.render(report)
    for said in ("1 fixed, 1 ruled on, 1 remaining (1 nearer), 1 new", "Fixed: d-gap", "Ruled on: d-vague"):
        assert said in printed and said in written
    assert printed.index("actual 3px  new") < printed.index("actual 20px  nearer (was 40px)")
    assert "**Fix first:**\n\n- Row 2, medium" in written
    assert "Nearer: row 1 (`d-width`), was 40px" in written


@pytest.mark.parametrize(
    "expected, was, now, trend",
    [
        ("16px", "20px", "8px", "worse (was 20px)"),
        ("16px", "20px", "12px", ""),
        ("#000000", "#808080", "#101010", "nearer (was #808080)"),
        ("3 columns", "1 columns", "2 columns", "nearer (was 1 columns)"),
        ("center", "left", "right", ""),
    ],
)
def test_a_value_comes_nearer_or_gets_worse(expected, was, now, trend):
    before, row = (difference(expected=expected, actual=actual) for actual in (was, now))
    assert wording.trend(between([before], [row]), row) == trend


def test_a_row_that_spreads_is_worse():
    row = difference(members="a.. b..")
    assert wording.trend(between([difference(members="a..")], [row]), row) == "worse (was in 1 place, now in 2)"


def test_a_row_is_not_fixed_by_removing_its_element_and_may_not_be_by_ruling_out_its_part():
    elsewhere = difference(id="d-2", design_boxes=[Rect(0, 0, 9, 9)])
    before, lost = [difference(), elsewhere], difference(id="d-3", property="missing")
    assert wording.progress(between(before, [lost])).endswith("1 fixed, 1 hidden, 0 remaining, 1 new")
    part = Exclusion(ruling=Ruling(ruling="Not ours.", selector=".card"), covers="selector .card")
    assert "2 fixed or ruled on" in wording.progress(between(before, [], excluded=[part]))
