"""Seeded properties of the judge's geometry, matching and parsers."""

from itertools import permutations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from uiv_tasks.judge.layout.blocks import Block, Group, cut, members
from uiv_tasks.judge.match.assign import assign
from uiv_tasks.judge.measure.pixels import excess
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.page import values
from uiv_tasks.judge.scene.things import Shadow
from uiv_tasks.judge.scene.tree import Tree
from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import Rect

places, sizes = st.integers(-300, 900), st.integers(1, 500)
rects = st.builds(Rect, places, places, sizes, sizes)
steps = st.integers(0, 255)
colors = st.builds(Color, steps, steps, steps, steps.map(lambda step: step / 255))


@given(rects, rects)
def test_clipping_and_joining_rectangles(one, other):
    shared, both = one.clipped(other), Rect.around([one, other])
    assert both.contains(one) and both.contains(other)
    assert shared.area == other.clipped(one).area == max(0, one.overlap(other, 0)) * max(0, one.overlap(other, 1))


@given(colors, colors, colors)
def test_colours_blend_in_any_grouping_and_survive_hex(a, b, c):
    assert a.over(b).over(c).distance(a.over(b.over(c))) <= 1
    assert Color.from_hex(a.hex).distance(a) == 0


@given(st.integers(1, 6), st.integers(1, 6), st.integers(1, 3), st.sampled_from([np.uint8, np.int16]), steps)
def test_excess_is_how_far_a_pixel_is_outside_the_colours_near_it(height, width, reach, kind, seed):
    one, other = np.random.default_rng(seed).integers(0, 256, (2, height, width, 3))
    found = excess(one.astype(kind), other.astype(kind), reach)
    for y, x in np.ndindex(height, width):
        outside = [0]
        for a, b in ((one, other), (other, one)):
            near = b[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1].reshape(-1, 3)
            outside += [*(a[y, x] - near.max(axis=0)), *(near.min(axis=0) - a[y, x])]
        assert found[y, x] == max(outside)


@given(st.lists(rects, max_size=20), rects)
def test_the_grid_finds_what_a_full_search_would(entries, probe):
    grid = Grid(Rect(0, 0, 600, 600))
    for number, rect in enumerate(entries):
        grid.add(rect, number)
    assert grid.touching(probe) == [n for n, rect in enumerate(entries) if rect.clipped(probe).area]


@given(st.integers(1, 4), st.integers(1, 4), st.randoms(use_true_random=False))
def test_assignment_is_optimal(rows, columns, random):
    costs = np.array([[random.randrange(20) for _ in range(columns)] for _ in range(rows)], float)
    wide = costs if rows <= columns else costs.T
    best = min(sum(wide[r, c] for r, c in enumerate(order)) for order in permutations(range(wide.shape[1]), len(wide)))
    assert sum(costs[pair] for pair in assign(costs)) == best


@given(st.lists(rects, min_size=1, max_size=12))
def test_cutting_keeps_every_block_once_and_in_order(boxes):
    blocks = [Block(n, "box", box, None, box, box) for n, box in enumerate(boxes)]
    node = cut(blocks, 1)
    assert sorted(block.element for block in members(node)) == list(range(len(boxes)))
    if isinstance(node, Group) and node.axis is not None:
        starts = [part.box.start(node.axis) for part in node.parts]
        assert starts == sorted(starts)


@given(st.lists(st.integers(0, 3), max_size=20), st.data())
def test_the_common_ancestor_is_the_innermost(climbs, data):
    parents, path = [-1], [0]
    for climb in climbs:
        path = path[: max(1, len(path) - climb)]
        parents.append(path[-1])
        path.append(len(parents) - 1)
    tree = Tree(parents)
    a, b = (data.draw(st.integers(0, len(climbs))) for _ in range(2))
    assert tree.common([a, b]) == max(set(tree.upward(a)) & set(tree.upward(b)))


@given(st.lists(st.builds(Shadow, places, places, sizes, places, colors, st.booleans()), max_size=3))
def test_shadows_are_read_as_they_are_written(shadows):
    assert [str(shadow) for shadow in values.shadows(", ".join(map(str, shadows)), 1)] == list(map(str, shadows))


@given(st.text("0123456789.e-+px%#abf(), matrixinsetround"))
def test_no_css_value_breaks_its_readers(value):
    assert values.length(value) is None or value.endswith("px")
    assert isinstance(values.radius(value, 10), float | int)
    assert all(len(shadow) == 6 for shadow in values.shadows(value, 1))
    assert values.is_tilted(value, None) in (True, False)
    assert 0 <= values.color(value).a <= 1
