"""Sketching what a row's values do not say about it, so that a decision can lapse when that changes."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from uiv_tasks.formats.look import COLOR_CELLS, COVERED, DIGITS, SHAPE_CELLS, TOP, AreaSketch, ColorSketch, ShapeSketch
from uiv_tasks.formats.members import mark
from uiv_tasks.judge.check import Effect, LookOf
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.measure.pixels import FAINT, Array, Picture, against_ground, blot, window
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import Rect

REACH = 2.0  # a shape's cells reach this many standard deviations from the centre of its ink
SOFT = 0.6  # pixels: each cell gathers ink from at least this far, so that antialiasing evens out
AVERAGE_CELL = 12  # the digit of a cell with the average amount of ink
SAME_INK = 40  # steps of 255
RIM = 0.06  # this share of an area's side is left out, since its corners and border have rows of their own
MOST_SAMPLES = 512  # along each side of an area
MOSTLY_COVERED = 0.5
NOTHING_ASIDE = "w:"  # in place of an empty look, with which a decision would hold at any
MOST_ART = 24  # of one finding's icons and pictures, only the largest are sketched


def sketches(matching: Matching, finding: Finding) -> Iterator[object]:
    """Yield what its check declares, and what it has set aside. Call it before the findings are folded."""
    own = list(_declared(matching, finding))
    may_set_aside = not matching.sides.layered and finding.displaces
    yield from own or [NOTHING_ASIDE] * may_set_aside
    for hidden in finding.set_aside:
        yield f"w:{mark(hidden.label, hidden.expected, hidden.actual)}"
        yield from sketches(matching, hidden)


def _declared(matching: Matching, finding: Finding) -> Iterator[object]:
    sides = matching.sides
    match finding.check.look:
        case LookOf.SHAPE if not finding.pair or finding.pair.page.kind not in ("picture", "box"):
            wanted = next((sides.expected.ink_color(box) for box in finding.design_boxes), None)
            yield from (shape_sketch(sides.actual, box, wanted) for box in finding.page_boxes)
        case LookOf.SHAPE | LookOf.COLORS:
            under = finding.pair.page if finding.pair and finding.page_boxes == [finding.pair.actual] else None
            over = _over(under, [*sides.page.texts, *sides.page.shapes]) if under else []
            yield from (color_sketch(sides.actual, box, over) for box in finding.page_boxes)
            # A patch of paint is no thing with a size of its own, so its look includes how far it reaches.
            yield from (AreaSketch(Rect(*map(round, box))) for box in finding.design_boxes if not under)
        case LookOf.ART if finding.has(Effect.ABSENT_FROM_DESIGN):
            things = [*sides.page.texts, *sides.page.shapes]
            held = [t for t in things if any(sides.dom.holds(element, t.owner) for element in finding.elements)]
            yield from _art(
                sides.actual, _inside(matching.extra if sides.layered else held, finding.page_boxes), things
            )
        case LookOf.ART if sides.layered:
            yield from _art(sides.expected, _inside(matching.missing, finding.design_boxes), [])
        case LookOf.ART:
            yield from (color_sketch(sides.expected, box) for box in finding.design_boxes[:MOST_ART])
        case LookOf.PAGE:
            yield f"w:{mark(*' '.join(text.text for text in sides.page.texts).split())}"
            yield color_sketch(sides.actual, sides.actual.bounds)
            yield from _art(sides.actual, [thing for thing in sides.page.shapes if thing.art], sides.page.texts)


def _inside(things: Sequence[Thing], boxes: list[Rect]) -> list[Thing]:
    """Return the art in the boxes. Plain shapes count too, unless they go with words, which the row quotes."""
    found = [thing for thing in things if any(box.contains(thing.shown, 1) for box in boxes)]
    worded = any(isinstance(thing, Text) for thing in found)
    return [thing for thing in found if thing.art or not worded]


def _art(picture: Picture, things: Sequence[Thing], others: Sequence[Thing]) -> Iterator[object]:
    for thing in sorted(things, key=lambda thing: -thing.shown.area)[:MOST_ART]:
        if thing.kind == "icon":
            yield shape_sketch(picture, thing.shown)
        else:
            yield color_sketch(picture, thing.shown, _over(thing, others))


def _over(under: Thing, things: Sequence[Thing]) -> list[Rect]:
    """Return what is drawn on a thing, which is judged in its own right."""
    return [t.shown for t in things if t.order > under.order and t.shown.clipped(under.shown).area < under.shown.area]


def shape_sketch(picture: Picture, box: Rect, wanted: Color | None = None) -> object:
    """`wanted` is the colour of the design's ink."""
    pixels = picture.crop(window(box.clipped(picture.bounds).grown(1))).astype(np.int16)
    ground, contrast, _ = against_ground(pixels)
    ink = np.where(contrast >= FAINT, contrast, 0).astype(np.float32)
    if not ink.any():
        return "blank"
    spreads, weights = [], []
    for profile in (ink.sum(axis=0), ink.sum(axis=1)):
        places = np.arange(len(profile))
        centre = np.average(places, weights=profile)
        spreads.append(math.sqrt(np.average((places - centre) ** 2, weights=profile) + 1))
        step = 2 * REACH * spreads[-1] / SHAPE_CELLS
        middles = centre + step * (np.arange(SHAPE_CELLS) - (SHAPE_CELLS - 1) / 2)
        weights.append(_gathering(middles, len(profile), math.hypot(SOFT, step / 2)))
    cells = weights[1] @ ink @ weights[0].T
    added = (pixels - ground).sum(axis=(0, 1)) / ((2 * REACH) ** 2 * spreads[0] * spreads[1])
    shown = picture.ink_color(box)
    return ShapeSketch(
        tuple(round(10 * spread) for spread in spreads),
        tuple(map(int, ground)),
        () if wanted and shown and wanted.distance(shown) <= SAME_INK else tuple(round(float(one)) for one in added),
        "".join(DIGITS[min(TOP, round(float(cell)))] for cell in (cells * AVERAGE_CELL / cells.mean()).flat),
    )


def color_sketch(picture: Picture, box: Rect, over: Sequence[Rect] = ()) -> ColorSketch:
    box = box.clipped(picture.bounds)
    area = window(Rect(box.x + RIM * box.w, box.y + RIM * box.h, (1 - 2 * RIM) * box.w, (1 - 2 * RIM) * box.h))
    pixels = picture.crop(area)
    free: Array = np.ones(pixels.shape[:2], np.uint8)
    blot(free, area, (rect.grown(1) for rect in over))
    down, across = 1 + len(free) // MOST_SAMPLES, 1 + len(free[0]) // MOST_SAMPLES
    pixels, free = pixels[::down, ::across], free[::down, ::across]
    rows, columns = _even_cells(len(free)), _even_cells(len(free[0]))
    shares = rows @ free @ columns.T
    sums = np.stack([rows @ (pixels[..., channel] * free) @ columns.T for channel in range(3)], axis=-1)
    cells = (
        COVERED if share < MOSTLY_COVERED else DIGITS[round(float(total / share) * TOP / 255)]
        for share, totals in zip(shares.flat, sums.reshape(-1, 3), strict=True)
        for total in totals
    )
    return ColorSketch(round(min(box.w, box.h)), "".join(cells))


def _even_cells(size: int) -> Array:
    step = size / COLOR_CELLS
    return _gathering((np.arange(COLOR_CELLS) + 0.5) * step - 0.5, size, max(SOFT, step / 2))


def _gathering(middles: Array, size: int, width: float) -> Array:
    """Return for each cell the weight of each pixel: a bell round the cell's middle."""
    bells = np.exp(-0.5 * ((np.arange(size) - middles[:, None]) / width) ** 2)
    return np.asarray(bells / max(bells.sum(axis=1).max(), np.finfo(float).tiny))
