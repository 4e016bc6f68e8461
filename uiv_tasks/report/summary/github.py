"""What GitHub Actions shows: the step's summary, and annotations at the lines that cause differences."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from uiv_tasks.formats.summary import ItemSummary, Mistake, Summary
from uiv_tasks.report import debt, proofs, wording
from uiv_tasks.report.markdown import differences
from uiv_tasks.report.markdown_text import text
from uiv_tasks.report.summary import markdown, variants
from uiv_tasks.report.summary.wording import standing

MOST_BYTES = 900_000
"""GitHub drops a step summary of over 1 MiB."""
MOST_ERRORS = 10
"""GitHub shows no more error annotations of one step."""
_SOURCE = re.compile(r"(.+?):(\d+)")
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def step_summary(summary: Summary) -> str:
    """Markdown to append to the file that `GITHUB_STEP_SUMMARY` names."""
    parts = [markdown.render(summary, links=False)]
    room = MOST_BYTES - len(parts[0].encode())
    told = variants.told_once(summary)
    for item in summary.items:
        leading = debt.leading(item.report) if item.state == "FAILED" and item.report else []
        if rows := [(number, row) for number, row in leading if (item.name, row.id) not in told]:
            part = f"### {text(item.name)}\n\n{differences(rows)}\n"
            room -= len(part.encode())
            if room < 0:
                parts.append("The differences of further items are in their reports.\n")
                break
            parts.append(part)
    return "\n".join(parts)


def annotations(summary: Summary, *, project: str = "") -> list[str]:
    """Workflow commands to print, one a line. `project` is the project's folder within its repository.

    Causes go before the rows that their fixes clear, and every item's first cause before any item's second.
    """
    ranked = [
        (follows, place, line)
        for recipe, items in variants.grouped(summary)
        for group in ([items] if recipe else [[item] for item in items])
        for follows in (False, True)
        for place, line in enumerate(_of_group([item for item in group if not item.closed], follows, project))
    ]
    chosen = sorted(range(len(ranked)), key=lambda at: ranked[at][:2])[:MOST_ERRORS]
    lines = [ranked[at][2] for at in sorted(chosen, key=lambda at: (ranked[at][0], at))]
    if more := len(ranked) - len(lines):
        said = f"{wording.count(more, 'more error')} not shown: GitHub shows {MOST_ERRORS}. See the step's summary."
        lines.append(f"::notice title=uiv::{said}")
    return lines


def _of_group(items: list[ItemSummary], follows: bool, project: str) -> Iterator[str]:
    """Yield the causes of one item or one recipe's variants, each once; with `follows`, the other rows."""
    unjudged, rows = defaultdict(list), {}
    for item in items:
        if item.state == "FAILED" and item.report:
            causes = variants.causes(item.report)
            failing = (row for _, row in debt.leading(item.report) if row.severity != "minor")
            rows[item.name] = [row for row in failing if row not in causes] if follows else causes
        elif not follows:
            unjudged[item.state, standing(item)].append(item.name)
    for (state, why), names in unjudged.items():
        name, among = _whose(items[0].recipe, names)
        yield _error("\n".join([why, *among]), title=f"{name}: {state}")
    yield from (_of_mistake(items[0].recipe, mistake, project) for mistake in variants.mistakes(rows))


def _of_mistake(recipe: str, mistake: Mistake, project: str) -> str:
    row, (name, among) = mistake.difference, _whose(recipe, list(mistake.rows))
    found = _SOURCE.fullmatch(row.source or "")
    where = {"file": posixpath.join(project, found[1]), "line": found[2]} if found else {}
    said = [wording.change(row), wording.place(row), proofs.labelled_fix(row), *among]
    return _error("\n".join(filter(None, said)), **where, title=f"{name}: {row.property}")


def _whose(recipe: str, items: list[str]) -> tuple[str, list[str]]:
    """Return the name for a title, and a line that names the variants if there are several."""
    return (recipe, [f"In {variants.named(recipe, items)}"]) if items[1:] else (items[0], [])


def _error(message: str, **properties: str) -> str:
    listed = ",".join(
        f"{key}={wording.escape_controls(value).translate(_IN_PROPERTY)}" for key, value in properties.items()
    )
    return f"::error {listed}::{wording.escape_controls(message).translate(_IN_MESSAGE)}"
