"""Matching boxes, lines, icons and pictures: by what they hold, by their looks, then by place."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from uiv_tasks.judge.match.assign import Costs, assign
from uiv_tasks.judge.match.by_layers.candidates import LayerMatching, ShapeFeatures, is_bare_art, look_at
from uiv_tasks.judge.match.by_layers.confirm import Confirmer
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.measure.pixels import Array
from uiv_tasks.judge.measure.shapes import GLANCE
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Thing
from uiv_tasks.model.color import WHITE, Color
from uiv_tasks.model.geometry import Rect, X, Y

NEAR, FAR = 64, 600  # pixels from its place that one of a set of look-alikes must be: at first, and as a last resort
SAME_SIZE, SIZE_STEP = 2.5, 4  # sizes this close are the same; look-alikes are indexed by size in such steps
SAME_DRAWING, SAME_TONE = 0.95, 4  # look-alikes' glances correlate this well, or their colours are this close
DOT = 0.1  # the size given to a point, so that it can touch something
OUTGROWN = 3  # a box of another colour with this many times the area is another box, whatever it holds
PIECES_SIZE, PIECES_REACH = 3, (3, 10, 24)  # pieces make up art to within so many pixels; and how far off they may lie
# Costs are pixels of distance, or what another unlikeness is worth in them.
TOO_COSTLY, UNSURE, PLAIN = 130.0, 65.0, 32.5  # from these on a pair is not made, is doubtful, or is not plain
DOUBLING_DISTANCE = 200  # here distance costs double, so that two short moves beat one long one
RESIZED_COST, SIZE_FLOOR = 60, 4  # for a side that differs wholly; a thin line's sides count as a little longer
KIND_COST, UNSEEN_COST = 25, 30  # for art against a box, or a line against none; for showing on one side only
TONE_COST, TONE_STEPS = 25, 3  # the most for another colour, at a pixel for so many steps of 255
DRAWING_COST, DRAWING_SLOPE, FREE_LIKENESS = (
    55,
    600,
    0.97,
)  # the most for another drawing; how fast it rises; from where
ANY_SHAPE = 40  # things up to this size may be any shape, as a wrong icon is
MOST_RESIZED, MOST_RESIZED_ART = 0.55, 0.3  # larger ones may differ by this share; art against a box by less
ART_REACH = 16  # and art is a box's counterpart only within so many pixels


def pair_of(matching: Matching, wanted: ShapeFeatures, found: ShapeFeatures) -> Pair:
    """Vector art is compared by its ink, since a page may pad an icon as it likes; the rest by its frame."""
    design, page, sides = wanted.thing, found.thing, matching.sides
    if design.as_box and page.kind in ("box", "line"):
        # Its corners are not in the data; the sweep compares them, and whether it is a rectangle at all.
        design.kind, design.paint = page.kind, replace(design.as_box, radii=page.paint.radii)
        return Pair(design, page, design.rect, page.rect)
    by_frame = Pair(design, page, design.rect, page.rect)
    framed_alike = _same_size(design.rect, page.rect, 1) or not (wanted.ink or found.ink)
    if framed_alike and "icon" not in (design.kind, page.kind):
        return by_frame
    if design.kind == page.kind == "picture":
        # Pictures whose frames differ may only have different clear margins.
        drawn, shown = sides.expected.ink_box(design.rect, faint=True), sides.actual.ink_box(page.rect, faint=True)
        if drawn and shown and _same_size(drawn, shown):
            return Pair(design, page, drawn, shown, by_ink=True)
        return by_frame
    inked = all(look.ink or not look.thing.art for look in (wanted, found))
    expected, actual = (look.ink if inked and look.ink else look.thing.rect for look in (wanted, found))
    return Pair(design, page, expected, actual, by_ink=True)


def _same_size(one: Rect, other: Rect, slack: float = SAME_SIZE) -> bool:
    return abs(one.w - other.w) <= slack and abs(one.h - other.h) <= slack


def same_contents(matching: LayerMatching) -> None:
    """Pairs boxes that hold the same texts, wherever they are."""
    groups: dict[frozenset[Pair], tuple[list[ShapeFeatures], list[ShapeFeatures]]] = defaultdict(lambda: ([], []))
    scenes = matching.sides.design, matching.sides.page
    texts = [pair for pair in matching.pairs if not pair.page.unseen and not pair.design.unseen]
    for side, (looks, scene) in enumerate(zip(matching.free_shapes(), scenes, strict=True)):
        grid: Grid[tuple[Thing, Pair]] = Grid(scene.bounds)
        for pair in texts:
            text = pair.page if side else pair.design
            grid.add(Rect(text.shown.centre(X), text.shown.centre(Y), DOT, DOT), (text, pair))
        for look in (look for look in looks if look.thing.kind != "line" and not look.thing.unseen):
            if held := frozenset(
                pair for text, pair in grid.touching(look.thing.shown) if text.order > look.thing.order
            ):
                groups[held][side].append(look)
    for design, page in groups.values():
        if design and page:
            costs = _costs(matching, design, page)
            for row, column in assign(costs.total):
                areas = sorted((design[row].thing.shown.area, page[column].thing.shown.area))
                if areas[1] < OUTGROWN * areas[0] or _same_flat_tone(design[row].thing, page[column].thing):
                    matching.add(costs.traced(pair_of(matching, design[row], page[column]), row, column))


def _same_flat_tone(design: Thing, page: Thing) -> bool:
    """A gradient or a picture has no one tone, so it is not the same as a plain box's."""
    return design.paint.textured == page.paint.textured and _tone(design) == _tone(page)


def rings_as_borders(matching: LayerMatching) -> None:
    """Takes a box that shows as a ring round a paired one for the border that the other side has there."""
    sides = matching.sides
    for pair in (pair for pair in matching.pairs if pair.design.kind == pair.page.kind == "box"):
        for plain, bordered, scene in ((pair.design, pair.page, sides.design), (pair.page, pair.design, sides.page)):
            border = bordered.paint.border
            if not border or plain.paint.border or not _same_size(plain.rect.grown(border.width), bordered.rect, 1):
                continue
            rings = (box for box in scene.shapes if box.rect.distance(plain.rect.grown(border.width)) <= 1)
            if any(box.paint.fill.distance(border.color) <= sides.tolerances.color for box in rings):
                pair.expected = pair.expected.grown(border.width if plain is pair.design else -border.width)


def same_looks_nearby(matching: LayerMatching) -> None:
    """Pairs shapes that look alike in their order, where both sides have equally many and one is near its place."""
    _by_looks(matching, NEAR)


def same_looks_far_off(matching: LayerMatching) -> None:
    """Pairs the shapes left over that look alike, where both sides have equally many, although they are far apart."""
    _by_looks(matching, FAR)


def _by_looks(matching: LayerMatching, reach: float) -> None:
    kinds: list[tuple[ShapeFeatures, list[ShapeFeatures], list[ShapeFeatures]]] = []
    by_size: dict[tuple[int, int], list[int]] = defaultdict(list)
    for side, looks in enumerate(matching.free_shapes()):
        for look in (look for look in looks if not look.thing.unseen):
            w, h = int(look.rect.w // SIZE_STEP), int(look.rect.h // SIZE_STEP)
            near = sorted(kind for dw in (-1, 0, 1) for dh in (-1, 0, 1) for kind in by_size.get((w + dw, h + dh), ()))
            found = next((kind for kind in near if _look_alike(kinds[kind][0], look)), None)
            if found is None:
                found = len(kinds)
                kinds.append((look, [], []))
                by_size[w, h].append(found)
            (kinds[found][2] if side else kinds[found][1]).append(look)
    for _, design, page in sorted(kinds, key=lambda kind: len(kind[1])):
        if len(design) == len(page):
            expected = np.array([look.rect[:2] for look in design])
            actual = np.array([_predicted(matching, look)[:2] for look in page])
            costs = ((expected[:, None] - actual) ** 2).sum(axis=2)
            chosen = assign(costs)
            for row, column in chosen if min(costs[pair] for pair in chosen) <= reach**2 else ():
                matching.add(pair_of(matching, design[row], page[column]))


def _look_alike(one: ShapeFeatures, other: ShapeFeatures) -> bool:
    if not _same_size(one.rect, other.rect) or one.thing.art != other.thing.art:
        return False
    if one.glance is not None and other.glance is not None:
        return bool(one.glance @ other.glance > SAME_DRAWING)
    return one.glance is other.glance and Color(*_tone(one.thing)).distance(Color(*_tone(other.thing))) < SAME_TONE


def art_in_pieces(matching: LayerMatching) -> None:
    """Pairs one side's icon with several shapes that together fill its place on the other: three dots, or bars."""
    sides, (design, page) = matching.sides, matching.free_shapes()
    for wholes, pieces, on_page in ((page, design, True), (design, page, False)):
        scene, picture = (sides.design, sides.expected) if on_page else (sides.page, sides.actual)
        grid: Grid[ShapeFeatures] = Grid(scene.bounds)
        for piece in (piece for piece in pieces if not piece.thing.unseen):
            grid.add(piece.rect, piece)
        for whole in (w for w in wholes if w.thing.art and matching.free([w.thing]) and not w.thing.unseen):
            place = whole.rect.moved(*matching.shift(whole.thing, on_page=on_page))
            near = [piece for piece in grid.touching(place.grown(PIECES_REACH[-1])) if matching.free([piece.thing])]
            if any(_same_size(piece.rect, place, PIECES_SIZE) for piece in near):
                continue
            for slack in PIECES_REACH:
                parts = [piece for piece in near if place.contains(piece.rect, slack)]
                if len(parts) > 1 and _same_size(rect := Rect.around(part.rect for part in parts), place, PIECES_SIZE):
                    things = [part.thing for part in parts]
                    ink = list(dict.fromkeys(c for t in things for c in t.ink or [t.paint.fill] if c.a))
                    owner = scene.tree.common(thing.owner for thing in things)
                    group = Thing("icon", owner, rect, rect, things[0].order, things[0].opacity, ink=ink)
                    both = (look_at(group, picture), whole) if on_page else (whole, look_at(group, picture))
                    matching.add(pair_of(matching, *both), things)
                    break


def plain_boxes_in_place(matching: LayerMatching) -> None:
    """Pairs boxes and lines that plainly agree in place and size, before a picture over them can claim them."""
    design, page = ([look for look in looks if not look.thing.art] for looks in matching.free_shapes())
    _by_place(matching, design, page, PLAIN)


def nearest_shapes(matching: LayerMatching) -> None:
    """Pairs the shapes left over at the least total cost in distance, size, kind, colour and drawing."""
    design, page = matching.free_shapes()
    _by_place(matching, design, page, TOO_COSTLY)


def _by_place(matching: Matching, design: list[ShapeFeatures], page: list[ShapeFeatures], limit: float) -> None:
    if design and page:
        costs = _costs(matching, design, page, gated=True)
        for row, column in assign(costs.total, limit):
            pair = pair_of(matching, design[row], page[column])
            pair.sure = bool(costs.total[row, column] < UNSURE)
            if pair.sure or not _both_stayed(matching, pair):
                matching.add(costs.traced(pair, row, column))


def _both_stayed(matching: Matching, pair: Pair) -> bool:
    """Return whether they lie apart and both pictures show both. Then they are two things, and not one that moved."""
    place = matching.across(pair.page, on_page=True)
    if place.clipped(pair.design.rect).area or pair.design.unseen or pair.page.unseen:
        return False
    things = (pair.design, False), (pair.page, True)
    return all(Confirmer(matching, on_page=on_page).shows_too(thing) for thing, on_page in things)


def _predicted(matching: Matching, look: ShapeFeatures) -> Rect:
    return look.rect.moved(*matching.shift(look.thing, on_page=True))


def _tone(thing: Thing) -> tuple[int, int, int]:
    paint = thing.paint
    color = (paint.fill if paint.fill.a or not paint.border else paint.border.color).over(thing.backdrop or WHITE)
    return round(color.r), round(color.g), round(color.b)


def _placement(a: Array, b: Array) -> tuple[Array, Array, Array, Array]:
    """For each two rectangles: the cost, the distance, the larger share by which a side differs, the longest side."""
    moved, grown = b[..., :2] - a[..., :2], b[..., 2:] - a[..., 2:]
    apart = np.minimum(np.minimum(np.abs(moved), np.abs(moved + grown)), np.abs(moved + grown / 2)).sum(axis=2)
    larger = np.maximum(a[..., 2:], b[..., 2:])
    resized = np.abs(grown) / (larger + SIZE_FLOOR)
    cost = apart + apart**2 / DOUBLING_DISTANCE + RESIZED_COST * resized.sum(axis=2)
    return cost, apart, resized.max(axis=2), larger.max(axis=2)


def _costs(matching: Matching, design: list[ShapeFeatures], page: list[ShapeFeatures], *, gated: bool = False) -> Costs:
    a = np.array([look.rect for look in design], np.float32)[:, None]
    b = np.array([_predicted(matching, look) for look in page], np.float32)[None]
    both = design, page
    placed, apart, resized, larger = _placement(a, b)
    if any(look.rect != look.uncut for look in (*design, *page)):
        # What is partly out of view may agree in the part that shows, or in the whole.
        shifts = b - np.array([look.rect for look in page], np.float32)
        uncut = [np.array([look.uncut for look in looks], np.float32) for looks in both]
        whole = _placement(uncut[0][:, None], uncut[1] + shifts)
        placed, apart, resized, larger = np.where(whole[0] < placed, whole, (placed, apart, resized, larger))

    def differ(ask: Callable[[Thing], bool]) -> Array:
        return np.asarray(np.not_equal.outer(*([ask(look.thing) for look in looks] for looks in both)))

    pictures = [[look.thing.kind == "picture" for look in looks] for looks in both]
    unlike = differ(is_bare_art) & ~np.outer(pictures[0], pictures[1])
    costs = Costs("place and size", placed)
    costs.add("another kind", KIND_COST * unlike + KIND_COST * differ(lambda thing: thing.kind == "line"))
    costs.add("shows on one side only", UNSEEN_COST * differ(lambda thing: bool(thing.unseen)))
    tones = [np.array([_tone(look.thing) for look in looks], np.float32) for looks in both]
    steps = np.abs(tones[0][:, None] - tones[1]).max(axis=2)
    costs.add("another colour", np.where(unlike, 0, np.minimum(TONE_COST, steps / TONE_STEPS)))
    blank = np.zeros(GLANCE**2)
    glances = [np.array([blank if look.glance is None else look.glance for look in looks]) for looks in both]
    likeness = glances[0] @ glances[1].T
    costs.add("another drawing", np.clip((FREE_LIKENESS - likeness) * DRAWING_SLOPE, 0, DRAWING_COST) * (likeness > 0))
    if gated:
        fits = (resized < np.where(unlike, MOST_RESIZED_ART, MOST_RESIZED)) | ((larger <= ANY_SHAPE) & ~unlike)
        costs.total[~fits | (unlike & (apart >= ART_REACH))] = np.inf
    return costs
