"""The part of each picture that a row's crops show."""

import pytest

from tests.report.samples import difference
from uiv_tasks.formats.difference import RowSetting
from uiv_tasks.model.geometry import Rect
from uiv_tasks.report.html.windows import Spot, windows

FRAME = Rect(0, 0, 1200, 5000)


def cut(design, page, setting=None, **row):
    settings = (setting.design, setting.page) if setting else (None, None)
    spots = [Spot.of(boxes, within, FRAME) for boxes, within in zip((design, page), settings, strict=True)]
    found = windows(difference(setting=setting, **row), spots)
    assert found[0][2:] == found[1][2:]
    return found


@pytest.mark.parametrize(
    "first, second", [((40, 200, 90, 32), (140, 200, 90, 32)), ((0, 0, 200, 900), (0, 900, 200, 900))]
)
def test_an_order_shows_all_that_changed_places_wherever_the_page_has_pushed_it(first, second):
    design = [Rect(*first), Rect(*second)]
    page = [box.moved(0, 300) for box in reversed(design)]
    setting = RowSetting(Rect.around(design), Rect.around(page))
    in_design, on_page = cut(design, page, setting, category="structure", property="order")
    assert in_design.contains(setting.design) and on_page.contains(setting.page)
    assert on_page.y - in_design.y == pytest.approx(300)


def test_a_few_pixels_of_alignment_in_a_wide_bar_show_large():
    setting = RowSetting(Rect(300, 100, 850, 40), Rect(300, 108, 850, 40))
    design, page = cut([Rect(700, 104, 450, 32)], [Rect(700, 108, 450, 32)], setting, category="layout")
    assert page.y - design.y == 8
    assert design.w < 300 and design.contains(Rect(700, 100, 100, 40))


def test_a_long_length_shows_its_end_and_a_shadow_its_lower_corner():
    boxes = [Rect(100, 100, 800, 3000)], [Rect(100, 100, 800, 3020)]
    for row in ({"property": "height"}, {"property": "box-shadow", "category": "visual"}):
        design, page = cut(*boxes, **row)
        assert design == page and design.w < 300 and design.contains(Rect(100, 3090, 50, 40))


def test_the_edge_of_the_pictures_moves_both_windows_alike():
    design, page = cut([Rect(0, 0, 40, 20)], [Rect(0, 8, 40, 20)], category="visual", property="color")
    assert (design[:2], page[:2]) == ((0, 0), (0, 8))
