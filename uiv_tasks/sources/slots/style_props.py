"""Props that are one style each: MUI's `spacing={2}` and `p={2}`, and Svelte's `style:color="red"`."""

import html
from collections.abc import Iterator
from dataclasses import dataclass, field

from uiv_tasks.sources.cascade import Applied
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.markup.tags import Attribute, Tag
from uiv_tasks.sources.slots.declared import Additions, DeclaredSlot, StyleEntry
from uiv_tasks.sources.slots.dialects import Dialect, Expression
from uiv_tasks.sources.slots.slot import Holding
from uiv_tasks.sources.values import Span

DIRECTIVE = "style:"
_BETWEEN = "& > :not(style) ~ :not(style)"
"""Where MUI's `Stack` puts its spacing."""
_NOT_STYLES = ("sx", "css", "style", "direction", "className", "variant", "component")


@dataclass(frozen=True, eq=False)
class StyleProps(DeclaredSlot):
    """It is only changed: a further property goes into the tag's `sx` or `style`."""

    tag: Tag | None = None
    dialect: Dialect = field(default_factory=Dialect)

    def read(self) -> Iterator[StyleEntry]:
        for attribute in self.tag.attributes if self.tag else ():
            if self.inline == attribute.name.startswith(DIRECTIVE) and attribute.name not in _NOT_STYLES:
                yield from self._of_attribute(attribute)

    def _of_attribute(self, attribute: Attribute) -> Iterator[StyleEntry]:
        key, start = attribute.name.removeprefix(DIRECTIVE), attribute.span[0]
        name, span = (
            self.dialect.property("gap" if key == "spacing" else key),
            (start + len(attribute.name) + 1, attribute.span[1]),
        )
        within: tuple[str, ...] = ()
        if not attribute.code:
            css = self.file.text[slice(*attribute.value)] if attribute.value else None
        elif at_width := self.dialect.at_this_width(attribute.code[0]):
            css, span, within = self.dialect.css(name, at_width[1]), at_width[1].span, ("@media",)
            start = (at_width[1].parent or at_width[1]).span[0]
        else:
            css = None if attribute.value else self.dialect.css(name, attribute.code[0])
        if key != "spacing":
            yield StyleEntry(name, self.longhands(name), start, span, css, within)
            return
        for longhand in ("row-gap", "column-gap"):
            yield StyleEntry(longhand, (longhand,), start, span, css, within)
        for longhand in ("margin-top", "margin-left"):
            yield StyleEntry(longhand, (longhand,), start, span, css, (*within, _BETWEEN), "between")

    def overrides(self, applied: Applied, holder: Holding | None, name: str) -> str | None:
        return None

    def written(self, entry: StyleEntry, css: str) -> str:
        present = self.file.text[slice(*entry.value)]
        value = self.dialect.value(entry.name, css, present.strip("{}"))
        if not isinstance(value, str):
            code = value.code if isinstance(value, Expression) else f"{value:.10g}"
            return code if "@media" in entry.within else f"{{{code}}}"
        if "@media" in entry.within and not set(value) & set("\\'"):
            return f"'{value}'"
        return f'"{html.escape(value)}"'

    def additions(self, wanted: Additions) -> Iterator[tuple[Span, str]]:
        raise Unfixable(f"its value is only part of a prop at {self.file.source(self.span[0])}")
