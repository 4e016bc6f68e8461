"""The token behind a finding: its name, and its definition where that is what is wrong."""

from collections.abc import Iterator

from uiv_tasks.judge.finding import Change, Finding, SpacedGap
from uiv_tasks.judge.scene.page.values import length
from uiv_tasks.judge.tokens.bindings import Bindings
from uiv_tasks.model.tokens import WrongToken

EXPLAINED = 1  # pixels: a gap is a token's doing if no more than this is left of its error without the token's


def name_tokens(bindings: Bindings, findings: list[Finding]) -> None:
    """Give each finding the name of its token, and the definition that causes it, if one does."""
    for finding in findings:
        changes = [Change(tuple(finding.elements), finding.label, finding.actual, finding.expected)]
        changes = changes if finding.changes is None else finding.changes
        bound = (t for one in changes for e in one.elements for t in bindings.tokens(e, one.property, one.expected))
        finding.token = next((token.name for token in bound), finding.token)
        # A question is about content, and stays a row of its own so that it can be answered.
        causes = (cause for one in changes for cause in _behind_change(bindings, one)) if not finding.question else ()
        by_gaps = (cause for gap in finding.spaced for cause in _behind_gap(bindings, gap))
        finding.wrong_token = next(iter(causes), None) or next(by_gaps, None)


def _behind_change(bindings: Bindings, change: Change) -> Iterator[WrongToken]:
    project = bindings.project
    for element in change.elements:
        if wrong := project.wrong_variable(element, change.property, bindings.design):
            wanted = project.same(wrong.token.value, change.expected) and project.same(wrong.actual, change.actual)
            if wanted or _follows(wrong, change):
                yield wrong
            continue
        for token in bindings.tokens(element, change.property, change.expected):
            if not project.variable(token, element) and (entry := project.wrong_entry(token, change.actual)):
                yield entry


def _follows(wrong: WrongToken, change: Change) -> bool:
    """Return whether the token's error accounts for a length that is the token less a border, or a multiple of it."""
    expected, actual, value = map(length, (change.expected, change.actual, wrong.token.value))
    if expected is None or actual is None or not value or _error(wrong) * (actual - expected) <= 0:
        return False
    return abs(actual - expected) <= abs(_error(wrong)) * max(1, expected / value) + EXPLAINED


def _behind_gap(bindings: Bindings, gap: SpacedGap) -> Iterator[WrongToken]:
    """The layout may have blamed another of the gap's margins, paddings and borders than the one with the token."""
    paddings = [one for one in gap.spacers if one[1].startswith("padding")]
    parts = [*gap.spacers, *((e, name.replace("padding", "border") + "-width", gain) for e, name, gain in paddings)]
    asked = ((bindings.project.wrong_variable(e, name, bindings.design), gain) for e, name, gain in parts)
    errors = [(wrong, gain * _error(wrong)) for wrong, gain in asked if wrong]
    total = sum(error for _, error in errors)
    if total * gap.error > 0 and abs(total - gap.error) <= EXPLAINED:
        yield max(errors, key=lambda one: abs(one[1]))[0]


def _error(wrong: WrongToken) -> float:
    expected, actual = length(wrong.token.value), length(wrong.actual)
    return 0 if expected is None or actual is None else actual - expected
