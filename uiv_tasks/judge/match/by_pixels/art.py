"""Measuring the icons and pictures that were found: their colour, and where they are drawn otherwise."""

import numpy as np
from PIL import Image

from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.measure.ink import measure_ink, other_color
from uiv_tasks.judge.measure.measured import CannotTell, Measured
from uiv_tasks.judge.measure.pixels import blot, excess, softened, spread, window
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import UNREAD, Pair
from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import Rect

OFF, OFF_SHARE = 24, 0.04  # a picture differs where this share of it is off by so many steps of 255
TINTED_SHARE = 0.4  # or where this share is off by little
OF_CONTRAST = 0.15  # an icon's antialiasing adds this share of its contrast
PLAIN, MIN_PIXELS, DETAIL = 56, 8, 32  # a detail differs by this brightness, in so many pixels, within this reach
HALO, CORNER = 3, 0.3  # an edge is left out by this many pixels, and this share of its radius
SMALLEST, THUMBNAIL = 10, 160  # pictures are compared from this size on, and at up to this size
INK_MARGIN = 1.5


def measure_art(survey: Survey) -> None:
    placed: Grid[Pair] = Grid(survey.sides.actual.bounds)
    for pair in survey.pairs:
        placed.add(pair.actual, pair)
    for pair in survey.pairs:
        assert pair.pixels
        whole = pair.expected, pair.actual
        if pair.by_ink and pair.page.kind != "picture":
            pair.pixels.ink, pair.pixels.other_drawing = _ink(survey, pair), whole if _recolored(survey, pair) else None
        elif pair.page.kind == "picture" or pair.page.paint.gradient:
            over = [o for o in placed.touching(pair.actual) if o is not pair and o.page.order >= pair.page.order]
            pair.pixels.other_drawing = whole if _differs(survey, pair, over) else _detail(survey, pair, over)


def _ink(survey: Survey, pair: Pair) -> Measured[Color] | CannotTell:
    page, tolerance = pair.page, survey.color_tolerance
    design = survey.reference.ink(pair.expected.grown(INK_MARGIN))
    drawn = measure_ink(survey.sides.actual.view(pair.actual.grown(INK_MARGIN)))
    colors = set(page.ink) if page.kind == "icon" else {page.paint.fill} if not page.paint.border else set()
    if not design or not drawn or len(colors) != 1:
        return CannotTell("It has several colours, or lies on no plain ground.")
    if other_color(drawn, drawn, shown := colors.pop().over(drawn.ground), tolerance):
        return UNREAD  # the page itself does not show the colour that it states
    return Measured(other_color(design, drawn, shown, tolerance) or shown, tolerance, shown)


def _recolored(survey: Survey, pair: Pair) -> bool:
    """Return whether some part of an icon with the right shape has another colour."""
    box = window(pair.actual.grown(1))
    there = Rect.between(*box).moved(*(-round(move) for move in pair.shift()))
    design, page = softened(survey.sides.expected.crop(window(there))), softened(survey.sides.actual.crop(box))
    limit = (OFF + OF_CONTRAST * max(int(np.ptp(design)), int(np.ptp(page)))) * (1 + survey.reference.lossy)
    return bool(np.count_nonzero(excess(design, page, 1) > limit) >= MIN_PIXELS)


def _detail(survey: Survey, pair: Pair, over: list[Pair]) -> tuple[Rect, Rect] | None:
    """Find something small and plain to see that only one side has on a picture."""
    there, here = (t.shown.grown(-HALO - CORNER * max(pair.page.paint.radii)) for t in (pair.design, pair.page))
    if not pair.page.art or pair.by_ink or not here.area or max(abs(there.w - here.w), abs(there.h - here.h)) > 1:
        return None
    box, (dx, dy) = window(here), (round(there.x - here.x), round(there.y - here.y))
    design = survey.tones.design.crop(window(Rect.between(*box).moved(dx, dy))).astype(np.int16)
    page = survey.tones.page.crop(box).astype(np.int16)
    off = np.zeros(page.shape, bool)
    for one, other in ((design, page), (page, design)):
        off |= (one > spread(other, HALO) + PLAIN) | (one < spread(other, HALO, np.minimum) - PLAIN)
    blot(off, box, (rect.grown(HALO + 1) for lid in over for rect in (lid.actual, lid.expected.moved(-dx, -dy))))
    rows, columns = np.nonzero(off)
    if len(rows) < MIN_PIXELS:
        return None
    near = (abs(rows - rows[0]) < DETAIL) & (abs(columns - columns[0]) < DETAIL)
    area = Rect.between(*map(float, (columns[near].min(), rows[0], columns[near].max() + 1, rows[near].max() + 1)))
    return area.moved(box[0] + dx, box[1] + dy), area.moved(*box[:2])


def _differs(survey: Survey, pair: Pair, over: list[Pair]) -> bool:
    there, here = (pair.expected, pair.actual) if pair.by_ink else (pair.design.shown, pair.page.shown)
    resized = max(abs(there.w - here.w), abs(there.h - here.h)) > survey.sides.tolerances.length
    if min(*there[2:], *here[2:]) < SMALLEST or resized:
        return False  # another size crops it otherwise, and has a row of its own
    there, here = (rect.grown(-2 - CORNER * max(pair.page.paint.radii)) for rect in (there, here))
    factor = max(1.0, max(here[2:]) / THUMBNAIL)
    size = max(1, round(here.w / factor)), max(1, round(here.h / factor))
    design, page = (
        softened(np.asarray(picture.image.crop(window(rect)).resize(size, Image.Resampling.BOX)))
        for picture, rect in ((survey.sides.expected, there), (survey.sides.actual, here))
    )
    off = excess(design, page, 1 + (factor < 2))
    if survey.reference.lossy and factor < 4:
        off //= 2  # compression smears fine colour, until several pixels are averaged
    lids = [rect.moved(-at.x, -at.y) for other in over for rect, at in ((other.expected, there), (other.actual, here))]
    blot(off, (0, 0, *size), (Rect(*(value / factor for value in lid)).grown(2) for lid in lids))
    return bool((off > OFF).mean() > OFF_SHARE or (off > 3 * survey.reference.faint).mean() > TINTED_SHARE)
