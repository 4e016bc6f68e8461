"""What the slots share that are lists of declarations: objects, CSS in a string, and props."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.sources import properties, selectors
from uiv_tasks.sources.cascade import Applied, Styles
from uiv_tasks.sources.editing.cells import Shorthand
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.editing.spelling import spell
from uiv_tasks.sources.editing.splices import Splice
from uiv_tasks.sources.editing.variables import as_written
from uiv_tasks.sources.files import File
from uiv_tasks.sources.slots.slot import EditContext, Holding
from uiv_tasks.sources.values import Span

Additions = dict[str, dict[str, str]]
"""By variant, the value of each longhand."""
ONE_CLASS = (0, 1, 0)
MOST_SHOWN = 60  # characters of a computed value


@dataclass(frozen=True)
class StyleEntry:
    """One property in a slot."""

    name: str
    """In CSS."""
    longhands: tuple[str, ...]
    start: int
    value: Span
    css: str | None
    """What it comes to; None where it is computed."""
    within: tuple[str, ...] = ()
    """The nested selectors and at-rules round it."""
    variant: str = ""


@dataclass(frozen=True, eq=False)
class DeclaredSlot(ABC):
    file: File
    span: Span
    styles: Styles
    inline: bool = False
    """It becomes a `style` attribute, and not a rule that a library generates."""
    cost: float = 0
    outer_quote: str = ""
    """The quote of the template's attribute that it is in."""

    @property
    def key(self) -> str:
        return f"{type(self).__name__}:{self.file.path}:{self.span[0]}"

    @abstractmethod
    def read(self) -> Iterator[StyleEntry]: ...

    @abstractmethod
    def written(self, entry: StyleEntry, css: str) -> str:
        """Return a value as it must be written in an entry's place. Raises `Unfixable`."""

    @abstractmethod
    def additions(self, wanted: Additions) -> Iterator[tuple[Span, str]]:
        """Yield where further longhands go so that they win, and their text."""

    @cached_property
    def entries(self) -> list[StyleEntry]:
        return list(self.read())

    def gives(self, applied: Applied, name: str) -> str | None:
        if self.inline != (not applied.rule.within) or not (self.inline or self._is_generated(applied)):
            return None
        fitting = [entry for entry in self.entries if name in entry.longhands and _is_within(entry, applied)]
        return fitting[-1].variant if fitting else None

    def sets(self, name: str) -> bool:
        return any(name in entry.longhands for entry in self.entries)

    def overrides(self, applied: Applied, holder: Holding | None, name: str) -> str | None:
        """A library puts all of an element's plain declarations into one rule, with the strongest slot's last."""
        if applied.declaration.important or self.inline:
            return None if applied.declaration.important else ""
        conditional = self._is_generated(applied) and any(one.startswith("@media") for one in applied.rule.within)
        weaker = applied.rule.within and selectors.specificity(applied.match.selector) <= ONE_CLASS
        return "" if weaker and not conditional else None

    def offset(self, name: str, variant: str) -> int:
        return entry.start if (entry := self._entry(name, variant)) else self.span[0]

    def splices(self, edits: Sequence[StyleEdit], around: EditContext) -> list[Splice]:
        elements = tuple(dict.fromkeys(n for edit in edits for n in edit.elements))
        groups: dict[StyleEntry | None, list[StyleEdit]] = {}
        for edit in edits:
            groups.setdefault(self._entry(edit.property, edit.variant), []).append(edit)
        added, changes = groups.pop(None, []), []
        for entry, group in groups.items():
            assert entry
            if entry.css is None:
                raise Unfixable(self._computed(entry))
            try:
                changes.append((entry.start, entry.value, self._changed(entry, entry.css, group)))
            except Unfixable:  # A longhand after the shorthand does the same.
                added += group
        wanted: Additions = {}
        for edit in added:
            wanted.setdefault(edit.variant, {})[edit.property] = as_written(edit)
        changes += [(span[0], span, text) for span, text in self.additions(wanted)] if wanted else []
        return [
            Splice(self.file, span, self._escaped(text), elements=elements, words=self._words(start, span, text))
            for start, span, text in changes
        ]

    def has_literal_color(self, name: str, variant: str) -> bool:
        entry = self._entry(name, variant)
        return bool(entry and re.search(r"#\w|\b(rgb|hsl)a?\(", self.file.text[slice(*entry.value)]))

    def longhands(self, name: str) -> tuple[str, ...]:
        served = self.styles.cascade.longhands.get(name) or properties.parts(name)
        return tuple(properties.physical(one, rtl=False, writing_mode="") for one in served)

    def _entry(self, name: str, variant: str) -> StyleEntry | None:
        return next((e for e in reversed(self.entries) if name in e.longhands and e.variant == variant), None)

    def _changed(self, entry: StyleEntry, css: str, edits: list[StyleEdit]) -> str:
        parts = Shorthand(entry.name, entry.longhands, lambda part: self.styles.resolved(edits[0].elements[0], part))
        wanted = {edit.property: self._spelled(parts.part(css, edit.property), edit) for edit in edits}
        return self.written(entry, parts.with_parts(css, wanted))

    def _spelled(self, present: str, edit: StyleEdit) -> str:
        """Keep the unit that is there, where that gives the very length that was tried."""
        if edit.variable or not re.fullmatch(r"[\d.]+rem", present):
            return as_written(edit)
        return spell(present, "", "", edit.value, self.styles.rem)

    def _computed(self, entry: StyleEntry) -> str:
        value = " ".join(self.file.text[slice(*entry.value)].split())
        shown = value if len(value) <= MOST_SHOWN else f"{value[:MOST_SHOWN]}…"
        where = self.file.source(entry.start)
        return f"{entry.name} is computed at {where}, as `{shown}`, and no edit there is safe for all its uses"

    def _is_generated(self, applied: Applied) -> bool:
        return self.styles.cascade.sheets[applied.rule.sheet].kind == "embedded" and "." in applied.match.selector

    def _escaped(self, text: str) -> str:
        if not self.outer_quote:
            return text
        return text.replace("&", "&amp;").replace(self.outer_quote, f"&#{ord(self.outer_quote)};")

    def _words(self, start: int, span: Span, text: str) -> str:
        if start == span[0]:
            return f"Add {' '.join(text.strip(',; ').split())}."
        return f"Write {' '.join((self.file.text[start : span[0]] + text).split())}."


def _is_within(entry: StyleEntry, applied: Applied) -> bool:
    """Return whether an entry is nested as a served declaration is, whatever class the library has made up."""
    if any(one.startswith("@media") for one in entry.within) != any("@media" in one for one in applied.rule.within):
        return False
    made_up = re.match(r"\.[\w-]+", applied.match.selector)
    own = made_up[0] if made_up else ""
    return not own or bool(selectors.flattened((own, *entry.within)) & selectors.flattened((applied.match.selector,)))
