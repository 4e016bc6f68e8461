"""Which edits may have brought a row about. Each that is ruled out here saves captures of the page."""

import re

from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.sources import values

_PAINT = re.compile(r"color|shadow|radius|opacity")


def may_cause(edit: StyleEdit, row: Difference) -> bool:
    """An edit that only paints moves nothing, and changes no paint of another kind."""
    kinds = {"color"} if values.color(edit.expected) and "shadow" not in edit.property else _kinds(edit.property)
    if not kinds:
        return True
    return row.category not in ("layout", "dimensions") and (not row.edits or bool(kinds & _kinds(row.property)))


def _kinds(name: str) -> set[str]:
    return set() if name.startswith("--") else set(_PAINT.findall(name))
