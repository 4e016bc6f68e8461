"""What GitHub Actions shows: the step's summary, and annotations at the lines that cause differences."""

import posixpath
import re

from uiv_tasks.formats.summary import ItemSummary, Summary
from uiv_tasks.report import debt, proofs, wording
from uiv_tasks.report.markdown import differences
from uiv_tasks.report.markdown_text import text
from uiv_tasks.report.summary import markdown
from uiv_tasks.report.summary.wording import standing

MOST_BYTES = 900_000
"""GitHub drops a step summary of over 1 MiB."""
_SOURCE = re.compile(r"(.+?):(\d+)")
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def step_summary(summary: Summary) -> str:
    """Markdown to append to the file that `GITHUB_STEP_SUMMARY` names."""
    parts = [markdown.render(summary, links=False)]
    room = MOST_BYTES - len(parts[0].encode())
    for item in summary.items:
        if item.state == "FAILED" and item.report:
            part = f"### {text(item.name)}\n\n{differences(debt.leading(item.report))}\n"
            room -= len(part.encode())
            if room < 0:
                parts.append("The differences of further items are in their reports.\n")
                break
            parts.append(part)
    return "\n".join(parts)


def annotations(summary: Summary, *, project: str = "") -> list[str]:
    """Workflow commands to print, one a line. `project` is the project's folder within its repository."""
    return [line for item in summary.items if not item.closed for line in _of_item(item, project)]


def _of_item(item: ItemSummary, project: str) -> list[str]:
    if item.state != "FAILED" or not item.report:
        return [_error(standing(item), title=f"{item.name}: {item.state}")]
    lines = []
    for difference in (row for _, row in debt.leading(item.report) if row.severity != "minor"):
        found = _SOURCE.fullmatch(difference.source or "")
        where = {"file": posixpath.join(project, found[1]), "line": found[2]} if found else {}
        said = [wording.change(difference), wording.place(difference), proofs.labelled_fix(difference)]
        message = "\n".join(filter(None, said))
        lines.append(_error(message, **where, title=f"{item.name}: {difference.property}"))
    return lines


def _error(message: str, **properties: str) -> str:
    listed = ",".join(
        f"{key}={wording.escape_controls(value).translate(_IN_PROPERTY)}" for key, value in properties.items()
    )
    return f"::error {listed}::{wording.escape_controls(message).translate(_IN_MESSAGE)}"
