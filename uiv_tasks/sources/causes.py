"""The line to show for a row before any fix is tried: of the declaration or class behind it, or else of its tag."""

import re
from collections.abc import Iterator
from contextlib import suppress

from uiv_tasks.formats.difference import Difference, Edit
from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.sources import properties
from uiv_tasks.sources.cascade import Applied, Styles
from uiv_tasks.sources.editing.cells import spread
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.files import TEMPLATES, Project
from uiv_tasks.sources.outline import MARKUP
from uiv_tasks.sources.utilities import replacement
from uiv_tasks.sources.writer import SourceWriter

_MOST_ELEMENTS = 500


def name_sources(row: Difference, element: int | None, writer: SourceWriter) -> None:
    """`element` is the one that the row is about; for a missing thing, the one in which it belongs."""
    for edit in row.edits:
        edit.source, advice = class_advice(edit, writer)
        if advice and edit is row.edits[0]:
            row.fix = f"{row.fix} {advice}"
        edit.source = edit.source or _rule_source(writer, edit)
    if element is not None and (tag := writer.markup.tag(element)):
        row.markup, row.component = tag.source, writer.markup.component(element) or None
    words = writer.markup.source_of_words(element, row.actual) if element is not None and not row.edits else None
    is_of_a_library = bool(row.edits) and not writer.styles.page.origins and not writer.slots.theme.version
    # A row about a token has its definition's line already.
    lines = (*(edit.source for edit in row.edits), row.source, words, None if is_of_a_library else row.markup)
    row.source = next(filter(None, lines), None)


def class_advice(edit: Edit, writer: SourceWriter) -> tuple[str | None, str]:
    """Where a class or a component's style sets an edit's property, return its line and what to write there."""
    applied, name = _cause(writer.styles, edit)
    if applied and (held := writer.slots.holding(applied.element, name, applied.match.placeholder)):
        key, words = held.slot.key, ""
        with suppress(Unfixable):
            words = " ".join(one.words for one in writer.splices([*_in_slot(edit, applied, key, held.variant)]))
        return writer.in_slots.source(key, name, held.variant), words
    if not applied or not (found := replacement(applied, edit.property, edit.expected)):
        return None, ""
    other = " ".join(found.new) or f"one that sets {edit.property} to {edit.expected}"
    source = _class_source(writer.styles, applied, found.old[0], writer.project)
    return source, f"Replace the class {found.old[0]} with {other}."


def _cause(styles: Styles, edit: Edit) -> tuple[Applied | None, str]:
    """Return the declaration that sets an edit's property, a reset only if no other does, and the longhand."""
    names = properties.parts(edit.property)
    winners = ((styles.winner(element, name), name) for element in edit.elements[:_MOST_ELEMENTS] for name in names)
    found = [(applied, name) for applied, name in winners if applied]
    return min(found, key=lambda one: one[0].is_reset) if found else (None, "")


def _in_slot(edit: Edit, applied: Applied, key: str, variant: str) -> Iterator[StyleEdit]:
    parts = properties.parts(edit.property)
    for name, value in zip(parts, spread(len(parts), edit.expected), strict=True):
        values = {"value": value, "actual": edit.actual, "expected": value}
        yield StyleEdit(step=0, rule=-1, slot=key, variant=variant, property=name, elements=[applied.element], **values)


def _rule_source(writer: SourceWriter, edit: Edit) -> str | None:
    """Where nothing but a reset sets the property, the element's own rule is where the declaration belongs."""
    applied, styles = _cause(writer.styles, edit)[0], writer.styles
    own = styles.own_rule(edit.elements) if edit.elements and (not applied or applied.is_reset) else None
    if own and (place := writer.locator.place(own)):
        return place.file.source(place.written.block)
    if applied and (place := writer.locator.place(applied)):
        return place.source
    block = writer.locator.block(applied) if applied else []
    return block[0].file.source(block[0].written.block) if block else None


def _class_source(styles: Styles, applied: Applied, name: str, project: Project) -> str | None:
    """Where the markup has the element's whole class list, or else that class, if it has it just once."""
    files = project.written((*MARKUP, *TEMPLATES))
    for words in (styles.page.elements[applied.element].attrs.get("class", "").split(), [name]):
        pattern = re.compile(r"(?<=[\"'`\s])" + r"\s+".join(map(re.escape, words)) + r"(?=[\"'`\s])")
        found = [(file, one) for file in files for one in pattern.finditer(file.text)] if name in words else []
        if found and len({file.path for file, _ in found}) == 1 and (len(found) == 1 or len(words) > 1):
            file, first = found[0]
            return file.source(first.start() + first[0].index(name))
    return None
