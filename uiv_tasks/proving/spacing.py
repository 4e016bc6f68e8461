"""Searching for the edits that put gaps and sizes right, in the order in which CSS lays a page out."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.scene.page.dom import SIZES
from uiv_tasks.model.geometry import X, Y
from uiv_tasks.proving.candidates import with_values
from uiv_tasks.proving.distance import Distance, Term
from uiv_tasks.proving.knobs import NEW_SIZE, Knob, Switch, knobs_for, line_height
from uiv_tasks.proving.steps import Workbench
from uiv_tasks.proving.values import changes_of
from uiv_tasks.proving.weighing import LEAST_GAIN, Scales
from uiv_tasks.sources import values

MOST_SWEEPS = 3
ADVISED = -0.3  # the cost of the very length that the judge blames
SLIP, INK_SLIP = 0.45, 0.9  # pixels: a smaller error is rounding, and where it was read from pixels
LINE_ROUNDING = 0.2  # pixels
LEAST_ABSORBED = 3  # a gap leaves its own value only if that puts many things in their place


class SpacingSearch:
    def __init__(self, bench: Workbench, distance: Distance) -> None:
        self.bench, self.page, self.distance, self.scales = bench, bench.page, distance, Scales(bench, distance)
        self._advised: dict[object, list[Switch]] = defaultdict(list)
        self._slip = SLIP if distance.sides.layered else INK_SLIP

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
                if not self._sweep([n for n in self._in_order(axis) if axis == X or not self.distance.terms[n].hugs]):
                    break
        self._mend_drift()
        if self._sweep([n for n in self._in_order(Y) if self.distance.terms[n].hugs]):
            self._mend_drift()
        self._absorb_drift()

    def _note_advice(self, finding: Finding) -> None:
        """Offer the length that the judge blames for each gap that it explains: it may set several sides at once."""
        keys = [key for one in (finding, *finding.folded) for key in one.gaps]
        self.scales.of_rows.update(keys)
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
            best = self.scales.best(options, None)
            if best and best.merit > (-1 if blind else LEAST_GAIN):
                self.scales.keep(best, finding)
        return len(self.bench.steps) > count

    def _sweep(self, terms: list[int]) -> int:
        """Mend the wrong terms that a row is about, and then any other that displaces something."""
        return sum(
            self._mend(n)
            for n in sorted(terms, key=lambda n: not self.scales.is_of_a_row(n))
            if self.distance.wrong(self.scales.errors)[n]
            if self.scales.is_of_a_row(n) or not self.distance.terms[n].gap or self._adds_to_drift(n)
        )

    def _set_line_heights(self) -> None:
        """A wrong line height shows only in the gaps round its text, and is their likeliest cause."""
        wrong = self.distance.wrong(self.scales.errors)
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
                if (best := self.scales.best([knob], None)) and best.merit > LEAST_GAIN:
                    self.scales.keep(best)

    def _mend_drift(self) -> None:
        self.scales.drifting, distance = True, self.distance
        # Figma rounds a line's height to whole pixels and a browser does not, which adds up down a list.
        if (
            distance.sides.layered
            and np.abs(distance.displacements(self.scales.shifts)[:, Y]).max() > distance.tolerance
        ):
            self._try_line_heights(knob for block in distance.blocks for knob in line_height(block, LINE_ROUNDING))
        for axis in (X, Y, Y):
            slips = [n for n in self._in_order(axis) if self.distance.terms[n].gap and not self.distance.terms[n].hugs]
            for n in sorted(slips, key=lambda n: not self.distance.terms[n].rigid):
                if abs(self.scales.errors[n]) >= self._slip and (self.scales.is_of_a_row(n) or self._adds_to_drift(n)):
                    self._mend(n)
        self.scales.drifting = False

    def _absorb_drift(self) -> None:
        """Where nothing mends a box that is a little too tall, let the gap after it give way, within the tolerance."""
        distance, self.scales.drifting = self.distance, True
        for n in (n for n in self._in_order(Y) if distance.terms[n].rigid and not self.page.spent):
            term, off = distance.terms[n], distance.edge_error(self.scales.shifts, n)
            if (
                term.gap
                and not term.gap.is_size
                and term.gap.leads
                and distance.tolerance < abs(off) <= 2 * distance.tolerance
            ):
                knobs = with_values(
                    self.page, [one for one in knobs_for(distance.sides, term) if isinstance(one, Knob)]
                )
                give = math.copysign(math.floor(min(abs(off) - 1, distance.tolerance)), off)
                eased = [replace(one, wanted=one.value - give) for one in knobs if one.value and one.gain == 1]
                if (best := self.scales.best(eased, None)) and best.merit > LEAST_ABSORBED:
                    self.scales.keep(best)
        self.scales.drifting = False

    def _mend(self, n: int) -> bool:
        term = self.distance.terms[n]
        attempt = term.key, round(self.scales.errors[n])
        if attempt in self.bench.given_up or self.page.spent:
            return False
        options = list(dict.fromkeys(knobs_for(self.distance.sides, term)))
        self.bench.tried.update([term.key] if options else [])
        if self.scales.drifting:  # A slip is worth a change to a length, but no new size and no other arrangement.
            options = [one for one in options if isinstance(one, Knob) and one.cost < NEW_SIZE]
        best = self.scales.best([*options, *self._advised[term.key]], n)
        if best is None or best.merit <= LEAST_GAIN:
            self.bench.given_up.add(attempt)
            return False
        self.scales.keep(best)
        return True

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
        off = distance.displacements(self.scales.shifts)[:, term.axis] * np.sign(self.scales.errors[n])
        after = (distance.blocks[at].expected for at in np.flatnonzero(off > distance.tolerance))
        row = term.after[0].expected
        return any(
            box.start(term.axis) >= start and (term.axis == Y or box.y < row.bottom and row.y < box.bottom)
            for box in after
        )
