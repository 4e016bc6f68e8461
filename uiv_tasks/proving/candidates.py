"""From a knob or a switch to the edits that could be tried: in which rule, and with which value."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import px
from uiv_tasks.proving.distance import Term
from uiv_tasks.proving.knobs import KEYWORD, Knob, Switch, design_values
from uiv_tasks.proving.page import OpenPage
from uiv_tasks.proving.sheet import Scope, Setting, longhands
from uiv_tasks.proving.steps import Workbench
from uiv_tasks.sources import values
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.editing.spelling import spell

TIERS = 3
"""The declarations that are there, then added ones, then new rules."""
MOST_SCOPES = 4
SAME_VALUE = 0.8  # pixels: a value that the design states is taken for one that was worked out this near to it
STATED, WAS_ZERO, FRACTION, VARIABLE = -0.5, 0.1, 0.3, 0.3  # what these add to a candidate's cost
OFFSETS = ("top", "right", "bottom", "left")


@dataclass(frozen=True)
class Candidate:
    settings: tuple[Setting, ...]
    cost: float
    knob: Knob | None = None
    change: float = 0
    """What it adds to the knob's value."""


class CandidateMaker:
    """Makes the candidates for one term that is off by `error`, or for none. `halves` allows half pixels."""

    def __init__(self, bench: Workbench, sides: Sides, term: Term | None, error: float, *, halves: bool) -> None:
        self.bench, self.page, self.sheet, self.sides = bench, bench.page, bench.sheet, sides
        self.term, self.error, self.halves = term, error, halves

    def candidates(self, option: Knob | Switch, tier: int) -> Iterator[Candidate]:
        if isinstance(option, Switch):
            element, name, value = option.changes[0]
            first = longhands(name, "", value)[0][0]
            is_set = self.term is None or (option.cost < 0 and option.actual != "0px")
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
        wanted = option.value - self.error / option.gain if option.wanted is None else option.wanted
        is_set = bool(option.value) and option.cost <= KEYWORD
        named = self.bench.scopes.as_named(option.element, option.names[0], px(round(wanted))) if tier == 0 else []
        for scope in (*named, *self._scopes(option.element, option.names[0], tier, is_set=is_set)):
            yield from self.turned(option, scope, wanted)
        if tier == 0 and is_set and (found := self.bench.scopes.variable(option.element, option.names[0])):
            yield from self.turned(option, found[0], wanted, found[1:])

    def turned(
        self, knob: Knob, scope: Scope, wanted: float, variable: tuple[int, str] | None = None
    ) -> Iterator[Candidate]:
        """Yield the knob at the design's own value where one is near, and else at the nearest whole pixels."""
        assert knob.value is not None
        name, term = knob.names[0], self.term
        if wanted < 0 <= knob.value and name not in OFFSETS:
            wanted = 0  # A negative margin would hide the cause. What is left is for another knob.
        stated = design_values(self.sides, term, name) if term else set()
        costs = {float(whole): 0.0 for whole in {math.floor(wanted + 0.25), math.ceil(wanted - 0.25)}}
        costs |= {round(2 * wanted) / 2: FRACTION} if self.halves and round(2 * wanted) % 2 else {}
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

    def _scopes(self, element: int, name: str, tier: int, *, is_set: bool) -> list[Scope]:
        scopes = self.bench.scopes
        if tier == 0:
            return scopes.in_place(element, name) if is_set else []
        if tier == 1:
            return [*([] if is_set else scopes.in_place(element, name)), *scopes.added(element, name)[:MOST_SCOPES]]
        found = scopes.new(element, name)
        return list(dict.fromkeys([*found[: MOST_SCOPES - 1], *sorted(found, key=lambda one: len(one.elements))[:1]]))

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


def with_values(page: OpenPage, knobs: list[Knob]) -> list[Knob]:
    """Return the knobs that are lengths, each with its value in the page as it now is."""
    computed = page.values([(knob.element, knob.names[0]) for knob in knobs])
    lengths = (
        0.0 if text == "normal" and "gap" in knob.names[0] else values.pixels(text)
        for knob, text in zip(knobs, computed, strict=True)
    )
    valued = (
        replace(knob, value=knob.value if now is None or knob.names[0].startswith("grid") else now)
        for knob, now in zip(knobs, lengths, strict=True)
    )
    return [knob for knob in valued if knob.value is not None]
