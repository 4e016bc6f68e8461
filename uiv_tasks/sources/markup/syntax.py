"""Parsing with tree-sitter, with places as offsets into a file's text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from tree_sitter import Language, Node, Parser

from uiv_tasks.sources.files import File
from uiv_tasks.sources.values import Span

_WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression")


@dataclass(frozen=True)
class Code:
    """A node of a file's syntax tree."""

    file: File
    node: Node
    shift: int = 0
    """Where the parsed text starts in the file."""

    @property
    def kind(self) -> str:
        return self.node.type

    @property
    def span(self) -> Span:
        return self.node.start_byte + self.shift, self.node.end_byte + self.shift

    @property
    def text(self) -> str:
        return self.file.text[slice(*self.span)]

    @property
    def parent(self) -> "Code | None":
        return self._of(self.node.parent)

    @property
    def children(self) -> list["Code"]:
        return [Code(self.file, node, self.shift) for node in self.node.named_children if node.type != "comment"]

    def field(self, name: str) -> "Code | None":
        return self._of(self.node.child_by_field_name(name))

    def field_text(self, name: str) -> str:
        return found.text if (found := self.field(name)) else ""

    def ancestors(self) -> Iterator["Code"]:
        code = self.parent
        while code:
            yield code
            code = code.parent

    def find(self, *kinds: str) -> Iterator["Code"]:
        """Yield this node and those inside it that are of these kinds, in the order of the text."""
        pending = [self.node]
        while pending:
            node = pending.pop()
            if node.type in kinds:
                yield Code(self.file, node, self.shift)
            pending += reversed(node.children)

    @property
    def bare(self) -> "Code":
        """The expression without its brackets and type assertions."""
        code = self
        while code.kind in (*_WRAPPERS, "jsx_expression", "expression_statement") and code.children:
            code = code.children[0]
        return code

    @property
    def string(self) -> str | None:
        """The content of a string literal, unless it has an escape or a substitution."""
        is_plain = self.kind == "string" or (self.kind == "template_string" and "${" not in self.text)
        return self.text[1:-1] if is_plain and "\\" not in self.text else None

    @property
    def is_broken(self) -> bool:
        # The grammar misses a `!` in styled.div<Props>`…`, which is right as it stands.
        faults = self.find("ERROR", ")", "}", "]", "`", '"', "'", ">") if self.node.has_error else ()
        return any(code.node.is_error or code.node.is_missing for code in faults)

    def _of(self, node: Node | None) -> "Code | None":
        return Code(self.file, node, self.shift) if node else None


def parse(file: File, grammar: str, span: Span | None = None) -> Code:
    """Parse a file, or a part of it, as `tsx`, `typescript`, `html`, `vue` or `svelte`."""
    start, end = span or (0, len(file.text))
    text = file.text[start:end]
    if grammar == "vue":
        text = re.sub(r"\{\{.*?\}\}", lambda found: "_" * len(found[0]), text, flags=re.S)
    return Code(file, _parser(grammar).parse(_as_bytes(text)).root_node, start)


def expression(file: File, span: Span) -> Code:
    """Parse an expression in a template. The brackets keep an object from being read as a block."""
    root = _parser("typescript").parse(_as_bytes(f"({file.text[slice(*span)]})")).root_node
    code = Code(file, root, span[0] - 1)
    return code.children[0].bare if code.children else code


def _as_bytes(text: str) -> bytes:
    """Return one byte for each character, so that the parser's offsets are the text's.

    The grammars refuse a bare `&` in text, as in "R&D", which JSX and HTML allow. `|` parses wherever `&` does.
    """
    spaced = re.sub(r"[^\S\x00-\x7f]|\ufeff", " ", text.replace("&", "|"))
    return re.sub(r"[^\x00-\x7f]", "_", spaced).encode()


@cache
def _parser(grammar: str) -> Parser:
    import tree_sitter_html
    import tree_sitter_svelte
    import tree_sitter_typescript

    languages = {
        "tsx": tree_sitter_typescript.language_tsx,
        "typescript": tree_sitter_typescript.language_typescript,
        "svelte": tree_sitter_svelte.language,
    }
    return Parser(Language(languages.get(grammar, tree_sitter_html.language)()))
