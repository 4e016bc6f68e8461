"""What the design paints that nothing found on the page accounts for."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageChops

from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.measure.pixels import FAINT, Array, Picture, blot, excess, regions, softened, strongest, window
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.model.geometry import Rect, X, Y

MIN_PIXELS, MAX_PATCHES = 10, 400  # a smaller patch is noise, and more patches are another page
JOIN = (2, 5)  # paint grown this far down and across touches the rest of its word
EDGE, LOSSY_EDGE = 7, 24  # steps of 255 between two pixels that noise does not reach
HALO, LOSSY_HALO = 2, 3  # pixels round a thing that its antialiasing or ringing reaches
NEAR, FAR, NEIGHBOURS = 48, 400, 4  # pixels in which neighbours are sought, and how many of their shifts are tried
MARGIN = 4  # pixels round a patch that its blur and its shift need
OF_EDGE, OF_SWING, PLAINLY = 3, 5, 14  # a pixel differs by these fractions of an edge and its patch, or by these steps
DIFFERING = 0.05  # the page has the same patch if a smaller share of its pixels differ
OTHER_RADIUS = 12  # the design may round a corner this much more: that has a row of its own
CORNER_CUT = 0.3  # a round corner cuts this share of its radius off the diagonal
MAX_FRAME_RADIUS = 90  # rounder than any phone's screen
ROUND, LOPSIDED = 1.6, 0.3  # a round corner runs this much further along the sides than the diagonal, and evenly
RADIUS_PER_CUT, SMOOTHED = 3.5, 1.3  # its radius by the diagonal, and how much further Figma's smoothing runs


class Strays:
    def __init__(self, survey: Survey, aside: list[Rect]) -> None:
        self.survey, picture = survey, survey.sides.expected
        self.least = LOSSY_EDGE if survey.reference.lossy else EDGE
        self._pairs: Grid[Pair] = Grid(picture.bounds)
        for pair in survey.pairs:
            self._pairs.add(pair.expected, pair)
        rim = [picture.bounds.with_span(a, at, 2) for a in (X, Y) for at in (0, picture.bounds.size(a) - 2)]
        edges = _unclaimed(survey, _edges(picture.image, self.least))
        blot(edges, window(picture.bounds), [*aside, *rim])
        self.patches = [rect for rect, mask in _patches(edges) if not self._on_page_too(rect, mask)]

    def neighbours(self, rect: Rect) -> list[Pair]:
        """What was found near a place in the design, the nearest first."""
        near = self._pairs.touching(rect.grown(NEAR)) or self._pairs.touching(rect.grown(FAR))
        return sorted(near, key=lambda pair: _apart(pair.expected, rect))

    def on_page(self, rect: Rect) -> Rect:
        """Where the page would have it: what lies before a gap has not moved, but what follows has."""
        near = self.neighbours(rect)
        before = [p for p in near if p.expected.y < rect.bottom and p.expected.x < rect.right] or near
        return rect.moved(*before[0].shift()) if before else rect

    def _on_page_too(self, rect: Rect, mask: Array) -> bool:
        """The page has paint that is no thing of its own: shadows, markers, the parts of native controls."""
        sides = self.survey.sides
        design = softened(sides.expected.crop(window(rect.grown(MARGIN))))
        limit = min(max(self.least / OF_EDGE, np.ptp(design, axis=(0, 1)).max() / OF_SWING), PLAINLY)
        shifts = [(0.0, 0.0), *(pair.shift() for pair in self.neighbours(rect)[:NEIGHBOURS])]
        for dx, dy in dict.fromkeys((round(dx), round(dy)) for dx, dy in shifts):
            page = softened(sides.actual.crop(window(rect.grown(MARGIN).moved(dx, dy))))
            off = excess(design, page, 2)[MARGIN:-MARGIN, MARGIN:-MARGIN][mask]
            if np.count_nonzero(off > limit) < max(MIN_PIXELS / 2, DIFFERING * off.size):
                return True
        return False


def _apart(one: Rect, other: Rect) -> float:
    """The gap between two rectangles, or between one and the edge of the other that it lies in."""
    if one.contains(other):
        return min(abs(a - b) for a, b in zip(one.edges, other.edges, strict=True))
    return max(0, -one.overlap(other, X)) + 2 * max(0, -one.overlap(other, Y))


def _edges(image: Image.Image, least: int) -> Array:
    changes = (ImageChops.difference(image, ImageChops.offset(image, *by)) for by in ((1, 0), (0, 1)))
    return np.array(ImageChops.lighter(*changes).point(lambda step: 255 * (step >= least)).convert("L")) > 0


def _unclaimed(survey: Survey, edges: Array) -> Array:
    """In paint order, since an opaque box makes room again on the picture that it covers."""
    spare, bounds = edges.copy(), survey.sides.expected.bounds
    for pair in sorted(survey.pairs, key=lambda pair: pair.page.order):
        paint, hollow = pair.page.paint, pair.page.kind == "box" and pair.page in survey.outlines
        inset = CORNER_CUT * (max(paint.radii) + OTHER_RADIUS) + (paint.border.width if paint.border else 0) + HALO + 1
        inner = pair.design.shown.grown(-inset).clipped(bounds)
        left, top, right, bottom = window(inner) if hollow and inner.area and not paint.irregular else (0, 0, 0, 0)
        inside = (edges if paint.fill.a >= 1 else spare)[top:bottom, left:right].copy()
        blot(spare, window(bounds), _claimed(survey, pair))
        spare[top:bottom, left:right] = inside
    return spare


def _claimed(survey: Survey, pair: Pair) -> Iterator[Rect]:
    page, rect = pair.page, pair.design.shown
    halo = LOSSY_HALO if survey.reference.lossy else HALO
    if reading := survey.readings.get(page):
        yield from (part.extents()[0].grown(halo) for part in reading.stretches())
        if isinstance(page, Text) and any(span.type.decoration != "none" for span in page.spans):
            yield pair.expected.grown(halo)
    elif page not in survey.outlines:
        yield pair.expected.grown(halo + 1)
    elif page.art or page.paint.irregular or page.kind == "line":
        yield rect.grown(halo)
    else:
        width = page.paint.border.width if page.paint.border else 0
        corner = min(max(page.paint.radii) + OTHER_RADIUS, min(rect[2:]) / 2)
        for edge, at in enumerate(rect.edges):
            yield rect.grown(halo).with_span(edge % 2, at - halo - width * (edge > 1), width + 2 * halo + 1)
        for x in (rect.x, rect.right - corner):
            yield from (Rect(x, y, corner, corner).grown(1) for y in (rect.y, rect.bottom - corner))


def _patches(edges: Array) -> list[tuple[Rect, Array]]:
    found = regions(edges, JOIN) if np.count_nonzero(edges) >= MIN_PIXELS else []
    found = [(rect, mask) for rect, mask in found if np.count_nonzero(mask) >= MIN_PIXELS]
    return sorted(found, key=lambda patch: -patch[0].area)[:MAX_PATCHES]


def frame_corners(picture: Picture) -> list[Rect]:
    """A frame's own rounded corners, which are not part of the page."""
    found = []
    size = min(MAX_FRAME_RADIUS, min(picture.image.size) // 2) or 1
    for x, y in ((1, 1), (-1, 1), (1, -1), (-1, -1)):
        corner = picture.pixels[::y, ::x][:size, :size].astype(np.int16)
        other = strongest(np.abs(corner - corner[:1, :1])) > FAINT
        across, down, diagonal = (int(line.argmax()) for line in (other[0], other[:, 0], other.diagonal()))
        if diagonal and min(across, down) >= ROUND * diagonal and abs(across - down) <= 2 + LOPSIDED * across:
            place = Rect(picture.bounds.w * (x < 0), picture.bounds.h * (y < 0), 0, 0)
            found.append(place.grown(max(across, down, RADIUS_PER_CUT * diagonal) * SMOOTHED + LOSSY_HALO))
    return found if len(found) > 1 else []
