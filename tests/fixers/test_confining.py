"""The prefix that keeps a new class away from another item."""

import pytest
from msgspec.structs import replace

from tests.sources.slots import THEME, edits, writer_for
from uiv_tasks.fixers.css.confining import OtherItem
from uiv_tasks.formats.difference import Difference, Edit, Judgement

HOVER = {"steps": [{"hover": "p"}]}


@pytest.mark.parametrize(
    ("own", "other_width", "variant", "asked", "spared"),
    [
        ({}, 375, "", "8px", "md:"),
        ({}, 375, "", "4px", ""),
        ({}, 375, "md:", "8px", "md:"),
        ({}, 700, "sm:", "8px", "md:"),
        ({}, 1100, "", "8px", "max-lg:"),
        ({}, 1100, "md:", "8px", "md:max-lg:"),
        ({}, 790, "", "8px", ""),
        ({"color_scheme": "dark"}, 800, "", "8px", "dark:"),
        (HOVER, 800, "", "8px", "hover:"),
    ],
)
def test_an_item_at_800px_keeps_its_change_to_itself(project, own, other_width, variant, asked, spared):
    project.write("app.css", THEME)
    project.write("A.jsx", '<p className="p-2" />')
    project.recipe(**own)
    project.recipe("other")
    writer = writer_for(project.root, "A.jsx", 1, classes="p-2")
    page = replace(writer.styles.page, viewport=(other_width, 600), cascade=writer.styles.cascade)
    page.elements[1].box = (0, 0, 9, 9)
    wish = Edit(elements=[1], selector="p", property="padding-top", actual="0px", expected=asked)
    row = Difference(category="dimensions", property="", expected="", actual="", severity="major", fix="", edits=[wish])
    other = OtherItem(project.item("other"), page, Judgement(differences=[row]), project.item(), writer)
    (edit,) = other.spared(edits(writer.slots.of(1)[0], {"padding-top": "4px"}, variant))
    assert (edit.variant, other.feels(edit)) == (spared, not spared)
