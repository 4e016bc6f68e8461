"""What `--brief` prints: a report cut down to what a coding agent acts on."""

from msgspec import UNSET, Struct, UnsetType, field

from uiv_tasks.formats.difference import Proof
from uiv_tasks.formats.report import Verdict


class Cause(Struct, kw_only=True):
    id: str | None
    """None for a proven edit whose mistake has no row yet."""
    fix: str
    source: str | None
    proof: Proof | None
    difference: str = ""
    """What differs and where, unless the fix is proven."""
    variants: str | UnsetType = UNSET
    """In a recipe's brief, those that have it: `2 variants: small, large`. The id is the first one's."""


class Brief(Struct, kw_only=True):
    format: int = 1
    item: str
    """Or the recipe, where several of its variants ran."""
    verdict: Verdict
    causes: list[Cause] = field(default_factory=list)
    more: int = 0
    """Causes that only the report has."""
    notes: list[str] = field(default_factory=list)
    """The blocker, questions for a person, and what the decisions make of the verdict."""
    report: str
    """The path of `report.md`."""
