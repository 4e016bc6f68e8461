"""The Changelog section of a plan: the one part of it that an approval does not cover.

A stored approval is a hash of the rest, so where the section starts and ends is a stored format. That is why no
Markdown parser decides it: CommonMark sees other headings, such as none right after `<details>`, and would void
approvals. Loading one would also slow every reused verdict of an item that has a plan.
"""

import re
from collections.abc import Iterator

_ATX = re.compile(r" {0,3}(#{1,6})(?:[ \t]+(.*))?")
_UNDERLINE = re.compile(r" {0,3}(=+|-+)[ \t]*")
_NO_PARAGRAPH = re.compile(r"\s*($|[-*+>|#]|\d+[.)] )")
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
_TITLE = re.compile(r"[\W\d_]*change ?log[\W_]*", re.IGNORECASE)


def without_changelog(text: str) -> str:
    lines = text.split("\n")
    start, end = _section(lines)
    return "\n\n".join(filter(None, ("\n".join(part).strip("\n") for part in (lines[:start], lines[end:])))).rstrip()


def with_entry(text: str, day: str, entry: str) -> str:
    """`entry` is one line of Markdown. It becomes a row where the Changelog is a table, else a bullet."""
    lines = text.rstrip("\n").split("\n")
    start, end = _section(lines)
    if start == end:
        lines += ["", "## Changelog"]
        end = len(lines)
    while not lines[end - 1].strip():
        end -= 1
    last = lines[end - 1].strip()
    if last.startswith("|"):
        cells = len(re.findall(r"(?<!\\)\|", last)) - 1
        added = [f"| {day} | {entry} |" + " |" * (cells - 2)]
    else:
        added = [*([] if last.startswith("- ") else [""]), f"- {day}: {entry}"]
    return "\n".join([*lines[:end], *added, *lines[end:]]) + "\n"


def with_note(text: str, note: str) -> str:
    """Put `note` once below the Changelog's heading. Git merges that with itself, and with entries at the end."""
    lines = text.rstrip("\n").split("\n")
    start, end = _section(lines)
    if note in lines[start:end]:
        return text
    if start == end:
        return "\n".join([*lines, "", "## Changelog", "", note]) + "\n"
    below = start + (1 if _ATX.fullmatch(lines[start]) else 2)
    gap = [""] if lines[below : below + 1] not in ([], [""]) else []
    return "\n".join([*lines[:below], "", note, *gap, *lines[below:]]) + "\n"


def _section(lines: list[str]) -> tuple[int, int]:
    """From its heading to the next that is not below it. Without one, an empty span at the end."""
    headings = list(_headings(lines))
    for start, level, title in reversed(headings):
        # A plan for a page that is called Changelog has that as its title.
        if _TITLE.fullmatch(title) and (level > 1 or start != headings[0][0]):
            return start, next((at for at, other, _ in headings if at > start and other <= level), len(lines))
    return len(lines), len(lines)


def _headings(lines: list[str]) -> Iterator[tuple[int, int, str]]:
    """The line, level and title of each heading outside code."""
    fence = ""
    for at, line in enumerate(lines):
        if fence:
            fence = "" if line.strip().startswith(fence) and not line.strip().strip(fence[0]) else fence
        elif opened := _FENCE.match(line):
            fence = opened[1]
        elif heading := _ATX.fullmatch(line):
            yield at, len(heading[1]), heading[2] or ""
        elif at and _UNDERLINE.fullmatch(line) and not _NO_PARAGRAPH.match(lines[at - 1]):
            yield at - 1, 1 if "=" in line else 2, lines[at - 1]
