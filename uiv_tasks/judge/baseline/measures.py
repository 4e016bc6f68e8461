"""What a baseline keeps of a page besides its rows, since rows are relabelled, regrouped and uncovered by fixes.

A key's first letter says what it is: the design, an element's style, a gap's error, or a thing that was not compared.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from uiv_tasks.formats.baseline import KnownDifference, Measures
from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.rules import Tolerances
from uiv_tasks.judge.baseline import aspects
from uiv_tasks.judge.baseline.aspects import NAME_DIGITS, digest
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.layout.gaps import Gap
from uiv_tasks.judge.layout.steps import Layout
from uiv_tasks.judge.pipeline import JudgeResult
from uiv_tasks.judge.scene.things import Thing

DESIGN, ELEMENT, GAP, UNCOMPARED = "d", "e", "g", "u"
LEAST_ERROR = 0.5  # pixels: a gap that is off by less is not stored


class PageMeasures:
    def __init__(self, result: JudgeResult, design: str) -> None:
        """`design` is a fingerprint of the design."""
        self.matching, self.design = result.matching, design
        self.sides = sides = result.matching.sides
        self.dom = dom = sides.dom
        self.findings = {row.id: [finding, *finding.folded] for finding, row in result.rows}
        self.places, self.styles = aspects.places(dom), aspects.hashes(dom)
        self._by_layer: dict[int, tuple[str, int]] = {}
        for pair in sorted(self.matching.pairs, key=lambda pair: pair.page.owner) if sides.layered else ():
            for steps, element in enumerate(dom.upward(pair.page.owner)):
                self._by_layer.setdefault(element, (sides.layers.label(pair.design.owner).id, steps))
        self.gaps: dict[object, Gap] = {gap.key: gap for gap in self._gaps()}
        self.errors: dict[str, float] = {}
        """How far each gap is off, by its name."""
        charged = (found for one in self.findings.values() for finding in one for found in gaps_of(finding))
        for key, error in (*((key, gap.error) for key, gap in self.gaps.items()), *charged):
            name = self.gap_name(key)
            self.errors[name] = max(abs(error), self.errors.get(name, 0))

    def written(self) -> Measures:
        found = {DESIGN: self.design}
        found |= {ELEMENT + self.places[element]: style for element, style in self.styles.items()}
        found |= {name: f"{round(error, 1):g}" for name, error in self.errors.items() if error >= LEAST_ERROR}
        return found | dict.fromkeys(self._uncompared(), "1")

    def known(self, row: Difference, where: str) -> KnownDifference:
        styles = (
            f"{self.places[e]}.{aspects.of_finding(one)}" for one in self.findings.get(row.id, ()) for e in blamed(one)
        )
        return KnownDifference(
            property=row.property,
            expected=row.expected,
            actual=row.actual,
            where=where,
            members=row.members,
            look=row.look,
            styles=" ".join(dict.fromkeys(styles)),
        )

    def gap_name(self, key: Any) -> str:
        """Name a gap by the layers at its ends, where there are any, so that it outlasts changes to the markup."""
        axis, *anchors = key
        ends = [(self._by_layer.get(element) or self.places[element], role, int(end)) for element, role, end in anchors]
        return GAP + digest(NAME_DIGITS, axis, ends)

    def layer_name(self, thing: Thing) -> str:
        layer = self.sides.layers.label(thing.owner).id
        return UNCOMPARED + digest(NAME_DIGITS, layer, thing.kind)

    def _uncompared(self) -> Iterator[str]:
        if self.sides.layered:
            shown = set(self.matching.shown)
            unshown = (pair.design for pair in self.matching.pairs if pair not in shown)
            yield from map(self.layer_name, (*self.matching.missing, *unshown))

    def _gaps(self) -> list[Gap]:
        sides, matching = self.sides, self.matching
        loose = replace(sides, tolerances=Tolerances(length=sides.place_tolerance, color=sides.tolerances.color))
        known = [one for row in self.findings.values() for one in row if one.check.category in ("structure", "visual")]
        layout = Layout(loose, matching.placed, matching.unmatched_areas, known)
        layout.run()
        return layout.gaps


def gaps_of(finding: Finding) -> list[tuple[object, float]]:
    """Return the key and the error of each gap that a finding accounts for."""
    return [(key, gap.error) for key, gap in zip(finding.gaps, finding.spaced, strict=False)]


def blamed(finding: Finding) -> list[int]:
    """Return the elements that a finding is about. The first of a row also holds those of the others."""
    own = [finding.pair.page.owner] if finding.pair else []
    others = {element for one in finding.folded for element in one.elements}
    return [element for element in finding.elements if element not in others] or own or finding.elements
