"""Reading what a `reviewer` wrote: a report in the form of `report.json` or of `report.md`."""

import json
import re
from itertools import pairwise
from typing import NamedTuple

import msgspec

from uiv_tasks.formats.difference import CATEGORIES, Category, Confidence, Layer, Severity
from uiv_tasks.formats.report import Verdict

_PARTS = (
    *("Component", "Sources", "Artifact Directory", "Artifact Status", "Differences"),
    *("Clarification Needed", "Blocker Resolution", "Recommended Fixes"),
)
_MOST_STARTS = 200


class Malformed(Exception):
    """The text says what is wrong with the reply."""


class Row(msgspec.Struct, kw_only=True):
    category: Category = "visual"
    property: str
    expected: str
    actual: str
    severity: Severity
    confidence: Confidence = "MEDIUM"
    layer: Layer | None = None
    selectors: list[str] = msgspec.field(default_factory=list)
    fix: str = ""


class Reply(msgspec.Struct, kw_only=True):
    verdict: Verdict
    confidence: Confidence = "MEDIUM"
    differences: list[Row]
    blocker: dict[str, str] | None = None


class _Part(NamedTuple):
    table: list[list[str]]
    lines: list[str]
    """The text outside the table, without the marks of its lists."""


def read_reply(text: str) -> Reply:
    """Raises `Malformed`."""
    found = _from_json(text) or _from_markdown(text.replace("\r\n", "\n"))
    try:
        reply = msgspec.convert(found, Reply)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Malformed(str(error)) from error
    failing = [row for row in reply.differences if row.severity != "minor"]
    if reply.verdict == "FAIL" and not failing:
        raise Malformed("it says FAIL, but gives nothing to fix")
    if not all(row.fix.strip() and row.property.strip() for row in failing):
        raise Malformed("a failing difference has no property or no recommended fix")
    return reply


def _from_json(text: str) -> object:
    """Models put prose and code fences round their JSON."""
    for start in list(re.finditer(r'\{\s*"', text))[:_MOST_STARTS]:
        try:
            value, _ = json.JSONDecoder().raw_decode(text, start.start())
        except (ValueError, RecursionError):
            continue
        if "verdict" in value:
            return value
    return None


def _from_markdown(text: str) -> object:
    verdict = re.search(r"(?m)^## Verification Result: *(.*\S)", text)
    if not verdict:
        raise Malformed("it holds no report" if text.strip() else "it is empty")
    # What comes before may be the opening of a code fence round the whole report.
    parts = _parts(text[verdict.start() :])
    if missing := [name for name in _PARTS if name not in parts]:
        raise Malformed(f"it lacks the part `### {missing[0]}`")
    table, prose = parts["Differences"].table, parts["Differences"].lines
    if any(line.startswith("|") for line in prose) or not (table or "NONE" in " ".join(prose).upper()):
        raise Malformed("its Differences are neither a table nor NONE")
    fixes = [re.sub(r"^\**\d+\.\** +", "", line) for line in parts["Recommended Fixes"].lines if line != "NONE"]
    rows = [_row(cells) for cells in table[1:] if "".join(cells).strip("-").upper() not in ("", "NONE")]
    failing = [row for row in rows if row["severity"] != "minor"]
    for index, row in enumerate(failing):
        row["fix"] = fixes[index] if len(fixes) == len(failing) else " ".join(fixes)
    confidence = re.search(r"\*\*Confidence:\*\* *(\w+)", " ".join(parts["Component"].lines))
    return {
        "verdict": verdict[1],
        "confidence": confidence[1].upper() if confidence else "MEDIUM",
        "differences": rows,
        "blocker": {"message": " ".join(parts["Blocker Resolution"].lines)},
    }


def _parts(text: str) -> dict[str, _Part]:
    """Return what stands under each `###` heading, by its title."""
    from markdown_it import MarkdownIt

    parts, part = {}, _Part([], [])
    # Without `html_block` and `code`, a stray tag or indent cannot swallow a heading or a table.
    tokens = MarkdownIt().enable("table").disable(["html_block", "code"]).parse(text)
    for before, token in pairwise(tokens):
        if before.type == "heading_open" and before.tag == "h3":
            parts[token.content] = part = _Part([], [])
        elif token.type == "tr_open":
            part.table.append([])
        elif before.type in ("th_open", "td_open"):
            part.table[-1].append(token.content)
        else:
            part.lines.extend(filter(None, map(str.strip, token.content.split("\n"))))
    return parts


def _row(cells: list[str]) -> dict[str, str]:
    if len(cells) != 4:
        raise Malformed("a row of Differences does not have four cells")
    subject, expected, actual, severity = (re.sub(r"\\(\W)", r"\1", cell) for cell in cells)
    bold = re.search(r"\*\*(.+?)\*\*", subject)
    return {
        "category": next((name for name in CATEGORIES if name in subject.lower()), "visual"),
        "property": bold[1] if bold else subject,
        "expected": expected,
        "actual": actual,
        "severity": severity.strip("*").lower(),
    }
