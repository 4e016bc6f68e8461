"""A declaration that an edit is about, with its value taken apart."""

from dataclasses import dataclass

from msgspec.structs import replace

from uiv_tasks.fixers.css.cells import Cells, cells_of
from uiv_tasks.fixers.css.errors import Unfixable
from uiv_tasks.fixers.css.seen import Observation
from uiv_tasks.formats.difference import Edit
from uiv_tasks.formats.page import Style
from uiv_tasks.sources import properties, values
from uiv_tasks.sources.cascade import Applied
from uiv_tasks.sources.causes import Cause
from uiv_tasks.sources.locate import Place


@dataclass(frozen=True)
class Use:
    applied: Applied
    place: Place
    cells: Cells
    edit: Edit


def use_of(seen: Observation, cause: Cause, edit: Edit) -> Use:
    applied, styles = cause.applied, seen.styles
    place, name = seen.editable(applied), applied.declaration.name
    if _mostly_for_others(seen, cause):
        raise Unfixable(f"it is inherited from {place.source}, which is right for other elements")
    written, served = values.components(place.value), values.components(applied.declaration.value)
    # A Sass variable shows what it is only in the served value.
    parts = served if len(served) == len(written) else written
    filled = [styles.resolved(applied.element, part) for part in parts]
    if _is_another_color(filled, edit):
        raise Unfixable(f"{place.source} is not where {edit.actual} comes from")
    longhands, won = styles.longhands(applied), cause.longhands
    if name == "gap" and len(parts) == 1 and _is_one_line(styles.style(applied.element)):
        edit, won = replace(edit, property="gap"), set(longhands)
    return Use(applied, place, cells_of(name, place.value, filled, longhands, edit, won), edit)


def _is_one_line(style: Style) -> bool:
    """Then only one of its two gaps shows, and there is no call to split them."""
    return "flex" in style.get("display", "") and "flex-wrap" not in style


def _mostly_for_others(seen: Observation, cause: Cause) -> bool:
    name = min(cause.longhands)
    if cause.applied.element in cause.elements or not properties.is_inherited(name):
        return False
    texts = {run.element for run in seen.styles.page.texts if run.lines}
    heirs = {n for n in texts if (winner := seen.styles.winner(n, name)) and winner.key == cause.applied.key}
    return len(heirs - cause.elements) > len(cause.elements)


def _is_another_color(filled: list[str], edit: Edit) -> bool:
    """The judge cannot tell which property colours an icon, and offers each."""
    actual, declared = values.color(edit.actual), values.color(filled[0]) if len(filled) == 1 else None
    return bool(actual and declared and actual.a and actual._replace(a=1).distance(declared._replace(a=1)) > 2)
