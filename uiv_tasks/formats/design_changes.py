"""What a designer changed between two exports of an item's design."""

from typing import Literal

from msgspec import Struct, field

from uiv_tasks.formats.difference import Layer
from uiv_tasks.model.geometry import Rect

ChangeKind = Literal["added", "removed", "text", "style", "spacing", "arrangement", "area"]
"""`area`: only the pictures tell of it."""


class DesignChange(Struct, kw_only=True, omit_defaults=True):
    """One change, with every layer that had it."""

    kind: ChangeKind
    property: str = ""
    """As a row names it."""
    before: str = ""
    after: str = ""
    layers: list[Layer] = field(default_factory=list)
    more_layers: int = 0
    inside: list[str] = field(default_factory=list)
    """The ids of what an added or removed layer holds."""
    boxes: list[Rect] = field(default_factory=list)
    old_boxes: list[Rect] = field(default_factory=list)
    """In CSS pixels from the top left of the new frame, and of the old one."""


class StoredChanges(Struct, kw_only=True):
    """A file in `design-changes/`. It holds no date or name, so the same refresh on two branches gives one file."""

    format: int = 1
    old: str
    new: str
    """The two designs, by their content."""
    changes: list[DesignChange]
    more: int = 0
    """At least this many further changes are not listed."""


class OutdatedDecision(Struct, frozen=True, kw_only=True):
    kind: str
    words: str
    change: str
    """What the design has changed of the thing that was decided on."""


class ReportedChanges(Struct, kw_only=True):
    design: str
    changes: list[DesignChange] = field(default_factory=list)
    """Empty once a pass on this design has had no row that comes from them."""
    more: int = 0
    outdated: list[OutdatedDecision] = field(default_factory=list)
