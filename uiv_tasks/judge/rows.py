"""How findings with one cause become one row of the report."""

import hashlib
from collections import Counter

from uiv_tasks.formats.difference import CATEGORIES, Confidence, Difference, Edit, Severity
from uiv_tasks.judge.check import Effect
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.model.geometry import Rect

_CONFIDENCES: tuple[Confidence, ...] = ("HIGH", "MEDIUM", "LOW")
MAX_SELECTORS = 50


def fold(findings: list[Finding]) -> list[Finding]:
    """One finding for each wrong value, however many elements share it."""
    folded: dict[object, Finding] = {}
    for finding in findings:
        if finding.changes is None:
            finding.changes = [Change(tuple(finding.elements), finding.label, finding.actual, finding.expected)]
        # One wrong colour in fills, borders and text is one mistake: most likely one wrong variable.
        name = Effect.RECOLORS if finding.has(Effect.RECOLORS) else finding.label
        key = (finding.check.category, name, finding.expected, finding.actual, finding.minor, finding.group)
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
