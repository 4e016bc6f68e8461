from tests.report.samples import difference
from uiv_tasks.formats.explanation import Comparison, ExplainedRow, Explanation
from uiv_tasks.report import explanation


def test_a_shadow_names_both_its_tolerances_and_a_colours_limit_has_its_unit():
    shadow = Comparison(check="paint.shadow", result="differs", limit="2", tolerance="length", color_limit="1")
    row = ExplainedRow(row=difference(), check=shadow.check, comparisons=[shadow])
    said = explanation.render(Explanation(item="shop", iteration=1, rows=[row]))
    assert "limit 2, based on the recipe's tolerances.length; for its colour, limit 1 of 255 in any channel" in said
    assert "tolerances.color" in said
