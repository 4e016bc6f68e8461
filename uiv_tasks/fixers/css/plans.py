"""The ways to carry out a row's edits, best first."""

from collections.abc import Iterator
from functools import partial

from uiv_tasks.fixers.css import variables
from uiv_tasks.fixers.css.additions import addition, is_absent
from uiv_tasks.fixers.css.cells import Cell
from uiv_tasks.fixers.css.editor import Plan, Splice
from uiv_tasks.fixers.css.errors import Unfixable
from uiv_tasks.fixers.css.seen import Observation
from uiv_tasks.fixers.css.spelling import spell
from uiv_tasks.fixers.css.uses import Use, use_of
from uiv_tasks.formats.difference import Difference, Edit
from uiv_tasks.sources import values
from uiv_tasks.sources.causes import Cause, causes
from uiv_tasks.sources.utilities import utility


def plans(seen: Observation, row: Difference) -> Iterator[Plan | Unfixable]:
    """Each alternative's changes of value, and only then an added declaration, for the likeliest alone."""
    for edit in row.edits:
        yield from _changes(seen, edit)
    if is_absent(seen, row.edits[0]):
        try:
            yield addition(seen, row.edits[0])
        except Unfixable as reason:
            yield reason


def _changes(seen: Observation, edit: Edit) -> Iterator[Plan | Unfixable]:
    """One row may stand for several rules, which are then changed together."""
    options = []
    for cause in (cause for cause in causes(seen.styles, edit) if not cause.applied.is_reset):
        try:
            options.append(_options(seen, cause, edit))
        except Unfixable as reason:
            yield reason
    together = (frozenset().union(*(ways[pick] for ways in options)) for pick in (0, -1))
    yield from filter(None, dict.fromkeys(together))


def _options(seen: Observation, cause: Cause, edit: Edit) -> list[Plan]:
    found = utility(seen.styles, cause.applied, edit)
    if found and found.replacement != found.name:
        raise Unfixable(f"it comes from a utility class. {found.advice(edit).rstrip('.')}")
    use = use_of(seen, cause, edit)
    first = next(cell for cell in use.cells.cells if cell.expected is not None)
    redefined, uses = variables.redefinition(seen, use, first) or (None, 0)
    if redefined and (uses > 1 or not variables.another(seen, use, first)):
        return [redefined, _in_place(seen, use)]
    return [_in_place(seen, use)]


def _in_place(seen: Observation, use: Use) -> Plan:
    value = use.cells.rewritten(partial(_spelled, seen, use))
    if value == use.place.value:
        raise Unfixable(f"{use.place.source} already has the design's value, so the cause lies elsewhere")
    return frozenset({Splice(use.place.file, use.place.written.value, value, seen.sheet(use.applied))})


def _spelled(seen: Observation, use: Use, cell: Cell) -> str:
    present = use.cells.text(cell)
    if values.variable(present):
        present = seen.styles.resolved(use.applied.element, present)
    text = spell(present, cell.longhand, use.edit.actual, cell.expected or "", seen.rem)
    if cell.longhand == "font-family" and values.variable(use.cells.text(cell)):
        return f"{text}, {use.cells.text(cell)}"
    if use.place.written.within == ():
        text = text.replace('"', "'")  # It stands inside an attribute's quotes.
    return variables.another(seen, use, cell) or text
