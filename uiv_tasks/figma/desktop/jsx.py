"""Just enough JSX to read the code that `get_design_context` writes."""

import html
import re
from dataclasses import dataclass, field

from uiv_tasks.model.limits import MAX_ELEMENT_DEPTH

_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_TOKEN = re.compile(
    rf"""(?P<tag><(?P<closes>/?)(?P<name>[A-Za-z][\w.]*+|(?=>))(?P<attributes>(?:"[^"]*+"|{_BRACES}|[^<>"{{}}])*+)>)
    |\{{(?:`(?P<template>(?:[^`\\$]|\\.|\$(?!\{{))*+)`|"(?P<string>(?:[^"\\]|\\.)*+)")\}}
    |(?P<text>[^<{{]+)
    |.""",
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTE = re.compile(rf'(?<![\w-])([\w-]++)=(?:"([^"]*+)"|({_BRACES}))')
_ESCAPES = {"n": "\n", "t": "\t"}


@dataclass
class JsxElement:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    """An expression keeps its braces."""
    content: list["JsxElement | str"] = field(default_factory=list)
    computed: bool = False
    """Part of the content is an expression, whose value is unknown."""

    @property
    def node(self) -> str | None:
        return self.attributes.get("data-node-id")

    @property
    def classes(self) -> list[str]:
        written = self.attributes.get("className", "")
        return [] if written.startswith("{") else written.split()

    @property
    def children(self) -> list["JsxElement"]:
        return [part for part in self.content if isinstance(part, JsxElement)]


def parse(code: str) -> list[JsxElement]:
    """The outermost elements. One that is never closed, as in a reply cut short, is marked as computed."""
    top = JsxElement("")
    stack = [top]
    for token in _TOKEN.finditer(code):
        if token["tag"] is None:
            _add_content(stack[-1], token)
        elif not token["closes"]:
            attributes = {name: text or value for name, text, value in _ATTRIBUTE.findall(token["attributes"])}
            element = JsxElement(token["name"], attributes)
            stack[-1].content.append(element)
            if not token["attributes"].endswith("/"):
                stack.append(element)
            if len(stack) > MAX_ELEMENT_DEPTH:
                break
        elif len(stack) > 1 and stack[-1].tag == token["name"]:
            stack.pop()
    for element in stack:
        element.computed = True
    return top.children


def _add_content(element: JsxElement, token: re.Match[str]) -> None:
    if token["text"] is not None:
        # JSX drops the white space round a line break, and joins the lines with one space.
        lines = re.split(r"\r?\n", token["text"])
        lines = [line.lstrip(" \t") if n else line for n, line in enumerate(lines)]
        lines = [line.rstrip(" \t") for line in lines[:-1]] + lines[-1:]
        if text := html.unescape(" ".join(filter(None, lines))):
            element.content.append(text)
    elif (literal := token["template"] or token["string"]) is not None:
        element.content.append(re.sub(r"\\(u(?![dD][89a-fA-F])[0-9a-fA-F]{4}|.)", _unescaped, literal))
    else:
        element.computed = True


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1][1:], 16)) if len(escape[1]) > 1 else _ESCAPES.get(escape[1], escape[1])
