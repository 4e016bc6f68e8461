"""Where the design has each thing on the page."""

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

SAME, LIKELY = 0.86, 0.6
"""Scores: of a match, and of a start that is worth following."""
CLOSE = ((4, 4), (56, 56))
DISTANT = ((56, 480), (1400, 90), (1400, 560))
"""How far across and down a thing is looked for, in turn."""
EFFORT = 6
"""The distant searches together may cover the design this many times."""
SMALL, ICON, LARGE = 20, 32, 400
"""Up to these sizes a box, any picture, and a picture with no clear edges are found by their look, as icons are."""


class Survey:
    def __init__(self, sides: Sides, reference: Reference) -> None:
        self.sides, self.reference = sides, reference
        self.tones = Tones.of(sides.expected, sides.actual)
        self.matching = Matching(sides)
        self.readings: dict[Thing, TextTrail] = {}
        self.outlines: dict[Thing, Outline] = {}
        self.inks: dict[Thing, Rect] = {}
        """For texts and icons, what they really cover on the page."""
        self.lost: list[Thing] = []
        self.unmeasured: list[Thing] = []
        """Too faint to look for."""
        self._pieces: dict[Thing, list[Piece]] = {}
        self._taken: Grid[Rect] = Grid(sides.expected.bounds)
        self._effort = EFFORT * max(sides.expected.bounds.area, 1e6)

    @property
    def pairs(self) -> list[Pair]:
        return self.matching.pairs

    @property
    def color_tolerance(self) -> float:
        """Figma's render may be a step off its own values, and compression moves colours further."""
        return self.sides.tolerances.color + (3 if self.reference.lossy else 1)

    def shift(self, thing: Thing) -> tuple[float, float]:
        return self.matching.shift(thing, on_page=True)

    def likely(self, thing: Thing) -> Rect:
        """Where its neighbours suggest that the design has it."""
        return self.inks.get(thing, thing.shown).moved(*self.shift(thing))

    def add(self, thing: Thing, expected: Rect, actual: Rect, *, by_ink: bool = False) -> Pair:
        moves = zip(thing.shown.edges, expected.edges, actual.edges, strict=True)
        shown = Rect.between(*(edge + ours - theirs for edge, ours, theirs in moves))
        twin = replace(thing, owner=0, rect=shown if thing.shown == thing.rect else expected, shown=shown)
        pair = Pair(twin, thing, expected, actual, by_ink)
        self.matching.add(pair)
        return pair

    def locate(self, things: list[Thing]) -> None:
        tracers = {}
        worded = {up for thing in things if isinstance(thing, Text) for up in self.sides.dom.upward(thing.owner)}
        for thing in things:
            if isinstance(thing, Text):
                self._pieces[thing] = pieces = pieces_of(thing, self.tones)
                ink = Rect.around(piece.rect for piece in pieces) if pieces else None
            else:
                tracer = Tracer(self.sides.expected, self.sides.actual, thing, self.reference)
                if not _is_mark(thing, tracer) or (thing.kind == "picture" and thing.owner in worded):
                    tracers[thing] = tracer
                    continue
                ink = self.sides.actual.ink_box(thing.shown) or (thing.shown if thing.art else None)
            if ink:
                self.inks[thing] = ink
            else:
                self.unmeasured.append(thing)
        self._find_marks()
        for thing in sorted(tracers, key=lambda thing: (thing.kind == "line", thing.shown.area, thing.owner)):
            tracer, (dx, dy) = tracers[thing], self.shift(thing)
            shifts = dict.fromkeys([(dx, dy), (0.0, dy), (0.0, 0.0)])
            if not any(self._trace(thing, tracer, shift) for shift in shifts) and not self._seek(thing, tracer):
                self.lost.append(thing)
        self.lost = [thing for thing in self.lost if thing not in self.inks or not self._find(thing, CLOSE[:1])]

    def _seek(self, thing: Thing, tracer: Tracer) -> bool:
        """Look further for a box that is not near its neighbours."""
        if thing.kind == "line" or max(thing.shown[2:]) > LARGE:
            return False
        patch = window(thing.shown.grown(2))
        for reach in (reach for reach in DISTANT[:2] if self._afford(reach)):
            for hit in self.tones.hits(patch, self.shift(thing), reach, 4, SAME):
                place = thing.shown.moved(hit.dx, hit.dy)
                if all(pair.expected.distance(place) > 3 for pair in self.pairs):
                    return self._trace(thing, tracer, (hit.dx, hit.dy))
        return False

    def _find_marks(self) -> None:
        """Words that occur once come first: they show which of many look-alikes each of the rest must be."""
        marks = sorted(self.inks, key=lambda thing: thing.owner)
        counts = Counter(thing.text for thing in marks if isinstance(thing, Text))
        for thing in marks:
            if isinstance(thing, Text) and counts[thing.text] == 1 and len(thing.text) > 3:
                self._find(thing, (*CLOSE, *DISTANT[:2]))
        for thing in self.matching.free(marks):
            self._find(thing, CLOSE if isinstance(thing, Text) else CLOSE[:1])
        for thing in self.matching.free(marks):
            self._find(thing, CLOSE)
        for thing in self.matching.free(marks):
            if not self._find(thing, (*CLOSE, *DISTANT) if min(self.inks[thing][2:]) > 8 else CLOSE):
                self.lost.append(thing)

    def _find(self, thing: Thing, reaches: tuple[tuple[int, int], ...]) -> bool:
        pieces, shift = self._pieces.get(thing), self.shift(thing)
        patch = head_of(pieces) if pieces else window(self.inks[thing].grown(2))
        for reach in reaches:
            if reach in DISTANT and not self._afford(reach):
                return False
            hits = self.tones.hits(patch, shift, reach, 8, LIKELY)
            if reach == CLOSE[0] and max(map(abs, shift)) > reach[0]:
                hits += self.tones.hits(patch, (0, 0), reach, 1, LIKELY) + self.tones.hits(
                    patch, (0, shift[1]), reach, 1, LIKELY
                )
            free = [hit for hit in hits if self.is_free(Rect.between(*patch).moved(hit.dx, hit.dy).grown(-2))][:3]
            if self._read(thing, pieces, free, shift) if pieces else self._place(thing, free):
                return True
        return False

    def _afford(self, reach: tuple[int, int]) -> bool:
        bounds = self.sides.expected.bounds
        self._effort -= min(2 * reach[0], bounds.w) * min(2 * reach[1], bounds.h)
        return self._effort > 0

    def is_free(self, rect: Rect) -> bool:
        """No text or icon was found at this place in the design."""
        return not any(
            other.clipped(rect).area > 0.6 * rect.area and other.h < 2 * rect.h for other in self._taken.touching(rect)
        )

    def _read(self, text: Thing, pieces: list[Piece], starts: list[Hit], shift: tuple[float, float]) -> bool:
        def merit(reading: TextTrail) -> float:
            return reading.score - float(remoteness(abs(complex(*reading.hits[0][1:]) - complex(*shift))))

        readings = [found for start in starts if (found := follow(self.tones, pieces, start)) and found.score >= SAME]
        if not readings or not isinstance(text, Text):
            return False
        self.readings[text] = reading = max(readings, key=merit)
        for part in reading.stretches():
            self._taken.add(place := part.extents()[0], place)
        self.add(text, reading.expected(text), text.rect)
        return True

    def _place(self, thing: Thing, hits: list[Hit]) -> bool:
        hit = next((hit for hit in hits if hit.score >= SAME), None)
        if hit:
            place = self.inks[thing].moved(hit.dx, hit.dy)
            self._taken.add(place, place)
            self.add(thing, place, self.inks[thing], by_ink=True)
        return hit is not None

    def _trace(self, thing: Thing, tracer: Tracer, shift: tuple[float, float]) -> bool:
        dom, around = self.sides.dom, thing.shown
        inside = [
            pair
            for pair in self.pairs
            if dom.holds(thing.owner, pair.page.owner)
            and around.contains(pair.page.shown, 1)
            and pair.page.kind != "line"
        ]
        outline = tracer.trace(shift, inside)
        across = [edge for edge in outline.visible if thing.kind != "line" or edge % 2 == (around.w >= around.h)]
        if not across:
            self.unmeasured.append(thing)
        elif 2 * len(set(across) & set(outline.found)) <= len(across) - (len(across) == 2) or not outline.rect.area:
            return False
        else:
            self.outlines[thing] = outline
            moves = zip(thing.rect.edges, outline.rect.edges, around.edges, strict=True)
            self.add(thing, Rect.between(*(edge + ours - theirs for edge, ours, theirs in moves)), thing.rect)
        return True


def _is_mark(thing: Thing, tracer: Tracer) -> bool:
    if thing.kind == "picture":
        edged = sum(step is not None for step in tracer.steps) >= 3
        return max(thing.shown[2:]) <= (ICON if edged else LARGE)
    return thing.kind == "icon" or (thing.kind == "box" and max(thing.shown[2:]) <= SMALL)
