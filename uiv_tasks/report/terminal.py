"""A report as a person reads it in five seconds: the verdict, the rows, where the rest is, and what to run next."""

import os
from collections.abc import Callable
from typing import TextIO

from uiv_tasks.formats.decisions import Standing
from uiv_tasks.formats.difference import Difference, Proof
from uiv_tasks.formats.report import NOT_RUN, Report, Verdict
from uiv_tasks.report import debt, design_changes, proofs, wording
from uiv_tasks.report import standing as told
from uiv_tasks.report.wording import count, one_line, shortened
from uiv_tasks.system.platform.streams import enable_colors

MOST_ROWS = 12
MOST_VALUE, MOST_EDIT, MOST_GONE_LINE = 60, 90, 110
MOST_CLEARED = MOST_FURTHER = MOST_GONE = 3
BOLD, DIM, RED, GREEN, YELLOW = "1", "2", "31", "32", "33"
_BADGES: dict[Verdict, str] = {"PASS": f"{BOLD};{GREEN}", "FAIL": f"{BOLD};{RED}", NOT_RUN: f"{BOLD};{YELLOW}"}
_PROOF_COLORS: dict[Proof, str] = {"proven": GREEN, "partial": YELLOW, "failed": RED}

Paint = Callable[[str, str], str]


def render(report: Report, *, color: bool, standing: Standing | None = None, gated: bool = False) -> str:
    """The text, without a newline at its end. Known differences are left out at a gate, and beside a regression."""
    paint = painter(color)
    decided = [f"  {one_line(line)}" for line in told.remarks(report, standing)] if standing else []
    step = "\n".join(told.next_steps(report, standing)) if standing else _next_step(report)
    if report.debt and report.failing and (gated or report.debt.regressions):
        found, remarks = [[verdict_line(report, paint)], _regressions(report, paint)], decided
    else:
        found = [[verdict_line(report, paint)], _rows(report, paint), _trials(report, paint)]
        remarks = [*remark_lines(report, paint), *decided]
    blocks = [*found, remarks, _next_steps(report, step, paint)]
    return "\n\n".join("\n".join(lines) for lines in blocks if lines)


def wants_color(stream: TextIO) -> bool:
    return not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb" and enable_colors(stream)


def painter(color: bool) -> Paint:
    return _painted if color else _plain


def _plain(text: str, _style: str) -> str:
    return one_line(text)


def _painted(text: str, style: str) -> str:
    return f"\x1b[{style}m{one_line(text)}\x1b[0m"


def verdict_line(report: Report, paint: Paint) -> str:
    facts = [f"iteration {report.iteration}"] if report.iteration else []
    if report.score is not None:
        facts.append(f"score {report.score}")
    if not report.blocker:
        facts.append(f"confidence {report.confidence}")
    badge, item = paint(report.verdict, _BADGES[report.verdict]), paint(report.item, BOLD)
    aside = "  " + paint(f"({', '.join(facts)})", DIM) if facts else ""
    return f"{badge}  {item}: {wording.headline(report)}{aside}"


def _rows(report: Report, paint: Paint) -> list[str]:
    if report.blocker:
        # A blocker may quote a server's output or list choices, so its own lines are kept.
        return [f"  {line}" for line in wording.escape_controls(report.blocker.message).split("\n")]
    failing = [row for row in proofs.folded(report) if row.difference.severity != "minor"]
    lines = []
    for number, difference, cleared in failing[:MOST_ROWS]:
        lines += [
            *_row(number, difference, paint, wording.trend(report.progress, difference)),
            *_proof(difference, paint),
            *_cleared(cleared, paint),
        ]
    if more := sum(1 + len(row.cleared) for row in failing[MOST_ROWS:]):
        lines.append(f"      and {more} more in the report")
    return lines


def _regressions(report: Report, paint: Paint) -> list[str]:
    rows = debt.leading(report)
    lines = [line for number, row in rows[:MOST_ROWS] for line in row_lines(number, row, paint)]
    return lines + ([f"      and {len(rows) - MOST_ROWS} more in the report"] if rows[MOST_ROWS:] else [])


def row_lines(number: int, difference: Difference, paint: Paint) -> list[str]:
    return [*_row(number, difference, paint), *_proof(difference, paint)]


def _row(number: int, difference: Difference, paint: Paint, trend: str = "") -> list[str]:
    expected = paint(shortened(difference.expected, MOST_VALUE), GREEN)
    actual = paint(shortened(difference.actual, MOST_VALUE), RED)
    token = difference.token and f"token {shortened(difference.token, MOST_VALUE)}"
    within = difference.component and f"in {shortened(difference.component, MOST_VALUE)}"
    facts = [wording.place(difference), within, token, difference.source, wording.knock_on(difference), difference.id]
    return [
        f"{number:>4}  {paint(difference.property, BOLD)}: expected {expected}, actual {actual}"
        + (f"  {paint(trend, YELLOW)}" if trend else ""),
        f"      {paint('  '.join(filter(None, facts)), DIM)}",
        *([f"      {paint(f'{design_changes.MARK}: {said}', YELLOW)}"] if (said := difference.design_change) else []),
    ]


def _proof(difference: Difference, paint: Paint) -> list[str]:
    if not (proof := difference.proof):
        return []
    said = proofs.MEANINGS[proof]
    if edits := proofs.kept_edits(difference):
        said = shortened(proofs.as_css(edits[0]), MOST_EDIT)
        said += f" and {count(len(edits) - 1, 'more edit')}" if edits[1:] else ""
    return [f"      {paint(f'{proofs.LABELS[proof]}:', _PROOF_COLORS[proof])} {one_line(said)}"]


def _cleared(rows: list[tuple[int, Difference]], paint: Paint) -> list[str]:
    lines = [
        f"Also clears {number}: {row.property} of {shortened(wording.place(row), MOST_VALUE)}  {row.id}"
        for number, row in rows[:MOST_CLEARED]
    ]
    if rows[MOST_CLEARED:]:
        lines.append(f"Also clears {count(len(rows) - MOST_CLEARED, 'more row')}")
    return [f"      {paint(line, DIM)}" for line in lines]


def _trials(report: Report, paint: Paint) -> list[str]:
    if not (proving := report.proving):
        return [f"  {paint(note, YELLOW)}" for note in report.notes if note.startswith(proofs.STOPPED)]
    lines = [" ".join(outcome)] if (outcome := proofs.outcome(report)) else []
    if edits := proving.further:
        lines.append(f"{proofs.further(edits)}:")
        for edit in edits[:MOST_FURTHER]:
            where = f"  {paint(edit.source, DIM)}" if edit.source else ""
            lines.append(f"    {one_line(shortened(proofs.as_css(edit), MOST_EDIT))}{where}")
        lines += [f"    and {len(edits) - MOST_FURTHER} more in the report"] if edits[MOST_FURTHER:] else []
    return [f"  {line}" for line in [*lines, *map(one_line, proving.not_tried)]]


def remark_lines(report: Report, paint: Paint, *, since: bool = True) -> list[str]:
    lines = []
    if since and (progress := report.progress) and not progress.is_empty:
        lines.append(wording.progress(progress))
        gone = [f"{label}: {line}" for label, rows in wording.gone_rows(progress).items() for line in rows]
        lines += [f"  {paint(shortened(line, MOST_GONE_LINE), DIM)}" for line in gone[:MOST_GONE]]
        lines += [f"  {paint(f'and {len(gone) - MOST_GONE} more in the report', DIM)}"] if gone[MOST_GONE:] else []
    lines += [paint(line, YELLOW) for line in design_changes.in_terminal(report)]
    for exclusion in report.excluded:
        if exclusion.lapsed:
            lines.append(f"{paint('A ruling no longer holds:', YELLOW)} {one_line(wording.lapse(exclusion))}")
        elif not exclusion.matched:
            lines.append(f"{paint('A ruling no longer matches anything:', YELLOW)} {one_line(exclusion.covers)}")
    if wording.NO_TOKEN_BOUND in report.notes:
        lines.append(paint(wording.NO_TOKEN_BOUND, YELLOW))
    if report.unchecked:
        lines.append(paint(f"{count(len(report.unchecked), 'thing')} could not be checked; see the report.", YELLOW))
    for asked in report.clarifications[:MOST_ROWS]:
        lines.append(f"{paint('Clarification needed:', YELLOW)} {one_line(asked.question)}")
        lines.append(f"  {one_line(wording.answer_command(report.item, asked))}")
    return [f"  {line}" for line in lines]


def _next_steps(report: Report, step: str, paint: Paint) -> list[str]:
    lines = [f"  {paint('Report:', DIM)} {one_line(report.directory)}/report.html"]
    if step:
        lines.append(f"  {paint('Next:', DIM)}   " + wording.escape_controls(step).replace("\n", "\n          "))
    return lines


def _next_step(report: Report) -> str:
    if report.blocker:
        return report.blocker.next
    asked = {id for clarification in report.clarifications for id in clarification.differences}
    if any(difference.id not in asked for difference in report.failing):
        return wording.uiv_command("fix", report.item)
    return wording.answer_command(report.item, report.clarifications[0]) if report.failing else ""
