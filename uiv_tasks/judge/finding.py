"""What checks report, and how findings with one cause become one row."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field

from uiv_tasks.formats.difference import CATEGORIES, Category, Confidence, Difference, Edit, Layer, Severity
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.model.geometry import Rect

_CONFIDENCES: tuple[Confidence, ...] = ("HIGH", "MEDIUM", "LOW")
MAX_SELECTORS = 50


@dataclass(frozen=True)
class Change:
    """A CSS value to set on some elements."""

    elements: tuple[int, ...]
    property: str
    actual: str
    expected: str


@dataclass(kw_only=True)
class Finding:
    category: Category
    property: str
    expected: str
    actual: str
    elements: list[int]
    fix: str = ""
    """`{}` stands for the selectors. By default: set the property to the expected value."""
    changes: list[Change] | None = None
    """By default that same change; an empty list where no CSS value would do."""
    layer: Layer | None = None
    token: str | None = None
    design_boxes: list[Rect] = field(default_factory=list)
    page_boxes: list[Rect] = field(default_factory=list)
    minor: bool = False
    confidence: Confidence = "HIGH"
    question: str = ""
    """Set where it looks like data, so that only a person can say whether it matters."""
    moves: tuple[int, ...] = ()
    """The axes along which it may displace other things."""
    knock_on: int = 0
    group: object = None
    """Findings fold only where this is equal too."""


def fold(findings: list[Finding]) -> list[Finding]:
    """One finding for each wrong value, however many elements share it."""
    folded: dict[object, Finding] = {}
    for finding in findings:
        if finding.changes is None:
            finding.changes = [Change(tuple(finding.elements), finding.property, finding.actual, finding.expected)]
        # One wrong colour in fills, borders and text is one mistake: most likely one wrong variable.
        name = "color" if finding.property.endswith("color") else finding.property
        key = (finding.category, name, finding.expected, finding.actual, finding.minor, finding.group)
        first = folded.setdefault(key, finding)
        if first is not finding:
            if finding.property not in first.property.split(", "):
                first.property += f", {finding.property}"
                first.fix = f"Replace {first.actual} with {first.expected} on {{}}."
            first.elements += finding.elements
            first.design_boxes += finding.design_boxes
            first.page_boxes += finding.page_boxes
            first.knock_on += finding.knock_on
            first.changes = [*(first.changes or []), *finding.changes]
    return list(folded.values())


def rows(findings: list[Finding], dom: Dom) -> list[tuple[Finding, Difference]]:
    """Differences in report order. An id depends on what differs where, not on the value that the page has now."""
    pairs = sorted(((finding, _difference(finding, dom)) for finding in fold(findings)), key=lambda row: _place(row[1]))
    taken: Counter[str] = Counter()
    for _, difference in pairs:
        where = difference.layer.id if difference.layer else "".join(difference.selectors[:1])
        identity = "\n".join((difference.category, difference.property, where))
        digest = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:4]
        taken[digest] += 1
        difference.id = f"d-{digest}" + (f"-{taken[digest]}" if taken[digest] > 1 else "")
    return pairs


def least_sure(confidences: list[Confidence]) -> Confidence:
    return max(confidences, key=_CONFIDENCES.index)


def _place(difference: Difference) -> tuple[bool, int, float, float, str, str]:
    box = min(difference.design_boxes or difference.page_boxes or [Rect(0, 0, 0, 0)], key=lambda box: (box.y, box.x))
    rank = CATEGORIES.index(difference.category)
    return difference.severity == "minor", rank, round(box.y), round(box.x), difference.property, difference.expected


def _difference(finding: Finding, dom: Dom) -> Difference:
    elements = list(dict.fromkeys(finding.elements))
    severity: Severity = "major" if finding.category in ("dimensions", "visual") else "critical"
    merged: dict[tuple[str, str, str], list[int]] = {}
    for change in finding.changes or []:
        merged.setdefault((change.property, change.actual, change.expected), []).extend(change.elements)
    edits = [
        Edit(
            elements=sorted(set(found)),
            selector=dom.selector(found[0]),
            property=name,
            actual=actual,
            expected=expected,
        )
        for (name, actual, expected), found in merged.items()
    ]
    fix = finding.fix or f"Set {finding.property} to {finding.expected} on {{}}."
    head, _, tail = fix.rpartition("{}")
    return Difference(
        category=finding.category,
        property=finding.property,
        expected=finding.expected,
        actual=finding.actual,
        severity="minor" if finding.minor else severity,
        confidence=finding.confidence,
        layer=finding.layer,
        token=finding.token,
        selectors=list(dict.fromkeys(map(dom.selector, elements[:MAX_SELECTORS]))),
        knock_on=finding.knock_on,
        fix=head + dom.describe(elements) + tail if head else fix,
        edits=edits,
        design_boxes=_rounded(finding.design_boxes),
        page_boxes=_rounded(finding.page_boxes),
    )


def _rounded(boxes: list[Rect]) -> list[Rect]:
    return list(dict.fromkeys(Rect(*(round(float(value), 1) for value in box)) for box in boxes))[:MAX_SELECTORS]
