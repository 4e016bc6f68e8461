"""Keeping a change of classes to one item's width, colour scheme or state, where another item must stay as it is."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from uiv_tasks.formats.difference import Judgement
from uiv_tasks.formats.page import Measurements
from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.recipe.item import Item
from uiv_tasks.sources import properties
from uiv_tasks.sources.cascade import Styles
from uiv_tasks.sources.slots.class_list import ClassList
from uiv_tasks.sources.tailwind.rewriting import BETWEEN
from uiv_tasks.sources.writer import SourceWriter


def confined(
    edits: list[StyleEdit], writer: SourceWriter, item: Item, other: Item, page: Measurements, judgement: Judgement
) -> list[StyleEdit]:
    """Return the edits, with a prefix on each class that would change the other item, which has this `page`."""
    if not page.cascade or not (prefix := _prefix(writer, item, other, page.viewport[0])):
        return edits
    theirs = SourceWriter(Styles(page, page.cascade), writer.project)
    wanted = {
        (element, name, edit.expected)
        for row in judgement.failing
        for edit in row.edits
        for name in properties.parts(edit.property)
        for element in edit.elements
    }

    def harms(edit: StyleEdit) -> bool:
        if not isinstance(writer.slots.by_key.get(edit.slot), ClassList):
            return False
        sizes = [writer.slots.theme.breakpoints.get(prefix, 0) for prefix in edit.variant.split(":")]
        if max(sizes) > page.viewport[0]:
            return False
        parents = theirs.slots.members(edit.slot)
        styled = (
            n
            for n, one in enumerate(page.elements)
            if one.box and (one.parent if BETWEEN in edit.variant else n) in parents
        )
        reached = {element for element in styled if theirs.offers.wins(edit.slot, edit.variant, element, edit.property)}
        asking = (element for element, *change in wanted if change == [edit.property, edit.expected])
        return bool(reached) and not any(reached.intersection(_upward(page, element)) for element in asking)

    # The sides of one padding, or a width with its height, stay together.
    harmful = {(edit.step, edit.slot) for edit in edits if harms(edit)}
    sizes = writer.slots.theme.breakpoints
    return [
        replace(edit, variant=_with_prefix(edit.variant, prefix, sizes)) if (edit.step, edit.slot) in harmful else edit
        for edit in edits
    ]


def _prefix(writer: SourceWriter, item: Item, other: Item, other_width: int) -> str:
    """Return a prefix that holds for the item and not for the other; nothing if there is none."""
    page, sizes = writer.styles.page, writer.slots.theme.breakpoints
    narrow, wide = sorted((page.viewport[0], other_width))
    if between := [name for name, least in sizes.items() if narrow < least <= wide]:
        used = Counter(name.partition(":")[0] for n in range(len(page.elements)) for name in writer.markup.present(n))
        size = max(between, key=lambda name: (used[name], name == "md"))
        return f"{size}:" if page.viewport[0] == wide else f"max-{size}:"
    dark, hovers = ([one.recipe.color_scheme == "dark" for one in (item, other)], [_hovers(item), _hovers(other)])
    return "dark:" if dark == [True, False] else "hover:" if hovers == [True, False] else ""


def _upward(page: Measurements, element: int) -> Iterator[int]:
    while element >= 0:
        yield element
        element = page.elements[element].parent


def _hovers(item: Item) -> bool:
    return any(step.action == "hover" for step in item.recipe.steps)


def _with_prefix(variant: str, prefix: str, sizes: dict[str, float]) -> str:
    """`lg:` takes the place of `md:`, while `max-lg:` goes after it."""
    first, _, rest = variant.partition(":")
    if prefix in variant:
        return variant
    if first in sizes:
        return prefix + rest if prefix[:-1] in sizes else f"{first}:{prefix}{rest}"
    return prefix + variant
