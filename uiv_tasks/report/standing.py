"""What the decisions make of a report, as plain text, and the commands that answer its open questions."""

from uiv_tasks.formats.decisions import Decision, Standing
from uiv_tasks.formats.report import Report
from uiv_tasks.report import debt, wording


def budget(standing: Standing) -> str:
    return f"Budget: {standing.fails} of {standing.budget} FAILs used."


def why_escalated(standing: Standing) -> str:
    return "The budget is used up." if standing.fails >= standing.budget else "The fixer can change nothing more."


def decide_command(item: str, answer: str) -> str:
    return f"{wording.uiv_command('decide', item)} {answer}"


def choices(item: str) -> list[tuple[str, str]]:
    """The answers to an escalation, and what each does."""
    effects = {
        "continue 3": "allow three more passes",
        'instruct "words"': "tell the fixer, with one more pass",
        'accept "words"': "close it as ESCALATED",
    }
    return [(decide_command(item, answer), effect) for answer, effect in effects.items()]


def remarks(report: Report, standing: Standing) -> list[str]:
    if accepted := standing.accepted:
        return [f'It was accepted on {accepted.date[:10]}, so it is ESCALATED and passes the gate: "{accepted.words}"']
    if report.debt and not report.debt.regressions:
        return [*([debt.held(report.debt)] if standing.baselined else []), *debt.to_prune(report.item, report.debt)]
    if report.verdict != "FAIL":
        return [f"{budget(standing)} NOT RUN uses none."] if report.blocker and standing.fails else []
    lines = [*([debt.broken(report.debt)] if report.debt else []), budget(standing)]
    if lapsed := standing.lapsed:
        lines.append(acceptance_lapsed(lapsed, report))
    if standing.waiting:
        lines.append(f"Too uncertain to fix until you agree: {', '.join(standing.waiting)}")
    if standing.escalation:
        lines.append(f"Escalation: {why_escalated(standing)} See {standing.escalation}")
    return lines


def acceptance_lapsed(accepted: Decision, report: Report) -> str:
    unseen = [row.id for row in report.failing if not any(one.still_is(row) for one in accepted.differences)]
    which = f" ({', '.join(unseen)})" if unseen else ""
    return f"The acceptance of {accepted.date[:10]} no longer holds: a difference or the page is new or changed{which}."


def next_steps(report: Report, standing: Standing) -> list[str]:
    if standing.opens_gate or report.verdict == "PASS":
        return []
    if report.blocker:
        return [report.blocker.next]
    agree = [decide_command(report.item, " ".join(["agree", *standing.waiting]))] if standing.waiting else []
    if standing.escalation:
        listed = choices(report.item)
        width = max(len(command) for command, _ in listed)
        return [*(f"{command:{width}}  # {effect}" for command, effect in listed), *agree]
    fix = [wording.uiv_command("fix", report.item)] if standing.fixer_may_run else []
    return [*fix, *agree] or [wording.answer_command(report.item, asked) for asked in report.clarifications[:1]]
