"""Measuring the paint of the boxes and lines that were found: fill, stroke and corners."""

from collections import Counter
from statistics import median

import numpy as np

from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.match.by_pixels.strokes import read_stroke
from uiv_tasks.judge.measure.measured import CannotTell, Measured
from uiv_tasks.judge.measure.pixels import Array, strongest
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import UNREAD, Pair
from uiv_tasks.judge.scene.things import Corners
from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import Rect, X, Y

SHARES = np.linspace(0, 1, 9)  # a fill is sampled on this grid
INSET, LEAST_SAMPLES, SMALL_BOX = 3, 8, 48  # this far inside its edge; compression tints a box under this size
RIGHT_SHARE, PLAIN_SHARE = 0.15, 0.55  # of the samples: this many in the page's colour clear it; this many make a fill
SAME_READING = 2  # steps of 255
CORNER_AREA = 1 - np.pi / 4  # what a corner of radius 1 cuts off
SMALLEST_CORNER, LARGEST_CORNER = 6, 64
RADIUS_NOISE, RADIUS_SHARE = 0.75, 0.08  # a radius is read to these many pixels, and this share of itself
CLEAR_GROUND, REACHED, FRINGE = 0.3, 0.6, 0.25  # shares of an edge's contrast


def measure_surfaces(survey: Survey) -> None:
    over: Grid[Pair] = Grid(survey.sides.expected.bounds)
    for pair in survey.pairs:
        if pair.page.paint.fill.a or pair.page.art or pair.page.paint.textured:
            over.add(pair.expected, pair)
    told: list[Color] = []
    outlined = sorted((pair for pair in survey.pairs if pair.page in survey.outlines), key=lambda p: p.page.order)
    for pair in (survey.canvas, *outlined):
        page, pixels, line = pair.page, pair.pixels, pair.page.kind == "line"
        assert pixels
        fill = pixels.fill = UNREAD if line or page.paint.textured else _fill(survey, pair, over)
        if isinstance(fill, Measured) and fill.value != fill.on_page:
            if page.paint.fill.a < 1 and any(fill.value.distance(other) <= 2 * SAME_READING for other in told):
                pixels.fill = CannotTell("It is see-through, and shows the wrong colour of what is behind it.")
            else:
                told.append(next((other for other in told if fill.value.distance(other) <= SAME_READING), fill.value))
                pixels.fill = Measured(told[-1], 0, fill.on_page)
        elif pair is not survey.canvas and not page.paint.irregular:
            stroke = pixels.stroke = read_stroke(survey, pair)
            pixels.fill = (
                Measured(stroke.value.color) if line and isinstance(stroke, Measured) and stroke.value else fill
            )
        if pair is not survey.canvas and not line and not page.paint.irregular:
            pixels.radii = _radii(survey, pair)


def _fill(survey: Survey, pair: Pair, over: Grid[Pair]) -> Measured[Color] | CannotTell:
    sides, paint = survey.sides, pair.page.paint
    there, here = (
        t.shown.grown(-INSET - (paint.border.width if paint.border else 0)) for t in (pair.design, pair.page)
    )
    across, down = (shares.ravel() for shares in np.meshgrid(SHARES, SHARES))
    x, y = there.x + across * there.w, there.y + down * there.h
    clear = np.full(len(x), bool(there.area and here.area))
    for lid in (other.expected.grown(2) for other in over.touching(there) if other.page.order > pair.page.order):
        clear &= (x < lid.x) | (x > lid.right) | (y < lid.y) | (y > lid.bottom)
    if clear.sum() < LEAST_SAMPLES:
        return CannotTell("Too little of its fill shows.")
    design, page = (
        picture.pixels[
            (rect.y + down * rect.h).astype(int).clip(0, picture.image.height - 1),
            (rect.x + across * rect.w).astype(int).clip(0, picture.image.width - 1),
        ][clear].astype(np.int16)
        for picture, rect in ((sides.expected, there), (sides.actual, here))
    )
    shown = Color(*Counter(map(tuple, page.tolist())).most_common(1)[0][0])
    design = design[strongest(np.abs(page - shown[:3])) == 0]
    wanted = Color(*map(float, np.median(design, axis=0)))
    tolerance = survey.color_tolerance + (SAME_READING if survey.reference.lossy and min(there[2:]) < SMALL_BOX else 0)
    right, plain = ((strongest(np.abs(design - color[:3])) <= tolerance).mean() for color in (shown, wanted))
    overpainted = paint.fill.a >= 1 and paint.fill.distance(shown) > 1
    if overpainted or len(design) < LEAST_SAMPLES - 2 or (right < RIGHT_SHARE and plain <= PLAIN_SHARE):
        return CannotTell("Something is painted over its fill.")
    return Measured(wanted if right < RIGHT_SHARE else shown, tolerance - sides.tolerances.color, shown)


def _radii(survey: Survey, pair: Pair) -> Measured[Corners] | CannotTell:
    there, here, reference = pair.design.shown, pair.page.shown, survey.reference
    size, measured = min(LARGEST_CORNER, min(*there[2:], *here[2:]) / 2), []
    for radius, corner in zip(pair.page.paint.radii, ((0, 1), (2, 1), (2, 3), (0, 3)), strict=True):
        if set(survey.outlines[pair.page].found).issuperset(corner) and size >= SMALLEST_CORNER:
            flips = slice(None, None, 2 - corner[Y]), slice(None, None, 1 - corner[X])
            design = _corner(reference.view(_corner_square(there, corner, size))[flips], reference.faint)
            page = _corner(survey.sides.actual.view(_corner_square(here, corner, size))[flips], reference.faint)
            if design is not None and page is not None and abs(page - radius) <= 2 + radius / 10:
                measured.append((design / reference.scale, page, radius))
    uncertainty = RADIUS_NOISE + 2 * survey.reference.lossy / reference.scale
    limit = survey.sides.tolerances.length + uncertainty
    wrong = [(d, r) for d, p, r in measured if min(abs(d - p), abs(d - r)) > limit + RADIUS_SHARE * r]
    if len(wrong) < 2 or len(wrong) < len(measured) / 2 or np.ptp([d for d, _ in wrong]) > limit:
        return Measured(pair.page.paint.radii, uncertainty) if measured and not wrong else UNREAD
    wanted, present = median(d for d, _ in wrong), wrong[0][1]
    if wanted > min(there[2:]) / 2 - limit and present > min(here[2:]) / 2 - 1:
        return Measured(pair.page.paint.radii, uncertainty)  # both are pills
    return Measured((round(wanted) if wanted > 2 else 0,) * 4, uncertainty, (present,) * 4)


def _corner_square(rect: Rect, corner: tuple[int, int], size: float) -> Rect:
    x, y = (rect.edges[edge] - (size if edge > 1 else 2) for edge in corner)
    return Rect(x, y, size + 2, size + 2)


def _corner(pixels: Array, faint: float) -> float | None:
    """Return the radius of a top left corner, from the area that it leaves to the ground."""
    contrast = strongest(np.abs(pixels.astype(np.int16) - pixels[0, 0]))
    rim = max(SMALLEST_CORNER + 1, len(contrast) // 4 + 2)
    full = min(int(contrast[-1, :rim].max()), int(contrast[:rim, -1].max()))
    if full <= 2 * faint or max(contrast[0].max(), contrast[:, 0].max()) > CLEAR_GROUND * full:
        return None
    # A thin border spreads over two pixels on a curve, so it counts as reached well before its full colour.
    reached = np.maximum.accumulate((contrast / (REACHED * full) - FRINGE).clip(0, 1), axis=1)
    cover = np.maximum.accumulate(reached, axis=0)
    return float(np.sqrt(max(0, cover[-1].sum() * cover[:, -1].sum() - cover.sum()) / CORNER_AREA))
