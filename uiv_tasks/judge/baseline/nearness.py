"""Whether a row's value is nearer to the design than a known one, as far from it, or neither."""

import re
from typing import Literal

from uiv_tasks.formats.baseline import KnownDifference
from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.look import looks_as_seen
from uiv_tasks.model.color import Color

Nearness = Literal["nearer", "same", "worse"]
_AMOUNT = re.compile(r"#[0-9a-f]{6}(?:[0-9a-f]{2})?|-?\d+(?:\.\d+)?")
_REMARK = re.compile(r" \([a-z ]+\)$")  # as in `800 (rendered)`, which is still 800
ROUNDING = 0.001


def nearness(row: Difference, known: KnownDifference) -> Nearness:
    """Return `worse` also for another wrong value that cannot be measured against the known one."""
    if (row.expected, row.actual) == (known.expected, known.actual):
        return "same" if looks_as_seen(row.look, known.look) else "worse"
    if row.category == "structure":  # Figures in a text are no distance.
        return "worse"
    now, then = _distances(row.expected, row.actual), _distances(known.expected, known.actual)
    if now and (known.expected, known.actual) == (row.expected, "none"):
        return "nearer"
    if not now or len(now) != len(then) or any(one > was + ROUNDING for one, was in zip(now, then, strict=True)):
        return "worse"
    return "nearer" if sum(now) < sum(then) - ROUNDING else "same"


def _distances(expected: str, actual: str) -> list[float]:
    """Return how far apart each number and colour is, where the values differ in nothing else."""
    if _shape(expected) != _shape(actual):
        return []
    return [
        Color.from_hex(one).distance(Color.from_hex(other)) if one.startswith("#") else abs(float(one) - float(other))
        for one, other in zip(_AMOUNT.findall(expected), _AMOUNT.findall(actual), strict=True)
    ]


def _shape(value: str) -> tuple[list[str], list[bool]]:
    return _AMOUNT.split(_REMARK.sub("", value)), [amount.startswith("#") for amount in _AMOUNT.findall(value)]
