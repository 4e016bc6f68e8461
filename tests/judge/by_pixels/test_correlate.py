"""Finding a patch again."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from uiv_tasks.judge.measure.correlate import correlation


@settings(max_examples=30)
@given(st.integers(0, 999), st.sampled_from([24, 120]), st.integers(0, 10), st.integers(0, 10), st.floats(0.3, 1))
def test_a_patch_is_found_where_it_was_cut_whatever_its_contrast(seed, size, x, y, contrast):
    region = np.random.default_rng(seed).integers(0, 256, (size, size + 7), dtype=np.uint8)
    scores = correlation(region, region[y : y + 12, x : x + 14] * contrast + 9)
    assert np.unravel_index(scores.argmax(), scores.shape) == (y, x)
    assert abs(scores.max() - 1) < 1e-3


def test_a_plain_ground_looks_like_nothing():
    assert not correlation(np.full((30, 30), 200, np.uint8), np.eye(8) * 255).any()
