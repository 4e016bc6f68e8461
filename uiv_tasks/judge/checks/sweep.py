"""The last look: any paint that differs where no check had anything to say."""

from collections.abc import Iterator

import numpy as np

from uiv_tasks.judge.check import Check, Effect, LookOf, Threshold
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.measure.noise import SMEAR_REACH
from uiv_tasks.judge.measure.pixels import Array, apart, blot, excess, regions, softened
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import Rect, X, Y

FAINT = Threshold(4, "A difference of this many steps of 255 counts over FAINT_AREA.")
FAINT_AREA = Threshold(1500, "Pixels: a faint difference shows only over a large area.")
PLAIN = Threshold(14, "A difference of this many steps of 255 counts over PLAIN_AREA.")
PLAIN_AREA = Threshold(10, "Pixels: fewer are antialiasing.")
SWEEP = Check("paint.sweep", "visual", "paint", thresholds=(FAINT, FAINT_AREA, PLAIN, PLAIN_AREA), look=LookOf.COLORS)
JOIN = 12  # patches within twice this many pixels of each other are one
TILE, STACK = 32, 64  # differences are worked out in tiles of this size, so many at a time
SMALL_BOX = 24  # pixels
MAX_ROWS, MAX_PATCHES, MAX_REACH = 5, 50, 8
HALO, BLUR_HALO, TEXT_HALO = 3, 4, 0.25  # pixels round what was checked; in blur radii; in font sizes
CORNER, SMOOTHED_CORNER = 0.6, 1.3  # in radii: how far a corner reaches in from an edge, and along it
SHADOW_REACH, OWN_SHADOW = 64, 48  # pixels: how far a shadow reaches, and how near its box a shadow's patch lies


def sweep(matching: Matching, known: list[Finding]) -> list[Finding]:
    """Compare the two pictures wherever there is no row, no ruling and nothing that was checked by itself."""
    sides, pairs = matching.sides, [pair for pair in matching.placed if pair.page.unseen != "covered"]
    aside = [*matching.ignored_areas, *matching.frame_corners, *_accounted_for(matching, known)]
    shift = _common_shift(pairs, sides.place_tolerance)
    frame = sides.expected.bounds.clipped(sides.actual.bounds.moved(0, -shift))
    box = (0, 0, int(frame.right), int(frame.bottom))
    design, page = sides.expected.crop(box), sides.actual.crop((0, shift, box[2], box[3] + shift))
    # Faint paint is lost in a lossy picture, and layers state it anyway.
    least = int(PLAIN if sides.layered and sides.expected.lossy else FAINT)
    differs = apart(design, page) >= max(least, sides.tolerances.color + 1)
    aside = [rect.grown(HALO).moved(0, -by) for rect in aside for by in {0, shift}]
    blot(differs, box, [*_checked(pairs, shift), *_frame_edges(sides), *aside, Rect(0, 0, frame.w, frame.y)])
    if sides.layered and sides.expected.lossy:  # a small box's colour is the first that saving loses
        blot(differs, box, (p.expected.grown(HALO) for p in pairs if max(p.expected[2:]) <= SMALL_BOX))
    off = _excess_where(differs, sides, shift)
    things = (*sides.design.shapes, sides.design.canvas)
    if soft := [t.shown.grown(BLUR_HALO * t.paint.blur) for t in things if t.paint.textured or t.paint.backdrop_blur]:
        # Gradients and blurs are dithered and sampled differently, so faint differences under them mean nothing.
        plain = off * (off >= int(PLAIN))
        blot(off, box, soft)
        off = np.maximum(off, plain)
    patches = sorted(_patches(off), key=lambda patch: -patch[0].area) if _shows(off) else []
    SWEEP.decided(matching.canvas, bool(patches), "no patch that differs", f"{len(patches)}", PLAIN)
    largest: dict[int, Finding] = {}
    for patch in patches[:MAX_PATCHES]:
        finding = _finding(sides, *patch, shift)
        first = largest.setdefault(finding.elements[0], finding)
        if first is not finding:
            first.design_boxes += finding.design_boxes
            first.page_boxes += finding.page_boxes
    boxes = [pair.page for pair in pairs if pair.pixels and not pair.by_ink and pair.page.kind in ("box", "picture")]
    for finding in largest.values():
        # With no layer to state its shadow, what differs all round a box is that, though it lies on the box's parent.
        area = finding.page_boxes[0]
        casting = [box for box in boxes if box.shown.distance(area) <= OWN_SHADOW and box.shown.clipped(area).area]
        finding.elements = (
            [min(casting, key=lambda box: box.shown.distance(area)).owner] if casting else finding.elements
        )
    return list(largest.values())[:MAX_ROWS]


def _shows(off: Array) -> bool:
    return bool(np.count_nonzero(off >= int(PLAIN)) >= PLAIN_AREA or np.count_nonzero(off >= int(FAINT)) >= FAINT_AREA)


def _accounted_for(matching: Matching, findings: list[Finding]) -> Iterator[Rect]:
    """Yield the areas that have a row, and what was matched by pixels. Of a box that is only its edges."""
    for finding in (finding for finding in findings if not finding.minor):
        reach = SHADOW_REACH if finding.has(Effect.PAINTS_OUTSIDE) else 0
        yield from (box.grown(reach) for box in (*finding.design_boxes, *finding.page_boxes))
    for thing in matching.by_pixels:
        rect, rim = thing.shown, HALO + 1 + max(thing.paint.radii) / 2
        if thing.kind != "box" or thing.paint.textured:
            yield rect
        else:
            yield from (rect.with_span(a, at, rim) for a in (X, Y) for at in (rect.start(a), rect.end(a) - rim))


def _common_shift(pairs: list[Pair], tolerance: float) -> int:
    """Return how far the whole page lies below the design, as when it has no room for a status bar."""
    shift = float(np.median([pair.shift()[1] for pair in pairs])) if pairs else 0
    return round(shift) if abs(shift) > tolerance else 0


def _excess_where(differs: Array, sides: Sides, shift: int) -> Array:
    """Worked out only for the tiles in which something differs. Their margins keep them apart in a stack."""
    off, busy = np.zeros(differs.shape, np.uint8), _tiles(differs)
    reach = max(1, min(MAX_REACH, round(sides.place_tolerance)))
    pad = max(reach, SMEAR_REACH * sides.expected.noisy) + 1
    side = TILE + 2 * pad
    for first in range(0, len(busy), STACK):
        corners = busy[first : first + STACK]
        design, page = (
            np.vstack([picture.crop((x - pad, y + dy - pad, x - pad + side, y + dy - pad + side)) for y, x in corners])
            for picture, dy in ((sides.expected, 0), (sides.actual, shift))
        )
        design = sides.expected.denoised(softened(design), page := softened(page))
        tiles = excess(design, page, reach).reshape(-1, side, side)[:, pad:-pad, pad:-pad]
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
            yield both.grown(2 + TEXT_HALO * design.type.size)
        elif design.kind != "box" or page.kind != "box":
            yield both.grown(2)
        elif (apart := pair.expected.distance(actual)) > 0.1 or any(edge % 1 for edge in actual.edges):
            corner = max(design.paint.radii) * CORNER if apart > 1 else -1
            for axis in (X, Y):
                for edge in (axis, axis + 2):
                    low, high = sorted((pair.expected.edges[edge], actual.edges[edge]))
                    yield both.grown(2).with_span(axis, low - HALO - corner, high - low + 2 * (HALO + corner))


def _frame_edges(sides: Sides) -> list[Rect]:
    """The frame's own rounded corners and outline are not part of the page."""
    frame, paint = sides.design.bounds, sides.design.canvas.paint
    corners = ((0, 0), (frame.w, 0), (frame.w, frame.h), (0, frame.h))
    rects = [
        Rect(x, y, 0, 0).grown(min(radius * SMOOTHED_CORNER, frame.w / 2) + 1)
        for (x, y), radius in zip(corners, paint.radii, strict=True)
    ]
    width = 1 + (paint.border.width if paint.border else 0)
    return [*rects, *(frame.with_span(axis, at, width) for axis in (X, Y) for at in (0, frame.size(axis) - width))]


def _patches(off: Array) -> Iterator[tuple[Rect, tuple[int, int]]]:
    """Yield each patch that is large or strong enough, with its worst pixel."""
    for rect, mask in regions(off >= int(FAINT), (JOIN, JOIN)):
        left, top, right, bottom = map(int, rect.edges)
        if _shows(patch := off[top:bottom, left:right] * mask):
            y, x = np.unravel_index(patch.argmax(), patch.shape)
            reach = rect.grown(JOIN).clipped(Rect(0, 0, *off.shape[::-1]))
            yield reach.grown(1 - JOIN), (left + int(x), top + int(y))


def _finding(sides: Sides, rect: Rect, worst: tuple[int, int], shift: int) -> Finding:
    (x, y), here = worst, rect.moved(0, shift)
    pixels = sides.expected.pixels[y, x], sides.actual.pixels[y + shift, x]
    expected, actual = (Color(*map(float, pixel)).hex for pixel in pixels)
    area = f"{round(here.w)}x{round(here.h)}px area at {round(here.x)}, {round(here.y)}"
    fix = f"Paint the {area} in {{}} as the design does."
    finding = Finding(SWEEP, expected, actual, [sides.dom.under(here)], fix=fix, changes=[], confidence="MEDIUM")
    finding.design_boxes, finding.page_boxes = [rect], [here]
    return finding
