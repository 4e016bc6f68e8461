"""Marks for one report, and their totals."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from benchmarks.accuracy.bench import Trial
from benchmarks.accuracy.cases import Fault
from uiv_tasks.formats.difference import Difference
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.scene.page.query import select

CONCISE = 3


@dataclass
class Tally:
    marks: dict[str, list[bool]] = field(default_factory=lambda: defaultdict(list))
    misses: list[str] = field(default_factory=list)

    def add(self, name: str, trial: Trial, **marks: bool) -> None:
        for mark, held in marks.items():
            self.marks[mark].append(held)
        if missed := [mark for mark, held in marks.items() if not held]:
            rows = [
                f"{row.property} {row.expected} > {row.actual} at {row.selectors[0]}" for row in trial.report.failing
            ]
            self.misses.append("\n      ".join([f"{name}: not {', '.join(missed)}", *rows[:6]]))

    def __str__(self) -> str:
        return "  ".join(f"{mark} {sum(held)}/{len(held)}" for mark, held in self.marks.items())


def rows_at(trial: Trial, at_fault: set[int]) -> list[Difference]:
    """The failing rows that name an element at fault, something in it, or its parent."""
    dom = Dom(trial.page)

    def fits(element: int) -> bool:
        return any(dom.holds(wrong, element) or dom.parents[wrong] == element for wrong in at_fault)

    return [row for row in trial.report.failing if any(fits(e) for found in row.selectors for e in select(dom, found))]


def grade(fault: Fault, trial: Trial) -> dict[str, bool]:
    failing = trial.report.failing
    located = rows_at(trial, select(Dom(trial.page), fault.where))
    marks = {"caught": bool(failing), "located": bool(located)}
    if fault.expected is not None and fault.actual is not None:
        marks["exact"] = any(_states(row, fault.expected.lower(), fault.actual.lower()) for row in located)
    return marks | {"concise": 0 < len(failing) <= CONCISE, "one row": len(failing) == 1}


def _states(row: Difference, expected: str, actual: str) -> bool:
    """Both values, or two lengths that differ by as much: a wrong margin may be told as a wrong gap."""
    if expected in row.expected.lower() and actual in row.actual.lower():
        return True
    written = (expected, actual, row.expected, row.actual)
    if not all(re.fullmatch(r"-?[\d.]+px", value) for value in written):
        return False
    right, wrong, told_right, told_wrong = (float(value.removesuffix("px")) for value in written)
    return abs((wrong - right) - (told_wrong - told_right)) <= min(1, abs(wrong - right) / 4)
