"""Trying candidates in the page, and weighing each by how much nearer it brings the whole page to the design."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.measure.pixels import Array
from uiv_tasks.proving.candidates import TIERS, Candidate, CandidateMaker, with_values
from uiv_tasks.proving.distance import Distance
from uiv_tasks.proving.knobs import Knob, Switch
from uiv_tasks.proving.steps import Workbench

MENDED = 1.25  # pixels: with no more error than this left, no less likely edit is tried
LEAST_GAIN = 0.1
PLAIN_GAIN = 6  # as much as mending five gaps that are each 2 pixels off
LEAST_DRIFT_GAIN = 1  # pixels: small errors are mended only where they displace something


@dataclass(frozen=True)
class Tried:
    candidate: Candidate
    errors: Array
    merit: float
    """The gain in distance less the candidate's cost; minus infinity for one that does harm."""


class Scales:
    """Holds how far each term is off with the edits that were kept. A term is named by its index, `n`."""

    def __init__(self, bench: Workbench, distance: Distance) -> None:
        self.bench, self.page, self.sheet, self.distance = bench, bench.page, bench.sheet, distance
        self.page.watch(distance.probes)
        self._moved([])
        self.of_rows: set[object] = set()
        """The keys of the terms that a failing row is about."""
        self.drifting = False
        """Errors within the tolerance are being mended, so an edit must also put something in its place."""

    def best(self, options: Sequence[Knob | Switch], n: int | None) -> Tried | None:
        """Try the declarations that are there, then added ones, then new rules, until one mends term `n`."""
        knobs = with_values(self.page, [one for one in options if isinstance(one, Knob)])
        options, tried = [*knobs, *(one for one in options if isinstance(one, Switch))], []
        term, error = (None, 0) if n is None else (self.distance.terms[n], self.errors[n])
        sides = self.distance.sides
        maker = CandidateMaker(self.bench, sides, term, error, halves=self.drifting and sides.layered)
        slight = self.drifting and (n is None or abs(self.errors[n]) < MENDED)
        for tier in range(TIERS - slight):
            if self.page.spent:
                break
            if slight and tier:  # Only a value that the design states is worth a further declaration.
                options = [one for one in options if isinstance(one, Knob) and one.wanted is not None]
            found = self._try([one for option in options for one in maker.candidates(option, tier)], n)
            tried += found + self._try([one for first in found for one in self._corrected(maker, first, n)], n)
            good = [one for one in tried if one.merit > LEAST_GAIN]
            if any(n is None or abs(one.errors[n]) <= MENDED + self.distance.slack[n] for one in good):
                break
            # A narrower scope cannot help a knob that does not move the term at all.
            idle = {one.candidate.knob for one in found if n is not None and one.errors[n] == self.errors[n]}
            options = [option for option in options if option not in idle]
        return max(tried, key=lambda one: one.merit, default=None)

    def keep(self, best: Tried, origin: Finding | None = None) -> None:
        before = np.abs(self.errors)
        step, moves = self.bench.keep(best.candidate.settings, origin)
        self._moved(moves)
        gains = before - np.abs(self.errors)
        step.moves, step.gains = True, {self.distance.terms[n].key: float(gains[n]) for n in np.flatnonzero(gains)}

    def is_of_a_row(self, n: int | None) -> bool:
        return n is not None and self.distance.terms[n].key in self.of_rows

    def _moved(self, moves: list[float]) -> None:
        self.shifts, self._overflow = self.distance.shifts(moves), self.distance.overflows(moves)
        self.errors = self.distance.errors(self.shifts)

    def _corrected(self, maker: CandidateMaker, first: Tried, n: int | None) -> Iterator[Candidate]:
        """Where the term moved by another amount than was expected, yield the value that its true gain asks for."""
        knob, change = first.candidate.knob, first.candidate.change
        if n is None or knob is None or knob.value is None or knob.wanted is not None:
            return
        gain = (first.errors[n] - self.errors[n]) / change
        if abs(first.errors[n]) > MENDED and abs(gain) > 0.1 and abs(gain - knob.gain) > 0.2:
            yield from maker.turned(knob, first.candidate.settings[0].scope, knob.value - self.errors[n] / gain)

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
        if n is not None and self.is_of_a_row(n) and not distance.terms[n].hugs:
            gains[n] /= min(1, distance.terms[n].weight)  # What the judge holds to be a mistake counts in full.
        gain = float(gains.sum())
        helps = n is None or abs(errors[n]) < abs(self.errors[n]) - 0.2
        if not helps or distance.harms(self.errors, errors) or distance.overflows(moves) > max(0, self._overflow):
            return Tried(candidate, errors, -math.inf)
        # An edit that mends many gaps is right, even while a mistake before them displaces them the other way.
        if self.drifting and gain < PLAIN_GAIN:
            nearer = distance.displaced(self.shifts) - distance.displaced(shifts)
            spoils = (distance.wrong(errors) & ~distance.wrong(self.errors)).any()
            idle = nearer < (0 if self.is_of_a_row(n) else LEAST_DRIFT_GAIN)
            gain = -math.inf if idle or (gain < 0 and n is not None) or spoils else gain + math.sqrt(nearer)
        return Tried(candidate, errors, gain - candidate.cost if gain > 0 or n is None else -math.inf)
