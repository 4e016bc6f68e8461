"""Which styles have changed since a baseline, and which of those changes have mended something."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from uiv_tasks.formats.baseline import Baseline, KnownDifference
from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.members import count_known, marks_of
from uiv_tasks.judge.baseline import aspects
from uiv_tasks.judge.baseline.aspects import ASPECTS, AXES, EITHER_WAY, FONT_SIZE, TYPE
from uiv_tasks.judge.baseline.measures import DESIGN, ELEMENT, PageMeasures, blamed
from uiv_tasks.judge.baseline.nearness import nearness
from uiv_tasks.judge.layout.gaps import Gap
from uiv_tasks.judge.scene.things import Thing

EXACT_SLACK, TEXT_SLACK = 0.5, 1.5  # pixels by which a gap may vary; the second at ink or text, if untouched
Styled = tuple[int, str]
"""An element, and one aspect of its style."""


class StyleChanges:
    def __init__(self, page: PageMeasures, baseline: Baseline, rows: list[Difference]) -> None:
        self.page, self.dom, self.then = page, page.dom, baseline.measures
        self.changed = set(self._changed())
        self.paid = [known for known in baseline.known if not self._remains(known, rows)]
        self.arrived = set(self._arrived())
        """The elements of what was missing or hidden."""
        self.of_rows = set(self._of_rows(baseline.known, rows))
        """What a known difference was about that is gone or nearer."""
        by_gaps = set(self._of_gaps())
        self.mended = self._with_alike({*self.of_rows, *by_gaps, *((e, a) for e in self.arrived for a in ASPECTS)})
        self.mended |= set(self._across_flex_lines())
        self.unexplained = self.changed - self.mended
        self.has_fix = bool(self.paid or by_gaps & self.changed) and self.then.get(DESIGN) == page.design
        """Only a fix brings anything to light, and a changed design has differences of its own."""

    def was_uncompared(self, thing: Thing) -> bool:
        return self.page.sides.layered and self.page.layer_name(thing) in self.then

    def growth(self, key: object, error: float) -> float:
        """Return how much further a gap is off than it was, or 0 for as little as machines differ by."""
        gap, grown = self.page.gaps.get(key), abs(error) - self._error_then(key)
        if abs(grown) <= EXACT_SLACK:
            return 0
        sure = gap is not None and (gap.is_exact or among(self.changed, self.makers(gap), AXES[gap.axis]))
        return grown if sure or abs(grown) > TEXT_SLACK else 0

    def makers(self, gap: Gap) -> set[int]:
        """Return the elements on the way between a gap's ends."""
        top = gap.parts.top
        ways = (up for end in gap.anchors for up in self.dom.upward(end.block.element) if self.dom.holds(top, up))
        return {*ways, *(spacer.element for spacer in gap.parts.spacers)}

    def _error_then(self, key: object) -> float:
        return float(self.then.get(self.page.gap_name(key), 0))

    def _style_then(self, element: int) -> str:
        return self.then.get(ELEMENT + self.page.places[element], "")

    def _changed(self) -> Iterator[Styled]:
        then = {key: style for key, style in self.then.items() if key.startswith(ELEMENT)}
        # Once an element is added or removed, its siblings have other places, and are known by their styles alone.
        same_markup = then.keys() == {ELEMENT + self.page.places[element] for element in self.page.styles}
        anywhere = set() if same_markup else set(then.values())
        for element, style in self.page.styles.items():
            if style not in anywhere:
                yield from ((element, aspect) for aspect in aspects.changed(style, self._style_then(element)))

    def _continuing(self, known: KnownDifference, rows: list[Difference]) -> list[Difference]:
        """Return the rows that are about its things, and no nearer."""
        marks = marks_of(known.members)
        about = (row for row in rows if count_known(row.members, marks) or not marks and row.property == known.property)
        return [row for row in about if nearness(row, known) != "nearer"]

    def _remains(self, known: KnownDifference, rows: list[Difference]) -> bool:
        continuing = self._continuing(known, rows)
        return bool(continuing) and sum(len(row.members.split()) for row in continuing) >= len(known.members.split())

    def _of_rows(self, known: list[KnownDifference], rows: list[Difference]) -> Iterator[Styled]:
        elements = {place: element for element, place in enumerate(self.page.places)}
        for one in (one for one in known if one in self.paid):
            findings = (
                finding for row in self._continuing(one, rows) for finding in self.page.findings.get(row.id, ())
            )
            still = {element for finding in findings for element in blamed(finding)}
            for place, _, named in (word.partition(".") for word in one.styles.split()):
                if place in elements and elements[place] not in still:
                    # A text's spacing is hashed as a share of its size.
                    yield from ((elements[place], aspect) for aspect in named + TYPE * (FONT_SIZE in named))

    def _of_gaps(self) -> Iterator[Styled]:
        """Yield what makes gaps that are nearer on the whole. Errors count by their roots, as they do in the trials."""
        gains: dict[Styled, float] = defaultdict(float)
        for key, gap in self.page.gaps.items():
            error = self.page.errors[self.page.gap_name(key)]
            if self.growth(key, error):
                gain = math.sqrt(self._error_then(key)) - math.sqrt(error)
                for element in self.makers(gap):
                    for aspect in AXES[gap.axis] + EITHER_WAY:
                        gains[element, aspect] += gain
        return (styled for styled, gain in gains.items() if gain > 0)

    def _arrived(self) -> Iterator[int]:
        matching = self.page.matching
        arrived = {pair for pair in matching.shown if self.was_uncompared(pair.design)}
        old = {up for pair in matching.pairs if pair not in arrived for up in self.dom.upward(pair.page.owner)}
        return (up for pair in arrived for up in self.dom.upward(pair.page.owner) if up not in old)

    def _across_flex_lines(self) -> Iterator[Styled]:
        """`gap` sets both axes, so a fix of it in a flex box also changes the axis on which it has no effect."""
        for element, aspect in self.mended & self.changed:
            style, axis = self.dom.style(element), self.dom.flex_axis(element)
            if axis is not None and aspect == AXES[axis] and style.get("row-gap", "") == style.get("column-gap"):
                yield element, AXES[1 - axis]

    def _with_alike(self, mended: set[Styled]) -> set[Styled]:
        """Add what has changed in the same way, since one rule styles many elements."""
        edits = {self._edit(*styled) for styled in mended & self.changed}
        return mended | {styled for styled in self.changed if self._edit(*styled) in edits}

    def _edit(self, element: int, aspect: str) -> tuple[str, ...]:
        return aspect, aspects.part(self._style_then(element), aspect), aspects.part(self.page.styles[element], aspect)


def among(styles: set[Styled], elements: Iterable[int], named: Iterable[str]) -> bool:
    wanted = set(named)
    return any((element, aspect) in styles for element in elements for aspect in wanted)
