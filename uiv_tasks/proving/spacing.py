"""Searching for the edits that put gaps and sizes right, in the order in which CSS lays a page out."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.measure.pixels import Array
from uiv_tasks.judge.scene.page.dom import SIZES
from uiv_tasks.model.geometry import X, Y, px
from uiv_tasks.proving.distance import Distance, Term
from uiv_tasks.proving.knobs import KEYWORD, NEW_SIZE, Knob, Switch, design_values, knobs_for, line_height
from uiv_tasks.proving.sheet import Scope, Setting, longhands
from uiv_tasks.proving.steps import Workbench
from uiv_tasks.proving.values import changes_of
from uiv_tasks.sources import values
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.editing.spelling import spell

MOST_SWEEPS, MOST_SCOPES = 3, 4
MENDED = 1.25  # pixels: with no more error than this left, no less likely edit is tried
SAME_VALUE = 0.8  # pixels: a value that the design states is taken for one that was worked out this near to it
STATED, WAS_ZERO, FRACTION, VARIABLE = -0.5, 0.1, 0.3, 0.3  # what these add to a candidate's cost
ADVISED = -0.3  # the cost of the very length that the judge blames
LEAST_GAIN = 0.1
SLIP, INK_SLIP = 0.45, 0.9  # pixels: a smaller error is rounding, and where it was read from pixels
LINE_ROUNDING = 0.2  # pixels
LEAST_ABSORBED = 3  # a gap leaves its own value only if that puts many things in their place
LEAST_DRIFT_GAIN = 1  # pixels: small errors are mended only where they displace something
OFFSETS = ("top", "right", "bottom", "left")


@dataclass(frozen=True)
class Candidate:
    settings: tuple[Setting, ...]
    cost: float
    knob: Knob | None = None
    change: float = 0
    """What it adds to the knob's value."""


@dataclass(frozen=True)
class Tried:
    candidate: Candidate
    errors: Array
    merit: float
    """The gain in distance less the candidate's cost; minus infinity for one that does harm."""


class SpacingSearch:
    def __init__(self, bench: Workbench, distance: Distance) -> None:
        self.bench, self.page, self.sheet, self.distance = bench, bench.page, bench.sheet, distance
        self.page.watch(distance.probes)
        self._moved([])
        self._advised: dict[object, list[Switch]] = defaultdict(list)
        self._of_rows: set[object] = set()
        self._drifting, self._slip = False, SLIP if distance.sides.layered else INK_SLIP

    def run(self, findings: list[Finding]) -> None:
        """Mend arrangements, then widths, which decide where text wraps, then heights, what adds up, and what hugs."""
        for finding in findings:
            self._note_advice(finding)
        if [finding for finding in findings if self._follow_advice(finding) and finding.check.category == "layout"]:
            return  # Another arrangement has other gaps, which the judge must first find.
        for axis in (X, Y):
            if axis == Y:
                self._set_line_heights()
            for _ in range(MOST_SWEEPS):
                if not self._sweep([n for n in self._in_order(axis) if axis == X or not self._hugs(n)]):
                    break
        self._mend_drift()
        if self._sweep([n for n in self._in_order(Y) if self._hugs(n)]):
            self._mend_drift()
        self._absorb_drift()

    def _sweep(self, terms: list[int]) -> int:
        """Mend the wrong terms that a row is about, and then any other that displaces something."""
        return sum(
            self._mend(n)
            for n in sorted(terms, key=lambda n: not self._is_of_a_row(n))
            if self.distance.wrong(self.errors)[n]
            if self._is_of_a_row(n) or not self.distance.terms[n].gap or self._adds_to_drift(n)
        )

    def _is_of_a_row(self, n: int | None) -> bool:
        return n is not None and self.distance.terms[n].key in self._of_rows

    def _hugs(self, n: int) -> bool:
        """Return whether a term is the size of a box that follows its content, and so most likely a symptom."""
        term = self.distance.terms[n]
        return bool(term.gap and term.gap.is_size and not term.rigid and term.gap.subject.children)

    def _mend_drift(self) -> None:
        self._drifting, distance = True, self.distance
        # Figma rounds a line's height to whole pixels and a browser does not, which adds up down a list.
        if distance.sides.layered and np.abs(distance.displacements(self.shifts)[:, Y]).max() > distance.tolerance:
            self._try_line_heights(knob for block in distance.blocks for knob in line_height(block, LINE_ROUNDING))
        for axis in (X, Y, Y):
            slips = [n for n in self._in_order(axis) if self.distance.terms[n].gap and not self._hugs(n)]
            for n in sorted(slips, key=lambda n: not self.distance.terms[n].rigid):
                if abs(self.errors[n]) >= self._slip and (self._is_of_a_row(n) or self._adds_to_drift(n)):
                    self._mend(n)
        self._drifting = False

    def _absorb_drift(self) -> None:
        """Where nothing mends a box that is a little too tall, let the gap after it give way, within the tolerance."""
        distance, self._drifting = self.distance, True
        for n in (n for n in self._in_order(Y) if distance.terms[n].rigid and not self.page.spent):
            term, off = distance.terms[n], distance.edge_error(self.shifts, n)
            if (
                term.gap
                and not term.gap.is_size
                and term.gap.leads
                and distance.tolerance < abs(off) <= 2 * distance.tolerance
            ):
                knobs = self._with_values([one for one in knobs_for(distance.sides, term) if isinstance(one, Knob)])
                give = math.copysign(math.floor(min(abs(off) - 1, distance.tolerance)), off)
                eased = [replace(one, wanted=one.value - give) for one in knobs if one.value and one.gain == 1]
                if (best := self._best(eased, None)) and best.merit > LEAST_ABSORBED:
                    self._keep(best)
        self._drifting = False

    def _moved(self, moves: list[float]) -> None:
        self.shifts, self._overflow = self.distance.shifts(moves), self.distance.overflows(moves)
        self.errors = self.distance.errors(self.shifts)

    def _in_order(self, axis: int) -> list[int]:
        """Likely causes before likely effects: set sizes, rigid gaps, line breaks, free space, and what only hugs."""

        def rank(term: Term) -> tuple[int, float]:
            if term.gap is None:
                return 2, term.after[0].element
            if term.gap.is_size and not term.rigid:
                return (5, -term.gap.subject.element) if term.gap.subject.children else (3, term.gap.subject.element)
            return (int(not term.gap.is_size) if term.rigid else 4), term.gap.subject.element

        terms = self.distance.terms
        lines = [n for n, term in enumerate(terms) if axis == X and term.gap is None and term.rigid]
        gaps = [
            n
            for n, term in enumerate(terms)
            if term.axis == axis and term.gap and (term.gap.leads or not term.gap.parts.roomy or term.rigid)
        ]
        return sorted([*lines, *gaps], key=lambda n: rank(terms[n]))

    def _adds_to_drift(self, n: int) -> bool:
        """Return whether something after a term is displaced beyond the tolerance, the way in which the term errs."""
        distance, term = self.distance, self.distance.terms[n]
        start = term.before[0].expected.edges[term.axis + 2 * term.before[1]]
        off = distance.displacements(self.shifts)[:, term.axis] * np.sign(self.errors[n])
        after = (distance.blocks[at].expected for at in np.flatnonzero(off > distance.tolerance))
        row = term.after[0].expected
        return any(
            box.start(term.axis) >= start and (term.axis == Y or box.y < row.bottom and row.y < box.bottom)
            for box in after
        )

    def _note_advice(self, finding: Finding) -> None:
        """Offer the length that the judge blames for each gap that it explains: it may set several sides at once."""
        keys = [key for one in (finding, *finding.folded) for key in one.gaps]
        self._of_rows.update(keys)
        for change in changes_of(finding)[:1]:
            if (length := values.pixels(change.expected)) is not None and length >= 0:
                advice = Switch(((change.elements[0], change.property, change.expected),), ADVISED, change.actual)
                sizes = tuple(
                    (change.elements[0], one.property, one.expected)
                    for one in changes_of(finding)
                    if one.property in SIZES and one.elements == change.elements
                )
                for key in keys:
                    self._advised[key] += [advice, *([Switch(sizes, ADVISED)] if len(sizes) == 2 else [])]

    def _follow_advice(self, finding: Finding) -> bool:
        """Try the judge's own changes where they are keywords, or are about no gap. Returns whether one was kept."""
        count = len(self.bench.steps)
        changes = [one for one in changes_of(finding) if not finding.gaps or values.pixels(one.expected) is None]
        for element in dict.fromkeys(element for change in changes for element in change.elements):
            own = [(element, one.property, one.expected) for one in changes if element in one.elements]
            options = [Switch((one,), 0) for one in own] + ([Switch(tuple(own))] if len(own) > 1 else [])
            self.bench.tried.add(finding)
            # A gap within a text is no term, so such a change need only do no harm. The judge then has its say.
            blind = not finding.gaps and finding.check.category == "dimensions"
            best = self._best(options, None)
            if best and best.merit > (-1 if blind else LEAST_GAIN):
                self._keep(best, finding)
        return len(self.bench.steps) > count

    def _set_line_heights(self) -> None:
        """A wrong line height shows only in the gaps round its text, and is their likeliest cause."""
        wrong = self.distance.wrong(self.errors)
        beside = (
            end[0]
            for n, term in enumerate(self.distance.terms)
            if wrong[n] and term.axis == Y
            for end in (term.before, term.after)
        )
        self._try_line_heights(knob for block in dict.fromkeys(beside) for knob in line_height(block))

    def _try_line_heights(self, knobs: Iterable[Knob]) -> None:
        done: set[object] = set()
        for knob in knobs:
            if (kind := (self.distance.dom.style_group(knob.element), knob.wanted)) not in done:
                done.add(kind)
                if (best := self._best([knob], None)) and best.merit > LEAST_GAIN:
                    self._keep(best)

    def _mend(self, n: int) -> bool:
        term = self.distance.terms[n]
        attempt = term.key, round(self.errors[n])
        if attempt in self.bench.given_up or self.page.spent:
            return False
        options = list(dict.fromkeys(knobs_for(self.distance.sides, term)))
        self.bench.tried.update([term.key] if options else [])
        if self._drifting:  # A slip is worth a change to a length, but no new size and no other arrangement.
            options = [one for one in options if isinstance(one, Knob) and one.cost < NEW_SIZE]
        best = self._best([*options, *self._advised[term.key]], n)
        if best is None or best.merit <= LEAST_GAIN:
            self.bench.given_up.add(attempt)
            return False
        self._keep(best)
        return True

    def _keep(self, best: Tried, origin: Finding | None = None) -> None:
        before = np.abs(self.errors)
        step, moves = self.bench.keep(best.candidate.settings, origin)
        self._moved(moves)
        gains = before - np.abs(self.errors)
        step.moves, step.gains = True, {self.distance.terms[n].key: float(gains[n]) for n in np.flatnonzero(gains)}

    def _best(self, options: Sequence[Knob | Switch], n: int | None) -> Tried | None:
        """Try the declarations that are there, then added ones, then new rules, until one mends term `n`."""
        knobs = self._with_values([one for one in options if isinstance(one, Knob)])
        options, tried = [*knobs, *(one for one in options if isinstance(one, Switch))], []
        slight = self._drifting and (n is None or abs(self.errors[n]) < MENDED)
        for tier in range(2 if slight else 3):
            if self.page.spent:
                break
            if slight and tier:  # Only a value that the design states is worth a further declaration.
                options = [one for one in options if isinstance(one, Knob) and one.wanted is not None]
            found = self._try([one for option in options for one in self._candidates(option, tier, n)], n)
            tried += found + self._try([one for first in found for one in self._corrected(first, n)], n)
            good = [one for one in tried if one.merit > LEAST_GAIN]
            if any(n is None or abs(one.errors[n]) <= MENDED + self.distance.slack[n] for one in good):
                break
            # A narrower scope cannot help a knob that does not move the term at all.
            idle = {one.candidate.knob for one in found if n is not None and one.errors[n] == self.errors[n]}
            options = [option for option in options if option not in idle]
        return max(tried, key=lambda one: one.merit, default=None)

    def _with_values(self, knobs: list[Knob]) -> list[Knob]:
        computed = self.page.values([(knob.element, knob.names[0]) for knob in knobs])
        lengths = (
            0.0 if text == "normal" and "gap" in knob.names[0] else values.pixels(text)
            for knob, text in zip(knobs, computed, strict=True)
        )
        valued = (
            replace(knob, value=knob.value if now is None or knob.names[0].startswith("grid") else now)
            for knob, now in zip(knobs, lengths, strict=True)
        )
        return [knob for knob in valued if knob.value is not None]

    def _scopes(self, element: int, name: str, tier: int, *, is_set: bool) -> list[Scope]:
        scopes = self.bench.scopes
        if tier == 0:
            return scopes.in_place(element, name) if is_set else []
        if tier == 1:
            return [*([] if is_set else scopes.in_place(element, name)), *scopes.added(element, name)[:MOST_SCOPES]]
        found = scopes.new(element, name)
        return list(dict.fromkeys([*found[: MOST_SCOPES - 1], *sorted(found, key=lambda one: len(one.elements))[:1]]))

    def _candidates(self, option: Knob | Switch, tier: int, n: int | None) -> Iterator[Candidate]:
        if isinstance(option, Switch):
            element, name, value = option.changes[0]
            first = longhands(name, "", value)[0][0]
            is_set = n is None or (option.cost < 0 and option.actual != "0px")
            named = self.bench.scopes.as_named(element, first, value) if tier == 0 else []
            for scope in (*named, *self._scopes(element, first, tier, is_set=is_set)):
                with suppress(Unfixable):
                    if option.actual is None:
                        settings = list(self._keywords(option.changes, scope))
                    else:
                        settings = self.sheet.settings_for(scope, element, name, option.actual, value)
                    yield Candidate(tuple(settings), option.cost + scope.cost)
            return
        assert option.value is not None
        error = 0 if n is None else self.errors[n]
        wanted = option.value - error / option.gain if option.wanted is None else option.wanted
        is_set = bool(option.value) and option.cost <= KEYWORD
        named = self.bench.scopes.as_named(option.element, option.names[0], px(round(wanted))) if tier == 0 else []
        for scope in (*named, *self._scopes(option.element, option.names[0], tier, is_set=is_set)):
            yield from self._turned(option, scope, wanted, n)
        if tier == 0 and is_set and (found := self.bench.scopes.variable(option.element, option.names[0])):
            yield from self._turned(option, found[0], wanted, n, found[1:])

    def _keywords(self, changes: Iterable[tuple[int, str, str]], scope: Scope) -> Iterator[Setting]:
        """The first change goes into `scope`, and so do others on its element. The rest go where they fit best."""
        changes = list(changes)
        parts = [
            (element, part, wanted)
            for element, name, value in changes
            for part, _, wanted in longhands(name, "", value)
        ]
        for (element, name, wanted), now in zip(parts, self.page.values([one[:2] for one in parts]), strict=True):
            scopes, own = (
                self.bench.scopes,
                element in self.sheet.members(scope) and self.sheet.wins(scope, element, name),
            )
            places = [scope] if own else [*scopes.added(element, name), *scopes.new(element, name)]
            if now != wanted and places:
                yield self.sheet.setting(places[0], element, name, "" if name.startswith("grid") else now, wanted)

    def _turned(
        self, knob: Knob, scope: Scope, wanted: float, n: int | None, variable: tuple[int, str] | None = None
    ) -> Iterator[Candidate]:
        """Yield the knob at the design's own value where one is near, and else at the nearest whole pixels."""
        assert knob.value is not None
        name, term = knob.names[0], None if n is None else self.distance.terms[n]
        if wanted < 0 <= knob.value and name not in OFFSETS:
            wanted = 0  # A negative margin would hide the cause. What is left is for another knob.
        stated = design_values(self.distance.sides, term, name) if term else set()
        costs = {float(whole): 0.0 for whole in {math.floor(wanted + 0.25), math.ceil(wanted - 0.25)}}
        costs |= (
            {round(2 * wanted) / 2: FRACTION} if self._drifting and self._slip < 0.5 and round(2 * wanted) % 2 else {}
        )
        costs |= {one: STATED + FRACTION * bool(one % 1) for one in stated if abs(one - wanted) <= SAME_VALUE}
        for value, cost in sorted(costs.items()):
            if abs(value - knob.value) < 0.2 or (value <= 0 and name.endswith(("width", "height"))):
                continue
            lengths = px(knob.value), px(value)
            with suppress(Unfixable):
                if variable:
                    present = self.sheet.styles.resolved(variable[0], self.sheet.text(scope, *variable))
                    settings = [
                        Setting(scope, variable[1], spell(present, name, *lengths, self.sheet.styles.rem), *lengths)
                    ]
                    cost += VARIABLE if self.bench.scopes.uses(variable[1]) > 1 else -WAS_ZERO
                else:
                    settings = [self.sheet.setting(scope, knob.element, one, *lengths) for one in knob.names]
                    settings += self._keywords(knob.also, scope) if knob.also else ()
                cost += knob.cost + scope.cost + WAS_ZERO * (not knob.value)
                yield Candidate(tuple(settings), cost, None if variable else knob, value - knob.value)

    def _corrected(self, first: Tried, n: int | None) -> Iterator[Candidate]:
        """Where the term moved by another amount than was expected, yield the value that its true gain asks for."""
        knob, change = first.candidate.knob, first.candidate.change
        if n is None or knob is None or knob.value is None or knob.wanted is not None:
            return
        gain = (first.errors[n] - self.errors[n]) / change
        if abs(first.errors[n]) > MENDED and abs(gain) > 0.1 and abs(gain - knob.gain) > 0.2:
            yield from self._turned(knob, first.candidate.settings[0].scope, knob.value - self.errors[n] / gain, n)

    def _try(self, candidates: list[Candidate], n: int | None) -> list[Tried]:
        unique: dict[object, Candidate] = {}
        for candidate in sorted((one for one in candidates if one.settings), key=lambda one: one.cost):
            unique.setdefault(tuple(sorted(self.sheet.for_browser(candidate.settings))), candidate)
        found = zip(unique.values(), self.page.attempt(list(unique)), strict=True)  # type: ignore[arg-type]
        return [self._weighed(candidate, moves, n) for candidate, moves in found]

    def _weighed(self, candidate: Candidate, moves: list[float], n: int | None) -> Tried:
        distance, shifts = self.distance, self.distance.shifts(moves)
        errors = distance.errors(shifts)
        gains = distance.costs(self.errors) - distance.costs(errors)
        if n is not None and self._is_of_a_row(n) and not self._hugs(n):
            gains[n] /= min(1, distance.terms[n].weight)  # What the judge holds to be a mistake counts in full.
        gain = float(gains.sum())
        helps = n is None or abs(errors[n]) < abs(self.errors[n]) - 0.2
        if not helps or distance.harms(self.errors, errors) or distance.overflows(moves) > max(0, self._overflow):
            return Tried(candidate, errors, -math.inf)
        if self._drifting:
            nearer = distance.displaced(self.shifts) - distance.displaced(shifts)
            spoils = (distance.wrong(errors) & ~distance.wrong(self.errors)).any()
            idle = nearer < (0 if self._is_of_a_row(n) else LEAST_DRIFT_GAIN)
            gain = -math.inf if idle or (gain < 0 and n is not None) or spoils else gain + math.sqrt(nearer)
        return Tried(candidate, errors, gain - candidate.cost if gain > 0 or n is None else -math.inf)
