"""Which rows are new or worse than a baseline.

A row is known if the baseline has it at that value or a worse one, or if none of its gaps is further off. Any other row
is traced to the styles that have changed. It is no regression where all that changed near it has mended something.
"""

from collections import defaultdict
from enum import IntEnum

from uiv_tasks.formats.baseline import Baseline, Debt, KnownDifference
from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.members import all_seen
from uiv_tasks.judge.baseline import aspects
from uiv_tasks.judge.baseline.aspects import ASPECTS, AXES, EITHER_WAY, MOVING, PAINT, SHADOW
from uiv_tasks.judge.baseline.changes import StyleChanges, among
from uiv_tasks.judge.baseline.measures import PageMeasures, blamed, gaps_of
from uiv_tasks.judge.baseline.nearness import nearness
from uiv_tasks.judge.check import Effect, LookOf
from uiv_tasks.judge.finding import Finding


class Novelty(IntEnum):
    KNOWN = 0
    FOLLOWS = 1
    """It is new or worse, though its own styles have not changed. So it counts only while no row is `OWN`."""
    OWN = 2


def debt_of(page: PageMeasures, baseline: Baseline, rows: list[Difference]) -> Debt:
    """`rows` are the failing ones."""
    tracer = RowTracer(page, baseline, rows)
    found = {row.id: tracer.novelty(row) for row in rows}
    worst = max([Novelty.FOLLOWS, *found.values()])
    return Debt(
        date=baseline.date,
        words=baseline.words,
        known=[id for id, novelty in found.items() if novelty < worst],
        regressions=[id for id, novelty in found.items() if novelty == worst],
        paid=len(tracer.changes.paid),
    )


class RowTracer:
    def __init__(self, page: PageMeasures, baseline: Baseline, rows: list[Difference]) -> None:
        self.page, self.dom, self.baseline = page, page.dom, baseline
        self.changes = StyleChanges(page, baseline, rows)
        self.unexplained: dict[str, list[int]] = defaultdict(list)
        for element, aspect in self.changes.unexplained:
            self.unexplained[aspect].append(element)

    def novelty(self, row: Difference) -> Novelty:
        no_better = [known for known in self.baseline.known if nearness(row, known) != "worse"]
        findings = self.page.findings.get(row.id)
        if not findings:  # A second reviewer's row has only its words.
            return Novelty.KNOWN if any(known.property == row.property for known in no_better) else Novelty.OWN
        if all_seen(row.members, " ".join(known.members for known in no_better)):
            # A row such as `alignment` keeps its words while one of its gaps grows.
            return max(self._of_gaps(finding, listed=True) for finding in findings)
        return max(self._of_finding(finding, no_better) for finding in findings)

    def _of_finding(self, finding: Finding, no_better: list[KnownDifference]) -> Novelty:
        if finding.gaps:
            return self._of_gaps(finding, listed=False)
        alike = (known for known in no_better if finding.label.split(", ")[0] in known.property.split(", "))
        places = {word.partition(".")[0] for known in alike for word in known.styles.split()}
        if finding.has(Effect.ABSENT_FROM_PAGE):
            return self._of_missing(finding)
        if finding.elements and places.issuperset(self.page.places[element] for element in blamed(finding)):
            return Novelty.KNOWN
        if finding.pair and self.changes.has_fix and self.changes.was_uncompared(finding.pair.design):
            return Novelty.KNOWN
        return self._of_arrangement(finding) if aspects.is_of_layout(finding) else self._of_looks(finding)

    def _of_gaps(self, finding: Finding, *, listed: bool) -> Novelty:
        """`listed`: the baseline has its row."""
        changes, found = self.changes, Novelty.KNOWN
        for gap in (self.page.gaps.get(key) for key, error in gaps_of(finding) if changes.growth(key, error) > 0):
            makers = changes.makers(gap) if gap else set(blamed(finding))
            if changes.has_fix and makers & changes.arrived:
                continue
            named = AXES[gap.axis] if gap else aspects.of_finding(finding)
            rigid = gap is not None and bool(gap.fixed_size if gap.is_size else not gap.parts.roomy)
            if among(changes.unexplained, makers if rigid else blamed(finding), named):
                return Novelty.OWN
            if listed:
                continue
            if rigid and among(changes.changed, blamed(finding), named):
                return Novelty.OWN
            moving = named + EITHER_WAY
            if rigid:
                explained = among(changes.mended, makers, moving) and not among(changes.unexplained, makers, moving)
            else:
                explained = not self._is_disturbed([*makers, *blamed(finding)], moving)
            if not (explained and changes.has_fix):
                found = Novelty.FOLLOWS
        return found

    def _of_arrangement(self, finding: Finding) -> Novelty:
        changes, elements, named = self.changes, blamed(finding), aspects.of_finding(finding)
        if among(changes.unexplained, elements, named):
            return Novelty.OWN
        return Novelty.KNOWN if changes.has_fix and not self._is_disturbed(elements, MOVING) else Novelty.FOLLOWS

    def _of_missing(self, finding: Finding) -> Novelty:
        """Part of what was missing may have been built, so the rest has another row."""
        missing = self.page.matching.missing
        things = [thing for thing in missing if any(box.contains(thing.shown, 1) for box in finding.design_boxes)]
        return Novelty.KNOWN if things and all(map(self.changes.was_uncompared, things)) else Novelty.OWN

    def _of_looks(self, finding: Finding) -> Novelty:
        changes, elements, named = self.changes, blamed(finding), aspects.of_finding(finding)
        from_pixels = finding.inferred or finding.check.look is not LookOf.NOTHING or not self.page.sides.layered
        if among(changes.unexplained if from_pixels else changes.changed, elements, named):
            return Novelty.OWN
        if not changes.has_fix or (from_pixels and self._may_be_redrawn(finding)):
            return Novelty.FOLLOWS if from_pixels else Novelty.OWN
        around = (up for element in elements for up in self.dom.upward(element))
        return Novelty.FOLLOWS if among(changes.unexplained, around, PAINT + SHADOW) else Novelty.KNOWN

    def _may_be_redrawn(self, finding: Finding) -> bool:
        """No style tells that a picture's file has changed. So only a fix to it, or to its ground, uncovers a row."""
        if not finding.pair or not finding.pair.page.art or self.dom.elements[finding.pair.page.owner].ink_box:
            return False
        changes, element = self.changes, finding.pair.page.owner
        grounds = self.dom.upward(element) if finding.has(Effect.RECOLORS) else ()
        return not among(changes.mended, [element], ASPECTS) and not among(changes.mended, grounds, PAINT)

    def _is_disturbed(self, elements: list[int], named: str) -> bool:
        """Return whether a change that mends nothing lies round these elements, in them or beside them."""
        dom = self.dom
        return any(
            dom.holds(other, element) or dom.holds(max(0, dom.parents[element]), other)
            for aspect in named
            for other in self.unexplained[aspect]
            for element in elements
        )
