"""Regions and colours in pictures."""

import numpy as np

from uiv_tasks.judge.measure.ink import plainly_differ
from uiv_tasks.judge.measure.pixels import regions
from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import Rect


def test_pixels_near_each_other_are_one_region_with_a_tight_box():
    marked = np.zeros((30, 40), bool)
    marked[5, [3, 12]] = marked[14:16, 3] = True
    found = [(rect, int(mask.sum())) for rect, mask in regions(marked, (2, 5))]
    assert found == [(Rect(3, 5, 10, 1), 2), (Rect(3, 14, 1, 2), 2)]


def test_the_same_step_is_plain_in_a_grey_and_hidden_in_a_strong_colour():
    assert plainly_differ(Color(128, 128, 128), Color(128, 140, 128))
    assert not plainly_differ(Color(0, 255, 0), Color(12, 255, 0))
