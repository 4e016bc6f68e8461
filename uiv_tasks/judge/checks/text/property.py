"""What a text property is. To check another, add a module beside this one with a subclass of `TextProperty`."""

from dataclasses import dataclass
from typing import Any, ClassVar

from uiv_tasks.judge.check import Check
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.measure.measured import CannotTell, Measured
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.scene.page.values import scaled
from uiv_tasks.judge.scene.pair import UNREAD, InkSample, Pair
from uiv_tasks.judge.scene.things import TextRun, TextStyle
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import px


@dataclass(frozen=True)
class RunPair:
    """The runs of a pair of texts that set the same characters."""

    sides: Sides
    pair: Pair
    design: TextRun
    page: TextRun


class TextProperty:
    check: ClassVar[Check]
    """Its label is the CSS property."""
    rank: ClassVar[float] = 9
    """Properties are asked from the lowest rank up. In a picture, the first that is off throws the later ones off."""
    rounding: ClassVar[float] = 0
    """How far two stated values may be apart."""
    ink_step: ClassVar[float] = 1
    """A value read from ink is rounded to a multiple of this."""
    needs_same_letters: ClassVar[bool] = True
    """Whether `from_ink` needs a text whose letters were all found in the design's picture."""
    needs_whole_type: ClassVar[bool] = False
    """Whether older captures lack it, so that they do not tell its absence from its initial value."""

    def stated(self, style: TextStyle) -> Any:
        """Return the value that a layer or an element has."""
        raise NotImplementedError

    def from_ink(self, sides: Sides, sample: InkSample) -> Measured[Any] | CannotTell:
        """Return the design's value as its picture shows it."""
        return UNREAD

    def written(self, value: Any) -> str:
        return value if isinstance(value, str) else px(value)

    def excuse(self, runs: RunPair) -> str:
        """Return why stated values that differ are no mistake here, or nothing."""
        return ""

    def compare(self, runs: RunPair) -> Finding | None:
        """Return the finding for the two stated values, if they differ."""
        expected, actual = self.stated(runs.design.type), self.stated(runs.page.type)
        if not self.check.differs(runs.pair, expected, actual, self.rounding):
            return None
        if self.needs_whole_type and not runs.sides.dom.page.whole_type:
            self.check.cannot_tell(runs.pair, "This capture is too old to hold it.")
            return None
        if reason := self.excuse(runs):
            self.check.excused(runs.pair, reason)
            return None
        return self.finding(runs, self.written(expected), self.written(actual))

    def finding(self, runs: RunPair, expected: str, actual: str, **more: Any) -> Finding:
        more.setdefault("elements", [runs.page.owner])
        return unscaled(Finding.for_pair(runs.sides, runs.pair, self.check, expected, actual, **more), runs.sides.dom)


def unscaled(finding: Finding, dom: Dom) -> Finding:
    """A row gives lengths as they are drawn. Return it with the change as it is written under `zoom` or a transform."""
    if (scale := dom.scales[finding.elements[0]]) != 1 and finding.changes is None:
        actual, expected = scaled(finding.actual, 1 / scale), scaled(finding.expected, 1 / scale)
        finding.changes = [Change(tuple(finding.elements), finding.label, actual, expected)]
        finding.fix = f"Set {finding.label} to {expected} on {{}}, which is drawn at {scale:g} times its size."
    return finding


def set_all(finding: Finding, dom: Dom, values: dict[str, str]) -> None:
    """Give a finding a fix of several declarations, which only work together."""
    element = finding.elements[0]
    finding.changes = [Change((element,), name, dom.style(element).get(name, ""), to) for name, to in values.items()]
    finding.fix = f"Set {', '.join(f'{name} to {to}' for name, to in values.items())} on {{}}."
