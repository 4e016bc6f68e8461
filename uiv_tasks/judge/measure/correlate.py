"""Finding a patch of one picture in another, whatever its contrast."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageFilter

from uiv_tasks.judge.measure.pixels import Array, Picture, Window, window

SOFTNESS = 0.8  # the blur, in pixels, under which two renderers draw a letter alike
DIRECT = 300_000  # with more products than this, a Fourier transform is quicker
FOURIER_STEP = 32  # sides that are multiples of this transform quickly
OVERHANG = 4  # pixels by which a patch's margin may lie past the design's edge
RIVAL, SAME_PEAK = 0.15, 4  # another hit scores within this of the best, and lies more than these pixels from it
REMOTENESS, NEARBY = 0.03, 12  # the score that a hit loses for each e-fold of this many pixels
NOISE_FLOOR = 0.02  # a place with less than this share of the patch's variance is a plain ground, and like nothing
LARGEST = 256  # pixels a side: enough to tell two pictures apart


class Hit(NamedTuple):
    score: float  # the correlation: 1 for the same shape
    dx: float  # from the patch's place on the page to its place in the design
    dy: float


@dataclass(frozen=True)
class Tones:
    """Both pictures as soft greys."""

    design: Picture
    page: Picture

    @classmethod
    def of(cls, design: Picture, page: Picture) -> "Tones":
        return cls(*(Picture(soft_grey(picture.image)) for picture in (design, page)))

    def hits(
        self, patch: Window, shift: tuple[float, float], reach: tuple[int, int], count: int = 1, least: float = -1
    ) -> list[Hit]:
        """The best places for a patch of the page, within `reach` of `shift`. Of equals, the nearest comes first."""
        (left, top, right, bottom), (dx, dy) = patch, map(round, shift)
        room = window(self.design.bounds.grown(OVERHANG))
        x0, y0 = max(dx - reach[0], room[0] - left), max(dy - reach[1], room[1] - top)
        x1, y1 = min(dx + reach[0], room[2] - right), min(dy + reach[1], room[3] - bottom)
        if x1 < x0 or y1 < y0:
            return []
        scores = correlation(self.design.crop((left + x0, top + y0, right + x1, bottom + y1)), self.page.crop(patch))
        rows, columns = np.nonzero(scores >= max(least, scores.max() - RIVAL * (count > 1)))
        rank = scores[rows, columns] - remoteness(np.hypot(columns + x0 - shift[0], rows + y0 - shift[1]))
        found: list[Hit] = []
        while len(found) < count and rank.size and rank.max() > -np.inf:
            y, x = int(rows[rank.argmax()]), int(columns[rank.argmax()])
            (across, gain), (down, more) = _summit(scores[y], x), _summit(scores[:, x], y)
            found.append(Hit(min(1, float(scores[y, x]) + gain + more), x0 + across, y0 + down))
            rank[(abs(rows - y) <= SAME_PEAK) & (abs(columns - x) <= SAME_PEAK)] = -np.inf
        return found


def soft_grey(image: Image.Image) -> Image.Image:
    return image.convert("L").filter(ImageFilter.GaussianBlur(SOFTNESS))


def remoteness(distance: Array | float) -> Array:
    """How much better a match must be for lying this far from where it was expected."""
    return np.asarray(REMOTENESS * np.log1p(distance / NEARBY))


def correlation(region: Array, patch: Array) -> Array:
    """Correlate the patch with each place in the region. `match_template` does so 2 to 6 times as slowly."""
    shape = patch.astype(np.float32)
    shape -= shape.mean()
    area = region.astype(np.float32) - region[0, 0]
    rows, columns = (region.shape[axis] - patch.shape[axis] + 1 for axis in (0, 1))
    if rows * columns * patch.size <= DIRECT:
        windows = sliding_window_view(area, patch.shape).reshape(rows, columns, -1)
        products, sums = np.einsum("ijk,k->ij", windows, shape.ravel()), windows.sum(axis=2)
        squares = np.einsum("ijk,ijk->ij", windows, windows)
    else:
        size = [-(-length // FOURIER_STEP) * FOURIER_STEP for length in region.shape]
        spectrum = np.fft.rfft2(area, size) * np.fft.rfft2(shape, size).conj()
        products = np.fft.irfft2(spectrum, size)[:rows, :columns]
        sums, squares = _window_sums(area, *patch.shape), _window_sums(area * area, *patch.shape)
    energy = float((shape * shape).sum())
    spread = np.maximum(squares - sums * sums / patch.size, NOISE_FLOOR * energy)
    return np.asarray(products / (np.sqrt(spread * energy) if energy else 1))


def likeness(design: Array, page: Array) -> float:
    """The correlation of two colour patches once they are of one size, in either polarity."""
    size = min(page.shape[1], LARGEST), min(page.shape[0], LARGEST)
    design, page = (np.asarray(soft_grey(Image.fromarray(pixels).resize(size))) for pixels in (design, page))
    return float(np.abs(correlation(np.pad(design, 1, mode="edge"), page)).max())


def _window_sums(values: Array, height: int, width: int) -> Array:
    table = np.zeros((values.shape[0] + 1, values.shape[1] + 1))
    table[1:, 1:] = values.cumsum(axis=1, dtype=np.float64).cumsum(axis=0)
    rows = table[height:] - table[:-height]
    return np.asarray(rows[:, width:] - rows[:, :-width])


def _summit(scores: Array, at: int) -> tuple[float, float]:
    """The peak's place to a fraction of a pixel, and how much higher it is there."""
    if not 0 < at < len(scores) - 1:
        return at, 0
    before, here, after = map(float, scores[at - 1 : at + 2])
    bend = before - 2 * here + after
    off = max(-0.5, min(0.5, (before - after) / (2 * bend))) if bend < 0 else 0
    return at + off, (after - before) * off / 4
