"""Finding a box or a line in the design, one edge at a time, since it may be of another size there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from uiv_tasks.judge.measure.pixels import Array, Picture
from uiv_tasks.judge.measure.reference import Reference
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Thing
from uiv_tasks.model.geometry import Rect, X, Y

SAMPLES = 15  # places along an edge: their median ignores whatever crosses it
NEAR, FAR = 6, 400  # pixels from its likely place in which an edge is looked for first, and at most
LEAST_FAR, RESIZED = 40, 0.6  # the second search goes this many pixels, or this share of the box's size
WORST_NEAR, WORST_FAR = 0.5, 1.9  # the highest cost of an edge in each search: the first takes only a sure one
WEAKER, FAINTEST = 4, 16  # a step this many times weaker than the edge is something else, or in the second search this
DISTANCE_COST, NEARBY = 0.45, 4  # what an edge costs for each e-fold of this many pixels
STRANGER_COST = 1.5  # and for lying beyond a text that is outside the box on the page: only a last resort
COLOR_NOISE = 4  # steps of 255, which keep two faint edges from looking unlike
SNAPPED, BLEED = 0.6, 3  # pixels that an edge moves when it is drawn, and that its antialiasing reaches
THICKEST = 4  # a wider border has two edges of its own
CORNER_SHARE, THIN = 0.42, 4  # a round end leaves a little straight edge, unless the box is this thin
SHRUNK = 0.7  # the design's box may be smaller by this share
LEADING = 0.3  # the share of a text's box that may be empty, and so lie outside its container


class ColorStep(NamedTuple):
    """A change of colour that runs along an edge. A thin border is one step, from its outside to its inside."""

    place: float
    before: Array
    after: Array
    swing: float  # all the change in it, there and back
    peak: float


@dataclass
class Outline:
    rect: Rect
    visible: list[int]  # the edges that show on the page, numbered as in `Rect.edges`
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
    inset = min(radius + 2, rect.size(1 - axis) * (CORNER_SHARE if rect.size(1 - axis) > THIN else 0.5))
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
    """Finds one box or line of the page in the design."""

    def __init__(self, design: Picture, page: Picture, thing: Thing, reference: Reference) -> None:
        self.design, self.page, self.thing = design, page, thing
        self.faint, self.clear = reference.faint, reference.clear_edge
        self.rect, self.radius = thing.shown, max(thing.paint.radii)
        border = thing.paint.border.width if thing.paint.border else 0
        self.thickness = max(1, round(min(self.rect[2:]) if thing.kind == "line" else min(border, THICKEST)))
        self.steps = [self._on_page(edge) for edge in range(4)]

    def _on_page(self, edge: int) -> ColorStep | None:
        axis, at = edge % 2, self.rect.edges[edge]
        if abs(at - self.thing.rect.edges[edge]) > SNAPPED or not SNAPPED < at < self.page.bounds.size(axis) - SNAPPED:
            return None
        start, reach = round(at) - self.thickness - BLEED, self.thickness + BLEED
        section = cross_section(self.page, axis, start, start + 2 * reach, straight_part(self.rect, axis, self.radius))
        peak = max((step.peak for step in steps(section, start, self.faint, 1)), default=0)
        near = steps(section, start, max(self.faint, peak / WEAKER), self.thickness)
        step = min(near, key=lambda step: abs(step.place - at), default=None)
        return step if step and step.peak >= self.clear and abs(step.place - at) <= self.thickness + 1 else None

    def trace(self, shift: tuple[float, float], inside: Sequence[Pair], apart: Sequence[Rect]) -> Outline:
        """Return its outline in the design.

        `shift` is that of its neighbours, `inside` is what was found of its contents, and `apart` is where the design
        has the texts that lie outside it on the page.
        """
        guesses = [[*_content_shift(inside, edge), shift[edge % 2]] for edge in range(4)]
        moves = [guess[0] for guess in guesses]
        if any(abs(pair.expected.h - pair.actual.h) > NEAR for pair in inside if pair.page.kind == "text"):
            # Text that wraps elsewhere says little of the far side, which is likely padded as the near one is.
            held = Rect.around(pair.expected for pair in inside)
            guesses[2].append(held.right + held.x - (self.rect.x + moves[0]) - self.rect.right)
        found: dict[int, float] = {}
        long = Y if self.rect.w >= self.rect.h else X
        for axis in (long, 1 - long, long):
            for edge in (axis, axis + 2):
                opposite = (edge + 2) % 4
                if edge in found:
                    continue
                options = [*guesses[edge], *([found[opposite]] if opposite in found else [])]
                limits = self._limit(edge, inside, found), self._room(edge, inside, apart)
                move = self._find(edge, options, self.rect.with_edges_moved(moves), *limits)
                if move is not None:
                    found[edge] = moves[edge] = move
                    moves[opposite] = found.get(opposite, moves[opposite] if inside else move)
        for edge in range(4):
            axis = edge % 2
            if edge not in found and abs(self.rect.edges[edge] - self.page.bounds.edges[edge]) <= SNAPPED:
                moves[edge] = self.design.bounds.edges[edge] - self.rect.edges[edge]
            if self.thing.kind == "line" and axis == long and edge in found:
                moves[axis] = moves[axis + 2] = found[edge]
        return Outline(
            self.rect.with_edges_moved(moves), [edge for edge in range(4) if self.steps[edge]], sorted(found)
        )

    def _limit(self, edge: int, inside: Sequence[Pair], found: dict[int, float]) -> float:
        """The least that this edge can move outward: past the opposite edge and its contents, though art may jut."""
        outward, opposite, size = 1 if edge > 1 else -1, (edge + 2) % 4, self.rect.size(edge % 2)
        limits = [outward * found[opposite] - SHRUNK * size - 1] if opposite in found else [-size - FAR]
        for pair in inside:
            slack = NEAR if pair.page.art else 2 + LEADING * pair.actual.h * (pair.page.kind == "text")
            limits.append(outward * (pair.expected.edges[edge] - self.rect.edges[edge]) - slack)
        return max(limits)

    def _room(self, edge: int, inside: Sequence[Pair], apart: Sequence[Rect]) -> float:
        """The most that this edge can move outward before the box takes in a text that is not its own."""
        if not apart:
            return math.inf
        axis, outward, held = edge % 2, 1 if edge > 1 else -1, Rect.around(pair.expected for pair in inside)
        facing = (other.edges[(edge + 2) % 4] for other in apart if other.overlap(held, 1 - axis) > 0)
        beyond = (at for at in facing if outward * (at - held.edges[edge]) > 0)
        return min((outward * (at - self.rect.edges[edge]) for at in beyond), default=math.inf)

    def _find(self, edge: int, guesses: list[float], likely: Rect, limit: float, room: float) -> float | None:
        step, axis = self.steps[edge], edge % 2
        if step is None:
            return None
        band, outward = straight_part(likely.clipped(self.design.bounds), axis, self.radius), 1 if edge > 1 else -1
        far = round(min(FAR, max(LEAST_FAR, RESIZED * self.rect.size(axis))))
        if outward * guesses[0] > room + NEAR:  # the box is much smaller in the design: it ends somewhere before that
            guesses = [*guesses, *(outward * np.arange(limit, room, NEAR)).tolist()]
        for reach, worst in ((NEAR, WORST_NEAR), (far, WORST_FAR)):
            shares = (WEAKER,) if reach == NEAR else (WEAKER, FAINTEST)
            start, end = round(step.place + min(guesses)) - reach, round(step.place + max(guesses)) + reach
            section = cross_section(self.design, axis, start - BLEED - 1, end + BLEED + 1, band)
            options = [
                (_cost(step, other, min(abs(move - guess) for guess in guesses), outward * move - room), move)
                for least in {max(self.faint, step.peak / share) for share in shares}
                for other in steps(section, start - BLEED - 1, least, self.thickness)
                if outward * (move := other.place - step.place) >= limit
            ]
            if options and min(options)[0] <= worst:
                return min(options)[1]
        return None


def _cost(page: ColorStep, design: ColorStep, distance: float, overrun: float) -> float:
    """Return how unlikely two steps are to be one edge. Each term for colour runs from 0 to 1."""
    scale = max(page.swing, design.swing) + COLOR_NOISE
    terms = {
        "colour before": min(1, np.abs(page.before - design.before).max() / scale),
        "colour after": min(1, np.abs(page.after - design.after).max() / scale),
        "strength": abs(page.swing - design.swing) / scale,
        "takes in a stranger": STRANGER_COST * (overrun > NEAR),
        "distance": DISTANCE_COST * np.log1p(max(0, distance - 1) / NEARBY),
    }
    return float(sum(terms.values()))


def _content_shift(inside: Sequence[Pair], edge: int) -> list[float]:
    """How far the content nearest to an edge has moved."""
    if not inside:
        return []
    pair = (max if edge > 1 else min)(inside, key=lambda pair: pair.actual.edges[edge])
    return [pair.expected.edges[edge] - pair.actual.edges[edge]]
