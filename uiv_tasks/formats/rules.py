"""What a person may say about how a page is judged."""

from typing import Literal

from msgspec import Struct, field

from uiv_tasks.model.tokens import ProjectTokens


class Ruling(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A person's words that exclude a layer, a selector, or one difference at its present value."""

    ruling: str
    node: str | None = None
    selector: str | None = None
    difference: str | None = None
    actual: str | None = None
    """With `difference`: the value that was ruled on. At any other value the ruling does not hold."""
    members: str | None = None
    look: str | None = None
    """With `difference`: the row's own, from `report.json`. The ruling holds for no other things and no other look."""
    only: Literal["content"] | None = None
    """With `selector`: only the words, pictures and number of rows in it are free. Its styles are still checked."""


class KnownRow(Struct, frozen=True, kw_only=True):
    """A row of an earlier report or a decision."""

    id: str
    expected: str
    actual: str
    members: str


class Tolerances(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    length: float = 2.0
    """Pixels: place, size, spacing, radius and shadow lengths."""
    color: float = 1.0
    """Steps of 255 in any channel."""


class Rules(Struct, frozen=True, kw_only=True):
    """Everything besides the evidence that a judgement depends on."""

    rulings: list[Ruling] = field(default_factory=list)
    known: list[list[KnownRow]] = field(default_factory=list)
    """Earlier rows, newest first, whose ids are handed on. They are in no fingerprint."""
    meant: dict[int, str] = field(default_factory=dict)
    """For a ruling that has only an id, by its index: the members that the id stood for. In no fingerprint either."""
    tolerances: Tolerances = Tolerances()
    components: dict[str, str] = field(default_factory=dict)
    """Figma component name to the selector that its counterparts must match."""
    fonts: dict[str, str] = field(default_factory=dict)
    """A design's font family to the stand-in that the page draws it with."""
    tokens: ProjectTokens | None = None
    """For one capture. A fingerprint holds the recipe's tokens files in their place."""
