"""Which part of each picture a row's crops show.

The two sides are laid over each other at the start of the row's setting, or else of its first box. One window is cut
through both, round all that either side has there. So what is right stands still, and only the mistake moves.
"""

from typing import NamedTuple

from uiv_tasks.formats.difference import Difference
from uiv_tasks.model.geometry import Rect, X, Y

WIDEST_RATIO, TALLEST_RATIO = 2.0, 1.0
NARROWEST = 160
"""Below this a crop is only blurred, and shows too little to be recognised."""
MARGIN = 16
CORNER = 56
STRIP = 240
"""How much is shown of a box along the axis on which it is right."""
LONGEST = 600
"""Of a longer length only the end shows, since a few pixels of it would be lost at that scale."""
STEADY = 0.05
"""An axis is right where the edges move by less than this share of the size."""
_AT_THE_EDGE = ("border", "box-shadow", "outline")


class Spot(NamedTuple):
    """A row's place on one side."""

    boxes: list[Rect]
    setting: Rect | None
    frame: Rect

    @classmethod
    def of(cls, boxes: list[Rect], setting: Rect | None, frame: Rect) -> "Spot":
        """Keep the boxes that share a setting. Without one, the first box stands for its repeats."""
        together = [box for box in boxes if setting and box.clipped(setting).area]
        return cls(together or boxes[:1], setting, frame)

    @property
    def origin(self) -> Rect:
        return self.setting or self.boxes[0]

    def laid_over(self, box: Rect) -> Rect:
        return box.moved(-self.origin.x, -self.origin.y)


def windows(row: Difference, spots: list[Spot]) -> list[Rect]:
    """Return one window of the same size for each side."""
    subject = _subject(row, spots).grown(MARGIN)
    width = max(NARROWEST, subject.w, min(subject.h * WIDEST_RATIO, STRIP * WIDEST_RATIO), subject.h * TALLEST_RATIO)
    window = Rect(0, 0, width, max(width / WIDEST_RATIO, subject.h))
    for axis in (X, Y):
        window = window.with_span(axis, _start(subject, window.size(axis), spots, axis), window.size(axis))
    return [window.moved(spot.origin.x, spot.origin.y) for spot in spots]


def _subject(row: Difference, spots: list[Spot]) -> Rect:
    """Return what must be seen. Of a large thing that is the part which shows the mistake, so that it shows large."""
    design, page = ([spot.laid_over(box) for box in spot.boxes] for spot in spots)
    whole = Rect.around([*design, *page])
    if row.property.startswith(_AT_THE_EDGE):
        return _corner(row, design[0], page[0])
    if row.category != "dimensions" and not row.setting:
        return whole._replace(h=min(whole.h, max(spot.frame.w for spot in spots)))
    change = [_change(design, page, axis) / max(whole.size(axis), 1) for axis in (X, Y)]
    for axis in (X, Y):
        if change[axis] < min(STEADY, change[1 - axis]):
            whole = whole.with_span(axis, whole.start(axis), min(whole.size(axis), STRIP))
        elif row.setting:
            around = Rect.around([whole, *(spot.laid_over(spot.origin) for spot in spots)])
            if around.size(axis) <= LONGEST:
                whole = whole.with_span(axis, around.start(axis), around.size(axis))
        elif whole.size(axis) > LONGEST:
            start = max(0, min(design[0].end(axis), page[0].end(axis)) - CORNER)
            whole = whole.with_span(axis, start, whole.end(axis) - start)
    return whole


def _change(design: list[Rect], page: list[Rect], axis: int) -> float:
    pairs = zip(design, page, strict=False)
    return max(max(abs(a.start(axis) - b.start(axis)), abs(a.end(axis) - b.end(axis))) for a, b in pairs)


def _corner(row: Difference, design: Rect, page: Rect) -> Rect:
    """Return a corner that has the edge which the property names. A shadow mostly falls downwards."""
    corner = Rect(0, 0, min(design.w, CORNER * WIDEST_RATIO), min(design.h, CORNER))
    for axis, words in ((X, ("right",)), (Y, ("bottom", "shadow"))):
        if any(word in row.property for word in words):
            near, far = sorted((design.end(axis), page.end(axis)))
            start = max(0, near - corner.size(axis))
            corner = corner.with_span(axis, start, far - start)
    return corner


def _start(subject: Rect, size: float, spots: list[Spot], axis: int) -> float:
    """Centre the window, then move it into both pictures as far as the subject stays in it."""
    frames = [spot.laid_over(spot.frame) for spot in spots]
    start = min(subject.centre(axis) - size / 2, *(frame.end(axis) - size for frame in frames))
    start = max(start, *(frame.start(axis) for frame in frames))
    return max(subject.end(axis) - MARGIN - size, min(start, subject.start(axis) + MARGIN))
