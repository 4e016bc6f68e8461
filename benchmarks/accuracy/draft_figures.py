"""What one draft counts towards each figure, from its reports and from the measures taken outside uiv."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from benchmarks.accuracy.nearness import Nearness

SHARES = {
    "proven": "rows",
    "sourced": "rows",
    "right line": "rows",
    "cleared": "rows",
    "placed": "texts",
    "unharmed": "drafts",
}
"""Each figure, and what it is a share of."""
JUDGED = ("PASS", "FAIL")
Json = dict[str, Any]


@dataclass(frozen=True)
class DraftFigures:
    name: str
    counts: dict[str, int]
    story: str
    """What happened, in words."""
    astray: list[Json]
    """The style rows of the first report that do not count as having the right line."""

    def lines(self) -> Iterator[str]:
        yield f"  {self.name}: {self.story}"
        for row in self.astray:
            where = f"nothing written at {row['source']}" if row.get("source") else "no source"
            values = f"{row['property']}: expected {row['expected']}, actual {row['actual']}"
            yield f"    {where}: {row['id']} {values} ({row.get('selector')}; {row.get('proof') or 'not tried'})"


def figures(name: str, reports: Sequence[Json], measures: Sequence[Nearness], right_lines: set[str]) -> DraftFigures:
    """`reports` and `measures` each hold one from before `fix` and one from after."""
    (first, last), (before, after) = reports, measures
    # A pass that did not run has no rows, which must not count as clearing them.
    judged = first["verdict"] in JUDGED and last["verdict"] in JUDGED
    rows = style_rows(first)
    left = style_rows(last) if judged else rows
    astray = [row for row in rows if row.get("source") not in right_lines]
    counts = {
        "drafts": 1,
        "rows": len(rows),
        "proven": sum(row.get("proof") == "proven" for row in rows),
        "sourced": sum(bool(row.get("source")) for row in rows),
        "right line": len(rows) - len(astray),
        "cleared": len(rows) - len(left),
        "texts": before.texts,
        "placed": after.placed,
        "unharmed": int(judged and after.is_no_worse_than(before)),
    }
    story = (
        f"{last['verdict']}; {len(rows)} style rows, {counts['proven']} proven, "
        f"{counts['right line']} with the right line, {len(left)} left; "
        f"{before.placed} then {after.placed} of {before.texts} texts placed; "
        f"{before.differing:.1%} then {after.differing:.1%} of pixels differ; "
        f"{before.shortcuts} then {after.shortcuts} shortcuts{'' if counts['unharmed'] else '; HARMED'}"
    )
    return DraftFigures(name, counts, story, astray)


def style_rows(report: Json) -> list[Json]:
    """Return the failing rows that a style could mend, which leaves out copy, structure and other pictures."""
    return [
        row
        for row in failing_rows(report)
        if row["category"] in ("layout", "dimensions", "visual") and row["property"] not in ("icon", "picture", "image")
    ]


def failing_rows(report: Json) -> list[Json]:
    return [row for row in report["differences"] if row["severity"] != "minor"]


def shares(counts: Mapping[str, int]) -> str:
    return "  ".join(share(name, counts[name], counts[whole]) for name, whole in SHARES.items())


def share(name: str, part: int, whole: int) -> str:
    return f"{name} {part}/{whole}" + (f" ({part / whole:.0%})" if whole else "")
