"""A look stays under another rendering of a drawing, and changes with the drawing."""

from itertools import permutations, product

import numpy as np
import pytest
from PIL import Image, ImageDraw

from uiv_tasks.formats.look import AreaSketch, looks_as_seen, written
from uiv_tasks.judge.measure.pixels import Picture
from uiv_tasks.judge.row_look import color_sketch, shape_sketch
from uiv_tasks.model.geometry import Rect

FINE = 8
RING = [(12 + 10 * np.cos(turn), 12 + 10 * np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 40)]
ICONS = {
    "tick": [[(4, 12), (9, 17), (20, 6)]],
    "cross": [[(6, 6), (18, 18)], [(18, 6), (6, 18)]],
    "plus": [[(12, 5), (12, 19)], [(5, 12), (19, 12)]],
    "minus": [[(5, 12), (19, 12)]],
    "left": [[(15, 6), (9, 12), (15, 18)]],
    "right": [[(9, 6), (15, 12), (9, 18)]],
    "menu": [[(3, y), (21, y)] for y in (6, 12, 18)],
    "square": [[(3, 3), (21, 3), (21, 21), (3, 21), (3, 3)]],
    "ring": [RING],
    "ring with a tick": [RING, [(8, 12), (11, 15), (16, 9)]],
    "ring with a cross": [RING, [(9, 9), (15, 15)], [(15, 9), (9, 15)]],
    "ring with a minus": [RING, [(8, 12), (16, 12)]],
}
RENDERINGS = [{"at": (10.5, 10.5)}, {"at": (31.25, 7.75), "gamma": 1.4}, {"at": (10, 10.5), "gamma": 0.75}]


def icon(name, size, at=(10, 10), gamma=1, ink=(20, 20, 20)):
    fine = Image.new("L", (90 * FINE, 70 * FINE))
    for line in ICONS[name]:
        points = [((at[0] + x * size / 24) * FINE, (at[1] + y * size / 24) * FINE) for x, y in line]
        ImageDraw.Draw(fine).line(points, 255, round(size / 12 * FINE), joint="curve")
    cover = (np.asarray(fine.reduce(FINE))[..., None] / 255) ** gamma
    pixels = (255 * (1 - cover) + np.array(ink) * cover).astype(np.uint8)
    return written([shape_sketch(Picture(Image.fromarray(pixels)), Rect(*at, size, size))])


@pytest.mark.parametrize("size", [16, 24, 48])
def test_an_icon_is_like_its_other_renderings_and_like_no_other_icon(size):
    seen = {name: icon(name, size) for name in ICONS}
    unlike = [(n, how) for n, how in product(ICONS, RENDERINGS) if not looks_as_seen(icon(n, size, **how), seen[n])]
    assert unlike == []
    assert [(one, other) for one, other in permutations(ICONS, 2) if looks_as_seen(seen[one], seen[other])] == []


def test_an_icon_in_another_colour_or_much_larger_looks_different():
    for changed in (icon("tick", 24, ink=(230, 0, 0)), icon("tick", 24, ink=(190, 190, 190)), icon("tick", 48)):
        assert not looks_as_seen(changed, icon("tick", 24))


def picture(seed, size=(120, 90), at=(10, 10), how=Image.Resampling.BICUBIC, label=None):
    colors = np.random.default_rng(seed).integers(60, 200, (9, 12, 3), np.uint8)
    page = Image.new("RGB", (200, 200), "white")
    page.paste(Image.fromarray(colors).resize(size, how), tuple(map(round, at)))
    over = [Rect(20, 20, 50, 20)] if label else []
    if label:
        page.paste(label, (20, 20, 70, 40))
    return written([color_sketch(Picture(page), Rect(*at, *size), over)])


@pytest.mark.parametrize("seed", range(5))
def test_a_picture_is_like_itself_when_moved_resampled_or_written_on(seed):
    changes = [{"at": (40.5, 61.4)}, {"size": (150, 100)}, {"how": Image.Resampling.BILINEAR}, {"label": "black"}]
    assert all(looks_as_seen(picture(seed, **change), picture(seed)) for change in changes)
    assert not looks_as_seen(picture(seed + 1), picture(seed))


def test_a_patch_of_paint_may_shrink_but_not_spread():
    seen = written([AreaSketch(Rect(10, 10, 50, 50))])
    assert looks_as_seen(written([AreaSketch(Rect(9, 12, 40, 49))]), seen)
    assert not looks_as_seen(written([AreaSketch(Rect(10, 10, 90, 50))]), seen)


@pytest.mark.parametrize("damaged", ["s:", "s:0,0:1:1:A", "s:9,9:1,1,1::!", "c:x:AA", "c:9:", "a:1", "?"])
def test_a_damaged_look_is_like_nothing(damaged):
    for look in (icon("tick", 24), picture(0), written([AreaSketch(Rect(0, 0, 9, 9))])):
        assert not looks_as_seen(look, damaged)
