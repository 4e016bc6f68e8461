"""The last look: any paint that differs where no check had anything to say."""

from collections.abc import Iterator

import numpy as np

from uiv_tasks.judge.checks.about import legacy
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.measure.pixels import Array, apart, blot, excess, softened
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import Rect, X, Y

FAINT, PLAIN = 4, 14
"""Steps of 255: a faint difference counts over a large area, a plain one over a few pixels."""
FAINT_AREA, PLAIN_AREA = 1500, 10
JOIN = 12
"""Patches within twice this many pixels of each other are one."""
TILE, STACK = 32, 64
MAX_ROWS = 5


def sweep(sides: Sides, pairs: list[Pair], aside: list[Rect]) -> list[Finding]:
    """`aside` are the areas that already have a row or a ruling."""
    shift = _common_shift(pairs, sides.tolerances.length)
    frame = sides.expected.bounds.clipped(sides.actual.bounds.moved(0, -shift))
    box = (0, 0, int(frame.right), int(frame.bottom))
    ours, theirs = sides.expected.crop(box), sides.actual.crop((0, shift, box[2], box[3] + shift))
    differs = apart(ours, theirs) >= max(FAINT, sides.tolerances.color + 1)
    aside = [rect.grown(3).moved(0, -by) for rect in aside for by in {0, shift}]
    blot(differs, box, [*_checked(pairs, shift), *_frame_edges(sides), *aside, Rect(0, 0, frame.w, frame.y)])
    off = _excess_where(differs, sides, shift)
    if soft := [
        t.shown.grown(4 * t.paint.blur)
        for t in (*sides.design.shapes, sides.design.canvas)
        if t.paint.textured or t.paint.backdrop_blur
    ]:
        # Gradients and blurs are dithered and sampled differently, so faint differences under them mean nothing.
        plain = off * (off >= PLAIN)
        blot(off, box, soft)
        off = np.maximum(off, plain)
    if np.count_nonzero(off >= PLAIN) < PLAIN_AREA and np.count_nonzero(off >= FAINT) < FAINT_AREA:
        return []
    regions = sorted(_regions(off), key=lambda region: -region[0].area)
    largest: dict[int, Finding] = {}
    for region in regions[: 10 * MAX_ROWS]:
        finding = _finding(sides, *region, shift)
        first = largest.setdefault(finding.elements[0], finding)
        if first is not finding:
            first.design_boxes += finding.design_boxes
            first.page_boxes += finding.page_boxes
    return list(largest.values())[:MAX_ROWS]


def _common_shift(pairs: list[Pair], tolerance: float) -> int:
    """How far the page as a whole lies below the design, as when it has no room for a status bar that is ruled out."""
    shift = float(np.median([pair.shift()[1] for pair in pairs])) if pairs else 0
    return round(shift) if abs(shift) > tolerance else 0


def _excess_where(differs: Array, sides: Sides, shift: int) -> Array:
    """Worked out only for the tiles in which something differs. Their margins keep them apart in a stack."""
    off, busy = np.zeros(differs.shape, np.uint8), _tiles(differs)
    reach = max(1, min(8, round(sides.tolerances.length)))
    pad = reach + 1
    side = TILE + 2 * pad
    for first in range(0, len(busy), STACK):
        corners = busy[first : first + STACK]
        ours, theirs = (
            np.vstack([picture.crop((x - pad, y + dy - pad, x - pad + side, y + dy - pad + side)) for y, x in corners])
            for picture, dy in ((sides.expected, 0), (sides.actual, shift))
        )
        tiles = excess(softened(ours), softened(theirs), reach).reshape(-1, side, side)[:, pad:-pad, pad:-pad]
        for (top, left), tile in zip(corners, tiles, strict=True):
            counted = differs[top : top + TILE, left : left + TILE]
            off[top : top + TILE, left : left + TILE] = tile[: counted.shape[0], : counted.shape[1]] * counted
    return off


def _tiles(differs: Array) -> list[tuple[int, int]]:
    rows = np.maximum.reduceat(differs, np.arange(0, differs.shape[0], TILE), axis=0)
    busy = np.maximum.reduceat(rows, np.arange(0, differs.shape[1], TILE), axis=1)
    return [(int(row) * TILE, int(column) * TILE) for row, column in np.argwhere(busy)]


def _checked(pairs: list[Pair], shift: int) -> Iterator[Rect]:
    """Text, art, and the edges of boxes: each was measured, and may lie a little off for good reasons."""
    for pair in pairs:
        design, page = pair.design, pair.page
        actual = pair.actual.moved(0, -shift)
        both = Rect.around([pair.expected, actual])
        if isinstance(design, Text):
            yield both.grown(2 + 0.25 * design.type.size)
        elif design.kind != "box" or page.kind != "box":
            yield both.grown(2)
        elif (apart := pair.expected.distance(actual)) > 0.1 or any(edge % 1 for edge in actual.edges):
            corner = max(design.paint.radii) * 0.6 if apart > 1 else -1
            for axis in (X, Y):
                for edge in (axis, axis + 2):
                    low, high = sorted((pair.expected.edges[edge], actual.edges[edge]))
                    yield both.grown(2).with_span(axis, low - 3 - corner, high - low + 6 + 2 * corner)


def _frame_edges(sides: Sides) -> list[Rect]:
    """The frame's own rounded corners and outline are not part of the page."""
    frame, paint = sides.design.bounds, sides.design.canvas.paint
    corners = ((0, 0), (frame.w, 0), (frame.w, frame.h), (0, frame.h))
    rects = [
        Rect(x, y, 0, 0).grown(min(radius * 1.3, frame.w / 2) + 1)
        for (x, y), radius in zip(corners, paint.radii, strict=True)
    ]
    width = 1 + (paint.border.width if paint.border else 0)
    return [*rects, *(frame.with_span(axis, at, width) for axis in (X, Y) for at in (0, frame.size(axis) - width))]


def _regions(off: Array) -> Iterator[tuple[Rect, tuple[int, int]]]:
    """Each patch that is large or strong enough, with its worst pixel."""
    from scipy import ndimage

    labels, _ = ndimage.label(ndimage.maximum_filter(off >= FAINT, 2 * JOIN + 1))
    for number, (rows, columns) in enumerate(ndimage.find_objects(labels), start=1):
        patch = off[rows, columns] * (labels[rows, columns] == number)
        if np.count_nonzero(patch >= PLAIN) >= PLAIN_AREA or np.count_nonzero(patch >= FAINT) >= FAINT_AREA:
            y, x = np.unravel_index(patch.argmax(), patch.shape)
            rect = Rect.between(columns.start, rows.start, columns.stop, rows.stop).grown(1 - JOIN)
            yield rect, (columns.start + int(x), rows.start + int(y))


def element_under(dom: Dom, rect: Rect) -> int:
    """The smallest element that holds most of an area."""
    holding = [
        (box.area, -element)
        for element in dom.within(dom.root)
        if (box := dom.elements[element].box) and box.clipped(rect).area >= 0.7 * rect.area
    ]
    return -min(holding)[1] if holding else dom.root


def _finding(sides: Sides, rect: Rect, worst: tuple[int, int], shift: int) -> Finding:
    x, y = worst
    expected, actual = (
        Color(*map(float, pixel)).hex for pixel in (sides.expected.pixels[y, x], sides.actual.pixels[y + shift, x])
    )
    design_box, rect = rect, rect.moved(0, shift)
    size = f"{round(rect.w)}x{round(rect.h)}px"
    return legacy(
        category="visual", property="paint", expected=expected, actual=actual, confidence="MEDIUM", changes=[],
        elements=[element_under(sides.dom, rect)], design_boxes=[design_box], page_boxes=[rect],
        fix=f"Paint the {size} area at {round(rect.x)}, {round(rect.y)} in {{}} as the design does.",
    )  # fmt: skip
