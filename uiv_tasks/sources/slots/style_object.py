"""Styles as a JavaScript object: `style={{}}`, Vue's `:style`, Emotion's objects, and MUI's `sx` and theme."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from uiv_tasks.sources import properties
from uiv_tasks.sources.markup.modules import entries
from uiv_tasks.sources.markup.syntax import Code
from uiv_tasks.sources.slots.declared import Additions, DeclaredSlot, StyleEntry
from uiv_tasks.sources.slots.dialects import Dialect, Expression, JsValue
from uiv_tasks.sources.values import Span

MOST_NESTING = 5


@dataclass(frozen=True, eq=False)
class StyleObject(DeclaredSlot):
    code: Code | None = None
    """None where the tag does not have the attribute yet."""
    attribute: str = ""
    """The name of that attribute."""
    dialect: Dialect = field(default_factory=Dialect)

    def read(self) -> Iterator[StyleEntry]:
        return self._read(self.code, (), "") if self.code else iter(())

    def _read(self, code: Code, within: tuple[str, ...], variant: str) -> Iterator[StyleEntry]:
        for key, value, whole in entries(code):
            name, at_width = self.dialect.property(key), self.dialect.at_this_width(value)
            if at_width:
                size, part = at_width
                start = (part.parent or part).span[0]
                css, held = self.dialect.css(name, part), f"{variant}@{size}"
                yield StyleEntry(name, self.longhands(name), start, part.span, css, (*within, "@media"), held)
            elif value.kind == "object" and len(within) < MOST_NESTING:
                prelude = "@media" if "breakpoints" in key else key
                yield from self._read(value, (*within, prelude), str(value.span[0]))
            elif value.kind != "object":
                css = self.dialect.css(name, value)
                yield StyleEntry(name, self.longhands(name), whole.span[0], value.span, css, within, variant)

    def written(self, entry: StyleEntry, css: str) -> str:
        present = self.file.text[slice(*entry.value)]
        return self._literal(self.dialect.value(entry.name, css, present))

    def additions(self, wanted: Additions) -> Iterator[tuple[Span, str]]:
        """A variant is a nested object by its offset, or a selector that may have none yet, then any breakpoint."""
        objects = {str(one.span[0]): one for one in self.code.find("object")} if self.code else {}
        objects |= {key: one for key, one, _ in entries(self.code) if one.kind == "object"} if self.code else {}
        added: dict[Code | None, list[str]] = defaultdict(list)
        for variant, longhands in wanted.items():
            block, _, size = variant.partition("@")
            parts = [self._property(name, css, size) for name, css in properties.merged(longhands).items()]
            is_new = bool(block) and block not in objects
            added[objects.get(block, self.code)] += [f"{self._literal(block)}: {_braced(parts)}"] if is_new else parts
        for code, parts in added.items():
            if code is None:
                yield self.span, f" {self.attribute}={{{_braced(parts)}}}"
            elif not code.children:
                yield (code.span[0] + 1,) * 2, _braced(parts)[1:-1]
            else:
                start, end = code.children[-1].span
                yield (end, end), "".join(f",{self.file.space_before(start)}{one}" for one in parts)

    def _property(self, name: str, css: str, size: str) -> str:
        text = self._literal(self.dialect.value(name, css, ""))
        return f"{self.dialect.key(name)}: {_braced([f'{size}: {text}']) if size else text}"

    def _literal(self, value: JsValue) -> str:
        """Return a value as code, and a string in the quotes that the file prefers."""
        if isinstance(value, Expression):
            return value.code
        if not isinstance(value, str):
            return f"{value:.10g}"
        text = self.file.text
        single = self.outer_quote == '"' or (not self.outer_quote and text.count(" '") > text.count(' "'))
        escaped = json.dumps(value, ensure_ascii=False).replace("<", "\\x3c")
        return "'" + escaped[1:-1].replace('\\"', '"').replace("'", "\\'") + "'" if single else escaped


def _braced(parts: list[str]) -> str:
    return f"{{ {', '.join(parts)} }}"
