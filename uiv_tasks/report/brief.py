"""A report in few characters, for a coding agent: each cause once, with its fix."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from uiv_tasks.formats.brief import Brief, Cause
from uiv_tasks.formats.decisions import Standing
from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.report import EXIT_CODES, Report
from uiv_tasks.report import proofs, wording
from uiv_tasks.report import standing as told
from uiv_tasks.report.summary import variants
from uiv_tasks.report.wording import count, one_line, shortened
from uiv_tasks.workspace.layout import MARKDOWN

FOR_A_CAUSE, AT_LEAST, AT_MOST = 400, 2500, 8000
"""The characters that a brief may take: for each cause, and in all."""
MOST_VALUE, MOST_NOTE, MOST_QUESTIONS = 60, 600, 3
MOST_NAMES, MOST_SHARED_NOTE, MOST_NOTES = 80, 200, 4
"""For variants: the characters of a list of them and of a note, and the number of notes."""
REUSED = "This verdict is reused, since the sources, recipe and design are unchanged."
_CUTS = (1000, 400, 300, 240, 180)
"""Ever shorter lengths for a fix. Past the last, causes are left to the report."""


class Judged(NamedTuple):
    report: Report
    standing: Standing | None = None
    reused: bool = False


def brief_of(report: Report, standing: Standing | None = None, *, reused: bool = False) -> Brief:
    """Where a baseline is broken, the causes are only what is new or worse."""
    notes = [shortened(one_line(note), MOST_NOTE) for note in _notes(Judged(report, standing, reused))]
    brief = Brief(item=report.item, verdict=report.verdict, notes=notes, report=f"{report.directory}/{MARKDOWN}")
    return _fitted(brief, [*map(_cause, _rows(report)), *_further(report)])


def brief_of_variants(recipe: str, passes: Sequence[Judged]) -> Brief:
    """One brief for several variants: the worst verdict with its first report, and each cause and note once."""
    worst = max((one.report for one in passes), key=lambda report: EXIT_CODES[report.verdict])
    verdicts, notes, further = defaultdict(list), defaultdict(list), defaultdict(list)
    for one in passes:
        verdicts[one.report.verdict].append(one.report.item)
        for edit in _further(one.report):
            further[edit.fix, edit.source].append(one.report.item)
    for one in sorted(passes, key=lambda one: not one.report.blocker):
        for note in _notes(one):
            notes[note].append(one.report.item)

    def among(items: Iterable[str]) -> str:
        return shortened(variants.named(recipe, items), MOST_NAMES)

    found = variants.mistakes({one.report.item: _rows(one.report) for one in passes})
    causes = [replace(_cause(one.difference), variants=among(one.rows)) for one in found]
    causes += [
        Cause(id=None, fix=fix, source=source, proof="proven", variants=among(items))
        for (fix, source), items in further.items()
    ]
    said = [f"{shortened(one_line(note), MOST_SHARED_NOTE)} [{among(items)}]" for note, items in notes.items()]
    said[MOST_NOTES:] = [f"{count(len(said) - MOST_NOTES, 'more note')} in the reports."] if said[MOST_NOTES:] else []
    tally = [f"{verdict} in {among(items)}" for verdict, items in verdicts.items()]
    brief = Brief(item=recipe, verdict=worst.verdict, notes=[*tally, *said], report=f"{worst.directory}/{MARKDOWN}")
    return _fitted(brief, causes)


def render(brief: Brief) -> str:
    causes = len(brief.causes) + brief.more
    lines = [f"{brief.verdict} {brief.item}" + (f": {count(causes, 'cause')}" if causes else "")]
    for cause in brief.causes:
        facts = ", ".join(filter(None, [cause.source, cause.proof or "not tried", cause.variants or ""]))
        lines.append(" ".join(filter(None, [cause.id or "also", cause.difference, cause.fix, f"[{facts}]"])))
    lines += [f"{brief.more} more in the report"] if brief.more else []
    return "\n".join(map(one_line, [*lines, *brief.notes, f"Report: {brief.report}"]))


def _rows(report: Report) -> list[Difference]:
    if report.debt and report.debt.regressions:
        return [row for row in report.failing if row.id in report.debt.regressions]
    return [row.difference for row in proofs.folded(report) if row.difference.severity != "minor"]


def _further(report: Report) -> list[Cause]:
    edits = report.proving.further if report.proving else ()
    return [Cause(id=None, fix=proofs.as_css(edit), source=edit.source, proof="proven") for edit in edits]


def _cause(row: Difference) -> Cause:
    short = replace(row, expected=shortened(row.expected, MOST_VALUE), actual=shortened(row.actual, MOST_VALUE))
    place = shortened(wording.place(row), 2 * MOST_VALUE)
    difference = "" if row.proof == "proven" else f"{wording.change(short)}{f', at {place}' if place else ''}."
    return Cause(id=row.id, fix=row.fix, source=row.source or row.markup, proof=row.proof, difference=difference)


def _notes(judged: Judged) -> list[str]:
    report, standing, reused = judged
    if report.blocker:
        return [report.blocker.message, f"Next: {report.blocker.next}"]
    asked = report.clarifications
    notes = [f"Ask a person about {one.difference}: {one.question}" for one in asked[:MOST_QUESTIONS]]
    notes += [f"{count(len(asked) - MOST_QUESTIONS, 'more question')} in the report."] if asked[MOST_QUESTIONS:] else []
    if minor := len(report.differences) - len(report.failing):
        notes.append(f"{minor} more within tolerance, which need no fix.")
    return [*notes, *(told.remarks(report, standing) if standing else ()), *[REUSED] * reused]


def _fitted(brief: Brief, causes: list[Cause]) -> Brief:
    room = min(AT_MOST, max(AT_LEAST, FOR_A_CAUSE * sum(1 for cause in causes if cause.id)))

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
