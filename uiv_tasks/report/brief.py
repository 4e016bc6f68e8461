"""A report in few characters, for a coding agent: each cause once, with its fix."""

import msgspec
from msgspec.structs import replace

from uiv_tasks.formats.brief import Brief, Cause
from uiv_tasks.formats.decisions import Standing
from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.report import Report
from uiv_tasks.report import proofs, wording
from uiv_tasks.report import standing as told
from uiv_tasks.report.wording import count, one_line, shortened
from uiv_tasks.workspace.layout import MARKDOWN

FOR_A_CAUSE, AT_LEAST, AT_MOST = 400, 2500, 8000
"""The characters that a brief may take: for each cause, and in all."""
MOST_VALUE, MOST_NOTE, MOST_QUESTIONS = 60, 600, 3
REUSED = "This verdict is reused, since the sources, recipe and design are unchanged."
_CUTS = (1000, 400, 300, 240, 180)
"""Ever shorter lengths for a fix. Past the last, causes are left to the report."""


def brief_of(report: Report, standing: Standing | None = None, *, reused: bool = False) -> Brief:
    """Where a baseline is broken, the causes are only what is new or worse."""
    rows = [row.difference for row in proofs.folded(report) if row.difference.severity != "minor"]
    if report.debt and report.debt.regressions:
        rows = [row for row in report.failing if row.id in report.debt.regressions]
    causes = [_cause(row) for row in rows]
    for edit in report.proving.further if report.proving else ():
        causes.append(Cause(id=None, fix=proofs.as_css(edit), source=edit.source, proof="proven"))
    brief = Brief(
        item=report.item,
        verdict=report.verdict,
        notes=[shortened(one_line(note), MOST_NOTE) for note in [*_notes(report, standing), *[REUSED] * reused]],
        report=f"{report.directory}/{MARKDOWN}",
    )
    return _fitted(brief, causes, min(AT_MOST, max(AT_LEAST, FOR_A_CAUSE * len(rows))))


def render(brief: Brief) -> str:
    causes = len(brief.causes) + brief.more
    lines = [f"{brief.verdict} {brief.item}" + (f": {count(causes, 'cause')}" if causes else "")]
    for cause in brief.causes:
        facts = ", ".join(filter(None, [cause.source, cause.proof or "not tried"]))
        lines.append(" ".join(filter(None, [cause.id or "also", cause.difference, cause.fix, f"[{facts}]"])))
    lines += [f"{brief.more} more in the report"] if brief.more else []
    return "\n".join(map(one_line, [*lines, *brief.notes, f"Report: {brief.report}"]))


def _cause(row: Difference) -> Cause:
    short = replace(row, expected=shortened(row.expected, MOST_VALUE), actual=shortened(row.actual, MOST_VALUE))
    place = shortened(wording.place(row), 2 * MOST_VALUE)
    difference = "" if row.proof == "proven" else f"{wording.change(short)}{f', at {place}' if place else ''}."
    return Cause(id=row.id, fix=row.fix, source=row.source or row.markup, proof=row.proof, difference=difference)


def _notes(report: Report, standing: Standing | None) -> list[str]:
    if report.blocker:
        return [report.blocker.message, f"Next: {report.blocker.next}"]
    asked = report.clarifications
    notes = [f"Ask a person about {one.difference}: {one.question}" for one in asked[:MOST_QUESTIONS]]
    notes += [f"{count(len(asked) - MOST_QUESTIONS, 'more question')} in the report."] if asked[MOST_QUESTIONS:] else []
    if minor := len(report.differences) - len(report.failing):
        notes.append(f"{minor} more within tolerance, which need no fix.")
    return [*notes, *(told.remarks(report, standing) if standing else ())]


def _fitted(brief: Brief, causes: list[Cause], room: int) -> Brief:
    def fits() -> bool:
        return max(len(render(brief)), len(msgspec.json.encode(brief).decode())) < room

    for most in _CUTS:
        brief.causes = [
            replace(one, fix=shortened(one.fix, most), difference=shortened(one.difference, most // 2))
            for one in causes
        ]
        if fits():
            return brief
    brief.causes = brief.causes[: room // MOST_VALUE]
    brief.more = len(causes) - len(brief.causes)
    while brief.causes[1:] and not fits():
        brief.causes.pop()
        brief.more += 1
    return brief
