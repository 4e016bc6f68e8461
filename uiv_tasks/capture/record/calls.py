"""The calls that make tags in a served script, and which of them lies in which."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

TOKEN = re.compile(
    r"""(?P<call>\b_?jsxDEV\d*\(|(?<="jsxDEV"\]\))\()\s*(?:"(?P<tag>[^"\n]*)")?"""
    r"""|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|`(?:\\.|[^`\\])*+`|//[^\n]*|/\*.*?(?:\*/|$)|\\.|[()]""",
    re.DOTALL,
)
"""A call as Vite or Turbopack writes it, a bracket, or text in which brackets do not count."""


class JsxCall(NamedTuple):
    """Lines and columns count from 0, as a source map does."""

    line: int
    column: int
    tag: str
    """Empty for a component."""
    around: "JsxCall | None"


def jsx_calls(text: str) -> list[JsxCall]:
    """In the script's order. Empty if its brackets do not pair, as where a regular expression was misread."""
    starts = [0, *(end.end() for end in re.finditer("\n", text))]
    calls: list[JsxCall] = []
    inside: list[JsxCall | None] = [None]
    for token in TOKEN.finditer(text):
        if token["call"]:
            line = bisect_right(starts, token.start()) - 1
            column = len(text[starts[line] : token.start()].encode("utf-16-le")) // 2
            calls.append(JsxCall(line, column, token["tag"] or "", inside[-1]))
            inside.append(calls[-1])
        elif token[0] == "(":
            inside.append(inside[-1])
        elif token[0] == ")":
            inside.pop()
            if not inside:
                return []
    return calls if len(inside) == 1 else []


def call_at(calls: list[JsxCall], line: int, column: int) -> JsxCall | None:
    found = bisect_left(calls, (line, column), key=lambda call: call[:2])
    return calls[found] if found < len(calls) and calls[found][:2] == (line, column) else None
