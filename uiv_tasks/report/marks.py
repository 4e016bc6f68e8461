"""Where each row's outlines and numbered pin go on one side, with no pin on top of another."""

import math
from collections.abc import Iterator
from itertools import chain
from typing import Literal, NamedTuple

from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.report import Report
from uiv_tasks.model.geometry import Rect
from uiv_tasks.report.wording import numbered

Side = Literal["design", "page"]
Point = tuple[float, float]
MOST_BOXES = 24
MOST_RINGS = 12
FARTHEST = 400
LEAST_ROOM = (180, 120)
"""Pins may stand beside and below a picture that is smaller than this, such as one button."""


class Mark(NamedTuple):
    number: int
    difference: Difference
    boxes: list[Rect]
    borrowed: bool
    """The thing is not on this side, so the boxes show where the other side has it."""
    anchor: Point
    """The corner that the pin stands for."""
    pin: Point


def marks(report: Report, side: Side, size: tuple[int, int], radius: float) -> list[Mark]:
    """One mark for every row, within a picture of `size`."""
    pins = _Pins(size, radius)
    found = []
    for number, difference in numbered(report):
        own, other = difference.design_boxes, difference.page_boxes
        if side == "page":
            own, other = other, own
        boxes = [_inside(box, size) for box in (own or other)[:MOST_BOXES]]
        anchor, pin = pins.place(boxes[0] if boxes else Rect(0, 0, 0, 0))
        found.append(Mark(number, difference, boxes, not own or difference.absent_from == side, anchor, pin))
    return found


def room(size: tuple[int, int]) -> tuple[int, int]:
    return max(size[0], LEAST_ROOM[0]), max(size[1], LEAST_ROOM[1])


def _inside(box: Rect, size: tuple[int, int]) -> Rect:
    """A box beyond the picture shrinks to a line on the nearest edge, so that its row still has a mark."""
    left, top, right, bottom = (min(max(edge, 0), size[i % 2]) for i, edge in enumerate(box.edges))
    return Rect.between(left, top, right, bottom)


def _corners(box: Rect) -> list[Point]:
    # A far corner of a very large box would put the pin out of sight of the box's start.
    return [(x, y) for y in (box.y, box.y + min(box.h, FARTHEST)) for x in (box.x, box.right)]


class _Pins:
    def __init__(self, size: tuple[int, int], radius: float) -> None:
        self._size, self._radius, self._pitch = room(size), radius, 2 * radius + 2
        self._small = self._size != size
        self._cells: dict[tuple[int, int], list[Point]] = {}
        self._searches: dict[Point, Iterator[Point]] = {}

    def place(self, box: Rect) -> tuple[Point, Point]:
        """A corner of the box and a spot for its pin: the first corner with room, else the nearest free spot."""
        # Just outside the corner, where a pin hides the least of what it points at.
        outside = [self._clamped(*point) for point in _corners(box.grown(self._radius * 0.6))]
        corners = list(zip(_corners(box), outside, strict=True))
        if self._small:
            corners = corners[-1:]
        first, start = corners[0]
        # A spot that was taken stays taken, so a later search from the same place goes on where the last one stopped.
        search = self._searches.setdefault(start, self._around(start))
        options = chain(corners, ((first, spot) for spot in search))
        corner, spot = next((option for option in options if self._is_free(option[1])), corners[0])
        self._cells.setdefault(self._cell(spot), []).append(spot)
        return corner, spot

    def _around(self, centre: Point) -> Iterator[Point]:
        for ring in range(1, MOST_RINGS + 1):
            for step in range(8 * ring):
                angle, reach = -math.tau * step / (8 * ring), ring * self._pitch
                yield self._clamped(centre[0] + reach * math.cos(angle), centre[1] + reach * math.sin(angle))

    def _clamped(self, x: float, y: float) -> Point:
        edge = self._radius + 1
        return max(edge, min(x, self._size[0] - edge)), max(edge, min(y, self._size[1] - edge))

    def _cell(self, point: Point) -> tuple[int, int]:
        return int(point[0] // self._pitch), int(point[1] // self._pitch)

    def _is_free(self, point: Point) -> bool:
        column, row = self._cell(point)
        near = (pin for i in (-1, 0, 1) for j in (-1, 0, 1) for pin in self._cells.get((column + i, row + j), ()))
        return all(math.dist(pin, point) >= self._pitch - 1 for pin in near)
