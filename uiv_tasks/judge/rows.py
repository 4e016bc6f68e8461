"""How findings with one cause become one row of the report, and what the rows come to."""

import hashlib
import math
from collections import Counter

from uiv_tasks.formats.difference import CATEGORIES, Confidence, Coverage, Difference, Edit, Exclusion, Severity
from uiv_tasks.formats.rules import Ruling
from uiv_tasks.judge.check import Effect
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.model.geometry import Rect

_CONFIDENCES: tuple[Confidence, ...] = ("HIGH", "MEDIUM", "LOW")
MAX_SELECTORS = 50
ID_DIGITS = 4
_WEIGHTS = {"critical": 1.5, "major": 1.0}
HALF_AT = 16  # this many major differences halve the score
Row = tuple[Finding, Difference]


def fold(findings: list[Finding]) -> list[Finding]:
    """Return one finding for each wrong value, however many elements share it."""
    folded: dict[object, Finding] = {}
    for finding in findings:
        if finding.changes is None:
            finding.changes = [Change(tuple(finding.elements), finding.label, finding.actual, finding.expected)]
        # One wrong colour in fills, borders and text is one mistake: most likely one wrong variable.
        name = Effect.RECOLORS if finding.has(Effect.RECOLORS) else finding.label
        key = (
            finding.check.category,
            name,
            finding.expected,
            finding.actual,
            finding.minor,
            finding.stated,
            finding.group,
        )
        first = folded.setdefault(key, finding)
        if first is not finding:
            if finding.label not in first.label.split(", "):
                first.label += f", {finding.label}"
                first.fix = f"Replace {first.actual} with {first.expected} on {{}}."
            first.folded.append(finding)
            first.elements += finding.elements
            first.design_boxes += finding.design_boxes
            first.page_boxes += finding.page_boxes
            first.knock_on += finding.knock_on
            first.changes = [*(first.changes or []), *finding.changes]
    return list(folded.values())


def rows(findings: list[Finding], dom: Dom) -> list[Row]:
    """Return the rows in report order. An id depends on what differs where, not on the page's present value."""
    pairs = sorted(((finding, _difference(finding, dom)) for finding in fold(findings)), key=lambda row: _place(row[1]))
    taken: Counter[str] = Counter()
    for _, difference in pairs:
        where = difference.layer.id if difference.layer else "".join(difference.selectors[:1])
        identity = "\n".join((difference.category, difference.property, where))
        digest = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:ID_DIGITS]
        taken[digest] += 1
        difference.id = f"d-{digest}" + (f"-{taken[digest]}" if taken[digest] > 1 else "")
    return pairs


def rule_on_rows(rows: list[Row], rulings: list[Ruling]) -> tuple[list[Row], list[Exclusion]]:
    """A ruling on one difference holds only while the page has the value that was ruled on."""
    exclusions, kept = [], list(rows)
    for ruling in (ruling for ruling in rulings if ruling.difference):
        named = [row for row in rows if row[1].id == ruling.difference and ruling.actual in (None, row[1].actual)]
        kept = [row for row in kept if not any(row is other for other in named)]
        told = "".join(f": {row[1].property} is {row[1].actual}, not {row[1].expected}" for row in named)
        exclusions.append(Exclusion(ruling=ruling, covers=f"difference {ruling.difference}{told}", matched=bool(named)))
    return kept, exclusions


def match_score(failing: list[Difference], coverage: Coverage | None) -> int:
    """Return 100 only when nothing fails, and more for every difference that is fixed."""
    found = coverage.design_matched / coverage.design if coverage and coverage.design else 1
    weight = sum(_WEIGHTS[difference.severity] for difference in failing)
    return math.floor(99.99 * found * math.pow(0.5, weight / HALF_AT)) if failing else 100


def least_sure(confidences: list[Confidence]) -> Confidence:
    return max(confidences, key=_CONFIDENCES.index)


def _place(difference: Difference) -> tuple[bool, int, float, float, str, str]:
    box = min(difference.design_boxes or difference.page_boxes or [Rect(0, 0, 0, 0)], key=lambda box: (box.y, box.x))
    rank = CATEGORIES.index(difference.category)
    return difference.severity == "minor", rank, round(box.y), round(box.x), difference.property, difference.expected


def _difference(finding: Finding, dom: Dom) -> Difference:
    elements = list(dict.fromkeys(finding.elements))
    severity: Severity = "major" if finding.check.category in ("dimensions", "visual") else "critical"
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
    fix = finding.fix or f"Set {finding.label} to {finding.expected} on {{}}."
    head, _, tail = fix.rpartition("{}")
    return Difference(
        category=finding.check.category,
        property=finding.label,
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
