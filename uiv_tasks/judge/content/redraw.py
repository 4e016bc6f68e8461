"""Moving a design's stored layers, and the parts of its picture with them."""

from dataclasses import dataclass, field

import numpy as np
from PIL import Image

from uiv_tasks.formats.design import Node
from uiv_tasks.judge.measure.noise import DesignPicture
from uiv_tasks.judge.measure.pixels import window
from uiv_tasks.model.geometry import Rect, X, Y

_BOUNDS = ("absoluteBoundingBox", "absoluteRenderBounds")
RIM = 3  # pixels round a piece that go with it, since ink is read against the ground round it


def move(node: Node, dx: float, dy: float) -> None:
    pending = [node]
    while pending:
        node = pending.pop()
        node |= {key: box | {"x": box["x"] + dx, "y": box["y"] + dy} for key in _BOUNDS if (box := node.get(key))}
        pending += node.get("children") or ()


def stretch(node: Node, by: float) -> None:
    node |= {key: box | {"height": max(0, box["height"] + by)} for key in _BOUNDS if (box := node.get(key))}


@dataclass
class Redrawing:
    """The picture is cut across, and lengthened or shortened there. What moves in another way is pasted in."""

    cut: float = 0
    growth: float = 0
    old_rows: Rect = Rect(0, 0, 0, 0)
    pieces: list[tuple[Rect, float, float]] = field(default_factory=list)
    """Each with how far it goes across and down."""
    stretched: list[tuple[Rect, float]] = field(default_factory=list)

    def drawn(self, picture: DesignPicture) -> DesignPicture:
        height, cut, growth = len(picture.pixels), round(self.cut), round(self.growth)
        rows = np.arange(max(1, height + growth))
        source = np.where(rows >= cut + growth, rows - growth, np.minimum(rows, cut)).clip(0, height - 1)
        image = Image.fromarray(picture.pixels[source])
        for rim in (RIM, 0):
            for box, dx, dy in self._pasted():
                left, top, _, _ = crop = window(box.grown(rim))
                image.paste(Image.fromarray(picture.crop(crop)), (left + round(dx), top + round(dy)))
        return picture.redrawn(image)

    def spoiled(self, bounds: Rect) -> list[Rect]:
        """Return the areas of the new picture that may show leftovers."""
        areas = [bounds.with_span(Y, self.cut + min(0, self.growth), max(0, self.growth))] if self.growth else []
        areas.append(self.old_rows.clipped(bounds.with_span(Y, 0, self.cut + self.growth)))
        areas += [Rect.around([box, box.moved(dx, dy)]) for box, dx, dy in self._pasted() if dx or dy]
        odd = [(box, by) for box, by in self.stretched if by != self.growth or box.bottom < self.cut]
        return areas + [box.with_span(Y, box.bottom + min(0, by), abs(by)) for box, by in odd]

    def undone(self, box: Rect) -> Rect:
        middle = Rect(box.centre(X), box.centre(Y), 0, 0)
        for piece, dx, dy in self.pieces:
            if piece.moved(dx, dy).contains(middle) and box.h <= piece.h + 2 * RIM:
                return box.moved(-dx, -dy)
        top, bottom = (y - self.growth if y >= self.cut + self.growth else min(y, self.cut) for y in box.edges[1::2])
        return box.with_span(Y, top, bottom - top)

    def _pasted(self) -> list[tuple[Rect, float, float]]:
        return [(box, dx, dy) for box, dx, dy in self.pieces if dx or dy != self.growth or box.y < self.cut - 1]
