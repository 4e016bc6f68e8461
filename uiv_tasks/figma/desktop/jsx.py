"""The elements in the code that `get_design_context` writes."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from uiv_tasks.model.limits import MAX_ELEMENT_DEPTH

_TSX = Language(tree_sitter_typescript.language_tsx())
_TAGS = ("jsx_opening_element", "jsx_self_closing_element", "jsx_closing_element")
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
    # The backticks of a code fence would make a template string of all the code.
    source = re.sub(r"(?m)^```", "", code).encode(errors="replace")
    top = JsxElement("")
    stack, read_to = [top], 0
    for node in _markup(Parser(_TSX).parse(source).root_node):
        _add_text(stack[-1], source[read_to : node.start_byte])
        read_to = node.end_byte
        name = _written(node.child_by_field_name("name"))
        if node.type == "jsx_closing_element":
            if len(stack) > 1 and stack[-1].tag == name:
                stack.pop()
        elif node.type in _TAGS:
            element = JsxElement(name, _attributes(node))
            stack[-1].content.append(element)
            if node.type == "jsx_opening_element":
                stack.append(element)
            if len(stack) > MAX_ELEMENT_DEPTH:
                break
        elif node.type == "{":
            stack[-1].computed = True
        else:
            literal = _written(node.named_children[0])[1:-1]
            stack[-1].content.append(re.sub(r"\\(u(?![dD][89a-fA-F])[0-9a-fA-F]{4}|.)", _unescaped, literal))
    _add_text(stack[-1], source[read_to:])
    for element in stack:
        element.computed = True
    return top.children


def _markup(root: Node) -> Iterator[Node]:
    """Yield each tag, each `{"literal"}`, and the `{` of any other expression, in the order of the text.

    The parser's own nesting is not used, since it is lost where a reply is cut short.
    """
    pending = [root]
    while pending:
        node = pending.pop()
        if node.type in (*_TAGS, "{") or (node.type == "jsx_expression" and _is_literal(node)):
            yield node
        else:
            pending += reversed(node.children)


def _is_literal(expression: Node) -> bool:
    inside = expression.named_children
    is_string = [node.type for node in inside] in (["string"], ["template_string"])
    return is_string and all(part.type != "template_substitution" for part in inside[0].children)


def _attributes(tag: Node) -> dict[str, str]:
    written = (_written(node).partition("=") for node in tag.children_by_field_name("attribute"))
    return {name: value.strip("\"'") for name, _, value in written}


def _written(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def _add_text(element: JsxElement, written: bytes) -> None:
    """JSX drops the white space round a line break, and joins the lines with one space."""
    lines = re.split(r"[ \t]*\r?\n[ \t]*", written.decode())
    if text := html.unescape(" ".join(filter(None, lines))):
        element.content.append(text)


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1][1:], 16)) if len(escape[1]) > 1 else _ESCAPES.get(escape[1], escape[1])
