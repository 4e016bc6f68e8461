"""Setting what was not found against the design's spare paint: each is changed, extra, missing or hidden."""

from uiv_tasks.judge.match.by_pixels.lettering import sample_ink
from uiv_tasks.judge.match.by_pixels.locate import SAME, Survey
from uiv_tasks.judge.match.by_pixels.strays import Strays
from uiv_tasks.judge.match.matching import SparePaint, UnmatchedArea
from uiv_tasks.judge.measure.correlate import likeness
from uiv_tasks.judge.measure.measured import Measured
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair, PixelValues
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.model.geometry import Rect, X, Y

STRETCHED = SAME - 0.08  # the score of one drawing at two sizes
GROWTH = 8  # a counterpart is at most twice as large, and this many pixels more
ABREAST, WORD_GAP = 0.3, 0.6  # it shares this much of its height; its words are this many font sizes apart at most
NEAR, NEAR_SHARE = 24, 0.2  # or it lies within this many pixels, and this share of the width
LEAST_PAINT, LEAST_INK, LEAST_OVERLAP = 0.1, 0.2, 0.4  # shares of a thing's area
SAME_EDGE, THIN = 3, 4  # pixels


class Leftovers:
    def __init__(self, survey: Survey, strays: Strays) -> None:
        self.survey, self.sides, self.strays = survey, survey.sides, strays
        self.spare = list(strays.patches)
        self._lids: Grid[Thing] = Grid(self.sides.page.bounds)
        for shape in self.sides.page.shapes:
            if shape.kind == "box" and shape.paint.fill.a and self.sides.dom.out_of_flow(shape.owner):
                self._lids.add(shape.shown, shape)

    def settle(self) -> None:
        self.survey.run([self.by_spare_paint])
        unseen: Grid[Thing] = Grid(self.sides.page.bounds)
        for thing in (*self.sides.page.texts, *self.sides.page.shapes):
            if thing.unseen or thing in self.survey.unmeasured:
                unseen.add(thing.rect.grown(SAME_EDGE), thing)
        for rect in self.spare:
            here = self.strays.on_page(rect)
            host, why = _hidden_at(here, unseen.touching(here)) or (self.sides.dom.under(here), "")
            cut = (
                why in ("covered", "clipped") or not self.sides.page.bounds.contains(here) or self._is_covered(here, ())
            )
            moved = here.distance(rect) > self.sides.tolerances.length
            self.survey.spare.append(SparePaint(rect, here, host, why, cut and moved))

    def by_spare_paint(self, survey: Survey) -> None:
        """Pair what was not found with the design's spare paint that lies where it should."""
        for thing in sorted(survey.lost, key=lambda thing: thing not in survey.inks):
            place = self._counterpart(thing)
            if not place and isinstance(thing, Text) and not self.sides.expected.ink(survey.likely(thing), 2):
                place = survey.likely(thing)  # on a photograph, nothing shows that it is not there
            if self._is_cut(thing):
                survey.out_of_view.add(thing)
            if place:
                self._measure(thing, place)
            else:
                survey.extra.append(thing)

    def _is_cut(self, thing: Thing) -> bool:
        """Return whether it is displaced, and one side shows only part of it."""
        likely = self.survey.likely(thing)
        if max(map(abs, self.survey.shift(thing))) <= self.sides.tolerances.length:
            return False
        clipped = thing.shown.distance(thing.rect) > 1 or not self.sides.expected.bounds.contains(likely)
        return clipped or self._is_covered(thing.shown, thing.order) or self._is_covered(likely, thing.order)

    def _is_covered(self, rect: Rect, order: tuple[int, ...]) -> bool:
        return any(lid.order > order for lid in self._lids.touching(rect))

    def _counterpart(self, thing: Thing) -> Rect | None:
        """Take the spare paint that lies where this thing should."""
        likely, size = self.survey.likely(thing), thing.type.size if isinstance(thing, Text) else 0
        fits = [r for r in self.spare if r.h < 2 * likely.h + GROWTH and (size or r.w < 2 * likely.w + GROWTH)]
        near = [r for r in fits if r.overlap(likely, X) > -size and r.overlap(likely, Y) > ABREAST * min(r.h, likely.h)]
        if not near:
            similar = [r for r in fits if r.distance(likely) < NEAR + NEAR_SHARE * likely.w and r.h > likely.h / 3]
            near = sorted(similar, key=likely.distance)[:1]
        if not near:
            # Paint on a picture, or close to an edge, is not among the spare.
            ink = self.sides.expected.ink_box(likely) if thing in self.survey.inks else None
            return ink if ink and ink.area > LEAST_INK * likely.area and self.survey.is_free(ink) else None
        for rect in sorted(fits, key=lambda rect: abs(rect.x - likely.x)):
            line = Rect.around(near)
            if size and line.overlap(rect, X) > -WORD_GAP * size and line.overlap(rect, Y) > rect.h / 2:
                near.append(rect)
        place = Rect.around(near)
        if place.area < LEAST_PAINT * likely.area:
            return None
        self.spare = [rect for rect in self.spare if not place.contains(rect)]
        return place

    def _measure(self, thing: Thing, place: Rect) -> None:
        survey, sides, ink = self.survey, self.sides, self.survey.inks.get(thing, thing.shown)
        design, page = sides.expected.ink_box(place) or place, sides.actual.ink_box(ink) or ink
        alike = likeness(sides.expected.view(design), sides.actual.view(page)) >= STRETCHED
        pixels = PixelValues(other_drawing=(design, page), doubtful=thing in survey.out_of_view)
        if isinstance(thing, Text):
            run = max(thing.spans, key=lambda run: len(run.text.strip()))
            pixels.samples += filter(None, [sample_ink(survey, run, (design, page), alike)])
        elif thing in survey.inks and alike and abs(max(design[2:]) - max(page[2:])) <= sides.tolerances.length:
            return survey.add_found(thing, design, page, by_ink=True)
        elif alike or thing not in survey.inks or not thing.art:
            box = sides.dom.elements[thing.owner].box or page
            ratios = [design.size(axis) / max(0.5, page.size(axis)) for axis in (X, Y)]
            if abs(ratios[X] - ratios[Y]) * min(page[2:]) <= 1:  # it keeps its shape, and its longer side tells more
                ratios = [ratios[page.h > page.w]] * 2
            width, height = (round(box.size(axis) * ratios[axis]) for axis in (X, Y))
            pixels.size = Measured((width, height))
        twin = Thing(thing.kind, 0, design, design, ())
        survey.changed.append(Pair(twin, thing, design, page, by_ink=True, matcher=survey.matcher, pixels=pixels))
        survey.unmatched_areas += [UnmatchedArea(design, page, thing.owner), UnmatchedArea(None, page, thing.owner)]
        return None


def _hidden_at(rect: Rect, things: list[Thing]) -> tuple[int, str] | None:
    """Return the element that would show at a place on the page, and why it does not."""
    for thing in things:
        if thing.unseen in ("", "blends in") and thing.kind == "box":
            along = any(abs(a - b) <= SAME_EDGE for a, b in zip(thing.rect.edges, rect.edges, strict=True))
            edge_or_fill = min(rect[2:]) <= THIN or rect.area > thing.rect.area / 2
            if along and edge_or_fill and thing.rect.contains(rect, SAME_EDGE):
                return thing.owner, SparePaint.UNEDGED
        elif thing.rect.clipped(rect).area > LEAST_OVERLAP * max(rect.area, thing.rect.area / 2):
            return thing.owner, thing.unseen or "blends in"
    return None
