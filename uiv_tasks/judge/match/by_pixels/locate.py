"""Where the design has each thing on the page."""

import math
from collections import Counter
from dataclasses import replace

from uiv_tasks.judge.match.by_pixels.edges import Outline, Tracer
from uiv_tasks.judge.match.by_pixels.reading import Piece, TextTrail, follow, head_of, pieces_of
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.measure.correlate import Hit, Tones, remoteness
from uiv_tasks.judge.measure.pixels import window
from uiv_tasks.judge.measure.reference import Reference
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect

SAME, LIKELY = 0.86, 0.6  # the scores of a match, and of a start that is worth following
CLOSE = ((4, 4), (56, 56))  # how far across and down a thing is looked for, in turn
DISTANT = ((56, 480), (1400, 90), (1400, 560))  # then in its column, in its row, and all round
EFFORT, LEAST_AREA = 6, 1e6  # distant searches together may cover the design, or so many pixels, this many times
SMALL, ICON, LARGE = 20, 32, 400  # up to these sizes a box, any picture, and one with no edges are found as icons are
SPECK, SHORT = 8, 3  # a mark of these pixels, or a text of these letters, has look-alikes everywhere
HITS, BOX_HITS, FOLLOWED = 8, 4, 3  # how many places are weighed for a mark and a box, and how many are read on from
SAME_PLACE, TAKEN = 3, 0.6  # a place is taken by a box within these pixels, or by a mark over this share of it
LOSSY_COLOR = 3  # steps of 255 by which compression moves a colour


class Survey(Matching):
    """The store of pairs for a design that is only a picture, with how each was found."""

    def __init__(self, sides: Sides, reference: Reference) -> None:
        super().__init__(sides)
        self.matching, self.reference = self, reference
        self.tones = Tones.of(sides.expected, sides.actual)
        self.readings: dict[Thing, TextTrail] = {}
        self.outlines: dict[Thing, Outline] = {}
        self.inks: dict[Thing, Rect] = {}  # what each mark (a text or an icon) really covers on the page
        self.tracers: dict[Thing, Tracer] = {}  # for all other things
        self.lost: list[Thing] = []
        self.unmeasured: list[Thing] = []  # too faint to look for
        self._pieces: dict[Thing, list[Piece]] = {}
        self._taken: Grid[Rect] = Grid(sides.expected.bounds)
        self._effort = EFFORT * max(sides.expected.bounds.area, LEAST_AREA)

    @property
    def color_tolerance(self) -> float:
        """Figma's render may be a step off its own values, and compression moves colours further."""
        return self.sides.tolerances.color + (LOSSY_COLOR if self.reference.lossy else 1)

    def shift(self, thing: Thing, *, on_page: bool = True) -> tuple[float, float]:
        return super().shift(thing, on_page=on_page)

    def likely(self, thing: Thing) -> Rect:
        """Where its neighbours suggest that the design has it."""
        return self.inks.get(thing, thing.shown).moved(*self.shift(thing))

    def add_found(self, thing: Thing, expected: Rect, actual: Rect, *, by_ink: bool = False) -> None:
        """Pair a thing with a copy of itself that stands where the design has it."""
        shown = thing.shown.carried(actual, expected)
        twin = replace(thing, owner=0, rect=shown if thing.shown == thing.rect else expected, shown=shown)
        self.add(Pair(twin, thing, expected, actual, by_ink))

    def locate(self, things: list[Thing]) -> None:
        worded = {up for thing in things if isinstance(thing, Text) for up in self.sides.dom.upward(thing.owner)}
        for thing in things:
            if isinstance(thing, Text):
                self._pieces[thing] = pieces = pieces_of(thing, self.tones)
                ink = Rect.around(piece.rect for piece in pieces) if pieces else None
            else:
                tracer = Tracer(self.sides.expected, self.sides.actual, thing, self.reference)
                if not _is_mark(thing, tracer) or (thing.kind == "picture" and thing.owner in worded):
                    self.tracers[thing] = tracer
                    continue
                ink = self.sides.actual.ink_box(thing.shown) or (thing.shown if thing.art else None)
            if ink:
                self.inks[thing] = ink
            else:
                self.unmeasured.append(thing)
        self.run(MATCHERS)

    def free_marks(self) -> list[Thing]:
        return self.free(sorted(self.inks, key=lambda thing: thing.owner))

    def seek(self, thing: Thing) -> bool:
        """Look further for a box that is not near its neighbours."""
        if thing.kind == "line" or max(thing.shown[2:]) > LARGE:
            return False
        patch = window(thing.shown.grown(2))
        for reach in (reach for reach in DISTANT[:2] if self._afford(reach)):
            for hit in self.tones.hits(patch, self.shift(thing), reach, BOX_HITS, SAME):
                place = thing.shown.moved(hit.dx, hit.dy)
                if all(pair.expected.distance(place) > SAME_PLACE for pair in self.pairs):
                    return self.trace(thing, (hit.dx, hit.dy))
        return False

    def find(self, thing: Thing, reaches: tuple[tuple[int, int], ...]) -> bool:
        """Look for a mark within each reach in turn."""
        pieces, shift = self._pieces.get(thing), self.shift(thing)
        patch = head_of(pieces) if pieces else window(self.inks[thing].grown(2))
        for reach in reaches:
            if reach in DISTANT and not self._afford(reach):
                return False
            hits = self.tones.hits(patch, shift, reach, HITS, LIKELY)
            if reach == CLOSE[0] and max(map(abs, shift)) > reach[0]:
                hits += [hit for at in ((0, 0), (0, shift[1])) for hit in self.tones.hits(patch, at, reach, 1, LIKELY)]
            free = [hit for hit in hits if self.is_free(Rect.between(*patch).moved(hit.dx, hit.dy).grown(-2))]
            if self._read(thing, pieces, free[:FOLLOWED], shift) if pieces else self._place(thing, free[:FOLLOWED]):
                return True
        return False

    def _afford(self, reach: tuple[int, int]) -> bool:
        bounds = self.sides.expected.bounds
        self._effort -= min(2 * reach[0], bounds.w) * min(2 * reach[1], bounds.h)
        return self._effort > 0

    def is_free(self, rect: Rect) -> bool:
        """No text or icon was found at this place in the design."""
        others = (other for other in self._taken.touching(rect) if other.h < 2 * rect.h)
        return not any(other.clipped(rect).area > TAKEN * rect.area for other in others)

    def _read(self, text: Thing, pieces: list[Piece], starts: list[Hit], shift: tuple[float, float]) -> bool:
        def merit(reading: TextTrail) -> float:
            distance = math.dist(reading.hits[0][1:], shift)
            return sum({"likeness": reading.score, "distance": -float(remoteness(distance))}.values())

        readings = [found for start in starts if (found := follow(self.tones, pieces, start)) and found.score >= SAME]
        if not readings or not isinstance(text, Text):
            return False
        self.readings[text] = reading = max(readings, key=merit)
        for part in reading.stretches():
            self._taken.add(place := part.extents()[0], place)
        self.add_found(text, reading.expected(text), text.rect)
        return True

    def _place(self, thing: Thing, hits: list[Hit]) -> bool:
        hit = next((hit for hit in hits if hit.score >= SAME), None)
        if hit:
            place = self.inks[thing].moved(hit.dx, hit.dy)
            self._taken.add(place, place)
            self.add_found(thing, place, self.inks[thing], by_ink=True)
        return hit is not None

    def trace(self, thing: Thing, shift: tuple[float, float]) -> bool:
        dom, around = self.sides.dom, thing.shown
        held = (pair for pair in self.pairs if dom.holds(thing.owner, pair.page.owner) and pair.page.kind != "line")
        outline = self.tracers[thing].trace(shift, [pair for pair in held if around.contains(pair.page.shown, 1)])
        across = [edge for edge in outline.visible if thing.kind != "line" or edge % 2 == (around.w >= around.h)]
        if not across:
            self.unmeasured.append(thing)
        elif 2 * len(set(across) & set(outline.found)) <= len(across) - (len(across) == 2) or not outline.rect.area:
            return False
        else:
            self.outlines[thing] = outline
            self.add_found(thing, thing.rect.carried(around, outline.rect), thing.rect)
        return True


def _is_mark(thing: Thing, tracer: Tracer) -> bool:
    if thing.kind == "picture":
        edged = tracer.steps.count(None) <= 1
        return max(thing.shown[2:]) <= (ICON if edged else LARGE)
    return thing.kind == "icon" or (thing.kind == "box" and max(thing.shown[2:]) <= SMALL)


def unique_words(survey: Survey) -> None:
    """Finds words that occur once by their look, near or far: they show which look-alike each of the rest must be."""
    counts = Counter(thing.text for thing in survey.inks if isinstance(thing, Text))
    for thing in survey.free_marks():
        if isinstance(thing, Text) and counts[thing.text] == 1 and len(thing.text) > SHORT:
            survey.find(thing, (*CLOSE, *DISTANT[:2]))


def marks_nearby(survey: Survey) -> None:
    """Finds a text or an icon by its look, close to where its neighbours suggest."""
    for thing in survey.free_marks():
        survey.find(thing, CLOSE if isinstance(thing, Text) else CLOSE[:1])
    for thing in survey.free_marks():
        survey.find(thing, CLOSE)


def marks_far_away(survey: Survey) -> None:
    """Finds a text or an icon by its look, in any free place."""
    for thing in survey.free_marks():
        if not survey.find(thing, (*CLOSE, *DISTANT) if min(survey.inks[thing][2:]) > SPECK else CLOSE):
            survey.lost.append(thing)


def boxes_by_edges(survey: Survey) -> None:
    """Finds a box or a line edge by edge, round what was found of its contents."""
    for thing in sorted(survey.tracers, key=lambda thing: (thing.kind == "line", thing.shown.area, thing.owner)):
        dx, dy = survey.shift(thing)
        shifts = dict.fromkeys([(dx, dy), (0.0, dy), (0.0, 0.0)])
        if not any(survey.trace(thing, shift) for shift in shifts) and not survey.seek(thing):
            survey.lost.append(thing)


def marks_in_boxes(survey: Survey) -> None:
    """Finds a text or an icon by its look, just where the boxes found since suggest."""
    survey.lost = [thing for thing in survey.lost if thing not in survey.inks or not survey.find(thing, CLOSE[:1])]


MATCHERS = (unique_words, marks_nearby, marks_far_away, boxes_by_edges, marks_in_boxes)
