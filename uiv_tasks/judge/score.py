"""The match score: 100 only when nothing fails, and higher for every difference that is fixed."""

import math

from uiv_tasks.formats.difference import Coverage, Difference

_WEIGHTS = {"critical": 1.5, "major": 1.0}
HALF_AT = 16
"""This many major differences halve the score."""


def match_score(failing: list[Difference], coverage: Coverage | None) -> int:
    if not failing:
        return 100
    found = coverage.design_matched / coverage.design if coverage and coverage.design else 1
    weight = sum(_WEIGHTS[difference.severity] for difference in failing)
    return math.floor(99.99 * found * math.pow(0.5, weight / HALF_AT))
