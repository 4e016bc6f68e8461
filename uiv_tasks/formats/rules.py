"""What a person may say about how a page is judged."""

from msgspec import UNSET, Struct, UnsetType, field


class Ruling(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A person's words that exclude a layer, a selector, or one difference at its present value."""

    ruling: str
    node: str | None = None
    selector: str | None = None
    difference: str | None = None
    actual: str | None = None
    """With `difference`: the value that was ruled on. At any other value the ruling does not hold."""


class Tolerances(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    length: float = 2.0
    """Pixels: place, size, spacing, radius and shadow lengths."""
    color: float = 1.0
    """Steps of 255 in any channel."""


class Rules(Struct, frozen=True, kw_only=True):
    """Everything besides the evidence that a judgement depends on."""

    rulings: list[Ruling] = field(default_factory=list)
    tolerances: Tolerances = Tolerances()
    components: dict[str, str] = field(default_factory=dict)
    """Figma component name to the selector that its counterparts must match."""
    fonts: dict[str, str] | UnsetType = UNSET
    """A design's font family to the stand-in that the page draws it with. Unset, it is in no fingerprint."""
