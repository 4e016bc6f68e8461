"""Asking the pictures whether a difference in the data is one that shows."""

from collections.abc import Iterator

import numpy as np

from uiv_tasks.judge import trace
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.measure.pixels import blot, excess, softened, strongest, window
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Thing
from uiv_tasks.model.geometry import Rect, X, Y

VISIBLE = 0.3  # the share of a thing's own contrast by which pixels must differ
NOISE = 1.5  # and the least they must differ by, since Figma's render can be one step off
SOFT_EDGE = 3  # the pixels over which softening spreads an edge
LARGE_ICON = 64  # other things may lie on an icon larger than this
STRAY_AREA, STRAY_RIM = 0.02, 0.1  # pixels may differ on this share of an area, and of its width plus height


class Confirmer:
    """Looks from one side's picture to the other's, leaving out the text and icons that are matched already."""

    def __init__(self, matching: Matching, *, on_page: bool) -> None:
        sides = matching.sides
        self.matching, self.on_page = matching, on_page
        self.own = sides.actual if on_page else sides.expected
        self.other = sides.expected if on_page else sides.actual
        self.pairs: Grid[Pair] = Grid(self.own.bounds)
        for pair in matching.pairs:
            self.pairs.add(pair.actual if on_page else pair.expected, pair)

    def shows_too(self, thing: Thing) -> bool:
        """Whether the other picture shows this thing where it is expected, or neither picture shows it."""
        shifts = {self.matching.shift(thing, on_page=self.on_page), (0.0, 0.0)}
        return any(self.alike(thing, thing.shown, shift, reach=2) for shift in sorted(shifts))

    def alike(self, thing: Thing, area: Rect, shift: tuple[float, float], reach: int) -> bool:
        box = window(area.grown(SOFT_EDGE).clipped(self.own.bounds))
        dx, dy = map(round, shift)
        drawn = softened(self.own.crop(box))
        counted = np.ones(drawn.shape[:2], bool)
        if thing.kind in ("box", "picture") or max(thing.rect[2:]) > LARGE_ICON and thing.kind == "icon":
            blot(counted, box, self._matched_in(area, thing))
        if not counted.any():
            return False
        contrast = _contrast(thing) or int(strongest(np.ptp(drawn[counted], axis=0)))
        seen = softened(self.other.crop((box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy)))
        design, page = (seen, drawn) if self.on_page else (drawn, seen)
        off = (
            excess(self.matching.sides.expected.denoised(design, page), page, reach) > max(NOISE, VISIBLE * contrast)
        ) & counted
        off = off[2:-2, 2:-2] if min(off.shape) > 2 * SOFT_EDGE else off
        return bool(np.count_nonzero(off) <= min(STRAY_AREA * area.area, STRAY_RIM * (area.w + area.h)))

    def _matched_in(self, area: Rect, thing: Thing) -> Iterator[Rect]:
        for pair in self.pairs.touching(area.grown(2 * SOFT_EDGE)):
            own, other = (pair.actual, pair.expected) if self.on_page else (pair.expected, pair.actual)
            if pair.design.kind == "text" or (
                pair.by_ink and not own.contains(thing.rect, 2) and thing not in (pair.design, pair.page)
            ):
                dx, dy = pair.shift()
                yield Rect.around([own, other.moved(dx, dy) if self.on_page else other.moved(-dx, -dy)]).grown(
                    SOFT_EDGE
                )


def _contrast(thing: Thing) -> float:
    """How strongly a plain thing stands out once softened; 0 where only its pixels can tell."""
    paint = thing.paint
    if thing.kind not in ("box", "line") or paint.textured or thing.backdrop is None:
        return 0
    fill = paint.fill.over(thing.backdrop)
    strengths = [fill.distance(thing.backdrop) * min(1, min(thing.rect[2:]) / SOFT_EDGE)]
    if paint.border:
        strengths.append(paint.border.color.over(fill).distance(fill) * min(1, paint.border.width / SOFT_EDGE))
    return min((strength for strength in strengths if strength >= 1), default=0)


def overlook_unseen_edges(matching: Matching) -> None:
    """Excuse a shape that ends elsewhere and looks the same: a cut-out has a margin, or a box runs on under another."""
    tolerance, confirmer, by_text = matching.sides.tolerances.length, None, Matching(matching.sides)
    for pair in matching.pairs:  # the texts come first, and they alone say where a shape is expected
        design, page, art = pair.design, pair.page, pair.design.art or pair.page.art
        if design.kind == "text":
            by_text.add(pair)
            continue
        resized = max(abs(pair.expected.size(axis) - pair.actual.size(axis)) for axis in (X, Y)) > tolerance
        if not resized or design.unseen or page.unseen or design.kind == page.kind == "picture":
            continue
        confirmer = confirmer or Confirmer(matching, on_page=False)
        dx, dy = by_text.shift(page, on_page=True)
        there, back = pair.actual.moved(dx, dy), pair.expected.moved(-dx, -dy)
        areas = [Rect.around([pair.expected, there])] if art else _between(pair.expected, there, tolerance)
        in_view = art or (confirmer.own.bounds.contains(there, 1) and confirmer.other.bounds.contains(back, 1))
        # Edges that differ by little would look alike anyway, so then only a frame that stood in for ink is excused.
        plain_to_see = pair.expected.distance(there) > tolerance + 1 or (page.art and pair.actual == page.rect)
        if in_view and plain_to_see and all(confirmer.alike(design, area, (-dx, -dy), reach=1) for area in areas):
            pair.expected, pair.alike = there, art
            trace.record(pair, "Its edges differ, but both pictures show the same between them.")


def _between(one: Rect, other: Rect, tolerance: float) -> Iterator[Rect]:
    """The strips between the edges that differ."""
    both = Rect.around([one, other])
    for edge, ends in enumerate(zip(one.edges, other.edges, strict=True)):
        low, high = sorted(ends)
        if high - low > tolerance:
            yield both.with_span(edge % 2, low, high - low)
