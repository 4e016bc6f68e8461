"""Laying two renderings of one text over each other, word by word, and measuring what is left.

Each side's lines are joined into one strip at a standard size, so it does not matter where they break. Every piece of a
word is then looked for near its place in the other strip, since no two builds of a font are equally wide.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image

from uiv_tasks.judge.measure.ink import TINY
from uiv_tasks.judge.measure.pixels import Array, Picture, against_ground, spread, strongest, window
from uiv_tasks.model.geometry import Rect

ACROSS, DOWN = 24, 16  # samples to a font size
PLAY = 3  # pixels by which a line may lie higher or lower than its box says
LEAST_CONTRAST = 20  # steps of 255: fainter text has no shape to speak of
CALM, CALM_RIM, GROUND_NOISE = 0.08, 0.7, 3  # a plain ground varies by this share of the ink, on most of its rim
INKED, THICKEST = 0.25, 0.14  # ink starts at this share of its peak; half the widest stroke, in font sizes
SPACE, WORD_GAP, PIECE = 0.3, 0.15, 0.9  # font sizes: between joined lines; the least between words; a piece's width
STRETCH = 0.15  # a strip is stretched to the other's length by up to this share
NEAR, FAR, DRIFT = 0.2, 0.6, 0.03  # a piece is looked for so many font sizes off, or then this far and this share more
FARTHEST = 4  # font sizes
FOUND = 0.04  # a piece that differs by less is not looked for further
LEFT_OVER = 0.25  # font sizes of ink in a column that no piece was laid on
HEAVIER = 1.6  # one rasteriser may draw a stroke this much darker than another
LEAST_MASS = 0.06  # square font sizes: a piece with less ink, such as a comma, tells nothing of shape or colour
BASELINE, UNDER = 0.39, 0.8  # font sizes below a line's middle: where an underline may start, and end
KEPT = 2048  # comparisons, since a page is judged again and again while fixes are tried


class Lettering(NamedTuple):
    """The pixels round one text. It can be hashed, so that equal texts are compared once."""

    data: bytes
    width: int
    middles: tuple[float, ...]
    """Of its lines, from the top of these pixels."""

    @classmethod
    def cut(cls, picture: Picture, rect: Rect, middles: list[float], size: float) -> "Lettering":
        room = UNDER * size + PLAY + 1
        box = window(Rect.between(rect.x - 1, middles[0] - room, rect.right + 1, middles[-1] + room))
        return cls(picture.crop(box).tobytes(), box[2] - box[0], tuple(round(y - box[1], 1) for y in middles))

    @property
    def pixels(self) -> Array:
        return np.frombuffer(self.data, np.uint8).reshape(-1, self.width, 3)


class GlyphDifference(NamedTuple):
    """Ratios are the page's over the design's. Lists have one value for each piece of a word, the worst first."""

    unlike: list[float]
    """From 0 for the same shapes to 1 for nothing in common."""
    stray: list[float]
    """Ink that has none near it on the other side, in square font sizes."""
    hue: list[float]
    """Steps of 255."""
    uneven: list[float]
    """How many times more ink one side has there, beyond `ink`."""
    ink: float
    sharpness: float
    height: float
    width: float
    plain: bool
    """Both lie on a plain ground."""
    underline: tuple[float, float, float]
    """Its ink as a ratio, how much less straight one side's is, and its hue in steps of 255."""


class _Ink(NamedTuple):
    signed: Array
    """Each pixel less its ground."""
    amount: Array
    steps: Array
    """How much the amount changes from each pixel to the next one across."""
    peak: float
    plain: bool


class _Strip(NamedTuple):
    shape: Array
    colors: Array
    """The sum of each column, for each channel."""


@lru_cache(KEPT)
def compare_glyphs(
    design: Lettering, page: Lettering, size: float, half: float, underlined: bool
) -> GlyphDifference | None:
    """Compare `half` pixels above and below the middle of each line. None where neither side shows enough."""
    inks = _ink(design, size, half), _ink(page, size, half)
    if (peak := max(ink.peak for ink in inks)) < LEAST_CONTRAST:
        return None
    band = half, min(half, BASELINE * size) if underlined else half
    middles = _levelled(inks[0], design.middles, inks[1], page.middles, band), page.middles
    lines = [_lines(ink, at, band) for ink, at in zip(inks, middles, strict=True)]
    widths = [sum(line.w for line in side) + SPACE * size * (len(side) - 1) for side in lines]
    if min(ink.peak for ink in inks) < LEAST_CONTRAST / 2 or not all(lines):
        return GlyphDifference([1], [1], [0], [1], inks[1].peak / max(1, inks[0].peak), 1, 1, 1, True, (1, 0, 0))
    width = widths[1] / widths[0]
    stretch = width if abs(width - 1) <= STRETCH else 1
    one, other = _strip(inks[0], lines[0], size, stretch), _strip(inks[1], lines[1], size, 1)
    masses = [float(strip.shape.sum()) for strip in (one, other)]
    a, b = one.shape / inks[0].peak, other.shape / inks[0].peak * masses[0] / masses[1]
    one, other = _Strip(a, one.colors), _Strip(b, other.colors)
    found, accounted_for = _pieces(one, other)
    found = np.hstack([found, found if accounted_for else _pieces(other, one)[0]])
    unlike, stray, hue, uneven = (np.sort(values)[::-1].tolist() for values in found)
    sharp = [_sharpness(ink, side) for ink, side in zip(inks, lines, strict=True)]
    under = _underlines(inks, lines, size) if underlined else (1, 0, 0)
    return GlyphDifference(
        unlike, stray, [peak * off for off in hue], uneven, masses[1] / masses[0] * stretch**0.5,
        sharp[1] / sharp[0], _girth(b) / _girth(a), width, inks[0].plain and inks[1].plain, under,
    )  # fmt: skip


def _ink(text: Lettering, size: float, half: float) -> _Ink:
    pixels = text.pixels.astype(np.int16)
    rows = slice(max(0, round(text.middles[0] - half)), round(text.middles[-1] + half) + 1)
    ground, contrast, rim = against_ground(pixels[rows])
    plain = bool(np.count_nonzero(rim <= max(GROUND_NOISE, CALM * contrast.max())) >= CALM_RIM * len(rim))
    if not plain:
        # On a gradient or a photograph, the ground is what is left once all thin strokes are wiped out.
        reach, turns = max(2, round(THICKEST * size)), ((np.minimum, np.maximum), (np.maximum, np.minimum))
        grounds = [spread(spread(pixels, reach, first), reach, second) for first, second in turns]
        ground = min(grounds, key=lambda wiped: float(np.abs(wiped[rows] - ground).mean()))
    signed = pixels - ground
    amount = strongest(np.abs(signed)).astype(np.float32)
    return _Ink(signed, amount, np.abs(amount[:, 1:] - amount[:, :-1]), float(amount[rows].max()), plain)


def _levelled(
    design: _Ink, middles: tuple[float, ...], page: _Ink, others: tuple[float, ...], band: tuple[float, float]
) -> tuple[float, ...]:
    """Return the design's middles, each moved to where its ink is level with the page's."""
    # Steps across show where glyphs are, and are blind to an underline.
    wanted, shown, levelled = design.steps.sum(axis=1), page.steps.sum(axis=1), []
    for n, middle in enumerate(middles):
        # Only the design counts blank lines, so where the counts differ its place says which line it is.
        place = others[0] + middle - middles[0]
        other = others[n if len(middles) == len(others) else int(np.abs(np.subtract(others, place)).argmin())]
        top, count, start = round(other - band[0]), round(sum(band)) + 1, max(0, round(middle - band[0]) - PLAY)
        line, near = shown[top : top + count], wanted[start : start + count + 2 * PLAY]
        scores = np.correlate(near, line - line.mean())
        at = int(scores.argmax())
        before, here, after = scores[[max(0, at - 1), at, min(len(scores) - 1, at + 1)]].tolist()
        bend = before - 2 * here + after
        levelled.append(other + start + at - top + ((before - after) / (2 * bend) if bend < 0 else 0))
    return tuple(levelled)


def _lines(ink: _Ink, middles: tuple[float, ...], band: tuple[float, float]) -> list[Rect]:
    """Return each line from its first ink to its last."""
    lines = []
    for middle in middles:
        top = min(max(0, middle - band[0]), len(ink.amount) - sum(band))
        inked = np.flatnonzero(ink.amount[round(top) : round(top + sum(band))].max(axis=0) > INKED * ink.peak)
        if inked.size:
            lines.append(Rect(int(inked[0]), top, int(inked[-1] + 1 - inked[0]), sum(band)))
    return lines


def _strip(ink: _Ink, lines: list[Rect], size: float, stretch: float) -> _Strip:
    image, rows, gap = Image.fromarray(ink.amount), max(3, round(lines[0].h * DOWN / size)), round(SPACE * ACROSS)
    widths = [max(1, round(line.w * stretch * ACROSS / size)) for line in lines]
    shape = np.zeros((rows + 4, sum(widths) + gap * (len(lines) + 1)), np.float32)
    colors, at = np.zeros((shape.shape[1], 3), np.float32), gap
    for line, width in zip(lines, widths, strict=True):
        shape[2:-2, at : at + width] = np.asarray(image.resize((width, rows), Image.Resampling.BILINEAR, line.edges))
        sums = ink.signed[round(line.y) : round(line.bottom)].sum(axis=0)
        colors[at : at + width] = sums[int(line.x) + (np.arange(1, 2 * width, 2) * int(line.w)) // (2 * width)]
        at += width + gap
    shape[1:-1] = (shape[:-2] + shape[2:]) / 4 + shape[1:-1] / 2
    shape[:, 1:-1] = (shape[:, :-2] + shape[:, 2:] + shape[:, 1:-1]) / 3
    return _Strip(shape, colors)


def _cuts(shape: Array) -> tuple[Array, Array]:
    """Return the columns that hold words, and where among those each piece starts."""
    profile = shape.max(axis=0)
    inked = np.flatnonzero(profile > INKED * profile.max())
    gaps = np.flatnonzero(inked[1:] - inked[:-1] > WORD_GAP * ACROSS)
    columns: list[int] = []
    starts: list[int] = []
    for first, last in zip([inked[0], *inked[gaps + 1].tolist()], [*inked[gaps].tolist(), inked[-1]], strict=True):
        width = last - first + 3
        count = max(1, round(width / (PIECE * ACROSS)))
        starts += [len(columns) + n * width // count for n in range(count)]
        columns += range(first - 1, last + 2)
    return np.array(columns), np.array(starts)


def _pieces(own: _Strip, other: _Strip) -> tuple[Array, bool]:
    """Find each piece of `own` in `other`. The rows are `GlyphDifference`'s four lists.

    Also returns whether all were found at a first look and hold all of the other's ink, so that it needs no look.
    """
    (rows, length), (columns, starts) = own.shape.shape, _cuts(own.shape)
    far = round(min(FARTHEST * ACROSS, FAR * ACROSS + DRIFT * length))
    room = np.zeros((max(length, other.shape.shape[1]) + 2 * far, rows + 2), np.float32)
    room[far : far + other.shape.shape[1], 1:-1] = other.shape.T
    pieces, places = own.shape.T[columns], columns + far
    widths = np.append(starts[1:], len(columns)) - starts
    unlike, moves = _search(pieces, starts, room[:, 1:-1], places, round(NEAR * ACROSS))
    rises, stray, suspects = np.ones(len(starts), int), np.zeros(len(starts)), np.flatnonzero(unlike > FOUND).tolist()
    for n, rise in product(suspects, range(3)):
        part = slice(starts[n], starts[n] + widths[n])
        off, move = _search(pieces[part], starts[:1], room[:, rise : rise + rows], places[part], far)
        if off[0] < unlike[n]:
            unlike[n], moves[n], rises[n] = off[0], move[0], rise
    there, column_ink = places + np.repeat(moves, widths), room.sum(axis=1)
    if suspects:
        near = spread(room, 1)[there[:, None], np.repeat(rises, widths)[:, None] + np.arange(rows)]
        stray = np.add.reduceat(np.maximum(0, pieces - HEAVIER * near).sum(axis=1), starts) / (ACROSS * DOWN)
    mass, seen = np.add.reduceat([pieces.sum(axis=1), column_ink[there]], starts, axis=1) / (ACROSS * DOWN)
    sums = np.add.reduceat([own.colors[columns], other.colors.take(there - far, 0, mode="clip")], starts, axis=1)
    hues = sums / (np.abs(sums).max(axis=2, keepdims=True) + 1)
    telling, hue = mass >= LEAST_MASS, np.abs(hues[0] - hues[1]).max(axis=1) * (seen >= LEAST_MASS)
    column_ink[there] = 0
    found = np.array([unlike * telling, stray, hue * telling, mass * telling / (seen + LEAST_MASS / 10)])
    return found, not suspects and column_ink.max() < LEFT_OVER * DOWN


def _search(pieces: Array, starts: Array, room: Array, places: Array, reach: int) -> tuple[Array, Array]:
    """Return how unlike each piece is to what is most like it within `reach` columns, and how far off that lies."""
    near = places[:, None] + np.arange(-reach, reach + 1)
    products = np.add.reduceat((room[near] @ pieces[:, :, None])[:, :, 0], starts)
    energy = np.add.reduceat((room * room).sum(axis=1)[near] + (pieces * pieces).sum(axis=1)[:, None], starts)
    unlike = 1 - 2 * products / (energy + TINY)
    return unlike.min(axis=1), unlike.argmin(axis=1) - reach


def _sharpness(ink: _Ink, lines: list[Rect]) -> float:
    """Return how steep its edges are, for its contrast. A blur lowers both, but the steepness more."""
    steps = ink.steps[round(lines[0].y) : round(lines[-1].bottom)]
    return float((steps * steps).sum() / (steps.sum() + 1)) + 1


def _girth(shape: Array) -> float:
    """Return the standard deviation of its ink down the strip, which grows with the height of its letters."""
    weights, places = shape.sum(axis=1), np.arange(len(shape))
    mean = weights @ places / weights.sum()
    return float(np.sqrt(weights @ (places - mean) ** 2 / weights.sum()))


def _underlines(inks: tuple[_Ink, _Ink], lines: list[list[Rect]], size: float) -> tuple[float, float, float]:
    """Each renderer has its own place for an underline, so only its ink, straightness and hue are compared."""
    masses, straight, hues = [], [], []
    for ink, (line, *_) in zip(inks, lines, strict=True):
        left, top, right, bottom = window(Rect(line.x, round(line.bottom), line.w, (UNDER - BASELINE) * size))
        under = ink.amount[top:bottom, left:right]
        row, total = under[under.sum(axis=1).argmax()], ink.signed[top:bottom, left:right].sum(axis=(0, 1))
        masses.append(float(np.median(under.sum(axis=0))) + LEAST_CONTRAST)
        straight.append(
            float(np.median(np.abs(row - np.median(row))) + np.abs(np.diff(row)).mean()) / (float(row.mean()) + 1)
        )
        hues.append(total / max(1, np.abs(total).max()))
    return masses[1] / masses[0], abs(straight[1] - straight[0]), float(np.abs(hues[0] - hues[1]).max()) * inks[0].peak
