"""Who uses a value of a theme. It is changed only if all of them want that, and so none may be off the page."""

from collections.abc import Iterator
from functools import cache, cached_property

from uiv_tasks.sources import values
from uiv_tasks.sources.cascade import Applied
from uiv_tasks.sources.slots.class_list import ClassList
from uiv_tasks.sources.slots.declared import DeclaredSlot
from uiv_tasks.sources.slots.index import Slots
from uiv_tasks.sources.slots.theme_values import ThemeValue, class_uses, config_strings
from uiv_tasks.sources.tailwind.reading import read_class
from uiv_tasks.sources.tailwind.theme import ThemeEntry

Use = tuple[int, str]
"""An element and a longhand."""


class ThemeUses:
    def __init__(self, slots: Slots) -> None:
        self.slots, self.styles, self.project = slots, slots.styles, slots.markup.project
        self.is_used_off_the_page = cache(self._is_used_off_the_page)

    def variable_is_used_off_the_page(self, variable: str) -> bool:
        """Return whether a class that the page does not show stands on a custom property."""
        entries = (entry for scale in self.slots.theme.scales.values() for entry in scale)
        using = {e for e in entries if e.variable == variable or variable in values.variables(e.value)}
        return any(map(self.is_used_off_the_page, using))

    def behind(self, element: int, name: str) -> tuple[ThemeValue, list[Use]] | None:
        """Return the value in a theme's script that an element's own longhand has, with all its uses."""
        found = self._value_of(element, name)
        return (found, self._uses[found.key]) if found else None

    @cached_property
    def _uses(self) -> dict[str, list[Use]]:
        found: dict[str, list[Use]] = {}
        for element in range(len(self.styles.page.elements)):
            names = {name for applied in self.styles.reaching(element) for name in self.styles.longhands(applied)}
            for name in sorted(name for name in names if not name.startswith("--")):
                if value := self._value_of(element, name):
                    found.setdefault(value.key, []).append((element, name))
        return found

    def _value_of(self, element: int, name: str) -> ThemeValue | None:
        if self.slots.theme.version != 3 and not (self.slots.style_finder.mui.colors and name.endswith("color")):
            return None
        applied = self.styles.declared(element, name)
        found = [*self._in_config(applied, name), *self._in_palette(applied, name)] if applied else []
        return found[0] if len(found) == 1 else None

    def _in_config(self, applied: Applied, name: str) -> Iterator[ThemeValue]:
        held, theme = self.slots.holding(applied.element, name, False), self.slots.theme
        if not held or not isinstance(held.slot, ClassList) or not (config := self.project.file(theme.config)):
            return
        for one in (one for one in held.slot.classes if name in one.longhands and one.variant == held.variant):
            entries = theme.entries(one.stem) if one.stem and name != "font-size" else ()
            for entry in (entry for entry in entries if entry.own and entry.key == one.value):
                for path, string in config_strings(self.slots.markup.modules.of(config).root):
                    if path.endswith(f"-{entry.key}") and string.string == entry.value:
                        yield from [] if self.is_used_off_the_page(entry) else [ThemeValue.of(string)]

    def _in_palette(self, applied: Applied, name: str) -> Iterator[ThemeValue]:
        """MUI serves a colour's value, so a use is known by that, unless the value is written where it is used."""
        held = self.slots.holding(applied.element, name, False)
        if held and isinstance(held.slot, DeclaredSlot) and held.slot.has_literal_color(name, held.variant):
            return
        if not applied.rule.within or self.slots.locator.place(applied):
            return
        served = values.components(self.styles.resolved(applied.element, applied.declaration.value))
        for string in self.slots.style_finder.mui.colors.values():
            if values.plain(string.string or "") in map(values.plain, served):
                yield ThemeValue.of(string)

    def _is_used_off_the_page(self, entry: ThemeEntry) -> bool:
        shown = [(slot.file.path, slot.span) for slot in self.slots.on_the_page if isinstance(slot, ClassList)]
        for_all = (self.slots.locator.block(applied) for applied in self.styles.reaching(0) if applied.is_reset)
        shown += [(place.file.path, place.written.value) for block in for_all for place in block]
        for file, offset, word in class_uses(self.project.written(), entry.key):
            read = read_class(word, self.slots.theme)
            has_it = read.stem and entry in self.slots.theme.entries(read.stem)
            is_use = read.value.lstrip("-").partition("/")[0] == entry.key and has_it
            is_use = is_use or not (read.longhands or values.number(entry.value))  # such as `ring-brand`
            if is_use and not any(path == file.path and start <= offset < end for path, (start, end) in shown):
                return True
        return False
