"""Finding the styles that components give an element: MUI's theme, `styled`, `css`, props, `sx` and `style`."""

import re
from collections.abc import Iterator
from functools import cached_property

from uiv_tasks.sources.cascade import Styles
from uiv_tasks.sources.markup.class_texts import CLASS_ATTRIBUTES
from uiv_tasks.sources.markup.modules import FUNCTIONS, MOST_HOPS, arguments, results
from uiv_tasks.sources.markup.rendered import Markup
from uiv_tasks.sources.markup.syntax import Code
from uiv_tasks.sources.markup.tags import Tag
from uiv_tasks.sources.slots.declared import DeclaredSlot
from uiv_tasks.sources.slots.dialects import Dialect, SxDialect
from uiv_tasks.sources.slots.mui_theme import MuiTheme, at_path, read_mui_theme
from uiv_tasks.sources.slots.slot import AT_A_CALL, INLINE, NEW_ATTRIBUTE
from uiv_tasks.sources.slots.style_object import StyleObject
from uiv_tasks.sources.slots.style_props import StyleProps
from uiv_tasks.sources.slots.style_text import StyleText

IN_THE_THEME = 0.2  # the cost of a further property in the theme, which other pages use too
_MUI_PART = re.compile(r"Mui(?!ButtonBase)[A-Z][A-Za-z]*-[a-z][A-Za-z]*")
_MUI_CLASS = re.compile(r"(Mui[A-Z]\w*)-(\w+)")


class StyleFinder:
    def __init__(self, styles: Styles, markup: Markup) -> None:
        self.styles, self.markup, self.modules = styles, markup, markup.modules

    @cached_property
    def mui(self) -> MuiTheme:
        uses_it = any("Mui" in element.attrs.get("class", "") for element in self.styles.page.elements)
        return read_mui_theme(self.modules) if uses_it else MuiTheme()

    def find(self, element: int) -> list[DeclaredSlot]:
        """Return the element's slots, the weakest first."""
        parts = list(filter(None, map(_MUI_CLASS.fullmatch, self.markup.present(element))))
        found = [slot for part in parts for slot in self._in_theme(part[1], part[2])]
        tags = self._tags(element)
        for tag in tags[:1]:
            found += self._styled(tag)
        for depth, tag in enumerate(tags):
            found += self._generated(tag, AT_A_CALL * depth, is_mui=bool(parts))
        found += [slot for depth, tag in enumerate(tags) for slot in self._inline(tag, AT_A_CALL * depth)]
        return [slot for slot in found if slot.entries or not isinstance(slot, StyleProps)]

    def part_of(self, element: int) -> tuple[int, str] | None:
        """For an element inside a component of MUI, return the outermost one, and how its `sx` selects this one."""
        names = [name for name in self.markup.present(element) if _MUI_PART.fullmatch(name)]
        if not names or not self.markup.is_inside_a_library(element):
            return None
        while self.markup.is_inside_a_library(element):
            element = self.styles.page.elements[element].parent
        return element, f"& .{names[0]}"

    def new_inline(self, element: int) -> DeclaredSlot | None:
        """Return a `style` for a JSX tag that has none."""
        tag = next(iter(self._tags(element)), None)
        if not tag or tag.named("style") or tag.spreads or not self.modules.of(tag.file).is_script:
            return None
        at = tag.end_of_attributes
        return StyleObject(tag.file, (at, at), self.styles, True, INLINE + NEW_ATTRIBUTE, attribute="style")

    def _tags(self, element: int) -> list[Tag]:
        """Return the element's tag, and those whose props are spread onto it."""
        tags = [tag] if (tag := self.markup.tag(element)) and not self.markup.is_inside_a_library(element) else []
        for caller in self.markup.callers(element) if tags and tags[0].spreads else ():
            tags += [caller] if tags[-1].spreads else []
        return tags

    def _in_theme(self, component: str, part: str) -> Iterator[DeclaredSlot]:
        variant = {"MuiTypography": part, "MuiButton": "button" * (part == "root")}.get(component)
        for path in (
            *([("typography", variant)] if variant else []),
            ("components", component, "styleOverrides", part),
        ):
            if code := at_path(self.modules, self.mui.options, *path):
                yield from self._of_code(code, Dialect(self.mui), IN_THE_THEME)

    def _styled(self, tag: Tag) -> Iterator[DeclaredSlot]:
        """Yield the styles of the `styled` component that a tag uses, after those of the one that it extends."""
        calls, made = list[Code](), self.modules.at_top(tag.file, tag.name) if tag.is_component else None
        while made and re.match(r"styled\b", (made := self.modules.value(made)).text) and len(calls) < MOST_HOPS:
            calls.append(made)
            bases = (
                arguments(call) for call in made.find("call_expression") if call.field_text("function") == "styled"
            )
            made = next((given[0] for given in bases if given), None)
        for depth, call in reversed(list(enumerate(calls))):
            for given in arguments(call):
                yield from self._of_code(given, Dialect(self.mui), AT_A_CALL * depth)

    def _generated(self, tag: Tag, cost: float, *, is_mui: bool) -> Iterator[DeclaredSlot]:
        sx = SxDialect(self.mui, width=self.styles.page.viewport[0])
        for code in (code for attribute in tag.named(*CLASS_ATTRIBUTES) for code in attribute.code):
            for value in map(self.modules.value, code.find("identifier", "call_expression")):
                yield from self._of_code(value, Dialect(), cost) if re.match(r"css[`(]", value.text) else ()
        if is_mui and tag.is_component:
            yield StyleProps(tag.file, tag.span, self.styles, tag=tag, dialect=sx)
        for name, dialect in (("css", Dialect(self.mui)), ("sx", sx)):
            for code in (code for attribute in tag.named(name) for code in attribute.code):
                yield from self._of_code(code, dialect, cost + AT_A_CALL)
        if is_mui and tag.is_component and not tag.named("sx") and not tag.spreads:
            at = tag.end_of_attributes
            yield StyleObject(tag.file, (at, at), self.styles, cost=cost + NEW_ATTRIBUTE, attribute="sx", dialect=sx)

    def _inline(self, tag: Tag, cost: float) -> Iterator[DeclaredSlot]:
        """An HTML document's own `style` attributes are found by their rules, as a sheet's declarations are."""
        module, cost = self.modules.of(tag.file), cost + INLINE
        for attribute in tag.named("style") if module.grammar != "html" else ():
            if attribute.value:
                holes = tuple((code.span[0] - 1, code.span[1] + 1) for code in attribute.code)
                yield StyleText(tag.file, attribute.value, self.styles, True, cost, attribute.quote, holes)
            for code in attribute.code if not attribute.value else ():
                dialect = Dialect(bare_pixels=module.is_script)
                yield from self._of_code(code, dialect, cost, inline=True, quote=attribute.quote)
        if module.grammar == "svelte":
            yield StyleProps(tag.file, tag.span, self.styles, True, tag=tag, dialect=Dialect(bare_pixels=False))

    def _of_code(
        self, code: Code, dialect: Dialect, cost: float, *, inline: bool = False, quote: str = "", hops: int = MOST_HOPS
    ) -> Iterator[DeclaredSlot]:
        """Yield the objects and templates that an expression always has."""
        value = self.modules.value(code)
        quote = quote if value == code.bare else ""
        inner: list[Code] = []
        if value.kind == "object":
            inner = [one.children[0] for one in value.children if one.kind == "spread_element"]
        elif value.kind == "array" or (value.kind == "call_expression" and value.field_text("function") == "css"):
            inner = value.children if value.kind == "array" else arguments(value)
        elif value.kind in FUNCTIONS and len(results(value)) == 1:
            inner = results(value)
        for part in inner if hops else ():
            yield from self._of_code(part, dialect, cost, inline=inline, quote=quote, hops=hops - 1)
        if value.kind == "object":
            yield StyleObject(value.file, value.span, self.styles, inline, cost, quote, value, dialect=dialect)
        elif value.kind == "template_string":
            holes = tuple(one.span for one in value.children if one.kind == "template_substitution")
            yield StyleText(value.file, (value.span[0] + 1, value.span[1] - 1), self.styles, inline, cost, quote, holes)
