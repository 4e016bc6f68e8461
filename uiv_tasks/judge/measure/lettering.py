"""What the two pictures show of one text: the second witness for a value that may or may not show."""

import numpy as np
from PIL import Image, ImageFilter

from uiv_tasks.judge.measure.pixels import FAINT, Array, Picture
from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import Rect

MARGIN = 2  # pixels round a text, in which its ground is read and by which it may lie higher or lower
ENLARGED, SOFTENING = 2, 1.2  # glyphs are laid over each other to half a pixel, and blurred by so many such halves
DRIFT = 0.06  # the share of a line by which another build of a font may move a glyph along it
SOLID, FEWEST_PIXELS = 0.85, 12  # pixels with this share of the contrast are inside a stroke; so many give a colour
INKED = 0.5  # of the strongest contrast: a tile with no such pixel holds no glyph


def _contrast(picture: Picture, rect: Rect) -> Array | None:
    found = picture.ink(rect, MARGIN)
    return found[0] if found and found[0].max() >= FAINT else None


def ink_amount(picture: Picture, rect: Rect) -> float:
    """Return the summed contrast of a text; 0 where it lies on no plain ground."""
    ink = _contrast(picture, rect)
    return 0 if ink is None else float(ink.sum())


def sharpness(picture: Picture, rect: Rect) -> float:
    """Return the steepest step between two neighbouring pixels."""
    return float(np.abs(np.diff(picture.view(rect).astype(np.int16), axis=1)).max(initial=0))


def worst_likeness(design: Picture, wanted: Rect, page: Picture, found: Rect, size: float, lines: int) -> float | None:
    """Return how well the least alike stretch of a text, one font size wide, correlates with the page nearby."""
    from skimage.feature import match_template

    inks = [_contrast(design, wanted), _contrast(page, found)]
    if inks[0] is None or inks[1] is None:
        return None
    one, other = _enlarged(inks[0]), _enlarged(inks[1])
    width, height, rise = max(2, round(ENLARGED * size)), len(one) // lines, ENLARGED * MARGIN
    reach = 2 * rise + round(DRIFT * one.shape[1])
    other = np.pad(other, ((rise, rise + len(one)), (reach, reach + one.shape[1])))
    likeness = []
    for top in range(0, height * lines, height):
        for left in range(0, one.shape[1] - width // 2, width // 2):
            tile = one[top : top + height, left : left + width]
            if tile.max() > INKED * one.max():
                near = other[top : top + height + 2 * rise, left : left + width + 2 * reach]
                likeness.append(float(match_template(near, tile).max()))
    return min(likeness, default=None)


def _enlarged(ink: Array) -> Array:
    image = Image.fromarray(ink.astype(np.uint8))
    larger = image.resize((ENLARGED * image.width, ENLARGED * image.height), Image.Resampling.BICUBIC)
    return np.asarray(larger.filter(ImageFilter.GaussianBlur(SOFTENING)), float)


def part_colors(picture: Picture, rect: Rect, columns: int, rows: int) -> list[Color | None]:
    """Return the colour of a text's strokes in each part of a grid over it; None where a part has too few."""
    found = picture.ink(rect, MARGIN)
    if found is None:
        return [None] * (columns * rows)
    parts = np.dstack([picture.crop(found[2]), found[0]])
    cells = [cell for row in np.array_split(parts, rows) for cell in np.array_split(row, columns, axis=1)]
    solid = [cell[cell[..., -1] >= max(FAINT, SOLID * cell[..., -1].max(initial=0))] for cell in cells]
    return [Color(*map(float, np.mean(ink, axis=0)[:-1])) if len(ink) >= FEWEST_PIXELS else None for ink in solid]
