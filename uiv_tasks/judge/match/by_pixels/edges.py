"""Finding a box or a line in the design, one edge at a time, since it may be of another size there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from uiv_tasks.judge.measure.pixels import Array, Picture
from uiv_tasks.judge.measure.reference import Reference
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Thing
from uiv_tasks.model.geometry import Rect, X, Y

SAMPLES = 15
NEAR, FAR = 6, 400
"""How far from where it is expected an edge is looked for: first, and at most."""


class ColorStep(NamedTuple):
    """A change of colour that runs along an edge. A thin border is one step, from its outside to its inside."""

    place: float
    before: Array
    after: Array
    swing: float
    """All the change in it, there and back."""
    peak: float

    def unlike(self, other: "ColorStep") -> float:
        """From 0 for the same colours to about 3."""
        scale = max(self.swing, other.swing) + 4
        ends = (min(1, float(np.abs(a - b).max()) / scale) for a, b in zip(self[1:3], other[1:3], strict=True))
        return sum(ends) + abs(self.swing - other.swing) / scale


@dataclass
class Outline:
    rect: Rect
    visible: list[int]
    """The edges that show on the page, numbered as in `Rect.edges`."""
    found: list[int]


def cross_section(picture: Picture, axis: int, start: int, end: int, band: tuple[float, float]) -> Array:
    """Colours from `start` to `end` along an axis, at a few places in a band across it: place, sample, channel."""
    pixels = picture.pixels.swapaxes(0, 1) if axis == X else picture.pixels
    across = np.linspace(*band, SAMPLES).astype(int).clip(0, pixels.shape[1] - 1)
    return np.asarray(pixels[np.arange(start, end).clip(0, len(pixels) - 1)[:, None], across].astype(np.int16))


def typical(section: Array) -> Array:
    return np.sort(section, axis=1)[:, SAMPLES // 2]


def straight_part(rect: Rect, axis: int, radius: float) -> tuple[float, float]:
    """The band in which the edges at both ends of an axis are clear of the corners."""
    inset = min(radius + 2, rect.size(1 - axis) * (0.42 if rect.size(1 - axis) > 4 else 0.5))
    return rect.start(1 - axis) + inset, rect.end(1 - axis) - inset


def steps(section: Array, start: int, least: float, thickness: int) -> list[ColorStep]:
    change = np.abs(typical(np.diff(section, axis=0))).max(axis=1)
    changing = np.flatnonzero(change >= least)
    if not changing.size:
        return []
    colors, found = typical(section), []
    for run in np.split(changing, np.flatnonzero(np.diff(changing) > thickness) + 1):
        first, last = max(0, int(run[0]) - 1), min(len(change), int(run[-1]) + 2)
        weights = change[first:last]
        place = start + 1 + float(weights @ np.arange(first, last)) / int(weights.sum())
        found.append(ColorStep(place, colors[first], colors[last], float(weights.sum()), float(weights.max())))
    return found


class Tracer:
    def __init__(self, design: Picture, page: Picture, thing: Thing, reference: Reference) -> None:
        self.design, self.page, self.thing = design, page, thing
        self.faint, self.clear = reference.faint, reference.clear_edge
        self.rect, self.radius = thing.shown, max(thing.paint.radii)
        border = thing.paint.border.width if thing.paint.border else 0
        self.thickness = max(1, round(min(self.rect[2:]) if thing.kind == "line" else min(border, 4)))
        self.steps = [self._on_page(edge) for edge in range(4)]

    def _on_page(self, edge: int) -> ColorStep | None:
        axis, at = edge % 2, self.rect.edges[edge]
        if abs(at - self.thing.rect.edges[edge]) > 0.6 or not 0.6 < at < self.page.bounds.size(axis) - 0.6:
            return None
        start, reach = round(at) - self.thickness - 3, self.thickness + 3
        section = cross_section(self.page, axis, start, start + 2 * reach, straight_part(self.rect, axis, self.radius))
        peak = max((step.peak for step in steps(section, start, self.faint, 1)), default=0)
        near = steps(section, start, max(self.faint, peak / 4), self.thickness)
        step = min(near, key=lambda step: abs(step.place - at), default=None)
        return step if step and step.peak >= self.clear and abs(step.place - at) <= self.thickness + 1 else None

    def trace(self, shift: tuple[float, float], inside: Sequence[Pair]) -> Outline:
        """`shift` is that of its neighbours, and `inside` is what was found of its contents."""
        guesses = [[*_content_shift(inside, edge), shift[edge % 2]] for edge in range(4)]
        moves = [guess[0] for guess in guesses]
        found: dict[int, float] = {}
        long = Y if self.rect.w >= self.rect.h else X
        for axis in (long, 1 - long, long):
            for edge in (axis, axis + 2):
                opposite = (edge + 2) % 4
                if edge in found:
                    continue
                options = [*guesses[edge], *([found[opposite]] if opposite in found else [])]
                move = self._find(edge, options, self._moved(moves), self._limit(edge, inside, found))
                if move is not None:
                    found[edge] = moves[edge] = move
                    moves[opposite] = found.get(opposite, moves[opposite] if inside else move)
        for edge in range(4):
            axis = edge % 2
            if edge not in found and abs(self.rect.edges[edge] - self.page.bounds.edges[edge]) <= 0.6:
                moves[edge] = self.design.bounds.edges[edge] - self.rect.edges[edge]
            if self.thing.kind == "line" and axis == long and edge in found:
                moves[axis] = moves[axis + 2] = found[edge]
        return Outline(self._moved(moves), [edge for edge in range(4) if self.steps[edge]], sorted(found))

    def _moved(self, moves: list[float]) -> Rect:
        return Rect.between(*(edge + move for edge, move in zip(self.rect.edges, moves, strict=True)))

    def _limit(self, edge: int, inside: Sequence[Pair], found: dict[int, float]) -> float:
        """The least that this edge can move outward: it stays beyond its contents and the opposite edge."""
        outward, opposite, size = 1 if edge > 1 else -1, (edge + 2) % 4, self.rect.size(edge % 2)
        limits = [outward * found[opposite] - 0.7 * size - 1] if opposite in found else [-size - FAR]
        slack = [0.3 * pair.actual.h + 2 if pair.page.kind == "text" else 2 for pair in inside]
        limits += [
            outward * (pair.expected.edges[edge] - self.rect.edges[edge]) - give
            for pair, give in zip(inside, slack, strict=True)
        ]
        return max(limits)

    def _find(self, edge: int, guesses: list[float], likely: Rect, limit: float) -> float | None:
        step, axis = self.steps[edge], edge % 2
        if step is None:
            return None
        band, outward = straight_part(likely, axis, self.radius), 1 if edge > 1 else -1
        far = round(min(FAR, max(40, 0.6 * self.rect.size(axis))))
        for reach, worst in ((NEAR, 0.5), (far, 1.9)):
            start, end = round(step.place + min(guesses)) - reach, round(step.place + max(guesses)) + reach
            section = cross_section(self.design, axis, start - 4, end + 4, band)
            options = [
                (step.unlike(other) + _cost(min(abs(move - guess) for guess in guesses)), move)
                for least in {max(self.faint, step.peak / share) for share in ((4,) if reach == NEAR else (4, 16))}
                for other in steps(section, start - 4, least, self.thickness)
                if outward * (move := other.place - step.place) >= limit
            ]
            if options and min(options)[0] <= worst:
                return min(options)[1]
        return None


def _cost(distance: float) -> float:
    return float(0.45 * np.log1p(max(0, distance - 1) / 4))


def _content_shift(inside: Sequence[Pair], edge: int) -> list[float]:
    """How far the content nearest to an edge has moved."""
    if not inside:
        return []
    pair = (max if edge > 1 else min)(inside, key=lambda pair: pair.actual.edges[edge])
    return [pair.expected.edges[edge] - pair.actual.edges[edge]]
