"""Custom properties: when one may be changed, and which other one has the value that is wanted."""

import re
from collections.abc import Iterator
from contextlib import suppress

from uiv_tasks.fixers.css.cells import Cell
from uiv_tasks.fixers.css.editor import Plan, Splice
from uiv_tasks.fixers.css.errors import Unfixable
from uiv_tasks.fixers.css.seen import Observation
from uiv_tasks.fixers.css.spelling import CLOSE, in_pixels, spell
from uiv_tasks.fixers.css.uses import Use, use_of
from uiv_tasks.sources import values
from uiv_tasks.sources.causes import causes

_MOST_ALIASES = 10


def redefinition(seen: Observation, use: Use, cell: Cell) -> tuple[Plan, int] | None:
    """The change to the cell's custom property and the number of its uses, if every one of them wants it."""
    name, element = values.variable(use.cells.text(cell)), use.applied.element
    if not name or not cell.expected or not use.cells.all_want(cell):
        return None
    wanting = set(_wanting(seen, name, cell.expected))
    keys, found, count = {key for key, _ in wanting}, None, len({spot for _, spot in wanting})
    uses = count
    # Where the property is only another's alias, that one is changed if it has no other use.
    for _ in range(_MOST_ALIASES):
        defined = seen.styles.winner(element, name) if name and _only_used_by(seen, name, keys, uses) else None
        place = seen.locator.place(defined) if defined else None
        if not defined or not place or not seen.project.may_edit(place.file.path):
            break
        present = seen.styles.resolved(element, place.value)
        text = _respelled(present, cell, use, seen.rem)
        found = frozenset({Splice(place.file, place.written.value, text, seen.sheet(defined))})
        name, keys, uses = values.variable(place.value), {defined.key}, 1
    return (found, count) if found else None


def _respelled(present: str, cell: Cell, use: Use, rem: float) -> str:
    first = values.comma_list(present)[0] if cell.longhand == "font-family" else present
    return spell(first, cell.longhand, use.edit.actual, cell.expected or "", rem) + present[len(first) :]


def _wanting(seen: Observation, name: str, expected: str) -> Iterator[tuple[object, object]]:
    """The declarations, and the places in them, where a failing row wants the property to be `expected`."""
    for edit in (edit for row in seen.rows.values() if row.id not in seen.held for edit in row.edits):
        for cause in (cause for cause in causes(seen.styles, edit) if name in cause.applied.declaration.value):
            with suppress(Unfixable):  # A use that cannot be read is not known to want it.
                use = use_of(seen, cause, edit)
                for cell in use.cells.cells:
                    named = values.variable(use.cells.text(cell)) == name
                    if named and cell.expected == expected and use.cells.all_want(cell):
                        yield use.applied.key, (use.place.file.path, use.place.written.start, cell.span)


def _only_used_by(seen: Observation, name: str, keys: set[object], count: int) -> bool:
    """In the page's rules and in the project's files: a use on another page is not known to want the change."""
    call = re.compile(rf"\(\s*{re.escape(name)}\s*[,)]")
    rules = enumerate(seen.styles.cascade.rules)
    served = {(order, one) for order, rule in rules for one in rule.declarations if call.search(one.value)}
    return served <= keys and sum(len(call.findall(file.text)) for file in seen.project.written()) <= count


def another(seen: Observation, use: Use, cell: Cell) -> str | None:
    """`var()` of a property that has the expected value here, and is meant for such a use."""
    styles, element, present = seen.styles, use.applied.element, values.variable(use.cells.text(cell))
    declarations = [one for rule in styles.cascade.rules for one in rule.declarations]
    kin = " ".join(one.value for one in declarations if _family(one.name) == _family(cell.longhand))
    fitting = [
        name
        for name in dict.fromkeys(one.name for one in declarations if one.name.startswith("--"))
        if not name.startswith("--tw-") and _same(styles.resolved(element, f"var({name})"), cell, seen.rem)
    ]
    siblings = [name for name in fitting if present and name.split("-")[2] == present.split("-")[2]]
    used_alike = [name for name in fitting if f"({name})" in kin]
    # Any colour will do, but one that the page uses for something else is the last choice.
    used = " ".join(one.value for one in declarations)
    colors = sorted(fitting, key=lambda name: f"({name})" in used) if values.color(cell.expected or "") else []
    chosen = [*siblings, *used_alike, *colors]
    return f"var({chosen[0]})" if chosen else None


def _family(name: str) -> str:
    spacing = re.match(r"padding|margin|(row-|column-)?gap", name)
    return "spacing" if spacing else re.sub(r"-.*-(?=radius)|(?<=background)-color", "-", name).rstrip("-")


def _same(value: str, cell: Cell, rem: float) -> bool:
    expected = cell.expected or ""
    ours, theirs = in_pixels(value, rem), in_pixels(expected, rem)
    if ours is not None and theirs:
        return abs(ours - theirs) <= CLOSE
    return bool(value) and cell.longhand != "font-family" and values.plain(value) == values.plain(expected) != "none"
