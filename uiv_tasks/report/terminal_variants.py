"""A run on several variants of one recipe: a line for each as it ends, and then each mistake once."""

from collections import defaultdict
from collections.abc import Sequence

from uiv_tasks.formats.decisions import Standing
from uiv_tasks.formats.report import Report
from uiv_tasks.report import standing as told
from uiv_tasks.report import terminal, wording
from uiv_tasks.report.summary import variants
from uiv_tasks.report.terminal import BOLD, DIM, MOST_ROWS
from uiv_tasks.report.wording import count, one_line


def verdict(report: Report, *, color: bool, standing: Standing | None, reused: bool = False) -> str:
    """The verdict, with what concerns this variant alone."""
    paint = terminal.painter(color)
    lines = [terminal.verdict_line(report, paint) + (f"  {paint('reused', DIM)}" if reused else "")]
    lines += terminal.remark_lines(report, paint, since=False)
    if standing and not report.blocker:
        lines += [f"  {one_line(line)}" for line in told.remarks(report, standing)]
        common = wording.uiv_command("fix", report.item)
        lines += [f"  {paint('Next:', DIM)} {one_line(s)}" for s in told.next_steps(report, standing) if s != common]
    return "\n".join(lines)


def conclusion(recipe: str, reports: Sequence[Report], *, color: bool) -> str:
    """What the open variants in `reports` have to fix, and what kept any from running. Empty if there is nothing."""
    paint = terminal.painter(color)
    by_item = {report.item: report for report in reports}
    found = variants.mistakes({report.item: variants.causes(report) for report in reports})
    lines = []
    for number, mistake in enumerate(found[:MOST_ROWS], 1):
        first = by_item[next(iter(mistake.rows))]
        lines += terminal.row_lines(number, mistake.difference, paint)
        lines.append(f"      In {one_line(variants.named(recipe, mistake.rows))}")
        lines.append(f"      {paint('Report:', DIM)} {one_line(first.directory)}/report.html")
    lines += [f"      and {len(found) - MOST_ROWS} more in the reports"] if found[MOST_ROWS:] else []
    if found:
        failing = {item for mistake in found for item in mistake.rows}
        head = f"{paint(recipe, BOLD)}: {count(len(found), 'mistake')} in {count(len(failing), 'variant')}"
        lines = [head, "", *lines, "", f"  {paint('Next:', DIM)}   {one_line(wording.uiv_command('fix', recipe))}", ""]
    blocked = defaultdict(list)
    for report in reports:
        if report.blocker:
            blocked[report.blocker.message, report.blocker.next].append(report.item)
    for (message, step), items in blocked.items():
        said = wording.escape_controls(f"{message}\nNext:   {step}").split("\n")
        lines += [f"{paint(recipe, BOLD)}: nothing was judged in {one_line(variants.named(recipe, items))}"]
        lines += [*(f"  {line}" for line in said), ""]
    return "\n".join(lines)
