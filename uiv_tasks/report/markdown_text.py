"""Keeping text as text in GitHub's Markdown. Only what would be read as markup is escaped, since agents and people
read the file raw, and copy values from it."""

import re
from collections.abc import Iterable, Sequence

from uiv_tasks.report.wording import escape_controls, one_line

NONE = "NONE"
_INLINE = re.compile(r"[\\`*\[\]|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|\$(?=\S[^$]*(?<=\S)\$(?!\w))")
_BLOCK_START = re.compile(r"^(?=#+(?: |$)|>|\+(?: |$)|-(?:[ -]|$))|^\d+(?=[.)](?: |$))")


def text(value: str) -> str:
    escaped = _INLINE.sub(r"\\\g<0>", one_line(value)).replace("<", "&lt;")
    return _BLOCK_START.sub(r"\g<0>\\", escaped)


def code(value: str) -> str:
    """A code span, or plain text where a span would not be safe in a table."""
    line = one_line(value)
    return f"`{line}`" if line and not re.search(r"[`|<]", line) else text(line)


def verbatim(value: str) -> str:
    """A quotation that reads the same raw and rendered."""
    if text(value) == value:
        return f"> {value}"
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", value))])
    return "\n".join(f"> {line}" for line in [f"{fence}text", *escape_controls(value).split("\n"), fence])


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Cells are Markdown already. Without rows there is no table."""
    lines = [headings, ["---"] * len(headings), *rows] if rows else []
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def part(heading: str, body: str) -> str:
    return f"{heading}\n\n{body or NONE}"
