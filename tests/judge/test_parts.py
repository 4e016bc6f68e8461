"""One element against a layer that is cut out of a larger export."""

import shutil

import pytest

from tests.made.layers import frame, rectangle, text

CSS = """body{background:#223344}main{position:relative;margin:40px 10vw;height:100px;padding:20px;color:#fff}
i{position:absolute;top:30px;right:100px;width:40px;height:40px;background:#ff0000}"""


@pytest.fixture(scope="module")
def dark(site):
    """A see-through part of a dark page, whose width follows the viewport's, with a badge over its edge."""
    part = frame("Part", 60, 40, 480, 100, text("Opening hours", 20, 20, color="#ffffff"), id="9:9", radius=12)
    badge = rectangle("Badge", 460, 30, 40, 40, fill="#ff0000")
    made = site(frame("Home", 0, 0, 600, 500, part, badge, fill="#223344"), CSS, "<main>Opening hours</main><i></i>")
    made.design["node"] = "9:9"
    return made


def test_a_part_passes_at_its_pages_width_whatever_lies_over_it(dark):
    assert dark.rows("i{display:none}", selector="main") == []


def test_another_colour_behind_it_is_one_row(dark):
    assert dark.rows("body{background:#663344}", selector="main") == [("background-color", "#223344", "#663344")]


def test_the_real_footer(shared, dark):
    shop, project = shared / "corpus/shop", dark.project
    shutil.copytree(shop / "page", project.root / "shop", copy_function=shutil.copyfile)
    design = {"nodes": str(shop / "design.json"), "image": str(shop / "figma.png"), "node": "175:7427"}
    recipe = {"url": "shop/index.html", "design": design, "selector": "footer"}
    assert dark.rows(**recipe) == []
    project.write("shop/index.html", (shop / "page/index.html").read_text().replace("practices<", "practises<"))
    assert dark.rows(**recipe) == [("text", "Best practices", "Best practises")]


@pytest.mark.parametrize(("clips", "rows"), [(False, []), (True, [("border-radius", "12px", "0px")])])
def test_an_unpainted_parts_radius_counts_only_where_it_cuts_something(site, clips, rows):
    part = frame("Part", 0, 0, 200, 80, rectangle("Tile", 0, 0, 80, 80, fill="#ff0000"), radius=12, clipsContent=clips)
    made = site(part, "main{width:200px}p{width:80px;height:80px;background:#ff0000}", "<main><p></p></main>")
    assert made.rows(selector="main") == rows


@pytest.mark.parametrize("stroke", [None, "#112233"])
def test_the_selector_may_name_a_wrapper_that_the_element_fills(site, stroke):
    css = f"main{{width:120px}}p{{height:40px;border-radius:12px;background:#ccddff;border:1px {stroke} solid}}"
    made = site(frame("Chip", 0, 0, 120, 40, fill="#ccddff", stroke=stroke, radius=12), css, "<main><p></p></main>")
    assert made.rows(selector="main") == []
    assert made.rows("p{border-radius:4px}", selector="main") == [("border-radius", "12px", "4px")]
