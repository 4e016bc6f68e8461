"""Where the design has each thing on the page."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from uiv_tasks.judge.match.by_pixels.edges import Outline, Tracer
from uiv_tasks.judge.match.by_pixels.reading import Piece, TextTrail, follow, head_of, pieces_of
from uiv_tasks.judge.match.by_pixels.resized import SCALES, ResizedText
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.measure.correlate import Hit, Tones, remoteness
from uiv_tasks.judge.measure.noise import FLAT_NOISE
from uiv_tasks.judge.measure.pixels import window
from uiv_tasks.judge.measure.reference import Reference
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect

SAME, LIKELY = 0.86, 0.6  # the scores of a match, and of a start that is worth following
CLOSE = ((4, 4), (56, 56))  # how far across and down a thing is looked for, in turn
DISTANT = ((56, 480), (1400, 90), (1400, 1000))  # then in its column, in its row, and all round
EFFORT, LEAST_AREA = 6, 1e6  # distant searches in vain may cover the design, or so many pixels, this many times
SMALL, ICON, LARGE = 20, 32, 400  # up to these sizes a box, any picture, and one with no edges are found as icons are
SPECK, SHORT = 8, 3  # a mark of these pixels, or a text of these letters, has look-alikes everywhere
HITS, BOX_HITS, FOLLOWED = 8, 4, 3  # how many places are weighed for a mark and a box, and how many are read on from
RESIZED_REACH = (96, 160)  # how far a text is looked for at other sizes
MOST_IN_VAIN = 20  # after so many texts that no size fits, only the sizes found so far are tried
SAME_PLACE, TAKEN = 3, 0.6  # a place is taken by a box within these pixels, or by a mark over this share of it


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
        self._missed: dict[Thing, tuple[float, float] | None] = {}  # with the shift at which other sizes were tried
        self._scales: dict[tuple[str, float], float] = {}  # by family and size, how much larger the design sets it
        self._in_vain = 0
        self._pieces: dict[Thing, list[Piece]] = {}
        self._taken: Grid[Rect] = Grid(sides.expected.bounds)
        self._effort = EFFORT * max(sides.expected.bounds.area, LEAST_AREA)

    @property
    def color_tolerance(self) -> float:
        """Figma's render may be a step off its own values, and compression moves colours further."""
        return self.sides.tolerances.color + (FLAT_NOISE if self.reference.lossy else 1)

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
        effort = self._effort
        for reach in reaches:
            if reach in DISTANT and not self._afford(reach):
                break
            hits = self.tones.hits(patch, shift, reach, HITS, LIKELY)
            if reach == CLOSE[0] and max(map(abs, shift)) > reach[0]:
                hits += [hit for at in ((0, 0), (0, shift[1])) for hit in self.tones.hits(patch, at, reach, 1, LIKELY)]
            free = [hit for hit in hits if self.is_free(Rect.between(*patch).moved(hit.dx, hit.dy).grown(-2))]
            if self._read(thing, pieces, free[:FOLLOWED], shift) if pieces else self._place(thing, free[:FOLLOWED]):
                self._effort = effort if pieces else self._effort  # a text that is found guides all its neighbours
                return True
        self._missed.setdefault(thing, None)
        return False

    def find_resized(self, text: Text) -> None:
        """Look for a missed text at the size that others in its style have in the design, and then at every size."""
        if (
            text not in self._missed
            or (tried := self._missed[text])
            and math.dist(tried, self.shift(text)) < CLOSE[1][0]
        ):
            return
        self._missed[text] = self.shift(text)
        style = text.type.family, text.type.size
        trail = self._follow_resized(text, [self._scales[style]]) if style in self._scales else None
        if not trail and len(text.text) > SHORT and self._in_vain < MOST_IN_VAIN:
            trail = self._follow_resized(text, SCALES)
            self._in_vain += not trail
            if trail:  # its width now gives the size more exactly
                design, page = max((part.extents() for part in trail.stretches()), key=lambda both: both[1].w)
                exact = self._follow_resized(text, [min(SCALES[-1], max(SCALES[0], design.w / page.w))])
                trail = exact if exact and exact.score > trail.score else trail
                self._scales[style] = trail.scale
        if trail:
            self._add_text(text, trail)

    def _follow_resized(self, text: Text, scales: Sequence[float]) -> TextTrail | None:
        pieces, starts = self._pieces[text], []
        likely = pieces[0].rect.moved(*self.shift(text))
        for resized in (ResizedText(self.tones, pieces, scale) for scale in scales):
            place = likely.x - (resized.scale - 1) * text.align * text.rect.w, likely.y
            for start in resized.starts(place, RESIZED_REACH, FOLLOWED, LIKELY):
                if self.is_free(head := resized.head_at(start)):
                    starts.append((_merit(start.score, math.dist(head[:2], place)), resized, start))
        starts.sort(key=lambda one: -one[0])
        trails = (resized.follow(start) for _, resized, start in starts[:FOLLOWED])
        return next((trail for trail in trails if trail and trail.score >= SAME), None)

    def _afford(self, reach: tuple[int, int]) -> bool:
        bounds = self.sides.expected.bounds
        self._effort -= min(2 * reach[0], bounds.w) * min(2 * reach[1], bounds.h)
        return self._effort > 0

    def is_free(self, rect: Rect) -> bool:
        """No text or icon was found at this place in the design."""
        others = (other for other in self._taken.touching(rect) if other.h < 2 * rect.h)
        return not any(other.clipped(rect).area > TAKEN * rect.area for other in others)

    def _read(self, text: Thing, pieces: list[Piece], starts: list[Hit], shift: tuple[float, float]) -> bool:
        readings = [found for start in starts if (found := follow(self.tones, pieces, start)) and found.score >= SAME]
        if not readings or not isinstance(text, Text):
            return False
        self._add_text(text, max(readings, key=lambda one: _merit(one.score, math.dist(one.hits[0][1:], shift))))
        return True

    def _add_text(self, text: Text, trail: TextTrail) -> None:
        self.readings[text] = trail
        for part in trail.stretches():
            self._taken.add(place := part.extents()[0], place)
        self.add_found(text, expected := trail.expected(text), text.rect)
        twin, more = self.pairs[-1].design, trail.lines - len({piece.line for piece in trail.pieces})
        if more and isinstance(twin, Text):  # its longest line then tells how much room it needs there
            twin.lines, twin.frame = text.lines + more, expected.grown(1)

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
        inside = [pair for pair in held if around.contains(pair.page.shown, 1)]
        apart = [p.expected for p in self.pairs if p.page in self.readings and not p.actual.clipped(around).area]
        outline = self.tracers[thing].trace(shift, inside, apart if inside else [])
        across = [edge for edge in outline.visible if thing.kind != "line" or edge % 2 == (around.w >= around.h)]
        wordless = not inside and any(isinstance(t, Text) and dom.holds(thing.owner, t.owner) for t in self.lost)
        if wordless and any(outline.rect.contains(other) for other in apart):
            return False  # none of its own words were found, and it would hold those of something else
        if not across:
            self.unmeasured.append(thing)
        elif 2 * len(set(across) & set(outline.found)) <= len(across) - (len(across) == 2) or not outline.rect.area:
            return False
        else:
            self.outlines[thing] = outline
            self.add_found(thing, thing.rect.carried(around, outline.rect), thing.rect)
        return True


def _merit(likeness: float, distance: float) -> float:
    return sum({"likeness": likeness, "distance": -float(remoteness(distance))}.values())


def _is_mark(thing: Thing, tracer: Tracer) -> bool:
    if thing.kind == "picture":
        edged = tracer.steps.count(None) <= 1
        return max(thing.shown[2:]) <= (ICON if edged else LARGE)
    return thing.kind == "icon" or (thing.kind == "box" and max(thing.shown[2:]) <= SMALL)


def _free_unique_words(survey: Survey) -> list[Text]:
    counts = Counter(thing.text for thing in survey.inks if isinstance(thing, Text))
    texts = (thing for thing in survey.free_marks() if isinstance(thing, Text))
    return [text for text in texts if counts[text.text] == 1 and len(text.text) > SHORT]


def unique_words(survey: Survey) -> None:
    """Finds words that occur once by their look, in their column: they show which look-alike each of the rest is."""
    for text in _free_unique_words(survey):
        survey.find(text, (*CLOSE, DISTANT[0]))


def unique_words_far_away(survey: Survey) -> None:
    """Finds words that occur once by their look, anywhere round their place."""
    for text in _free_unique_words(survey):
        survey.find(text, (*CLOSE, *DISTANT[1:]))


def marks_nearby(survey: Survey) -> None:
    """Finds a text or an icon by its look, close to where its neighbours suggest."""
    for thing in survey.free_marks():
        survey.find(thing, CLOSE if isinstance(thing, Text) else CLOSE[:1])
    for thing in survey.free_marks():
        survey.find(thing, CLOSE)


def words_resized(survey: Survey) -> None:
    """Finds a text by its look at another font size, near where its neighbours suggest."""
    for thing in survey.free_marks():
        if isinstance(thing, Text):
            survey.find_resized(thing)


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


MATCHERS = (
    unique_words,
    words_resized,
    unique_words_far_away,
    marks_nearby,
    words_resized,
    marks_far_away,
    boxes_by_edges,
    marks_in_boxes,
)
