"""Proven edits with the project's variable for the token that the design binds."""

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
    variables = (next((name for both in found for name in _variables(edit, *both)), "") for edit in edits)
    return [replace(edit, variable=variable) for edit, variable in zip(edits, variables, strict=True)]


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
