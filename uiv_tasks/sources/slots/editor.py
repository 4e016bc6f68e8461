"""Handing each edit to its slot, if that slot's file may be written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.sources import values
from uiv_tasks.sources.cascade import Applied
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.editing.splices import Splice
from uiv_tasks.sources.slots.index import Slots
from uiv_tasks.sources.slots.slot import EditContext, Holding, Slot
from uiv_tasks.sources.slots.theme_values import ThemeValue, config_strings


class SlotEditor:
    def __init__(self, slots: Slots) -> None:
        self.slots, self.styles = slots, slots.styles

    def source(self, key: str, name: str, variant: str) -> str:
        slot = self.slots.by_key[key]
        return slot.file.source(slot.offset(name, variant))

    def splices(self, edits: Sequence[StyleEdit]) -> list[Splice]:
        """Return the changes for edits to slots. Raises `Unfixable`."""
        sizes = {
            n: size for e in edits if e.property == "font-size" and (size := values.pixels(e.value)) for n in e.elements
        }
        found = []
        for key in dict.fromkeys(edit.slot for edit in edits):
            slot = self._writable(key)
            around = EditContext(self.styles, sizes, partial(self._is_set_elsewhere, key))
            found += slot.splices([edit for edit in edits if edit.slot == key], around)
        return found

    def at_its_uses(self, edit: StyleEdit) -> list[StyleEdit]:
        """Return an edit to a theme's value as edits to the slots that use it, if each use has one."""
        uses: dict[Holding | None, list[int]] = defaultdict(list)
        for element in edit.elements if isinstance(self.slots.by_key.get(edit.slot), ThemeValue) else ():
            uses[self.slots.holding(element, edit.property, False)].append(element)
        if not uses or None in uses:
            return [edit]
        return [replace(edit, slot=one.slot.key, variant=one.variant, elements=own) for one, own in uses.items() if one]

    def _writable(self, key: str) -> Slot:
        if not (slot := self.slots.by_key.get(key) or next((one for one in self._all() if one.key == key), None)):
            raise Unfixable("its file has changed since the page was captured")
        self.slots.known(slot)
        if why := self.slots.markup.project.refusal(slot.file):
            raise Unfixable(f"{slot.file.path} {why}")
        if not self.slots.markup.modules.of(slot.file).parses:
            raise Unfixable(f"{slot.file.path} does not parse, so it is left alone")
        return slot

    def _all(self) -> Iterator[Slot]:
        yield from self.slots.on_the_page
        yield from map(ThemeValue.of, self.slots.style_finder.mui.colors.values())
        if config := self.slots.markup.project.file(self.slots.theme.config):
            yield from (
                ThemeValue.of(string) for _, string in config_strings(self.slots.markup.modules.of(config).root)
            )

    def _is_set_elsewhere(self, key: str, element: int, name: str) -> bool:
        slot = self.slots.by_key[key]
        served = (one for one in self.styles.reaching(element) if name in self.styles.longhands(one))
        others = any(slot.gives(one, name) is None and not _is_preflight(one) for one in served)
        return others or any(other is not slot and other.sets(name) for other in self.slots.of(element))


def _is_preflight(applied: Applied) -> bool:
    return applied.is_reset or applied.declaration.value in ("0", "0px", "0 solid")
