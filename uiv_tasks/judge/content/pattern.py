"""Finding the design's rows for a list on the page. Their words differ, so place and make-up have to tell."""

from dataclasses import dataclass, field

from uiv_tasks.judge.match.by_layers.candidates import LayerMatching
from uiv_tasks.judge.match.by_layers.text import equal_texts
from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.scene.page.lists import ListRow, branches
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, Y

SAME = 2  # pixels by which the sizes or indents of like rows may differ
SIZE_COST, PART_COST = 0.2, 40  # in pixels of distance: a pixel of size, and a text or a picture more or less
FURTHEST = 160  # pixels from its place that a first row may be


@dataclass
class RowPattern:
    rows: list[ListRow]
    """In reading order."""
    dividers: list[int] = field(default_factory=list)
    """The layers that are lines between them."""


def box_of(layers: Layers, row: ListRow) -> Rect:
    return layers.boxes[row.owner] or row.extent


def abreast(one: Rect, other: Rect) -> bool:
    return one.overlap(other, Y) > min(one.h, other.h) / 2


def likely_shift(sides: Sides, whole: ListRow) -> float:
    """Return how much lower the page has a list than the design, going by the last words above it."""
    top, pairs = whole.extent.y, LayerMatching(sides).run([equal_texts]).pairs
    above = [pair for pair in pairs if pair.actual.bottom <= top and not pair.page.unseen]
    return max(above, key=lambda pair: pair.actual.bottom).shift()[Y] if above else 0


def design_rows(sides: Sides, first: ListRow, shift: float) -> RowPattern | None:
    """Return the layer that is most like the page's first row, with the like ones that follow it."""
    layers, drawn, place = sides.layers, branches(sides.design), first.extent.moved(0, -shift)

    def apart(row: ListRow) -> float:
        return abs(row.extent.x - place.x) + abs(row.extent.y - place.y)

    def cost(row: ListRow) -> tuple[float, int]:
        parts = abs(len(row.texts) - len(first.texts)) + abs(len(row.pictures) - len(first.pictures))
        resized = abs(row.extent.w - place.w) + abs(row.extent.h - place.h)
        return apart(row) + SIZE_COST * resized + PART_COST * parts, row.owner

    near = [row for row in drawn.values() if row.owner and row.has_content and apart(row) <= FURTHEST]
    if not near:
        return None
    start = min(near, key=cost)
    # The page may draw a row's line or ground on another element, so that only the row's inside was found.
    while (up := layers.parents[start.owner]) and _content(drawn[up]) == _content(start):
        start = drawn[up]
    if 0 < 2 * len(start.texts) <= len(first.texts) and 2 * start.extent.w <= place.w:
        return None  # a cell: the design is built in columns, or has no groups
    return _Run(layers, drawn, start).pattern()


def _content(row: ListRow) -> int:
    return len(row.texts) + len(row.pictures)


class _Run:
    def __init__(self, layers: Layers, drawn: dict[int, ListRow], first: ListRow) -> None:
        self.layers, self.drawn, self.first = layers, drawn, first

    def pattern(self) -> RowPattern:
        found, last = [self.first], self.first.owner
        while last:
            parent = self.layers.parents[last]
            siblings = self._in_order(parent)
            for sibling in siblings[siblings.index(self.drawn[last]) + 1 :]:
                if not (more := self._as_rows(sibling)):
                    return self._split(found)
                found += more
            # A grid may be built as a frame for each line of cards.
            boxes = [box_of(self.layers, row) for row in found if row.has_content]
            if siblings[0].owner != last or not all(abreast(boxes[0], box) for box in boxes):
                break
            last = parent
        return self._split(found)

    def _split(self, found: list[ListRow]) -> RowPattern:
        while len(found) > 1 and not found[-1].has_content:
            found.pop()
        return RowPattern([row for row in found if row.has_content], [r.owner for r in found if not r.has_content])

    def _in_order(self, layer: int) -> list[ListRow]:
        inside = [self.drawn[child] for child in self.layers.children[layer] if child in self.drawn]
        if self.layers.nodes[layer].layout_mode != "NONE":
            return inside
        return sorted(inside, key=lambda row: (round((box := box_of(self.layers, row)).y / SAME), box.x))

    def _as_rows(self, row: ListRow) -> list[ListRow]:
        """Return the rows and dividers that a layer is or holds; none if it has anything else."""
        if all(thing.kind == "line" for thing in row.things):
            return [row]
        if _content(row) > _content(self.first) or not self._is_like(row):
            inside = [self._as_rows(child) for child in self._in_order(row.owner)]
            if inside and all(inside):
                return [one for rows in inside for one in rows]
        return [row] if self._is_like(row) else []

    def _is_like(self, row: ListRow) -> bool:
        first = self.first
        one, other = box_of(self.layers, first), box_of(self.layers, row)
        few, many = sorted((_content(first), _content(row)))
        kinds = {bool(self.layers.children[each.owner]) for each in (first, row)}
        if not row.has_content or len(kinds) > 1 or (many >= 2 * few and many != few):
            return False
        same_width, same_height = abs(one.w - other.w) <= SAME, abs(one.h - other.h) <= SAME
        if many > 1 or not (first.texts and row.texts):
            return same_width or (same_height and few == many)
        # With one text each, a button under the list would pass for a row.
        indents = first.texts[0].rect.x - one.x, row.texts[0].rect.x - other.x
        same_start = abs(indents[0] - indents[1]) <= SAME or abreast(one, other)
        return (same_width or same_height) and same_start and first.texts[0].type.size == row.texts[0].type.size
