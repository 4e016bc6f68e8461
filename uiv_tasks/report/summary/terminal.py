"""Where every item stands, one line each, with the command that takes an open one further."""

from uiv_tasks.formats.summary import ItemSummary, Summary
from uiv_tasks.report import standing as told
from uiv_tasks.report.summary import wording
from uiv_tasks.report.wording import one_line, uiv_command

_STATE_WIDTH = len("NOT VERIFIED")


def render(summary: Summary, *, steps: bool) -> str:
    """The text, without a newline at its end. `steps`: whether each open item gets its next commands."""
    width = max(len(item.name) for item in summary.items)
    lines = []
    for item in summary.items:
        lines.append(f"{item.state:{_STATE_WIDTH}}  {one_line(item.name):{width}}  {one_line(wording.standing(item))}")
        lines += [" " * (_STATE_WIDTH + 2) + one_line(line) for line in (_details(item) if steps else [])]
    return "\n".join([*lines, "", f"{wording.gate(summary)}."])


def _details(item: ItemSummary) -> list[str]:
    if item.state in ("FAILED", "ESCALATED") and item.report and item.standing:
        steps = told.next_steps(item.report, item.standing)
        labelled = [f"{'or:' if at else 'Next:':5} {step}" for at, step in enumerate(steps)]
        return [*told.remarks(item.report, item.standing), *labelled]
    if item.state in ("STALE", "NOT VERIFIED") and not item.refused:
        return [f"Next: {uiv_command('verify', item.name)}"]
    return []
