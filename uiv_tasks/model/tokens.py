"""What the judge asks about the project's tokens. `sources` answers, and `pipeline` brings the two together."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class DesignToken(NamedTuple):
    """A variable that the design binds, with the value that it has on one layer."""

    id: str
    name: str
    value: str
    """As the judge writes values."""


class WrongToken(NamedTuple):
    """A definition in the project that gives a token another value than the design does."""

    token: DesignToken
    actual: str
    source: str
    variable: str = ""
    """The custom property to change; empty where a JSON file defines the token."""
    written: str = ""
    """The custom property's value as it is written."""
    alias: str = ""
    """The custom property that it should refer to, where it refers to another."""
    also: str = ""
    """The line of a JSON file that has the wrong value too."""


class WrittenValue(NamedTuple):
    """A value that a declaration spells out."""

    declaration: object
    """Equal for all the elements and longhands that one declaration sets."""
    property: str
    text: str
    source: str | None
    """None for the arbitrary value of a utility class, whose line is in the markup."""


class ProjectTokens(Protocol):
    """Elements are indexes into the capture's `elements`, and properties are physical longhands or `Edit`'s names."""

    def name(self, id: str) -> str:
        """Return the name of the variable with this id, or nothing."""

    def same(self, one: str, other: str) -> bool:
        """Return whether two CSS values are one colour, length, number or font."""

    def variable(self, token: DesignToken, element: int) -> str:
        """Return the token's custom property, if that has the token's value on the element."""

    def wrong_variable(self, element: int, name: str, design: Sequence[DesignToken]) -> WrongToken | None:
        """Return the wrong definition that a property of the element draws on. `design` is all that the frame binds."""

    def wrong_entry(self, token: DesignToken, actual: str) -> WrongToken | None:
        """Return the token's entry in a JSON file, if that has this value and never the design's."""

    def literal(self, element: int, name: str, value: str) -> WrittenValue | None:
        """Return the declaration in the project that gives the element this value, with no variable."""
