"""What is fixed, remaining and new since the last judged pass."""

import re

from uiv_tasks.formats.difference import Difference, Judgement
from uiv_tasks.formats.report import NOT_RUN, Progress, Report
from uiv_tasks.model.color import Color

_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?)(?:px| columns)?")
_COLOR = re.compile(r"#[0-9a-f]{6}(?:[0-9a-f]{2})?")


def progress(earlier: list[Report], now: Judgement) -> Progress | None:
    """Compare the failing rows by their ids. A row that is gone is called fixed only if nothing else took it away."""
    before = next((report for report in reversed(earlier) if report.verdict != NOT_RUN), None)
    if before is None:
        return None
    old, present = ({row.id: row for row in judgement.failing} for judgement in (before, now))
    made = Progress(since=before.iteration, fixed=[], remaining=[], new=[id for id in present if id not in old])
    ruled = {exclusion.row.id for exclusion in now.excluded if exclusion.row}
    lost = [present[id] for id in made.new if present[id].absent_from == "page"]
    for row in old.values():
        if row.id not in present:
            fate = made.ruled if row.id in ruled else made.hidden if _lies_in(row, lost) else made.fixed
            fate.append(_line(row))
    for row in present.values():
        if was := old.get(row.id):
            made.remaining.append(row.id)
            if growth := _growth(was, row):
                (made.worse if growth > 0 else made.nearer)[row.id] = _as_it_was(was, row)
    # A ruling on a part of the page does not say which rows it has taken away.
    on_parts = {exclusion.ruling for exclusion in now.excluded if exclusion.matched and not exclusion.row}
    made.newly_ruled = bool(on_parts - {exclusion.ruling for exclusion in before.excluded})
    return made


def _line(row: Difference) -> str:
    where = f" ({row.selectors[0]})" if row.selectors else ""
    return f"{row.id} {row.property}: expected {row.expected}, was {row.actual}{where}"


def _lies_in(row: Difference, lost: list[Difference]) -> bool:
    """Return whether all that a row was about has gone missing, so that it can no longer be compared."""
    areas = [box for one in lost for box in one.design_boxes]
    inside = [any(area.contains(box, 1) for area in areas) for box in row.design_boxes]
    return row.absent_from != "design" and bool(inside) and all(inside)


def _growth(was: Difference, row: Difference) -> float:
    """Return how a row has grown: by its distance from the design, or else by how many things it covers."""
    if was.expected != row.expected:
        return 0
    if was.actual == row.actual:
        return _things(row) - _things(was) if was.members and row.members else 0
    then, now = _distance(was), _distance(row)
    return 0 if then is None or now is None else now - then


def _things(row: Difference) -> int:
    return len(row.members.split())


def _as_it_was(was: Difference, row: Difference) -> str:
    if was.actual != row.actual:
        return was.actual
    return f"in {_things(was)} {'place' if _things(was) == 1 else 'places'}, now in {_things(row)}"


def _distance(row: Difference) -> float | None:
    """Return None for words and keywords, which are only right or wrong."""
    if row.category == "structure":
        return None
    if _COLOR.fullmatch(row.expected) and _COLOR.fullmatch(row.actual):
        return Color.from_hex(row.expected).distance(Color.from_hex(row.actual))
    expected, actual = _NUMBER.fullmatch(row.expected), _NUMBER.fullmatch(row.actual)
    return abs(float(expected[1]) - float(actual[1])) if expected and actual else None
