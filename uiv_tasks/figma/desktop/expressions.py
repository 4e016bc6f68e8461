"""The strings that an attribute may come to. Figma writes a component's variants as one element, with conditions."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tree_sitter import Node

Conditions = Mapping[str, bool]
"""Each condition as it is written, and whether it holds."""

_MOST_DEPTH = 200


class ClassPiece(NamedTuple):
    text: str
    when: Conditions

    def holds(self, known: Conditions) -> bool | None:
        """None: that depends on a condition which is not known."""
        if any(known.get(condition, truth) != truth for condition, truth in self.when.items()):
            return False
        return True if self.when.keys() <= known.keys() else None


def pieces(node: Node, when: Conditions, depth: int = 0) -> Iterator[ClassPiece]:
    """Yield each literal part of an expression. `className || "a"` gives `a`, which is the component's own."""
    parts: list[tuple[Node | None, Conditions]] = []
    if node.type == "string":
        yield ClassPiece(written(node)[1:-1], when)
    elif node.type == "template_string":
        text, start = node.text or b"", 1
        for inner in (child for child in node.children if child.type == "template_substitution"):
            yield ClassPiece(text[start : inner.start_byte - node.start_byte].decode(), when)
            start = inner.end_byte - node.start_byte
            parts.append((inner, when))
        yield ClassPiece(text[start:-1].decode(), when)
    elif node.type == "ternary_expression":
        condition = _condition(node.child_by_field_name("condition"))
        branches = (("consequence", True), ("alternative", False))
        parts = [(node.child_by_field_name(name), {**when, condition: truth}) for name, truth in branches]
    elif node.type == "binary_expression":
        needed = written(node.child_by_field_name("operator")) == "&&"
        also = {_condition(node.child_by_field_name("left")): True} if needed else {}
        parts = [(node.child_by_field_name("right"), {**when, **also})]
    elif node.type == "call_expression" and written(node.child_by_field_name("function")) == "String.raw":
        parts = [(node.child_by_field_name("arguments"), when)]
    elif node.type in ("jsx_expression", "parenthesized_expression", "template_substitution"):
        parts = [(child, when) for child in node.named_children]
    for part, conditions in parts:
        if part and depth < _MOST_DEPTH:
            yield from pieces(part, conditions, depth + 1)


def written(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def _condition(node: Node | None) -> str:
    return re.sub(r"\s+", " ", written(node))
