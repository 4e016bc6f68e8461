"""Judging stored evidence once more with the trace on, to say why a row exists or why a place passed."""

import sys
from collections.abc import Callable, Iterator
from pkgutil import resolve_name

from msgspec.structs import replace

from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.explanation import Comparison, ExplainedRow, ExplainedThing, NamedThreshold, Ranking
from uiv_tasks.formats.rules import Rules
from uiv_tasks.judge import trace
from uiv_tasks.judge.check import Threshold
from uiv_tasks.judge.finding import Finding, shortened
from uiv_tasks.judge.pipeline import run_phases
from uiv_tasks.judge.scene.page.query import select
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.model.evidence import Evidence


class Explainer:
    def __init__(self, evidence: Evidence, rules: Rules) -> None:
        with trace.recording() as self._trace:
            self._result = run_phases(evidence, rules)
        self._matching, self._sides, self._rules = self._result.matching, self._result.matching.sides, rules
        self.rows = {row.id: self._row(finding, row) for finding, row in self._result.rows}

    def at_selector(self, selector: str) -> list[ExplainedThing] | None:
        """Return what shows in the elements that a selector matches; None if it matches none."""
        dom, elements = self._sides.dom, select(self._sides.dom, selector)
        inside = {inner for element in elements for inner in dom.within(element)}
        return list(self._things(lambda _, page: page is not None and page.owner in inside)) if elements else None

    def at_node(self, node: str) -> list[ExplainedThing] | None:
        """Return what shows in a layer; None if the design shows no such layer."""
        layers = self._sides.layers
        inside = {i for n, one in enumerate(layers.nodes) if one.id == node.replace("-", ":") for i in layers.within(n)}
        return list(self._things(lambda design, _: design is not None and design.owner in inside)) if inside else None

    def rulings(self) -> list[str]:
        found = (one for one in self._result.judgement.excluded if one.matched and not one.ruling.difference)
        return [f'Nothing is checked in {one.covers}: "{one.ruling.ruling}"' for one in found if not one.ruling.only]

    def _things(self, wanted: Callable[[Thing | None, Thing | None], bool]) -> Iterator[ExplainedThing]:
        matching = self._matching
        for pair in (matching.canvas, *matching.pairs, *matching.changed):
            if wanted(pair.design, pair.page):
                yield self._pair(pair)
        on_page = {id(thing) for thing in (*self._sides.page.texts, *self._sides.page.shapes)}
        for thing in (*matching.missing, *matching.extra, *matching.by_pixels):
            sides = (None, thing) if thing in matching.extra or id(thing) in on_page else (thing, None)
            if wanted(*sides):
                yield self._thing(thing, *sides)

    def _thing(self, subject: Thing | Pair, design: Thing | None, page: Thing | None) -> ExplainedThing:
        thing, entries = page or design, self._trace.about(subject)
        assert thing
        layer = self._sides.layers.label(design.owner) if design else None
        return ExplainedThing(
            kind=f'text "{shortened(thing.text)}"' if isinstance(thing, Text) else thing.kind,
            layer=layer if layer and layer.id else None,
            selector=self._sides.dom.selector(page.owner) if page else None,
            costs=[entry for entry in entries if isinstance(entry, Ranking)],
            comparisons=_last_words([entry for entry in entries if isinstance(entry, Comparison)]),
            notes=[entry for entry in entries if isinstance(entry, str)],
            rows=[row.id for finding, row in self._result.rows if self._is_about(finding, subject, design, page)],
        )

    def _is_about(self, finding: Finding, subject: Thing | Pair, design: Thing | None, page: Thing | None) -> bool:
        if any(one.pair is subject for one in (finding, *finding.folded)):
            return True
        if page:
            return page.owner in finding.elements
        return design is not None and any(box.contains(design.shown, 1) for box in finding.design_boxes)

    def _pair(self, pair: Pair) -> ExplainedThing:
        thing = self._thing(pair, pair.design, pair.page)
        thing.matcher = pair.matcher
        thing.matched_by = (resolve_name(f"uiv_tasks.{pair.matcher}").__doc__ or "") if pair.matcher else ""
        thing.matched_by = thing.matched_by.partition("\n")[0] or "The frame and the page are always a pair."
        return thing

    def _row(self, finding: Finding, row: Difference) -> ExplainedRow:
        check, entries = finding.check, self._trace.about(finding)
        thing = self._pair(finding.pair) if finding.pair else None
        comparisons = [entry for entry in entries if isinstance(entry, Comparison)]
        if thing:
            comparisons = comparisons or [one for one in thing.comparisons if one.check == check.id]
            thing.comparisons = []
        notes = [entry for entry in self._trace.about(finding, *finding.folded) if isinstance(entry, str)]
        alike = [f"The same {one.label} on {self._sides.dom.describe(one.elements)}." for one in finding.folded]
        ruled = (one.ruling for one in self._rules.rulings if one.difference == row.id)
        return ExplainedRow(
            row=row,
            check=check.id,
            effects=[str(effect.name).lower() for effect in check.effects],
            thresholds=[NamedThreshold(_name(one), float(one), one.reason) for one in check.thresholds],
            raised_in=finding.raised_in,
            thing=thing,
            comparisons=[one for one in comparisons if one.result == "differs"] or comparisons,
            suspects=[entry for entry in entries if isinstance(entry, Ranking)],
            folded=list(dict.fromkeys([*alike, *notes])),
            ruling=None if row in self._result.judgement.differences else next(ruled, None),
        )


def _last_words(comparisons: list[Comparison]) -> list[Comparison]:
    """Join each difference with the excuse that follows it, so that only what stands is said to differ."""
    kept: list[Comparison] = []
    for one in comparisons:
        excused = one.reason and kept and (kept[-1].check, kept[-1].result) == (one.check, "differs")
        kept.append(replace(kept.pop(), result=one.result, reason=one.reason) if excused else one)
    return list(dict.fromkeys(kept))


def _name(threshold: Threshold) -> str:
    """Return the name of the constant that holds it, which is what one looks for in the code."""
    modules = [module for name, module in sys.modules.items() if name.startswith("uiv_tasks.judge.")]
    return next((name for module in modules for name, value in vars(module).items() if value is threshold), "")
