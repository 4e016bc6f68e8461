"""Repeating or trimming the design's rows: which one each row of the page is held to, and where its copy lies."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from itertools import pairwise

from uiv_tasks.formats.design import Node
from uiv_tasks.judge.content.pattern import SAME, RowPattern, abreast, box_of
from uiv_tasks.judge.content.redraw import Redrawing, move, stretch
from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.scene.page.lists import ListRow
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.model.geometry import Rect

SPANNING = 0.9  # a shape with this share of a row's width is its ground or its line


@dataclass
class RepeatedRows:
    nodes: list[Node]
    """One for each row of the page, and then any that it must have besides."""
    holder: int
    """The innermost layer that holds them all."""
    branches: set[int]
    """Its children that were rows or dividers, or held them."""
    box: Rect
    """Round the design's own rows."""
    growth: float


def repeat_rows(layers: Layers, pattern: RowPattern, rows: list[ListRow], redrawing: Redrawing) -> RepeatedRows:
    """Change the stored layers. `layers` goes on describing them as they were."""
    slots = [box_of(layers, row) for row in pattern.rows]
    models = [pattern.rows[at] for at in _models(pattern.rows, rows)]
    holder = layers.common(layers.parents[row.owner] for row in pattern.rows)
    places = _places(slots, [box_of(layers, model) for model in models], rows, layers.boxes[holder] or slots[0])
    old = [*(row.owner for row in pattern.rows), *pattern.dividers]
    added: dict[int, list[Node]] = {layer: [] for layer in old}
    nodes, ends = [], dict[int, float]()

    def copy_of(layer: int, box: Rect, dx: float, dy: float) -> Node:
        move(node := deepcopy(layers.stored[layer]), dx, dy)
        redrawing.pieces.append((box, dx, dy))
        return node

    for at, (model, place) in enumerate(zip(models, places, strict=True)):
        box, slot = box_of(layers, model), pattern.rows[min(at, len(slots) - 1)].owner
        if at and pattern.dividers and (line := layers.boxes[pattern.dividers[0]]):
            dx, dy = place.x - slots[1].x, place.y - slots[1].y
            added[slot].append(copy_of(pattern.dividers[0], line, dx, dy))
        nodes.append(copy_of(model.owner, box, place.x - box.x, place.y - box.y))
        added[slot].append(nodes[-1])
        ends |= {up: max(ends.get(up, 0), place.bottom) for up in layers.upward(slot)}
    groups = {up for layer in old for up in layers.upward(layers.parents[layer]) if up > holder}
    for group in groups:
        inside = [slot for row, slot in zip(pattern.rows, slots, strict=True) if layers.holds(group, row.owner)]
        if group in ends:
            stretch(layers.stored[group], ends[group] - Rect.around(inside).bottom)
        else:
            added[group] = []
    instead = {id(layers.stored[layer]): copies for layer, copies in added.items()}
    for parent in (layers.stored[layer] for layer in (holder, *groups)):
        parent["children"] = [node for child in parent["children"] for node in instead.get(id(child), [child])]
    whole, taken = Rect.around(slots), {layer for layer in (*old, *groups) if layers.parents[layer] == holder}
    return RepeatedRows(nodes, holder, taken, whole, Rect.around(places).bottom - whole.bottom)


def _models(design: list[ListRow], page: list[ListRow]) -> list[int]:
    """Return the design's row for each of the page's.

    A first or last row that is like no other keeps its place, and stripes go on alternating. Among the rows that this
    leaves, such as those with badges of several colours, the most alike is taken.
    """
    kinds, looks = [_kind(row) for row in design], [_looks(row) for row in design]
    head = int(len(kinds) > 1 and kinds[0] not in kinds[1:])
    tail = int(len(kinds) > head + 1 and kinds[-1] not in kinds[:-1])
    body = range(head, len(design) - tail)
    period = next((n for n in (1, 2) if len(body) > n and all(kinds[at] == kinds[at - n] for at in body[n:])), 0)
    chosen = []
    for at, row in enumerate(page):
        if at < head or (tail and at == len(page) - 1):
            chosen.append(0 if at < head else len(design) - 1)
            continue
        own, allowed = _looks(row), body[(at - head) % period :: period] if period else body
        unlike = {one: ((own - looks[one]) + (looks[one] - own)).total() for one in allowed}
        chosen.append(min(allowed, key=lambda one: (unlike[one], abs(one - at))))
    return chosen if len(page) > head else [0, body[0]]  # under a heading alone, a row is missing


def _kind(row: ListRow) -> object:
    """Return what a row's place in the list decides: its ground, its lines, and the type of its first text."""
    wide = [thing for thing in row.things if thing.kind in ("box", "line") and thing.rect.w >= SPANNING * row.extent.w]
    first = [(text.type.size, text.type.weight) for text in row.texts[:1]]
    return sorted((thing.kind, thing.paint.fill.hex) for thing in wide), first


def _looks(row: ListRow) -> Counter[object]:
    looks: Counter[object] = Counter(thing.kind for thing in row.things)
    for thing in row.things:
        if isinstance(thing, Text):
            looks.update([(thing.type.size, thing.type.weight), thing.type.color and thing.type.color.hex])
        else:
            looks.update((thing.kind, color.hex) for color in thing.ink or [thing.paint.fill])
    return looks


def _places(slots: list[Rect], sizes: list[Rect], rows: list[ListRow], room: Rect) -> list[Rect]:
    """Lay the copies out in the design's columns and at its gaps. A gap that it does not show is the page's."""
    lines = _lines(slots)
    on_page = _lines([row.extent for row in rows])
    across = [b.x - a.right for a, b in pairwise(lines[0])] or [b.x - a.right for a, b in pairwise(on_page[0])]
    down = _gaps_down(lines) or _gaps_down(on_page)
    counts = [len(lines[0])] * len(sizes)
    if len(slots) == 1 or len(lines[0]) > 1 and max(s.w for s in slots) - min(s.w for s in slots) > SAME:
        counts = [*map(len, on_page), 1]  # they are as wide as their words, which so decide where they wrap
    elif len(lines) == 1:
        fitting = int((room.right - slots[0].x + across[-1] + SAME) // max(1, slots[0].w + across[-1]))
        counts = [len(sizes) if len(on_page) == 1 else max(fitting, len(slots))] * len(sizes)
    places: list[Rect] = []
    top = slots[0].y
    for number, count in enumerate(counts):
        line, left = sizes[len(places) : len(places) + count], lines[min(number, len(lines) - 1)][0].x
        for column, size in enumerate(line):
            places.append(Rect(left, top, size.w, size.h))
            left += size.w + _nth(across, column)
        top += max((size.h for size in line), default=0) + _nth(down, number)
    return places


def _lines(boxes: list[Rect]) -> list[list[Rect]]:
    lines: list[list[Rect]] = []
    for box in boxes:
        if not lines or not abreast(lines[-1][-1], box):
            lines.append([])
        lines[-1].append(box)
    return lines


def _gaps_down(lines: list[list[Rect]]) -> list[float]:
    return [Rect.around(lower).y - Rect.around(upper).bottom for upper, lower in pairwise(lines)]


def _nth(gaps: list[float], at: int) -> float:
    return gaps[min(at, len(gaps) - 1)] if gaps else 0
