"""Laying two renderings of one icon, picture or small box over each other, and measuring what is left."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image

from uiv_tasks.judge.measure.noise import DesignPicture
from uiv_tasks.judge.measure.pixels import (
    Array,
    Picture,
    against_ground,
    apart,
    excess,
    softened,
    spread,
    strongest,
    window,
)
from uiv_tasks.model.geometry import Rect, X, Y

MARGIN = 2  # pixels round a drawing that hold its antialiasing
LARGEST = 64  # pixels: a drawing whose short side is longer is compared at this size
LEAST_CONTRAST = 20  # steps of 255
OPPOSITE = 0.6  # of the contrast: a hairline that lies between two pixels loses only half
CALM, CALM_RIM = 0.1, 0.9  # a plain ground varies by this share of the contrast, on most of its rim
PART = 3  # a long drawing is compared in parts this many times as long as it is thick, each in its own place
TONES = 6  # a drawing's range is cut into so many steps in each channel: enough to tell its parts apart
DETAIL = 256  # pixels a side at which a picture's sharpness is measured
LEAST_DETAIL = 2  # steps of 255 from pixel to pixel: less is a smooth picture's noise
NOISE, EDGE_NOISE, EDGE_REACH = 2, 0.1, 2  # pixels may differ by so many steps, and this share of an edge this near
STRAY_PIXELS, CONTEXT = 3, 3  # so many may differ all the same; pixels round a place that softening draws on


class DrawingDifference(NamedTuple):
    opposite: int
    """The pixels that plainly have a colour which the other side has nowhere next to them."""
    ink: float
    """The page's over the design's; 1 on a ground that is not plain."""


def compare_drawings(design: Picture, there: Rect, page: Picture, here: Rect) -> DrawingDifference:
    """Compare them at one size, since a wrong size has a row of its own."""
    one, other = _at_one_size(design, there, page, here)
    (_, ink, rim), (_, other_ink, other_rim) = against_ground(one), against_ground(other)
    contrast = max(int(ink.max()), int(other_ink.max()))
    if contrast < LEAST_CONTRAST:
        return DrawingDifference(0, 1)
    plain = _is_plain(rim, contrast) and _is_plain(other_rim, contrast)
    ratio = (float(other_ink.sum()) + contrast) / (float(ink.sum()) + contrast) if plain else 1
    if apart(one, other).max() <= OPPOSITE * contrast:
        return DrawingDifference(0, ratio)
    return DrawingDifference(_opposite(one, other, contrast, lambda _, pixels: pixels), ratio)


def compare_shapes(design: Picture, there: Rect, page: Picture, here: Rect) -> DrawingDifference:
    """Compare them whatever their colours and grounds. Ink is counted against each side's strongest.

    Each is repainted in the other's colours, and the better fit counts: two parts may have got one colour.
    """
    one, other = _at_one_size(design, there, page, here)
    (_, ink, rim), (_, other_ink, other_rim) = against_ground(one), against_ground(other)
    peak, other_peak = int(ink.max()), int(other_ink.max())
    if min(peak, other_peak) < LEAST_CONTRAST:
        return DrawingDifference(0, 1)
    plain = _is_plain(rim, peak) and _is_plain(other_rim, other_peak)
    ratio = (float(other_ink.sum()) / other_peak + 1) / (float(ink.sum()) / peak + 1) if plain else 1
    opposite = _opposite(one, other, peak, _repainted)
    return DrawingDifference(opposite and min(opposite, _opposite(other, one, other_peak, _repainted)), ratio)


def _is_plain(rim: Array, contrast: int) -> bool:
    return bool(np.count_nonzero(rim <= CALM * contrast) >= CALM_RIM * len(rim))


def _repainted(model: Array, pixels: Array) -> Array:
    """Return `pixels` with each of its tones replaced by the colour that `model` mostly has where that tone is."""
    lowest = pixels.min(axis=(0, 1))
    steps = (pixels - lowest).astype(np.int32) * TONES // (int((pixels - lowest).max()) + 1)
    tones, result = steps @ TONES ** np.arange(3), np.empty_like(pixels)
    for tone in np.unique(tones):
        result[tones == tone] = np.median(model[tones == tone], axis=0)
    return result


def _opposite(one: Array, other: Array, contrast: int, paint: Callable[[Array, Array], Array]) -> int:
    """Count the opposite pixels where the two fit best. `paint` gives `other` the colours in which it is compared."""
    if one.shape[0] > one.shape[1]:
        one, other = one.swapaxes(0, 1), other.swapaxes(0, 1)
    (height, width), padded = one.shape[:2], np.pad(other, ((1, 1), (1, 1), (0, 0)), mode="edge")
    starts = np.arange(0, max(1, width - height), PART * height)
    least = np.full(len(starts), one.size)
    for dy, dx in product((1, 0, 2), repeat=2):
        off = excess(one, paint(one, padded[dy : dy + height, dx : dx + width]), 1) > OPPOSITE * contrast
        # What lies in the margin may be a neighbour.
        off[:MARGIN] = off[-MARGIN:] = off[:, :MARGIN] = off[:, -MARGIN:] = False
        least = np.minimum(least, np.add.reduceat(off.sum(axis=0), starts))
        if not least.any():
            break
    return int(least.sum())


def _at_one_size(design: Picture, there: Rect, page: Picture, here: Rect) -> tuple[Array, Array]:
    box = window(there.grown(MARGIN))
    if max(abs(there.w - here.w), abs(there.h - here.h)) <= 1:
        dx, dy = (round(here.centre(axis) - there.centre(axis)) for axis in (X, Y))
        crops = design.crop(box), page.crop((box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy))
    else:
        crops = design.crop(box), page.crop(window(Rect.between(*box).carried(there, here)))
    scale = min(1, LARGEST / min(crops[0].shape[:2]))
    size = round(crops[0].shape[1] * scale), round(crops[0].shape[0] * scale)
    return _resized(crops[0], size), _resized(crops[1], size)


def _resized(pixels: Array, size: tuple[int, int]) -> Array:
    same = pixels.shape[1::-1] == size
    return pixels if same else np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.HAMMING))


def detail_ratio(design: Picture, there: Rect, page: Picture, here: Rect, covered: list[Rect]) -> float:
    """Return how steeply the page's picture changes from pixel to pixel, over the design's.

    `covered` is what lies on top, from the picture's top left corner.
    """
    step = max(2, round(max(there[2:]) / DETAIL))
    size = max(2, int(there.w / step)), max(2, int(there.h / step))
    counted = np.ones(size[::-1], bool)
    for rect in covered:
        left, top, right, bottom = window(Rect(*(value / step for value in rect)).grown(MARGIN))
        counted[max(0, top) : max(0, bottom), max(0, left) : max(0, right)] = False
    steepness = []
    for picture, rect in ((design, there), (page, here)):
        grey = np.asarray(picture.image.crop(window(rect)).convert("L").resize(size, Image.Resampling.BOX), np.float32)
        squares = (np.diff(grey, axis=0)[:, 1:] ** 2 + np.diff(grey, axis=1)[1:] ** 2)[counted[1:, 1:]]
        steepness.append(LEAST_DETAIL + float(np.sqrt(squares.sum() / max(1, squares.size))))
    return steepness[1] / steepness[0]


def agree(design: DesignPicture, there: Rect, page: Picture, here: Rect) -> bool:
    """Return whether two places show the same, but for antialiasing, the design's noise and a pixel's shift."""
    dx, dy = (round(here.centre(axis) - there.centre(axis)) for axis in (X, Y))
    area = Rect.between(*window(Rect.around([there, here.moved(-dx, -dy)]).grown(1 + CONTEXT)))
    # Softened once, a half pixel still shows.
    shown = softened(softened(page.crop(window(area.moved(dx, dy)))))
    drawn = design.denoised(softened(softened(design.crop(window(area)))), shown)
    edges = (spread(pixels, EDGE_REACH) - spread(pixels, EDGE_REACH, np.minimum) for pixels in (drawn, shown))
    off = excess(drawn, shown, 1) > NOISE + EDGE_NOISE * strongest(np.maximum(*edges))
    return bool(np.count_nonzero(off[CONTEXT:-CONTEXT, CONTEXT:-CONTEXT]) <= STRAY_PIXELS)
