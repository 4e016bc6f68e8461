"""`proofs.json`: the style edits that were tried in the open page and kept, and what they do to each row."""

from msgspec import Struct, field

from uiv_tasks.formats.difference import Edit, Proof


class StyleEdit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One longhand or custom property, set in one rule."""

    step: int
    """Edits of one step were tried together, and stand or fall together."""
    rule: int
    """An index into the capture's `cascade.rules`; -1 where no rule of the page can take it."""
    new_rule: str = ""
    """The selector of a rule to add after that one, which takes the edit in its place."""
    slot: str = ""
    """Where `rule` is -1: the key of the class list or style in a component that takes the edit."""
    variant: str = ""
    """In a class list, the prefix of the class that is changed, such as `md:`."""
    property: str
    value: str
    """As it is to be written."""
    variable: str = ""
    """The project's custom property for the token that the design binds here. It is written in place of `value`."""
    actual: str
    expected: str
    """As the judge writes values."""
    elements: list[int]
    row: str | None = None
    """The id of the row that it is for; None if the first mistakes hid the one that it mends."""


class RowProof(Struct, kw_only=True, omit_defaults=True):
    id: str
    actual: str
    """The value that it was proven at."""
    proof: Proof | None = None
    source: str | None = None
    caused_by: str | None = None
    steps: list[int] = field(default_factory=list)
    needs: list[int] = field(default_factory=list)
    """The other steps that were in place when the row was seen to be gone, and that move things."""
    fix: str = ""
    edits: list[Edit] = field(default_factory=list)


class Proofs(Struct, kw_only=True):
    format: int = 1
    capture: str
    """The SHA-256 of the `computed-styles.json` that they are for."""
    report: str
    """The fingerprint of the report that they are for."""
    edits: list[StyleEdit] = field(default_factory=list)
    rows: list[RowProof] = field(default_factory=list)
    further: list[Edit] = field(default_factory=list)
    """The edits that are for no row, as a report shows them."""
    remaining: list[tuple[str, str, str]] = field(default_factory=list)
    """The property, expected and actual of each row that still fails with all the edits."""
    trials: int = 0
    not_tried: list[str] = field(default_factory=list)
    stopped: str = ""
    """Why there are no proofs, if the trials could not be made."""
