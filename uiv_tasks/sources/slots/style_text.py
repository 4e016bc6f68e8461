"""CSS in a string: the template of `styled.div` or `css`, or a `style` attribute in a component."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from uiv_tasks.sources import properties
from uiv_tasks.sources.outline import Written, scan
from uiv_tasks.sources.slots.declared import Additions, DeclaredSlot, StyleEntry
from uiv_tasks.sources.values import Span

_HOLE = "$"


@dataclass(frozen=True, eq=False)
class StyleText(DeclaredSlot):
    holes: tuple[Span, ...] = ()
    """The expressions in it."""

    @cached_property
    def _declarations(self) -> list[Written]:
        """An expression on a line of its own is a mixin, and any other is part of a value or a selector."""
        text = self.file.text
        for start, end in self.holes:
            opens = not re.split(r"[;{}]", text[self.span[0] : start])[-1].strip()
            is_mixin = opens and re.match(r"[ \t]*[;\r\n`]", text[end:])
            text = text[:start] + (" " if is_mixin else _HOLE) * (end - start) + text[end:]
        return list(scan(text, *self.span, line_comments=not self.inline))

    def read(self) -> Iterator[StyleEntry]:
        for one in self._declarations:
            is_computed = any(start < one.value[1] and one.value[0] < end for start, end in self.holes)
            css = None if is_computed else self.file.text[slice(*one.value)]
            variant = str(one.block) if one.within else ""
            yield StyleEntry(one.name, self.longhands(one.name), one.start, one.value, css, one.within, variant)

    def written(self, entry: StyleEntry, css: str) -> str:
        return self._in_string(css)

    def additions(self, wanted: Additions) -> Iterator[tuple[Span, str]]:
        return (self._addition(variant, longhands) for variant, longhands in wanted.items())

    def _addition(self, variant: str, wanted: dict[str, str]) -> tuple[Span, str]:
        own = [one for one in self._declarations if (str(one.block) if one.within else "") == variant]
        end = own[-1].end if own else self.span[0]
        space = self.file.space_before(own[-1].start) if own else ""
        parts = [f"{name}: {self._in_string(value)}" for name, value in properties.merged(wanted).items()]
        return (end, end), "".join(f";{space}{one}" for one in parts) if own else "; ".join([*parts, ""]).rstrip()

    def _in_string(self, css: str) -> str:
        return css if self.inline else re.sub(r"[\\`$]", r"\\\g<0>", css)
