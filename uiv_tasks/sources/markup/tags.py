"""The tags of JSX and of templates, in one shape."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from uiv_tasks.sources.files import File
from uiv_tasks.sources.markup.syntax import Code, expression
from uiv_tasks.sources.values import Span

_BOUND = re.compile(r"(v-bind)?:")
_FUNCTIONS = ("function_declaration", "variable_declarator", "class_declaration")


@dataclass(frozen=True)
class Attribute:
    name: str
    """Without Vue's `:`."""
    span: Span
    quote: str = ""
    """The quote round a value that is text, or that is one of Vue's expressions."""
    value: Span | None = None
    """Of a value that is text, in which Svelte may have expressions."""
    code: tuple[Code, ...] = ()


@dataclass(eq=False)
class Tag:
    file: File
    name: str
    span: Span
    """Of the opening tag."""
    component: str
    """The component in whose code it is."""
    attributes: list[Attribute] = field(default_factory=list)
    spreads: bool = False
    """It takes further attributes from an object."""
    text: str | None = ""
    """Its own words; None where an expression gives some."""
    parent: "Tag | None" = None

    @property
    def is_component(self) -> bool:
        return not re.fullmatch("[a-z][a-z0-9]*", self.name) or self.name == "component"

    @property
    def source(self) -> str:
        return self.file.source(self.span[0])

    @property
    def end_of_attributes(self) -> int:
        return len(self.file.text[: self.span[1] - 1].removesuffix("/").rstrip())

    def named(self, *names: str) -> list[Attribute]:
        return [attribute for attribute in self.attributes if attribute.name in names]

    def literal(self, name: str) -> str | None:
        """Return an attribute's value, where it is plain text."""
        spans = [one.value for one in self.named(name) if one.value and not one.code]
        return html.unescape(self.file.text[slice(*spans[0])]) if spans else None


def jsx_tags(root: Code) -> list[Tag]:
    tags: dict[Span, Tag] = {}
    for whole in root.find("jsx_element", "jsx_self_closing_element"):
        opening = whole.field("open_tag") or whole
        if not (name := opening.field_text("name")):
            continue
        names = (up.field_text("name") for up in whole.ancestors() if up.kind in _FUNCTIONS)
        tag = Tag(root.file, name, opening.span, next((one for one in names if one[:1].isupper()), ""))
        tag.attributes = [_jsx_attribute(one) for one in opening.children if one.kind == "jsx_attribute"]
        tag.spreads = any(one.kind == "jsx_expression" for one in opening.children)
        tag.text = _words(whole, ("jsx_text", "html_character_reference"), "jsx_expression") if whole != opening else ""
        tag.parent = next((tags[up.span] for up in whole.ancestors() if up.span in tags), None)
        tags[whole.span] = tag
    return list(tags.values())


def _jsx_attribute(code: Code) -> Attribute:
    name, *given = code.children
    if given and given[0].kind == "string":
        start, end = given[0].span
        return Attribute(name.text, code.span, given[0].text[0], (start + 1, end - 1))
    return Attribute(name.text, code.span, code=tuple(one.bare for one in given))


def template_tags(root: Code, grammar: str) -> list[Tag]:
    """Return the tags of HTML, Vue or Svelte. A file of the last two is one component, and has its name."""
    tags: dict[Span, Tag] = {}
    component = "" if grammar == "html" else PurePosixPath(root.file.path).stem
    for opening in root.find("start_tag", "self_closing_tag"):
        whole = opening.parent if opening.parent and opening.parent.kind == "element" else opening
        if opening.is_broken or not opening.children:
            continue
        name = opening.children[0].text
        tag = Tag(root.file, name.lower() if grammar == "html" else name, opening.span, component)
        tag.attributes = [_template_attribute(one, grammar) for one in opening.children if one.kind == "attribute"]
        tag.spreads = any(one.name.startswith("{...") or one.name == "v-bind" for one in tag.attributes)
        words = _words(whole, ("text", "entity"), "expression")
        tag.text = None if words is None or "{{" in words else words
        tag.parent = next((tags[up.span] for up in whole.ancestors() if up.span in tags), None)
        tags[whole.span] = tag
    return list(tags.values())


def _template_attribute(code: Code, grammar: str) -> Attribute:
    name, value = code.children[0].text, code.children[1] if len(code.children) > 1 else None
    if value is None:
        return Attribute(name, code.span)
    quote = value.text[0] if value.kind == "quoted_attribute_value" else ""
    span = value.span[0] + len(quote), value.span[1] - len(quote)
    if grammar == "vue" and (bound := _BOUND.match(name)):
        return Attribute(name[bound.end() :], code.span, quote, code=(expression(code.file, span),))
    inside = tuple(_svelte_expressions(value))
    return Attribute(name, code.span, quote, None if value.kind == "expression" else span, inside)


def _svelte_expressions(value: Code) -> Iterator[Code]:
    return (expression(value.file, (one.span[0] + 1, one.span[1] - 1)) for one in value.find("expression"))


def _words(element: Code, plain: tuple[str, ...], computed: str) -> str | None:
    if any(child.kind == computed and child.children for child in element.children):
        return None
    return " ".join(html.unescape(" ".join(one.text for one in element.children if one.kind in plain)).split())
