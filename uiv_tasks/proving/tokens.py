"""Proven edits with the project's variable for the token that the design binds."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.judge.pipeline import JudgeResult
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.tokens.bindings import Bindings
from uiv_tasks.sources import properties, values


def with_variables(edits: list[StyleEdit], judged: Sequence[JudgeResult]) -> list[StyleEdit]:
    """`judged` is the page before and after the edits: a thing may find its layer only once it is mended."""
    found = [(one.bindings, one.matching.sides.dom) for one in judged if one.bindings]
    own = [next((name for both in found for name in _variables(edit, *both)), "") for edit in edits]
    # Both parts of a `gap` get the variable, though the design binds only the one that shows.
    shared = {_together(edit): name for edit, name in zip(edits, own, strict=True) if name}
    return [
        replace(edit, variable=name or shared.get(_together(edit), "")) for edit, name in zip(edits, own, strict=True)
    ]


def _together(edit: StyleEdit) -> object:
    """Return the same for the longhands that one declaration would set to one value."""
    return (
        edit.step,
        tuple(edit.elements),
        edit.value,
        re.sub(r"(row|column)-|-(top|right|bottom|left)", "", edit.property),
    )


def _variables(edit: StyleEdit, bindings: Bindings, dom: Dom) -> Iterator[str]:
    """Yield the variables that have the edit's value on all its elements, that of the commonest token first."""
    inherited, project = properties.is_inherited(edit.property), bindings.project
    users = [user for element in edit.elements for user in (dom.within(element) if inherited else [element])]
    tokens = [token for user in users for token in bindings.tokens(user, edit.property, edit.expected)]
    # A size may be written less its padding. Nobody wants a variable for 0.
    as_written = inherited or project.same(edit.value, edit.expected)
    if not as_written or values.pixels(edit.expected) == 0:
        return
    for token in sorted(dict.fromkeys(tokens), key=tokens.count, reverse=True):
        names = {project.variable(token, element) for element in edit.elements}
        if len(names) == 1 and all(names):
            yield from names
