"""How findings with one cause become one row of the report, and what the rows come to."""

import math

from uiv_tasks.formats.difference import (
    CATEGORIES,
    Confidence,
    Coverage,
    Difference,
    Edit,
    Exclusion,
    RowSetting,
    Severity,
)
from uiv_tasks.formats.look import looks_as_seen, written
from uiv_tasks.formats.members import all_seen
from uiv_tasks.formats.rules import KnownRow, Rules, Ruling
from uiv_tasks.judge.check import Effect
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.ids import Census, give_ids
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.row_look import sketches
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.model.geometry import Rect
from uiv_tasks.model.tokens import WrongToken

_CONFIDENCES: tuple[Confidence, ...] = ("HIGH", "MEDIUM", "LOW")
MAX_SELECTORS = 50
_WEIGHTS = {"critical": 1.5, "major": 1.0}
HALF_AT = 16  # this many major differences halve the score
Row = tuple[Finding, Difference]


def fold(findings: list[Finding]) -> list[Finding]:
    """Return one finding for each wrong value, however many elements share it."""
    folded: dict[object, Finding] = {}
    # A token's row is minor only if all its findings are, so one that fails leads it.
    for finding in sorted(findings, key=lambda one: bool(one.wrong_token and one.minor)):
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
        first = folded.setdefault(_definition(finding) or key, finding)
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
    for finding in folded.values():
        if finding.wrong_token:
            _as_definition(finding, finding.wrong_token)
    return list(folded.values())


def _definition(finding: Finding) -> object:
    wrong = finding.wrong_token
    return wrong and (wrong.source, wrong.variable or wrong.token.name, wrong.token.value)


def _as_definition(finding: Finding, wrong: WrongToken) -> None:
    """Make a row speak of the token's definition, and not of its uses."""
    finding.label, finding.token = wrong.variable or wrong.token.name, wrong.token.name
    finding.expected, finding.actual, finding.source = wrong.token.value, wrong.actual, wrong.source
    value = f"var({wrong.alias})" if wrong.alias else wrong.token.value
    places = f"{wrong.source} and {wrong.also}" if wrong.also else wrong.source
    then = "" if wrong.variable else ", and build your styles again"
    finding.fix, finding.changes = f"Set {finding.label} to {value} in {places}{then}. It is used on {{}}.", []


def rows(findings: list[Finding], matching: Matching, known: list[list[KnownRow]]) -> list[Row]:
    """Return the rows in report order. A row that continues a `known` one has its id."""
    census, looks = Census(matching, findings), {finding: list(sketches(matching, finding)) for finding in findings}
    found = [(finding, _difference(finding, matching.sides.dom)) for finding in fold(findings)]
    found.sort(key=lambda row: _place(row[1]))
    for finding, difference in found:
        difference.members = census.members(finding)
        difference.look = written(sketch for one in (finding, *finding.folded) for sketch in looks[one])
    give_ids([difference for _, difference in found], known)
    return found


def rule_on_rows(rows: list[Row], rules: Rules) -> tuple[list[Row], list[Exclusion]]:
    """Take out the rows that are ruled on, while they are as the person saw them."""
    exclusions = [
        _apply(ruling, ruling.members or rules.meant.get(at, ""), [row for _, row in rows])
        for at, ruling in enumerate(rules.rulings)
        if ruling.difference
    ]
    ruled = {exclusion.row.id for exclusion in exclusions if exclusion.row}
    return [row for row in rows if row[1].id not in ruled], exclusions


def _apply(ruling: Ruling, members: str, rows: list[Difference]) -> Exclusion:
    covers = f"difference {ruling.difference}"
    # One that has only an id is also for the row whose own id that is, whatever its members.
    own = [] if ruling.members else [row for row in rows if row.own_id == ruling.difference]
    reasons = [(row, _why_lapsed(ruling, row, row.members)) for row in own]
    reasons += [(row, _why_lapsed(ruling, row, members)) for row in rows if row.id == ruling.difference]
    if ruling.members:  # Its row may have had another id meanwhile, as on another branch.
        reasons += [(row, "") for row in rows if not _why_lapsed(ruling, row, members)]
    if not (row := next((row for row, why in reasons if not why), None)):
        return Exclusion(ruling=ruling, covers=covers, matched=False, lapsed=reasons[0][1] if reasons else "")
    return Exclusion(
        ruling=ruling,
        covers=f"{covers}: {row.property} is {row.actual}, not {row.expected}",
        row=KnownRow(id=row.id, expected=row.expected, actual=row.actual, members=row.members),
    )


def _why_lapsed(ruling: Ruling, row: Difference, members: str) -> str:
    if ruling.actual not in (None, row.actual):
        return f"{row.property} is now {row.actual}, and was {ruling.actual}"
    if not looks_as_seen(row.look, ruling.look or ""):
        return "it looks different now"
    return "" if all_seen(row.members, members) else "it now covers other things too"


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
        source=finding.source,
        edits=edits,
        design_boxes=_rounded(finding.design_boxes),
        page_boxes=_rounded(finding.page_boxes),
        setting=finding.setting and RowSetting(*_rounded([finding.setting.design]), *_rounded([finding.setting.page])),
    )


def _rounded(boxes: list[Rect]) -> list[Rect]:
    return list(dict.fromkeys(Rect(*(round(float(value), 1) for value in box)) for box in boxes))[:MAX_SELECTORS]
