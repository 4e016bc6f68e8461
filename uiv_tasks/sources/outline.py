"""Where the declarations lie in a source file: CSS, Sass, Less, or markup with styles in it.

tinycss2 gives no end positions and stops at Sass, and an edit must leave every other character as it is.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from uiv_tasks.sources.values import BARE_URL, COMMENT, STRING

SHEETS = (".css", ".pcss", ".scss", ".less")
MARKUP = (".html", ".htm", ".vue", ".svelte", ".astro")
_LINE_COMMENT = r"//[^\r\n]*"
_DECLARATION = re.compile(r"(@apply\b|@include\b|[\w-]+(?=\s*:))\s*:?\s*", re.S)
_IMPORTANT = re.compile(r"!\s*important\Z", re.I)
_IN_MARKUP = re.compile(
    r"<!--.*?-->|<script\b.*?</script|<style\b[^>]*>(?P<sheet>.*?)</style"
    r"""|\sstyle\s*=\s*(?:"(?P<double>[^"]*)"|'(?P<single>[^']*)')""",
    re.I | re.S,
)


@dataclass(frozen=True)
class Written:
    """A declaration in a file. Places are offsets into its text."""

    within: tuple[str, ...]
    """As in the record: empty in a `style` attribute."""
    block: int
    """Where its rule starts."""
    name: str
    start: int
    value: tuple[int, int]
    """Without `!important`."""
    end: int


def outline(text: str, suffix: str) -> list[Written]:
    if suffix not in MARKUP:
        return list(scan(text, 0, len(text), line_comments=suffix in (".scss", ".less")))
    found: list[Written] = []
    for part in _IN_MARKUP.finditer(text):
        if group := part.lastgroup:
            compiled = group == "sheet" and " lang=" in part[0].partition(">")[0]
            found += scan(text, *part.span(group), line_comments=compiled)
    return found


def scan(text: str, start: int, end: int, *, line_comments: bool) -> Iterator[Written]:
    """Yield the declarations in a part of a text. `@apply` and `@include` count as ones of that name."""
    comment = f"{COMMENT}|{_LINE_COMMENT}" if line_comments else COMMENT
    token = re.compile(
        rf"(?P<comment>{comment})|{STRING}|{BARE_URL}|[#@]\{{[^{{}}]*\}}|\\.|[^\s\ufeff{{}};()\[\]/\\\"'#@u]+|[^\s\ufeff]",
        re.I | re.S,
    )
    blocks: list[tuple[str, int]] = []
    statement: list[re.Match[str]] = []
    brackets = 0
    for found in token.finditer(text, start, end):
        piece = found[0]
        brackets = max(0, brackets + (piece in ("(", "[")) - (piece in (")", "]")))
        if found["comment"]:
            continue
        if brackets or piece not in ("{", "}", ";"):
            statement.append(found)
            continue
        if piece == "{":
            blocks.append((_joined(statement), statement[0].start() if statement else found.start()))
        else:
            yield from _declaration(text, statement, blocks, start)
        if piece == "}" and blocks:
            blocks.pop()
        statement = []
    yield from _declaration(text, statement, blocks, start)


def _joined(statement: list[re.Match[str]]) -> str:
    gaps = (n > 0 and statement[n - 1].end() < piece.start() for n, piece in enumerate(statement))
    return "".join(" " * gap + piece[0] for gap, piece in zip(gaps, statement, strict=True))


def _declaration(
    text: str, statement: list[re.Match[str]], blocks: list[tuple[str, int]], outermost: int
) -> Iterator[Written]:
    start, end = (statement[0].start(), statement[-1].end()) if statement else (0, 0)
    if head := _DECLARATION.match(text, start, end):
        important = _IMPORTANT.search(text, head.end(), end)
        value = text[head.end() : important.start() if important else end].rstrip()
        yield Written(
            within=tuple(prelude for prelude, _ in blocks),
            block=blocks[-1][1] if blocks else outermost,
            name=head[1] if head[1].startswith("--") else head[1].lower(),
            start=start,
            value=(head.end(), head.end() + len(value)),
            end=end,
        )
