"""Reading what a `reviewer` wrote: a report in the form of `report.json` or of `report.md`."""

import json
import re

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
    _, *split = re.split(r"(?m)^### +(.*\S) *$", text)
    parts = dict(zip(split[::2], split[1::2], strict=True))
    if missing := [name for name in _PARTS if name not in parts]:
        raise Malformed(f"it lacks the part `### {missing[0]}`")
    lines = [line.strip() for line in parts["Differences"].split("\n") if line.lstrip().startswith("|")]
    if not lines and "NONE" not in parts["Differences"].upper():
        raise Malformed("its Differences are neither a table nor NONE")
    fixes = [re.sub(r"^\s*([-*] +)?(\**\d+\.\** +)?", "", line) for line in parts["Recommended Fixes"].split("\n")]
    fixes = [fix.strip() for fix in fixes if fix.strip() not in ("", "NONE")]
    rows = [_row(line) for line in lines[2:] if line.strip("| -").upper() not in ("", "NONE")]
    failing = [row for row in rows if row["severity"] != "minor"]
    for index, row in enumerate(failing):
        row["fix"] = fixes[index] if len(fixes) == len(failing) else " ".join(fixes)
    confidence = re.search(r"\*\*Confidence:\*\* *(\w+)", parts["Component"])
    return {
        "verdict": verdict[1],
        "confidence": confidence[1].upper() if confidence else "MEDIUM",
        "differences": rows,
        "blocker": {"message": " ".join(parts["Blocker Resolution"].split())},
    }


def _row(line: str) -> dict[str, str]:
    cells = [re.sub(r"\\(\W)", r"\1", cell.strip()) for cell in re.split(r"(?<!\\)\|", line.strip("|"))]
    if len(cells) != 4:
        raise Malformed("a row of Differences does not have four cells")
    subject, expected, actual, severity = cells
    bold = re.search(r"\*\*(.+?)\*\*", subject)
    return {
        "category": next((name for name in CATEGORIES if name in subject.lower()), "visual"),
        "property": bold[1] if bold else subject,
        "expected": expected,
        "actual": actual,
        "severity": severity.strip("*").lower(),
    }
