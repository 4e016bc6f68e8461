"""Keeping a ruling on a row in force when a token would join that row with others."""

from copy import copy

from uiv_tasks.formats.rules import Rules
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.rows import rows, rule_on_rows


def keep_ruled_apart(findings: list[Finding], matching: Matching, rules: Rules) -> None:
    """Take the token from the findings of each row that is ruled on as it would be without tokens."""
    if not any(one.wrong_token for one in findings) or not any(ruling.difference for ruling in rules.rulings):
        return
    joined, apart = (_covered(findings, matching, rules, with_tokens) for with_tokens in (True, False))
    for with_tokens, without in zip(joined, apart, strict=True):
        for finding in () if with_tokens and set(with_tokens) >= set(without) else without:
            finding.wrong_token = None


def _covered(findings: list[Finding], matching: Matching, rules: Rules, with_tokens: bool) -> list[list[Finding]]:
    """Return the findings that each ruling on a row covers. Folding changes findings, so copies are folded."""
    originals = {_copy(finding, with_tokens): finding for finding in findings}
    found = rows(list(originals), matching, rules.known)
    by_id = {row.id: [originals[one] for one in (first, *first.folded)] for first, row in found}
    return [by_id[exclusion.row.id] if exclusion.row else [] for exclusion in rule_on_rows(found, rules)[1]]


def _copy(finding: Finding, with_token: bool) -> Finding:
    copied = copy(finding)
    vars(copied).update({name: list(value) for name, value in vars(finding).items() if isinstance(value, list)})
    copied.wrong_token = finding.wrong_token if with_token else None
    return copied
