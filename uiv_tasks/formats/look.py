"""How a difference looked, in a form that is small enough to store and can be compared with no picture library.

A look is a list of sketches with spaces between them. It stays alike under a shift of place, antialiasing and another
machine's rendering, and not under a redrawing.
"""

import math
import string
from collections.abc import Iterable
from typing import NamedTuple

from uiv_tasks.model.geometry import Rect

DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
TOP = len(DIGITS) - 1
COVERED = "."
"""In place of a digit, where something else lies over the cell."""
SHAPE_CELLS, COLOR_CELLS = 12, 8  # along each side

MOVED_INK = 0.12  # the share of a shape's ink that rendering may move to other cells
SHAPE_CELL_NOISE = 13  # in digits, for any one cell
RESIZED, RESHAPED = 1.5, 1.25  # the ratios from which a shape has another size, or other proportions
OTHER_INK, OTHER_GROUND = 0.35, 12  # a share of the ink's strength; steps of 255
COLOR_NOISE = 3  # in digits, each four steps of 255
AREA_SLIP = 6  # pixels
MOST_SLIP = 0.5  # an edge that slips by a pixel gives a cell at most this share of its neighbour's colour


class ShapeSketch(NamedTuple):
    """Where the ink of an icon or a word lies, round its own centre and at its own scale."""

    spread: tuple[int, ...]
    """Of the ink, across and down, in tenths of a pixel."""
    ground: tuple[int, ...]
    ink: tuple[int, ...]
    """What the ink adds to the ground's channels, on average. Empty where it has the design's colour."""
    cells: str

    def __str__(self) -> str:
        return ":".join(("s", *(",".join(map(str, part)) for part in (self.spread, self.ground, self.ink)), self.cells))

    def is_like(self, seen: "ShapeSketch") -> bool:
        across, down = (math.log(now / then) for now, then in zip(self.spread, seen.spread, strict=True))
        if max(abs(across), abs(down)) > math.log(RESIZED) or abs(across - down) > math.log(RESHAPED):
            return False
        now, then = ([DIGITS.index(cell) for cell in sketch.cells] for sketch in (self, seen))
        apart = [abs(one - other) for one, other in zip(now, then, strict=True)]
        return sum(apart) <= MOVED_INK * sum(now + then) and max(apart) <= SHAPE_CELL_NOISE and self._inked_like(seen)

    def _inked_like(self, seen: "ShapeSketch") -> bool:
        """To get the design's colour, or another ground, is no redrawing."""
        if not self.ink or math.dist(self.ground, seen.ground) > OTHER_GROUND:
            return True
        return bool(seen.ink) and math.dist(self.ink, seen.ink) <= OTHER_INK * math.hypot(*seen.ink) + 1


class ColorSketch(NamedTuple):
    """The colours of a picture or an area, cell by cell."""

    side: int
    """Its shorter side, in pixels."""
    cells: str
    """Row by row, a digit for each channel."""

    def __str__(self) -> str:
        return f"c:{self.side}:{self.cells}"

    def is_like(self, seen: "ColorSketch") -> bool:
        slip, row = min(MOST_SLIP, COLOR_CELLS / max(1, min(self.side, seen.side))), 3 * COLOR_CELLS
        then = {at: DIGITS.index(cell) for at, cell in enumerate(seen.cells) if cell != COVERED}
        for at, cell in enumerate(self.cells):
            if cell != COVERED and at in then:
                edge = max(abs(then.get(at + step, then[at]) - then[at]) for step in (-row, -3, 3, row))
                if abs(DIGITS.index(cell) - then[at]) > COLOR_NOISE + slip * edge:
                    return False
        return len(self.cells) == len(seen.cells)


class AreaSketch(NamedTuple):
    """Where in the design a patch of paint lies."""

    box: Rect

    def __str__(self) -> str:
        return f"a:{':'.join(map(str, self.box))}"

    def is_like(self, seen: "AreaSketch") -> bool:
        return seen.box.contains(self.box, AREA_SLIP)


def written(sketches: Iterable[object]) -> str:
    """Return the look of these sketches, with one for all that are alike. Any other value is compared as it stands."""
    kept: list[str] = []
    for sketch in dict.fromkeys(map(str, sketches)):
        if not any(_is_like(sketch, other) for other in kept):
            kept.append(sketch)
    return " ".join(kept)


def looks_as_seen(look: str, seen: str) -> bool:
    """Return whether `look` has nothing that `seen` lacks. A decision with no look holds at any."""
    return not seen or all(any(_is_like(sketch, other) for other in seen.split()) for sketch in look.split())


def _is_like(sketch: str, seen: str) -> bool:
    if sketch == seen:
        return True
    try:
        match sketch.split(":"), seen.split(":"):
            case ["s", *now], ["s", *then]:
                return _shape(*now).is_like(_shape(*then))
            case ["c", side, cells], ["c", seen_side, seen_cells]:
                return ColorSketch(int(side), cells).is_like(ColorSketch(int(seen_side), seen_cells))
            case ["a", *now], ["a", *then]:
                return AreaSketch(Rect(*map(int, now))).is_like(AreaSketch(Rect(*map(int, then))))
    except (ValueError, TypeError, ArithmeticError):  # A look that was damaged by hand is like nothing.
        return False
    return False


def _shape(spread: str, ground: str, ink: str, cells: str) -> ShapeSketch:
    numbers = [tuple(int(number) for number in part.split(",") if number) for part in (spread, ground, ink)]
    return ShapeSketch(numbers[0], numbers[1], numbers[2], cells)
