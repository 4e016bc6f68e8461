"""Which lines a row may rightly have named, from the text before and after `fix`, with none of uiv's code."""

import difflib
import re
from collections.abc import Iterator, Mapping

_MARK = re.compile(r"<(?=[A-Za-z])|[>(){}\[\]`]")
_OPENERS = {")": "(", "}": "{", "]": "["}
_WITH_RULES = (".css", ".scss", ".html", ".vue", ".svelte")
Texts = Mapping[str, str]
"""Each source file's text, by its path in the project."""
Opened = tuple[str, int]
"""A bracket, backtick or opening tag that is not yet closed, and the index of its line."""


def right_lines(before: Texts, after: Texts) -> set[str]:
    """Return each `path:line` that changed, or that starts the innermost block or opening tag around a change."""
    return {
        f"{path}:{index + 1}"
        for path, text in before.items()
        for index in _right_indexes(text.splitlines(), after.get(path, "").splitlines(), path.endswith(_WITH_RULES))
    }


def diff(before: Texts, after: Texts) -> str:
    lines = []
    for path in sorted({*before, *after}):
        old, new = (texts.get(path, "").splitlines() for texts in (before, after))
        lines += difflib.unified_diff(old, new, f"a/{path}", f"b/{path}", lineterm="")
    return "".join(f"{line}\n" for line in lines)


def _right_indexes(old: list[str], new: list[str], has_rules: bool) -> Iterator[int]:
    opened = list(_open_before_each(old))
    for kind, start, end, _, _ in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        yield from range(start, end)
        for around in opened[start : max(end, start + 1)]:
            tags = [(mark, index) for mark, index in around if mark == "<"]
            for mark, index in around[-1:] + tags[-1:]:
                yield index
                while has_rules and mark == "{" and index and old[index - 1].rstrip().endswith(","):
                    index -= 1  # The rule starts at the first of its selectors.
                    yield index


def _open_before_each(lines: list[str]) -> Iterator[list[Opened]]:
    """Yield what is open before each line, and after the last. A tag is open up to its `>`, not around its children."""
    stack: list[Opened] = []
    for index, line in enumerate(lines):
        yield list(stack)
        for mark in _MARK.findall(line):
            marks = [opener for opener, _ in stack]
            if (marks[-1:], mark) in ((["<"], ">"), (["`"], "`")):
                stack.pop()
            elif mark in "<({[`":
                stack.append((mark, index))
            elif _OPENERS.get(mark) in marks:
                while stack.pop()[0] != _OPENERS[mark]:
                    pass  # Such as the `<` of a comparison.
    yield stack
