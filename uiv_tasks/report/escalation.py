"""`escalation.md`: all that a person needs to decide on an item that the loop could not close."""

from collections.abc import Sequence

from uiv_tasks.formats.decisions import Attempt, Standing
from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.report import Report
from uiv_tasks.report import standing as told
from uiv_tasks.report import wording
from uiv_tasks.report.markdown import differences
from uiv_tasks.report.markdown_text import bullets, code, part, text, verbatim

Round = tuple[Report, Attempt | None]
MOST_DIFF = 20_000


def render(report: Report, standing: Standing, rounds: Sequence[Round]) -> str:
    facts = {
        "Figma URL": report.figma_url,
        "Verified page URL": report.opened_url or report.page_url,
        "Report": f"{report.directory}/report.md",
    }
    failing = [(number, row) for number, row in wording.numbered(report) if row.severity != "minor"]
    causes = [
        f"**{number}.** {text(row.property)}: {text(_cause(row, report, standing, rounds))}" for number, row in failing
    ]
    parts = [
        part(f"## Escalation: {text(report.item)}", f"{told.why_escalated(standing)} {told.budget(standing)}"),
        part("### Component", text(report.component)),
        part("### Sources", bullets(f"{label}: {text(value)}" for label, value in facts.items())),
        part("### What Remains", differences(failing)),
        part("### What Each Iteration Tried and Changed", "\n\n".join(_round(*one) for one in rounds)),
        part("### Suspected Cause", bullets(causes)),
        part("### Decision", bullets(f"{code(command)}: {effect}" for command, effect in told.choices(report.item))),
    ]
    return "\n\n".join(parts) + "\n"


def _round(report: Report, attempt: Attempt | None) -> str:
    lines = [f"{wording.progress(report.progress)}."] if report.progress else []
    heading = f"#### Iteration {report.iteration}: {wording.headline(report)}"
    if attempt is None:
        return part(heading, bullets([*lines, "No fixer ran after this pass."]))
    lines += [f"Instruction: {text(words)}" for words in attempt.instructions]
    lines += [f"Tried with {code(attempt.fixer)}: {text(str(row))}" for row in attempt.tried]
    if attempt.finished:
        lines.append(f"Changed: {', '.join(map(code, attempt.files)) or 'nothing'}")
    else:
        lines.append(text(attempt.blocker.message) if attempt.blocker else "The fixer was interrupted.")
    lines += [f"Undone, as a fixer may not edit it: {code(path)}" for path in attempt.undone]
    diff = [verbatim(wording.shortened(attempt.diff.rstrip("\n"), MOST_DIFF))] if attempt.diff else []
    return part(heading, "\n\n".join([bullets(lines), *diff]))


def _cause(row: Difference, report: Report, standing: Standing, rounds: Sequence[Round]) -> str:
    """The likeliest reason why a difference is still there, from what happened to it."""
    if row.id not in standing.fixable:
        if row.id in standing.waiting:
            return f"Its confidence is {row.confidence}, and no person has agreed to fixing it."
        return "It looks like data, so it needs a ruling rather than a fix."
    attempts = [a for _, a in rounds if a and a.finished and row.id in {tried.id for tried in a.tried}]
    values = [next((d.actual for d in past.failing if d.id == row.id), None) for past, _ in rounds]
    if attempts and row.id in attempts[-1].left:
        return f"The fixer left it: {attempts[-1].left[row.id]}"
    if row.caused_by:
        return f"It goes with the fix for {row.caused_by}."
    if None in values and any(values[: values.index(None)]):
        return "It was fixed and came back, so its fix and another may undo each other."
    if report.progress and row.id in report.progress.new:
        return "It is new in the last pass, so it is likely a side effect of the last change."
    if not attempts:
        return "No fixer has tried it, and no other edit has removed it."
    if not attempts[-1].files:
        return "The fixer's last run changed no file that it may change. That iteration's fixer.log may say why."
    if len(set(values) - {None}) > 1:
        steps = ", ".join(dict.fromkeys(filter(None, values)))
        return f"Its value moved ({steps}) without reaching {row.expected}; it may depend on something else."
    where = f" It comes from {row.source}." if row.source else ""
    return f"Files changed but its value did not: another rule may win, or the server may not show the edits.{where}"
