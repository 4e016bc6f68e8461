"""Pages that are far from a design that is only a picture."""

import pytest

DRAFTS = {
    "smaller type": (
        "body { font-size: 13px } .lead, .card-title, .brand, .plan h2 { font-size: 15px }",
        {("font-size", "15px", "13px"), ("font-size", "18px", "15px")},
    ),
    "larger type on higher lines": (
        ".card-title { font-size: 24px; line-height: 32px }",
        {("font-size", "18px", "24px")},
    ),
    "heavier type that wraps elsewhere": (".lead { font-weight: 700 }", {("font-weight", "400", "700")}),
    "far down and across": (
        ".hero { padding: 200px 60px 160px } .header { padding: 40px 200px } .features { gap: 64px }",
        {
            ("padding-block", "16px", "40px"),
            ("padding-inline", "60px", "200px"),
            ("padding-top", "56px", "200px"),
            ("padding-bottom", "56px", "160px"),
            ("column-gap", "24px", "64px"),
        },
    ),
    "stacked": (
        ".hero { flex-direction: column } .card { padding: 40px }",
        {("flex-direction", "row", "column"), ("padding", "24px", "40px")},
    ),
    "a card that wraps and grows": (
        ".features { display: flex; flex-wrap: wrap } .card { flex: 1 0 400px }",
        {("wrapping", "3 a row", "2 + 1 a row")},
    ),
}


@pytest.mark.parametrize(("css", "wanted"), DRAFTS.values(), ids=DRAFTS)
def test_everything_is_found_and_the_rows_are_the_mistakes(demo, css, wanted):
    judgement = demo.judge(css)
    assert {(row.property, row.expected, row.actual) for row in judgement.failing} == wanted
    assert all(row.edits for row in judgement.failing)
    assert judgement.coverage.page_matched == judgement.coverage.page


def test_an_icon_of_another_size_has_edits_for_both_sides(demo):
    (row,) = demo.judge(".logo svg { width: 16px; height: 16px }").failing
    assert {edit.property: float(edit.expected[:-2]) for edit in row.edits} == pytest.approx(
        {"width": 24, "height": 24}, abs=1
    )


def test_text_under_a_later_flex_item_is_not_looked_for(demo):
    css = ".under { width: 0; margin-right: -12px; white-space: nowrap; text-indent: 30px; line-height: 48px }"
    first = '<button class="button primary"'
    assert demo.judge(css, first, f'<p class="under">Hidden</p>{first}').failing == []
