"""What was not found, set against the design's spare paint: it is changed, extra, missing or hidden."""

from collections import defaultdict
from collections.abc import Iterator

from uiv_tasks.judge.checks.about import about, check_for, legacy
from uiv_tasks.judge.checks.sweep import element_under
from uiv_tasks.judge.finding import Finding, shortened
from uiv_tasks.judge.match.by_pixels.art import other_art
from uiv_tasks.judge.match.by_pixels.lettering import other_words, weight_for
from uiv_tasks.judge.match.by_pixels.locate import SAME, Survey
from uiv_tasks.judge.match.by_pixels.strays import Strays
from uiv_tasks.judge.match.matching import UnmatchedArea
from uiv_tasks.judge.measure.correlate import likeness
from uiv_tasks.judge.measure.ink import measure_ink
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.model.geometry import Rect, X, Y, px

MAX_MISSING = 6
"""More places than this that lack something are one row."""
UNEDGED = "none that shows"


class Leftovers:
    def __init__(self, survey: Survey, strays: Strays) -> None:
        self.survey, self.sides, self.strays = survey, survey.sides, strays
        self.spare = list(strays.patches)
        self._lids: Grid[Thing] = Grid(self.sides.page.bounds)
        for shape in self.sides.page.shapes:
            if shape.kind == "box" and shape.paint.fill.a and self.sides.dom.out_of_flow(shape.owner):
                self._lids.add(shape.shown, shape)
        self.voids: list[UnmatchedArea] = []
        self.changed: list[Pair] = []
        self.doubtful: list[Finding] = []
        """About what a shift has pushed out of view or under something, if there is no other row to explain it."""

    def check(self, lost: list[Thing]) -> Iterator[Finding]:
        extra: list[Thing] = []
        cut: list[Thing] = []
        for thing in sorted(lost, key=lambda thing: thing not in self.survey.inks):
            place = self._counterpart(thing)
            if not place and isinstance(thing, Text) and not self.sides.expected.ink(self.survey.likely(thing), 2):
                place = self.survey.likely(thing)  # on a photograph, nothing shows that it is not there
            if not place:
                (cut if self._is_cut(thing) else extra).append(thing)
            elif self._is_cut(thing):
                self.doubtful += self._changed(thing, place)
            else:
                yield from self._changed(thing, place)
        self.doubtful += self._extra(cut)
        yield from self._extra(extra)
        yield from self._missing()

    def _is_cut(self, thing: Thing) -> bool:
        """It is displaced, and one side shows only part of it."""
        likely = self.survey.likely(thing)
        if max(map(abs, self.survey.shift(thing))) <= self.sides.tolerances.length:
            return False
        clipped = thing.shown.distance(thing.rect) > 1 or not self.sides.expected.bounds.contains(likely)
        return clipped or self._is_covered(thing.shown, thing.order) or self._is_covered(likely, thing.order)

    def _is_covered(self, rect: Rect, order: tuple[int, ...]) -> bool:
        return any(lid.order > order for lid in self._lids.touching(rect))

    def _counterpart(self, thing: Thing) -> Rect | None:
        """Take the spare paint that lies where this thing should."""
        likely = self.survey.likely(thing)
        size = thing.type.size if isinstance(thing, Text) else 0
        fits = [rect for rect in self.spare if rect.h < 2 * likely.h + 8 and (size or rect.w < 2 * likely.w + 8)]
        near = [
            rect
            for rect in fits
            if rect.overlap(likely, X) > -size and rect.overlap(likely, Y) > 0.3 * min(rect.h, likely.h)
        ]
        if not near:
            similar = [rect for rect in fits if rect.distance(likely) < 24 + 0.2 * likely.w and rect.h > likely.h / 3]
            near = sorted(similar, key=likely.distance)[:1]
        if not near:
            return self._ink_at(likely) if thing in self.survey.inks else None
        for rect in sorted(fits, key=lambda rect: abs(rect.x - likely.x)):
            line = Rect.around(near)
            if size and line.overlap(rect, X) > -0.6 * size and line.overlap(rect, Y) > 0.5 * rect.h:
                near.append(rect)
        place = Rect.around(near)
        if place.area < 0.1 * likely.area:
            return None
        self.spare = [rect for rect in self.spare if not place.contains(rect)]
        return place

    def _ink_at(self, likely: Rect) -> Rect | None:
        """Paint on a picture, or close to an edge, is not among the spare."""
        ink = self.sides.expected.ink_box(likely)
        return ink if ink and ink.area > 0.2 * likely.area and self.survey.is_free(ink) else None

    def _changed(self, thing: Thing, place: Rect) -> Iterator[Finding]:
        sides, ink = self.sides, self.survey.inks.get(thing, thing.shown)
        ours, theirs = sides.expected.ink_box(place) or place, sides.actual.ink_box(ink) or ink
        alike = likeness(sides.expected.view(ours), sides.actual.view(theirs)) >= SAME - 0.08
        pair = Pair(Thing(thing.kind, 0, ours, ours, ()), thing, ours, theirs)
        self.changed.append(pair)
        self.voids += [UnmatchedArea(ours, theirs, thing.owner), UnmatchedArea(None, theirs, thing.owner)]
        if isinstance(thing, Text):
            yield (self._restyled(pair, thing) if alike else None) or other_words(sides, pair, ours, theirs)
        elif thing in self.survey.inks and alike and abs(max(ours[2:]) - max(theirs[2:])) <= sides.tolerances.length:
            del self.voids[-2:], self.changed[-1]
            self.survey.add_found(thing, ours, theirs, by_ink=True)
        elif thing in self.survey.inks and not alike and thing.art:
            yield other_art(self.survey, pair)
        else:
            box = sides.dom.elements[thing.owner].box or theirs
            scales = [ours.size(axis) / max(0.5, theirs.size(axis)) for axis in (X, Y)]
            wanted = f"{round(box.w * scales[X])}x{round(box.h * scales[Y])}px"
            if wanted == _size(box):
                yield other_art(self.survey, pair)
            else:
                fix = f"Make {{}} about {wanted}."
                yield about(sides, pair, "dimensions", "size", wanted, _size(box), fix=fix, changes=[], moves=(X, Y))

    def _restyled(self, pair: Pair, text: Text) -> Finding | None:
        """The same words, at another size, weight or spacing."""
        ours = measure_ink(self.sides.expected.view(pair.expected.grown(2)))
        theirs = measure_ink(self.sides.actual.view(pair.actual.grown(2)))
        if not ours or not theirs:
            return None
        type, wide, tall = text.type, ours.width / theirs.width, ours.height / theirs.height
        heft = ours.mass * theirs.contrast / (theirs.mass * ours.contrast)
        if abs(tall - 1) > 0.05 and abs(wide - tall) < 0.7 * abs(tall - 1):
            name, values = "font-size", (px(round(type.size * wide)), px(type.size))
        elif abs(heft - 1) > 0.2:
            name, values = "font-weight", (str(weight_for(type.weight, heft)), str(type.weight))
        elif abs(wide - 1) > 0.1:
            spacing = (ours.width - theirs.width) * text.lines / max(1, len(text.text) - 1)
            name, values = "letter-spacing", (px(round(type.letter_spacing + spacing, 1)), px(type.letter_spacing))
        else:
            return None
        return about(self.sides, pair, "visual", name, *values, moves=(X, Y))

    def _extra(self, things: list[Thing]) -> Iterator[Finding]:
        """One row for each branch of the page in which nothing was found."""
        dom = self.sides.dom
        alive = {up for pair in self.survey.pairs for up in dom.upward(pair.page.owner)} | {dom.root}
        branches: dict[int, list[Thing]] = defaultdict(list)
        for thing in things:
            branches[
                next((up for up in dom.upward(thing.owner) if dom.parents[up] in alive or up in alive), dom.root)
            ].append(thing)
        for element, held in branches.items():
            rect = Rect.around(thing.shown for thing in held)
            words = " ".join(thing.text for thing in held if isinstance(thing, Text))
            self.voids.append(UnmatchedArea(None, rect, element))
            yield legacy(
                category="structure", property="extra", expected="nothing", elements=[element], changes=[],
                actual=shortened(words) or f"{held[0].kind} of {_size(rect)}", moves=(X, Y),
                fix="Remove {}, or make it look as in the design: nothing like it was found there."
                if words or not held[0].side else f"Remove the {held[0].side} border of {{}}.",
                design_boxes=[rect.moved(*self.survey.shift(held[0]))], page_boxes=[rect],
            )  # fmt: skip

    def _missing(self) -> Iterator[Finding]:
        dom, page = self.sides.dom, self.sides.page
        unseen: Grid[Thing] = Grid(page.bounds)
        for thing in (*page.texts, *page.shapes, *self.survey.unmeasured):
            if thing.unseen or thing in self.survey.unmeasured:
                unseen.add(thing.rect.grown(3), thing)
        hosts: dict[tuple[int, str], list[Rect]] = defaultdict(list)
        for rect in self.spare:
            there = self.strays.on_page(rect)
            host, why = _hidden_at(there, unseen.touching(there)) or (element_under(dom, there), "")
            out_of_view = (
                why in ("covered", "clipped") or not page.bounds.contains(there) or self._is_covered(there, ())
            )
            if out_of_view and there.distance(rect) > self.sides.tolerances.length:
                self.doubtful.append(self._absent(host, why, [rect]))
            else:
                hosts[host, why].append(rect)
                self.voids.append(UnmatchedArea(rect, there, host))
        findings = [self._absent(host, why, rects) for (host, why), rects in hosts.items()]
        alike: dict[object, Finding] = {}
        for finding in findings:
            size = finding.design_boxes[0][2:] if finding.label == "missing" else ()
            first = alike.setdefault(
                (dom.style_group(finding.elements[0]), finding.actual, *(n // 6 for n in size)), finding
            )
            finding.expected = first.expected
        if len(alike) > MAX_MISSING:
            rects = [rect for held in hosts.values() for rect in held]
            findings = [self._absent(dom.common(host for host, _ in hosts), "", rects)]
        yield from findings

    def _absent(self, host: int, why: str, rects: list[Rect]) -> Finding:
        rect = Rect.around(rects)
        what, place = f"something of {_size(rect)}", f"{round(rect.x)}, {round(rect.y)}"
        finding = legacy(
            category="structure", property="hidden" if why else "missing", expected=what, actual=why or "nothing",
            fix=f"{'Show' if why else 'Complete'} {{}}: the design has {what} at {place}.", elements=[host], changes=[],
            moves=(X, Y), design_boxes=rects, page_boxes=[self.strays.on_page(rect) for rect in rects],
        )  # fmt: skip
        if why == UNEDGED:
            finding.check, finding.label, finding.moves = check_for("visual", "edge"), "edge", ()
            finding.expected, finding.fix = "a visible edge", "Give {} the design's fill, border or shadow."
        return finding


def _hidden_at(rect: Rect, things: list[Thing]) -> tuple[int, str] | None:
    """The element that would show at a place on the page, and why it does not."""
    for thing in things:
        faint = thing.unseen in ("", "blends in")
        along = any(abs(a - b) <= 3 for a, b in zip(thing.rect.edges, rect.edges, strict=True))
        if faint and thing.kind == "box":
            if along and thing.rect.contains(rect, 3) and (min(rect[2:]) <= 4 or rect.area > 0.5 * thing.rect.area):
                return thing.owner, UNEDGED
        elif thing.rect.clipped(rect).area > 0.4 * max(rect.area, thing.rect.area / 2):
            return thing.owner, thing.unseen or "blends in"
    return None


def _size(rect: Rect) -> str:
    return f"{round(rect.w)}x{round(rect.h)}px"
