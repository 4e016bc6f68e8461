"""The slots of a captured page: which of them gives an element a value, and which could."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import replace

from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.sources import values
from uiv_tasks.sources.cascade import Applied, Styles
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.editing.splices import Splice
from uiv_tasks.sources.locate import Locator
from uiv_tasks.sources.markup.rendered import Markup
from uiv_tasks.sources.selectors import specificity
from uiv_tasks.sources.slots.class_list import ClassList
from uiv_tasks.sources.slots.dialects import SxDialect
from uiv_tasks.sources.slots.find_classes import ClassListFinder
from uiv_tasks.sources.slots.find_styles import StyleFinder
from uiv_tasks.sources.slots.slot import EditContext, Holding, Slot
from uiv_tasks.sources.slots.style_object import StyleObject
from uiv_tasks.sources.slots.style_props import StyleProps
from uiv_tasks.sources.slots.theme_values import ThemeValue, config_strings
from uiv_tasks.sources.tailwind.project_theme import read_theme
from uiv_tasks.sources.tailwind.reading import classes_in
from uiv_tasks.sources.tailwind.theme import Theme

PLACEHOLDER = "placeholder:"
NESTED, TWO_CLASSES = 0.1, (0, 2, 0)
"""The cost and the specificity of a selector in an `sx`."""
_AT_AN_EDGE = re.compile(r"(margin|padding)-.*|border-.*-width")
_MARKERS = ("dark", "group", "peer")
"""Classes that only say when another one holds."""


class Offer(NamedTuple):
    """A part of a slot that could take an edit, and the elements that it styles."""

    key: str
    variant: str
    elements: frozenset[int]
    cost: float = 0


class Slots:
    def __init__(self, styles: Styles, markup: Markup, locator: Locator) -> None:
        self.styles, self.markup, self.locator = styles, markup, locator
        self.style_finder = StyleFinder(styles, markup)
        self.holding = cache(self._holding)
        self.by_key: dict[str, Slot] = {}

    @cached_property
    def theme(self) -> Theme:
        return read_theme(self.markup.project)

    @cached_property
    def _of_elements(self) -> list[list[Slot]]:
        """A page with neither a dev build nor Tailwind has all its styles in sheets, and no file need be parsed."""
        page, classes = self.styles.page, ClassListFinder(self.styles, self.markup, self.locator, self.theme)
        if not (page.origins or self.theme.version or self.markup.has_components):
            return [[] for _ in page.elements]
        own = [n for n, element in enumerate(page.elements) if not element.tag.startswith("::")]
        found: dict[int, list[Slot]] = {n: [*classes.find(n), *self.style_finder.find(n)] for n in own}
        return [list(dict.fromkeys(map(self.known, found.get(n, ())))) for n in range(len(page.elements))]

    @cached_property
    def _members(self) -> dict[str, frozenset[int]]:
        found: dict[str, set[int]] = defaultdict(set)
        for element, slots in enumerate(self._of_elements):
            slots = slots or [self.known(new) for new in [self.style_finder.new_inline(element)] if new and self.by_key]
            for slot in slots:
                found[slot.key].add(element)
        return {key: frozenset(elements) for key, elements in found.items()}

    @property
    def on_the_page(self) -> list[Slot]:
        return [self.by_key[key] for key in self._members]

    def known(self, slot: Slot) -> Slot:
        return self.by_key.setdefault(slot.key, slot)

    def of(self, element: int) -> list[Slot]:
        """Return an element's slots, the weakest first."""
        return self._of_elements[element]

    def members(self, key: str) -> frozenset[int]:
        return self._members.get(key, frozenset())

    def rank(self, key: str, element: int) -> int:
        return next((n for n, slot in enumerate(self.of(element)) if slot.key == key), -1)

    def in_place(self, element: int, name: str, *, placeholder: bool = False) -> Offer | None:
        """Return the slot that has written the element's own value."""
        held = self.holding(element, name, placeholder)
        return held and self._offer(held.slot, held.variant, element, name, placeholder, 0)

    def added(self, element: int, name: str, *, placeholder: bool = False) -> Iterator[Offer]:
        """Yield the element's other slots in which a longhand would win."""
        held = self.holding(element, name, placeholder)
        for slot in self.of(element):
            if held is None or held.slot is not slot:
                variant = self._winning_variant(slot, element, name, placeholder)
                if variant is not None and not isinstance(slot, StyleProps):
                    yield self._offer(slot, variant, element, name, placeholder, slot.cost)
        if (part := self._parts.get(element)) and not placeholder and self.wins(*part, element, name):
            alike = frozenset(other for other, theirs in self._parts.items() if theirs == part)
            yield Offer(*part, alike, self.by_key[part[0]].cost + NESTED)

    @cached_property
    def _parts(self) -> dict[int, tuple[str, str]]:
        """For each element inside one of MUI's components, the `sx` that can reach it, and its selector there."""
        found = {}
        for element in range(len(self.styles.page.elements)) if self.styles.page.origins else ():
            if part := self.style_finder.part_of(element):
                for slot in self.of(part[0]):
                    if isinstance(slot, StyleObject) and isinstance(slot.dialect, SxDialect):
                        found[element] = slot.key, part[1]
        return found

    def new(self, element: int, name: str) -> Iterator[Offer]:
        """Yield a `style` where an element has no slot, or a class for the outer edge of a list's first or last."""
        if not self.of(element) and (slot := self.style_finder.new_inline(element)) and self.members(slot.key):
            yield Offer(slot.key, "", self.members(slot.key), slot.cost)
        lists = [slot for slot in self.of(element) if isinstance(slot, ClassList) and len(self.members(slot.key)) > 1]
        narrowest = min(lists, key=lambda slot: (len(self.members(slot.key)), slot.cost), default=None)
        for variant, end in (("first:", 0), ("last:", -1)) if narrowest and _AT_AN_EDGE.fullmatch(name) else ():
            assert narrowest
            if element in (alike := {n for n in self.members(narrowest.key) if self.markup.siblings(n)[end] == n}):
                yield Offer(narrowest.key, variant, frozenset(alike), narrowest.cost)

    def wins(self, key: str, variant: str, element: int, name: str) -> bool:
        """Return whether a longhand in this part of a slot would beat what the element was served."""
        slot, placeholder = self.by_key[key], "placeholder" in variant
        if isinstance(slot, ThemeValue) or self.holding(element, name, placeholder) == (slot, variant):
            return True
        if variant.startswith("&"):
            applied = self.styles.declared(element, name)
            return not applied or (bool(applied.rule.within) and specificity(applied.match.selector) <= TWO_CLASSES)
        least = self._winning_variant(slot, element, name, placeholder)
        return least is not None and (least == variant or (not least and isinstance(slot, ClassList)))

    def line_height_with(self, key: str, variant: str, element: int, size: str) -> str | None:
        """Return the line height that an element has with the class for this font size; None if it keeps its own."""
        slot, held = self.by_key[key], self.holding(element, "line-height", False)
        if not isinstance(slot, ClassList):
            return None
        applied = self.styles.declared(element, "line-height")
        if applied and held and isinstance(held.slot, ClassList):
            by_size = any(
                one.declaration.name == "font-size"
                for one in self.styles.reaching(element)
                if one.order == applied.order
            )
            is_dropped = slot.merges and self.rank(held.slot.key, element) < self.rank(key, element)
            if not (by_size and "/" not in applied.match.selector or is_dropped):
                return None
            return slot.line_height_with(element, size) or ("inherit" if held.variant == variant else None)
        return slot.line_height_with(element, size) or None if self.wins(key, variant, element, "line-height") else None

    def source(self, key: str, name: str, variant: str) -> str:
        slot = self.by_key[key]
        return slot.file.source(slot.offset(name, variant))

    def splices(self, edits: Sequence[StyleEdit]) -> list[Splice]:
        """Return the changes for edits to slots. Raises `Unfixable`."""
        sizes = {
            n: size for e in edits if e.property == "font-size" and (size := values.pixels(e.value)) for n in e.elements
        }
        found = []
        for key in dict.fromkeys(edit.slot for edit in edits):
            slot = self._writable(key)
            around = EditContext(self.styles, sizes, lambda n, name, key=key: self._is_set_elsewhere(key, n, name))  # type: ignore[misc]
            found += slot.splices([edit for edit in edits if edit.slot == key], around)
        return found

    def at_its_uses(self, edit: StyleEdit) -> list[StyleEdit]:
        """Return an edit to a theme's value as edits to the slots that use it, if each use has one."""
        uses: dict[Holding | None, list[int]] = defaultdict(list)
        for element in edit.elements if isinstance(self.by_key.get(edit.slot), ThemeValue) else ():
            uses[self.holding(element, edit.property, False)].append(element)
        if not uses or None in uses:
            return [edit]
        return [replace(edit, slot=one.slot.key, variant=one.variant, elements=own) for one, own in uses.items() if one]

    def _writable(self, key: str) -> Slot:
        if not (slot := self.by_key.get(key) or next((one for one in self._all() if one.key == key), None)):
            raise Unfixable("its file has changed since the page was captured")
        self.known(slot)
        if why := self.markup.project.refusal(slot.file):
            raise Unfixable(f"{slot.file.path} {why}")
        if not self.markup.modules.of(slot.file).parses:
            raise Unfixable(f"{slot.file.path} does not parse, so it is left alone")
        return slot

    def _all(self) -> Iterator[Slot]:
        yield from self.on_the_page
        yield from map(ThemeValue.of, self.style_finder.mui.colors.values())
        if config := self.markup.project.file(self.theme.config):
            yield from (ThemeValue.of(string) for _, string in config_strings(self.markup.modules.of(config).root))

    def _is_set_elsewhere(self, key: str, element: int, name: str) -> bool:
        slot = self.by_key[key]
        served = (one for one in self.styles.reaching(element) if name in self.styles.longhands(one))
        others = any(slot.gives(one, name) is None and not _is_preflight(one) for one in served)
        return others or any(other is not slot and other.sets(name) for other in self.of(element))

    def _holding(self, element: int, name: str, placeholder: bool) -> Holding | None:
        if not (applied := self.styles.declared(element, name, placeholder=placeholder)):
            return None
        for slot in reversed(self.of(self._host(applied))):
            if (variant := slot.gives(applied, name)) is not None:
                return None if self.locator.place(applied) else Holding(slot, variant)
        return None

    def _host(self, applied: Applied) -> int:
        """Return the element that has the class by which a rule reaches this one: itself, or an ancestor."""
        elements = self.styles.page.elements
        for name in classes_in(applied.match.selector):
            up = applied.element
            while up >= 0 and name not in self.markup.present(up):
                up = elements[up].parent
            if up >= 0 and name not in _MARKERS:
                return up
        return applied.element

    def _winning_variant(self, slot: Slot, element: int, name: str, placeholder: bool) -> str | None:
        applied, held = (
            self.styles.declared(element, name, placeholder=placeholder),
            self.holding(element, name, placeholder),
        )
        if placeholder and not held:
            return PLACEHOLDER if isinstance(slot, ClassList) else None
        if applied is None:
            return ""
        if held and self._host(applied) != element:
            held = None
        if held and held.slot is slot:
            return held.variant
        if held and self.rank(held.slot.key, element) > self.rank(slot.key, element) >= 0:
            return None
        return slot.overrides(applied, held, name)

    def _offer(self, slot: Slot, variant: str, element: int, name: str, placeholder: bool, cost: float) -> Offer:
        """A variant may hold for only some of a slot's elements, or be about their children: the served rule tells."""
        members, applied = self.members(slot.key), self.styles.declared(element, name, placeholder=placeholder)
        if variant and applied and self.holding(element, name, placeholder):
            reached = (
                Applied(n, applied.order, applied.rule, applied.match, applied.declaration)
                for n in applied.match.elements
            )
            members = frozenset(one.element for one in reached if self._host(one) in members)
        return Offer(slot.key, variant, members, cost)


def _is_preflight(applied: Applied) -> bool:
    return applied.is_reset or applied.declaration.value in ("0", "0px", "0 solid")
