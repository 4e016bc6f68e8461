"""Measuring what is drawn on a plain ground: its colour, its amount and its extent."""

from dataclasses import dataclass

import numpy as np

from uiv_tasks.judge.measure.pixels import Array, against_ground
from uiv_tasks.model.color import Color

LUMA = np.array([0.299, 0.587, 0.114])  # brightness, as JPEG defines it
LEAST_INK = 12  # steps of 255: fainter ink cannot be measured
CALM_STEPS, CALM, CALM_RIM = 4, 0.08, 0.7  # a plain ground varies by this, or this share of the ink, on most of its rim
TRACE, INKED, STRONG, CORE = 0.06, 0.15, 0.6, 0.85  # shares of the peak: from noise up to a stroke's middle
PLATEAU, PLATEAU_PIXELS = 0.2, 8  # so many of the strong pixels in one colour show that it is the strokes' own
BRIGHTNESS_LEADS = 0.3  # ink with less of its contrast in brightness cannot be scaled by brightness
STROKE_PER_AREA = 2.4  # a stroke's width over its area per outline: 2, and more because slanted edges count twice
SOLID_STROKE = 2.0  # a stroke this many of the picture's pixels wide covers at least one of them wholly
PLAINLY = 20  # steps of 255 that tell two colours apart where they are read from thin strokes
HUE_ERROR, SMEARED_HUE_ERROR = 0.12, 0.25  # and this share of the contrast more
PALEST, SMEARED_PALEST = 0.65, 0.55  # thin strokes keep this share of their contrast, whoever draws them
PLAIN_TO_SEE = 3  # CIEDE2000: about 1 is just visible side by side
TINY = 1e-9  # keeps a divisor from zero


@dataclass(frozen=True)
class Ink:
    ground: Color
    color: Color
    exact: bool  # `color` is the true one, not a blend with the ground
    mass: float  # the sum of its contrast with the ground, over CSS pixels
    stroke: float  # how wide its strokes are, in the picture's own pixels
    width: float
    height: float
    girth: float  # the standard deviation of its mass down the patch, which grows with its size
    slant: float  # how far its upright strokes lean, as a share of their height
    smeared: bool = False  # compression has spread its hue

    @property
    def contrast(self) -> float:
        return self.color.distance(self.ground)


def measure_ink(pixels: Array, scale: float = 1) -> Ink | None:
    """None where the ground is not plain, or nothing is on it."""
    values = pixels.astype(np.int16)
    ground, contrast, rim = against_ground(values)
    peak = int(contrast.max())
    if peak < LEAST_INK or (rim <= max(CALM_STEPS, CALM * peak)).mean() < CALM_RIM:
        return None
    top, strong = values[contrast >= peak - 1], np.count_nonzero(contrast >= STRONG * peak)
    exact = len(top) >= max(PLATEAU_PIXELS, PLATEAU * strong) and np.ptp(top, axis=0).max() <= 2
    # Brightness alone, because JPEG smears hue.
    amount = np.abs(np.einsum("ijk,k->ij", (values - ground).astype(np.float32), LUMA.astype(np.float32)))
    color = np.median(top if exact else values[contrast >= CORE * peak], axis=0)
    total = (values - ground).sum(axis=(0, 1))
    if not exact and abs(total @ LUMA) > BRIGHTNESS_LEADS * max(amount.sum(), np.abs(total).max()):
        # However a stroke's hue is spread, its sum stays.
        color = (ground + total / abs(total @ LUMA) * amount[amount >= CORE * amount.max()].mean()).clip(0, 255)
    amount[amount < TRACE * amount.max()] = 0
    rows, places = amount.sum(axis=1) + TINY, np.arange(len(amount))
    variance = np.average((places - np.average(places, weights=rows)) ** 2, weights=rows)
    width, height = (_extent(amount.max(axis=axis)) / scale for axis in (0, 1))
    mass, girth = float(amount.sum()) / scale**2, float(np.sqrt(variance)) / scale
    outline = sum(float(np.abs(np.diff(amount, axis=axis)).sum()) for axis in (0, 1))
    stroke = STROKE_PER_AREA * float(amount.sum()) / (outline + TINY)
    down, across = np.gradient(amount) if min(amount.shape) > 1 else (amount, amount)
    slant = float((down * across).sum() / ((across * across).sum() + TINY))
    return Ink(
        Color(*map(float, ground)), Color(*map(float, color)), bool(exact), mass, stroke, width, height, girth, slant
    )


def brightness_gap(one: Color, other: Color) -> float:
    return abs(float(np.subtract(one[:3], other[:3]) @ LUMA))


def _extent(profile: Array) -> float:
    inked = np.flatnonzero(profile >= INKED * profile.max())
    ends = (profile[inked[0]] + profile[inked[-1]]) / (profile.max() + TINY)
    return max(0.5, float(inked[-1] - inked[0] - 1 + ends))


def other_color(expected: Ink, actual: Ink, shown: Color, tolerance: float) -> Color | None:
    """The design's colour, if it cannot be `shown`, which is the one that the page's ink is painted with."""
    if expected.exact and expected.color.distance(shown) <= tolerance:
        return None
    if expected.exact and (expected.stroke >= SOLID_STROKE or not _is_blend(expected, shown, tolerance)):
        return expected.color
    plainly = PLAINLY + (SMEARED_HUE_ERROR if expected.smeared else HUE_ERROR) * actual.contrast
    palest = (SMEARED_PALEST if expected.smeared else PALEST) * actual.contrast
    if _is_blend(expected, shown, plainly) and expected.contrast > palest:
        return None
    return expected.color if plainly_differ(expected.color, shown) else None


def plainly_differ(one: Color, other: Color) -> bool:
    """Return whether anyone would see that two colours read from pixels differ. Ask it last: the import is slow."""
    from skimage.color import deltaE_ciede2000, rgb2lab

    return bool(deltaE_ciede2000(*rgb2lab(np.array([one[:3], other[:3]]) / 255)) > PLAIN_TO_SEE)


def _is_blend(ink: Ink, color: Color, tolerance: float) -> bool:
    """Whether a thin stroke of `color` on the ink's ground could look as the ink does."""
    full, seen = (np.subtract(one[:3], ink.ground[:3]) for one in (color, ink.color))
    share = min(1.0, max(0.0, float(seen @ full) / max(1.0, float(full @ full))))
    return bool(np.abs(seen - share * full).max() <= tolerance)
