"""What the design paints that nothing found on the page accounts for."""

from collections.abc import Iterator

import numpy as np
from PIL import ImageChops

from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.measure.pixels import Array, Picture, blot, excess, softened, strongest, window
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.model.geometry import Rect, X, Y

MIN_PIXELS = 10
JOIN = (5, 11)
"""Paint this near, down and across, is one patch."""
MAX_PATCHES = 400
MAX_FRAME_RADIUS = 90
OTHER_RADIUS = 12
"""The design may round a corner this much more: that has a row of its own."""


class Strays:
    def __init__(self, survey: Survey, aside: list[Rect]) -> None:
        self.survey, picture = survey, survey.sides.expected
        self.least = 24 if survey.reference.lossy else 7
        self._pairs: Grid[Pair] = Grid(picture.bounds)
        for pair in survey.pairs:
            self._pairs.add(pair.expected, pair)
        edges = _edges(picture, self.least)
        rim = [picture.bounds.with_span(a, at, 2) for a in (X, Y) for at in (0, picture.bounds.size(a) - 2)]
        edges = _unclaimed(survey, edges)
        blot(edges, window(picture.bounds), [*aside, *rim])
        self.patches = [rect for rect, mask in _patches(edges) if not self._on_page_too(rect, mask)]

    def neighbours(self, rect: Rect) -> list[Pair]:
        """What was found near a place in the design, the nearest first."""
        near = self._pairs.touching(rect.grown(48)) or self._pairs.touching(rect.grown(400))
        return sorted(near, key=lambda pair: _apart(pair.expected, rect))

    def on_page(self, rect: Rect) -> Rect:
        """Where the page would have it: what lies before a gap has not moved, but what follows has."""
        near = self.neighbours(rect)
        before = [p for p in near if p.expected.y < rect.bottom and p.expected.x < rect.right] or near
        return rect.moved(*before[0].shift()) if before else rect

    def _on_page_too(self, rect: Rect, mask: Array) -> bool:
        """The page has paint that is no thing of its own: shadows, markers, the parts of native controls."""
        sides = self.survey.sides
        ours = softened(sides.expected.crop(window(rect.grown(4))))
        shifts = [(0.0, 0.0), *(pair.shift() for pair in self.neighbours(rect)[:4])]
        for dx, dy in dict.fromkeys((round(dx), round(dy)) for dx, dy in shifts):
            theirs = softened(sides.actual.crop(window(rect.grown(4).moved(dx, dy))))
            off = excess(ours, theirs, 2)[4:-4, 4:-4][mask]
            swing = int(strongest(np.ptp(ours.reshape(-1, 3), axis=0)))
            if np.count_nonzero(off > min(max(self.least / 3, swing / 5), 14)) < max(MIN_PIXELS / 2, 0.05 * off.size):
                return True
        return False


def _apart(one: Rect, other: Rect) -> float:
    """The gap between two rectangles, or between one and the edge of the other that it lies in."""
    if one.contains(other):
        return min(abs(a - b) for a, b in zip(one.edges, other.edges, strict=True))
    return max(0, -one.overlap(other, X)) + 2 * max(0, -one.overlap(other, Y))


def _edges(picture: Picture, least: int) -> Array:
    image = picture.image
    change = ImageChops.lighter(
        *(ImageChops.difference(image, ImageChops.offset(image, *by)) for by in ((1, 0), (0, 1)))
    )
    return np.array(change.point(lambda step: 255 * (step >= least)).convert("L")) > 0


def _unclaimed(survey: Survey, edges: Array) -> Array:
    """In paint order, since an opaque box makes room again on the picture that it covers."""
    spare, bounds = edges.copy(), survey.sides.expected.bounds
    for pair in sorted(survey.pairs, key=lambda pair: pair.page.order):
        paint, hollow = pair.page.paint, pair.page.kind == "box" and pair.page in survey.outlines
        inset = 0.3 * (max(paint.radii) + OTHER_RADIUS) + (paint.border.width if paint.border else 0) + 3
        inner = pair.design.shown.grown(-inset).clipped(bounds)
        left, top, right, bottom = window(inner) if hollow and inner.area and not paint.irregular else (0, 0, 0, 0)
        inside = (edges if paint.fill.a >= 1 else spare)[top:bottom, left:right].copy()
        blot(spare, window(bounds), _claimed(survey, pair))
        spare[top:bottom, left:right] = inside
    return spare


def _claimed(survey: Survey, pair: Pair) -> Iterator[Rect]:
    page, rect = pair.page, pair.design.shown
    halo = 3 if survey.reference.lossy else 2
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
    if np.count_nonzero(edges) < MIN_PIXELS:
        return []
    from scipy import ndimage

    labels = ndimage.label(ndimage.maximum_filter(edges, JOIN))[0] * edges
    found = []
    for number, (rows, columns) in enumerate(ndimage.find_objects(labels), start=1):
        mask = labels[rows, columns] == number
        if np.count_nonzero(mask) >= MIN_PIXELS:
            found.append((Rect.between(columns.start, rows.start, columns.stop, rows.stop), mask))
    return sorted(found, key=lambda patch: -patch[0].area)[:MAX_PATCHES]


def frame_corners(picture: Picture) -> list[Rect]:
    """A frame's own rounded corners, which are not part of the page."""
    found = []
    size = min(MAX_FRAME_RADIUS, min(picture.image.size) // 2)
    for x, y in ((1, 1), (-1, 1), (1, -1), (-1, -1)):
        corner = picture.pixels[::y, ::x][:size, :size].astype(np.int16)
        other = strongest(np.abs(corner - corner[:1, :1])) > 6
        across, down, diagonal = (
            int(line.argmax()) if line.size else 0
            for line in (other[:1].ravel(), other[:, :1].ravel(), other.diagonal())
        )
        if diagonal and min(across, down) >= 1.6 * diagonal and abs(across - down) <= 2 + 0.3 * across:
            place = Rect(picture.bounds.w * (x < 0), picture.bounds.h * (y < 0), 0, 0)
            found.append(place.grown(max(across, down, 3.5 * diagonal) * 1.3 + 3))
    return found if len(found) > 1 else []
