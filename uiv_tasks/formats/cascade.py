"""The style rules that reach the measured elements: enough to name, with no browser, what sets any property."""

from typing import Literal

from msgspec import Struct, field


class MapSection(Struct, kw_only=True, omit_defaults=True):
    """A part of an index map. It begins at `line` and `column` of the served file, both from 0."""

    line: int = 0
    column: int = 0
    first_source: int = 0
    """Where its own sources begin in those of the whole map."""
    mappings: str


class SourceMap(Struct, kw_only=True, omit_defaults=True):
    sources: list[str]
    """Paths, as far as the map tells them."""
    mappings: str
    sections: list[MapSection] = field(default_factory=list)
    """An index map has these in place of `mappings`."""


class Sheet(Struct, kw_only=True, omit_defaults=True):
    kind: Literal["linked", "embedded", "attributes", "foreign"]
    """A file of its own, a `<style>` or a script's sheet, a document's `style` attributes, or another site's file."""
    path: str = ""
    """Of the file, or else of the document: on disk where that is known, otherwise on its server."""
    on_disk: bool = False
    """`path` starts at the project root, or is absolute and lies outside it."""
    depth: int = 0
    """How many shadow trees deep it is."""
    digest: str = ""
    """Changes with the text."""
    source_map: SourceMap | None = None


class Declaration(Struct, frozen=True, array_like=True):
    name: str
    value: str
    """With strings and URLs emptied, as they may hold secrets."""
    important: bool
    line: int
    column: int
    """Both from 0, in the sheet as it was served."""


class Match(Struct, kw_only=True, omit_defaults=True):
    selector: str
    """One of a rule's list, with nesting resolved."""
    elements: list[int]
    """Indexes into `Measurements.elements`."""
    placeholder: bool = False
    """It styles their `::placeholder`."""


class Rule(Struct, kw_only=True, omit_defaults=True):
    """A run of valid declarations whose conditions hold."""

    sheet: int
    within: list[str] = field(default_factory=list)
    """The selectors and at-rules round it, outermost first; none for a `style` attribute."""
    layer: list[int] = field(default_factory=list)
    """Its `@layer`'s place among its siblings, at each level."""
    matches: list[Match]
    declarations: list[Declaration]


class Cascade(Struct, kw_only=True):
    sheets: list[Sheet]
    rules: list[Rule]
    """In order of appearance."""
    longhands: dict[str, list[str]]
    """What each shorthand or alias sets, in the browser's order."""
