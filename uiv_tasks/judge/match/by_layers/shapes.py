"""Matching boxes, lines, icons and pictures: by what they hold, by their looks, then by place."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from uiv_tasks.judge.match.assign import assign
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.measure.pixels import Array, Picture
from uiv_tasks.judge.measure.shapes import GLANCE, glance
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Thing
from uiv_tasks.model.color import WHITE
from uiv_tasks.model.geometry import Rect

ICON_LIMIT = 320
"""Larger art is placed by its frame, not by its ink."""
NEAR, FAR = 64, 600
TOO_COSTLY = 130.0
"""In pixels of distance, or what other unlikeness is worth in them."""


@dataclass(eq=False)
class ShapeFeatures:
    thing: Thing
    ink: Rect | None
    """For art, the box round what it really draws."""
    glance: Array | None

    @property
    def rect(self) -> Rect:
        return self.ink or (self.thing.shown if self.thing.shown.area else self.thing.rect)

    @property
    def uncut(self) -> Rect:
        return self.ink or self.thing.rect


def _is_bare_art(thing: Thing) -> bool:
    """Art on a fill or in a border has a box's edges."""
    return thing.art and not (thing.paint.fill.a or thing.paint.border)


def look_at(thing: Thing, picture: Picture) -> ShapeFeatures:
    if not _is_bare_art(thing) or max(thing.rect[2:]) > ICON_LIMIT or not thing.whole:
        return ShapeFeatures(thing, None, None)
    ink = picture.ink_box(thing.rect)
    return ShapeFeatures(thing, ink, glance(picture, ink) if ink else None)


def match_shapes(matching: Matching, design: list[Thing], page: list[Thing]) -> None:
    sides = matching.sides
    ours, theirs = [look_at(t, sides.expected) for t in design], [look_at(t, sides.actual) for t in page]
    for step in (_by_contents, _by_looks, _plain_by_place, _composites, _by_place, partial(_by_looks, reach=FAR)):
        step(matching, ours, theirs)
        ours, theirs = ([look for look in looks if matching.free([look.thing])] for looks in (ours, theirs))


def pair_of(matching: Matching, ours: ShapeFeatures, theirs: ShapeFeatures) -> Pair:
    """Vector art is compared by its ink, since a page may pad an icon as it likes; the rest by its frame."""
    design, page, sides = ours.thing, theirs.thing, matching.sides
    if design.as_box and page.kind in ("box", "line"):
        # Its corners are not in the data; the sweep compares them, and whether it is a rectangle at all.
        design.kind, design.paint = page.kind, replace(design.as_box, radii=page.paint.radii)
        return Pair(design, page, design.rect, page.rect)
    by_frame = Pair(design, page, design.rect, page.rect)
    if "icon" not in (design.kind, page.kind) and (
        _same_size(design.rect, page.rect, 1) or not (ours.ink or theirs.ink)
    ):
        return by_frame
    if design.kind == page.kind == "picture":
        # Pictures whose frames differ may only have different clear margins.
        drawn, shown = sides.expected.ink_box(design.rect, faint=True), sides.actual.ink_box(page.rect, faint=True)
        return (
            Pair(design, page, drawn, shown, by_ink=True) if drawn and shown and _same_size(drawn, shown) else by_frame
        )
    inked = all(look.ink or not look.thing.art for look in (ours, theirs))
    expected, actual = (look.ink if inked and look.ink else look.thing.rect for look in (ours, theirs))
    return Pair(design, page, expected, actual, by_ink=True)


def _same_size(one: Rect, other: Rect, slack: float = 2.5) -> bool:
    return abs(one.w - other.w) <= slack and abs(one.h - other.h) <= slack


def _by_contents(matching: Matching, ours: list[ShapeFeatures], theirs: list[ShapeFeatures]) -> None:
    """Boxes that hold the same texts are counterparts, wherever they are."""
    groups: dict[frozenset[Pair], tuple[list[ShapeFeatures], list[ShapeFeatures]]] = defaultdict(lambda: ([], []))
    texts = [pair for pair in matching.pairs if not pair.page.unseen and not pair.design.unseen]
    for side, (looks, scene) in enumerate(((ours, matching.sides.design), (theirs, matching.sides.page))):
        grid: Grid[tuple[Thing, Pair]] = Grid(scene.bounds)
        for pair in texts:
            text = pair.page if side else pair.design
            grid.add(Rect(text.shown.centre(0), text.shown.centre(1), 0.1, 0.1), (text, pair))
        for look in (look for look in looks if look.thing.kind != "line" and not look.thing.unseen):
            if held := frozenset(
                pair for text, pair in grid.touching(look.thing.shown) if text.order > look.thing.order
            ):
                groups[held][side].append(look)
    for design, page in groups.values():
        if design and page:
            for row, column in assign(_costs(matching, design, page)):
                areas = sorted((design[row].thing.shown.area, page[column].thing.shown.area))
                if areas[1] < 3 * areas[0] or _tone(design[row].thing) == _tone(page[column].thing):
                    matching.add(pair_of(matching, design[row], page[column]))


def _by_looks(matching: Matching, ours: list[ShapeFeatures], theirs: list[ShapeFeatures], reach: float = NEAR) -> None:
    """Where both sides have equally many of one kind of thing, and one is within `reach`, they correspond in order."""
    kinds: list[tuple[ShapeFeatures, list[ShapeFeatures], list[ShapeFeatures]]] = []
    by_size: dict[tuple[int, int], list[int]] = defaultdict(list)
    for side, looks in enumerate((ours, theirs)):
        for look in (look for look in looks if not look.thing.unseen):
            w, h = int(look.rect.w // 4), int(look.rect.h // 4)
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
        return bool(one.glance @ other.glance > 0.95)
    return (
        one.glance is other.glance
        and max(abs(a - b) for a, b in zip(_tone(one.thing), _tone(other.thing), strict=True)) < 4
    )


def _composites(matching: Matching, ours: list[ShapeFeatures], theirs: list[ShapeFeatures]) -> None:
    """One side's single icon may be several shapes on the other: three dots, or a menu's bars."""
    for wholes, pieces, on_page in ((theirs, ours, True), (ours, theirs, False)):
        scene, picture = (
            (matching.sides.design, matching.sides.expected)
            if on_page
            else (matching.sides.page, matching.sides.actual)
        )
        grid: Grid[ShapeFeatures] = Grid(scene.bounds)
        for piece in (piece for piece in pieces if not piece.thing.unseen):
            grid.add(piece.rect, piece)
        for whole in (
            look for look in wholes if look.thing.art and matching.free([look.thing]) and not look.thing.unseen
        ):
            place = whole.rect.moved(*matching.shift(whole.thing, on_page=on_page))
            near = [piece for piece in grid.touching(place.grown(24)) if matching.free([piece.thing])]
            if any(_same_size(piece.rect, place, 3) for piece in near):
                continue
            for slack in (3, 10, 24):
                parts = [piece for piece in near if place.contains(piece.rect, slack)]
                if len(parts) > 1 and _same_size(rect := Rect.around(part.rect for part in parts), place, 3):
                    things = [part.thing for part in parts]
                    ink = list(dict.fromkeys(c for t in things for c in t.ink or [t.paint.fill] if c.a))
                    owner = scene.tree.common(thing.owner for thing in things)
                    group = Thing("icon", owner, rect, rect, things[0].order, things[0].opacity, ink=ink)
                    joined = look_at(group, picture)
                    matching.add(
                        pair_of(matching, joined, whole) if on_page else pair_of(matching, whole, joined), things
                    )
                    break


def _plain_by_place(matching: Matching, ours: list[ShapeFeatures], theirs: list[ShapeFeatures]) -> None:
    """Boxes that plainly correspond are settled before a picture over them can claim them."""
    design, page = ([look for look in looks if not look.thing.art] for looks in (ours, theirs))
    _by_place(matching, design, page, limit=TOO_COSTLY / 4)


def _by_place(
    matching: Matching, ours: list[ShapeFeatures], theirs: list[ShapeFeatures], limit: float = TOO_COSTLY
) -> None:
    if ours and theirs:
        costs = _costs(matching, ours, theirs, gated=True)
        for row, column in assign(costs, limit):
            pair = pair_of(matching, ours[row], theirs[column])
            matching.add(replace(pair, sure=bool(costs[row, column] < TOO_COSTLY / 2)))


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
    resized = np.abs(grown) / (larger + 4)
    return apart + apart**2 / 200 + 60 * resized.sum(axis=2), apart, resized.max(axis=2), larger.max(axis=2)


def _costs(matching: Matching, ours: list[ShapeFeatures], theirs: list[ShapeFeatures], *, gated: bool = False) -> Array:
    a = np.array([look.rect for look in ours], np.float32)[:, None]
    b = np.array([_predicted(matching, look) for look in theirs], np.float32)[None]
    costs, apart, resized, larger = _placement(a, b)
    if any(look.rect != look.uncut for look in (*ours, *theirs)):
        # What is partly out of view may agree in the part that shows, or in the whole.
        shifts = b - np.array([look.rect for look in theirs], np.float32)
        uncut = [np.array([look.uncut for look in looks], np.float32) for looks in (ours, theirs)]
        whole = _placement(uncut[0][:, None], uncut[1] + shifts)
        costs, apart, resized, larger = np.where(whole[0] < costs, whole, (costs, apart, resized, larger))

    def differ(values: list[list[bool]]) -> Array:
        return np.asarray(np.array(values[0])[:, None] != np.array(values[1]))

    both = (ours, theirs)
    unlike = differ([[_is_bare_art(look.thing) for look in looks] for looks in both])
    pictures = [[look.thing.kind == "picture" for look in looks] for looks in both]
    unlike &= ~np.outer(pictures[0], pictures[1])
    costs += 25 * unlike + 25 * differ([[look.thing.kind == "line" for look in looks] for looks in both])
    costs += 30 * differ([[bool(look.thing.unseen) for look in looks] for looks in both])
    tones = [np.array([_tone(look.thing) for look in looks], np.float32) for looks in both]
    costs += np.where(unlike, 0, np.minimum(25, np.abs(tones[0][:, None] - tones[1]).max(axis=2) / 3))
    glances = [
        np.array([np.zeros(GLANCE**2) if look.glance is None else look.glance for look in looks]) for looks in both
    ]
    likeness = glances[0] @ glances[1].T
    costs += np.where(likeness > 0, np.clip((0.97 - likeness) * 600, 0, 55), 0)
    if gated:
        # Small things may be any shape, as a wrong icon is; larger ones must be about the same size and nearer.
        small = (larger <= 40) & ~unlike
        fits = (resized < np.where(unlike, 0.3, 0.55)) | small
        costs = np.where(fits & ((apart < 16) | ~unlike), costs, np.inf)
    return np.asarray(costs)
