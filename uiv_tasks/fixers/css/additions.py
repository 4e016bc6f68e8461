"""Adding a declaration that the element's own rule plainly lacks."""

import re

from uiv_tasks.fixers.css.editor import Plan, Splice
from uiv_tasks.fixers.css.errors import Unfixable
from uiv_tasks.fixers.css.seen import Observation
from uiv_tasks.fixers.css.spelling import spell
from uiv_tasks.formats.difference import Edit
from uiv_tasks.sources.causes import causes
from uiv_tasks.sources.files import LINE_END
from uiv_tasks.sources.locate import Place
from uiv_tasks.sources.utilities import is_utility_like

# No size, place or display: those force a match and leave the mistake where it is.
_MAY_BE_ADDED = re.compile(
    r"(padding|margin|border|font|text|align|justify)(-.*)?|(row-|column-)?gap|(background-)?color|line-height"
    r"|letter-spacing|box-shadow|flex-(direction|wrap)|object-fit"
)


def is_absent(seen: Observation, edit: Edit) -> bool:
    """Nothing but a reset or an ancestor sets it, so a declaration of its own overrides no rule."""
    return all(c.applied.is_reset or c.applied.element not in c.elements for c in causes(seen.styles, edit))


def addition(seen: Observation, edit: Edit) -> Plan:
    pulls = edit.expected.startswith("-") and edit.property.startswith("margin")
    if pulls or not _MAY_BE_ADDED.fullmatch(edit.property):
        raise Unfixable(f"no rule sets {edit.property} on {edit.selector}, and adding it could hide the real cause")
    own = seen.styles.own_rule(edit.elements)
    if not own or is_utility_like(own):
        raise Unfixable(f"{edit.selector} has no rule of its own to take {edit.property}")
    value = spell("", edit.property, edit.actual, edit.expected, seen.rem)
    return frozenset({_appended(seen.editable(own), edit.property, value, seen.sheet(own))})


def _appended(place: Place, name: str, value: str, sheet: str) -> Splice:
    """After the rule's last declaration, and laid out like it."""
    file, text = place.file, place.file.text
    last = [written for written in file.declarations if written.block == place.written.block][-1]
    colon = text[last.start + len(last.name) : last.value[0]]
    declaration = name + (colon if colon in (":", ": ") else ": ") + value
    space = text[len(text[: last.start].rstrip()) : last.start]
    breaks = list(LINE_END.finditer(space))
    space = space[breaks[-1].start() :] if breaks else space
    # A comment at the end of the line stays with its declaration.
    ended = re.compile(r"\s*;(?:[ \t]*(?:/\*[^\r\n]*?\*/|//[^\r\n]*)(?=[\r\n]))?").match(text, last.end)
    if ended:
        return Splice(file, (ended.end(), ended.end()), f"{space}{declaration};", sheet)
    return Splice(file, (last.end, last.end), f";{space}{declaration}", sheet)
