"""What every kind of slot offers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.sources.cascade import Applied, Styles
from uiv_tasks.sources.editing.splices import Splice
from uiv_tasks.sources.files import File

CONDITIONAL, AT_A_CALL, NEW_ATTRIBUTE, INLINE = 0.05, 0.05, 0.1, 0.15
"""What these add to the cost of a slot. A class list with no utility in it counts as a new attribute."""


@dataclass(frozen=True)
class EditContext:
    """What an editor may ask about the page that an edit is for."""

    styles: Styles
    font_sizes: Mapping[int, float]
    """Of the elements whose size is being changed too."""
    is_set_elsewhere: Callable[[int, str], bool]
    """Whether an element would have a longhand even if the slot did not set it."""

    def font_size(self, element: int) -> float | None:
        return self.font_sizes.get(element) or self.styles.font_size(element)


class Slot(Protocol):
    """A `variant` names a part of a slot: a prefix such as `md:`, or a nested block. Empty is the plain part."""

    @property
    def key(self) -> str:
        """The same for every element that it styles, and in every reading of the same file."""

    @property
    def file(self) -> File: ...

    @property
    def cost(self) -> float:
        """How much less a reviewer would like a new property here than in the element's main slot."""

    def gives(self, applied: Applied, name: str) -> str | None:
        """Return the variant in which this slot has written a served declaration; None if it has not."""

    def sets(self, name: str) -> bool:
        """Return whether it says anything about a longhand."""

    def overrides(self, applied: Applied, holder: "Holding | None", name: str) -> str | None:
        """Return the variant in which it could beat a declaration, which is a weaker slot's or none's."""

    def offset(self, name: str, variant: str) -> int:
        """Return where a longhand is written, or would be."""

    def splices(self, edits: Sequence[StyleEdit], around: EditContext) -> list[Splice]:
        """Return the changes to its file. Raises `Unfixable`."""


class Holding(NamedTuple):
    """The part of a slot that gives an element a value."""

    slot: Slot
    variant: str
