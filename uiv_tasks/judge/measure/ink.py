"""Measuring what is drawn on a plain ground: its colour, its amount and its extent."""

from dataclasses import dataclass

import numpy as np

from uiv_tasks.judge.measure.pixels import Array, strongest
from uiv_tasks.model.color import Color

LUMA = np.array([0.299, 0.587, 0.114])
PLATEAU = 0.2
"""Where this share of the strong pixels has the very same colour, strokes are wide enough to show their own."""
SOLID_STROKE = 2.0
"""A stroke this many of the picture's pixels wide covers at least one of them wholly."""
PLAINLY = 20
"""Steps of 255 that tell two colours apart where they are read from thin or compressed strokes."""


@dataclass(frozen=True)
class Ink:
    ground: Color
    color: Color
    exact: bool
    """`color` is the true one, not a blend with the ground."""
    mass: float
    """The sum of its contrast with the ground, over CSS pixels."""
    stroke: float
    """How wide its strokes are, in the picture's own pixels."""
    width: float
    height: float
    girth: float
    """The standard deviation of its mass down the patch, which grows with its size."""
    slant: float
    """How far its upright strokes lean, as a share of their height."""
    smeared: bool = False
    """Compression has spread its hue."""

    @property
    def contrast(self) -> float:
        return self.color.distance(self.ground)


def measure_ink(pixels: Array, scale: float = 1) -> Ink | None:
    """None where the ground is not plain, or nothing is on it."""
    values = pixels.astype(np.int16)
    rim = np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]])
    ground = np.sort(rim, axis=0)[len(rim) // 2]
    contrast = strongest(np.abs(values - ground))
    peak = int(contrast.max())
    if peak < 12 or (strongest(np.abs(rim - ground)) <= max(4, 0.08 * peak)).mean() < 0.7:
        return None
    top = values[contrast >= peak - 1]
    exact = len(top) >= max(8, PLATEAU * np.count_nonzero(contrast >= 0.6 * peak)) and np.ptp(top, axis=0).max() <= 2
    # Brightness alone, because JPEG smears hue.
    amount = np.abs(np.einsum("ijk,k->ij", (values - ground).astype(np.float32), LUMA.astype(np.float32)))
    color = np.median(top if exact else values[contrast >= 0.85 * peak], axis=0)
    total = (values - ground).sum(axis=(0, 1))
    if not exact and abs(total @ LUMA) > 0.3 * max(amount.sum(), np.abs(total).max()):
        # However a stroke's hue is spread, its sum stays.
        color = (ground + total / abs(total @ LUMA) * amount[amount >= 0.85 * amount.max()].mean()).clip(0, 255)
    amount[amount < 0.06 * amount.max()] = 0
    rows, places = amount.sum(axis=1) + 1e-9, np.arange(len(amount))
    variance = np.average((places - np.average(places, weights=rows)) ** 2, weights=rows)
    width, height = (_extent(amount.max(axis=axis)) / scale for axis in (0, 1))
    mass, girth = float(amount.sum()) / scale**2, float(np.sqrt(variance)) / scale
    outline = sum(float(np.abs(np.diff(amount, axis=axis)).sum()) for axis in (0, 1))
    stroke = 2.4 * float(amount.sum()) / (outline + 1e-9)
    down, across = np.gradient(amount) if min(amount.shape) > 1 else (amount, amount)
    slant = float((down * across).sum() / ((across * across).sum() + 1e-9))
    return Ink(
        Color(*map(float, ground)), Color(*map(float, color)), bool(exact), mass, stroke, width, height, girth, slant
    )


def brightness_gap(one: Color, other: Color) -> float:
    return abs(float(np.subtract(one[:3], other[:3]) @ LUMA))


def _extent(profile: Array) -> float:
    inked = np.flatnonzero(profile >= 0.15 * profile.max())
    ends = (profile[inked[0]] + profile[inked[-1]]) / (profile.max() + 1e-9)
    return max(0.5, float(inked[-1] - inked[0] - 1 + ends))


def other_color(expected: Ink, actual: Ink, shown: Color, tolerance: float) -> Color | None:
    """The design's colour, if it cannot be `shown`, which is the one that the page's ink is painted with."""
    if expected.exact and expected.color.distance(shown) <= tolerance:
        return None
    if expected.exact and (expected.stroke >= SOLID_STROKE or not _is_blend(expected, shown, tolerance)):
        return expected.color
    plainly = PLAINLY + (0.25 if expected.smeared else 0.12) * actual.contrast
    if (
        _is_blend(expected, shown, plainly)
        and expected.contrast > (0.55 if expected.smeared else 0.65) * actual.contrast
    ):
        return None
    return expected.color


def _is_blend(ink: Ink, color: Color, tolerance: float) -> bool:
    """Whether a thin stroke of `color` on the ink's ground could look as the ink does."""
    full, seen = (np.subtract(one[:3], ink.ground[:3]) for one in (color, ink.color))
    share = min(1.0, max(0.0, float(seen @ full) / max(1.0, float(full @ full))))
    return bool(np.abs(seen - share * full).max() <= tolerance)
