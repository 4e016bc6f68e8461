"""What the trials showed, as every form of a report tells it: rows under their causes, and plain text."""

from collections import Counter, defaultdict
from typing import NamedTuple

from uiv_tasks.formats.difference import Difference, Edit, Proof
from uiv_tasks.formats.report import Report
from uiv_tasks.report import priority
from uiv_tasks.report.wording import count, numbered

STOPPED = "No fix was proven, since "
"""How the note starts that says why a FAIL has no proofs."""
LABELS: dict[Proof, str] = {"proven": "Proven fix", "partial": "Partial fix", "failed": "Fix failed"}
MEANINGS: dict[Proof, str] = {
    "proven": "with the edits the row is gone, and nothing is worse",
    "partial": "the edits bring the page nearer, but do not settle it",
    "failed": "no style edit that was tried mends it",
}


class FoldedRow(NamedTuple):
    number: int
    difference: Difference
    cleared: list[tuple[int, Difference]]
    """The other rows that vanish with this one's fix, and their numbers."""


def folded(report: Report) -> list[FoldedRow]:
    """Return the rows that stand alone, those to fix first at the top. Each keeps the number of its mark."""
    causes = {row.id for row in report.failing if not row.caused_by}
    cleared: dict[str, list[tuple[int, Difference]]] = defaultdict(list)
    rows = []
    for number, row in numbered(report):
        if row.caused_by and row.caused_by in causes:
            cleared[row.caused_by].append((number, row))
        else:
            rows.append(FoldedRow(number, row, cleared[row.id]))
    return sorted(rows, key=lambda row: priority.rank(report, row.difference, len(row.cleared)))


def first(report: Report) -> list[FoldedRow]:
    """Return the few rows to start with."""
    failing = [row for row in folded(report) if row.difference.severity != "minor"]
    return [row for row in failing if not priority.needs_a_person(report, row.difference)][: priority.MOST_FIRST]


def kept_edits(row: Difference) -> list[Edit]:
    """Return the edits that the trials kept for a row. Those of a row with no proof are only guesses."""
    return row.edits if row.proof in ("proven", "partial") else []


def has_edits(report: Report) -> bool:
    return any(map(kept_edits, report.failing)) or bool(report.proving and report.proving.further)


def as_css(edit: Edit) -> str:
    """Return an edit as a rule, in the words of its class list or component, or else with its element."""
    if edit.change:
        return edit.change.removesuffix(".")
    declaration = f"{edit.property}: {edit.value or edit.expected}"
    return f"{edit.rule} {{ {declaration} }}" if edit.rule else f"{declaration} on {edit.selector}"


def labelled_fix(row: Difference) -> str:
    return f"{LABELS[row.proof]}: {row.fix}" if row.proof else row.fix


def outcome(report: Report) -> list[str]:
    """Return a sentence on how the rows' fixes did, and one on what would remain."""
    counts = Counter(row.proof for row in report.failing)
    told = ", ".join(f"{counts[proof]} {proof}" for proof in LABELS if counts[proof])
    lines = [f"Fixes were tried in the page: {told}."] if told else []
    if report.proving and has_edits(report):
        left = count(report.proving.remaining, "difference") if report.proving.remaining else "no difference"
        lines.append(f"With all the edits, {left} would remain.")
    return lines


def further(edits: list[Edit]) -> str:
    return f"{count(len(edits), 'more proven edit')}, for mistakes that the present ones hide"
