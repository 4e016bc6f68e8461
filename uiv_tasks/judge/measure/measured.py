"""A value with how sure it is, so that one check serves values read from layers and values read from pixels."""

from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T", covariant=True)


@dataclass(frozen=True)
class Measured(Generic[T]):
    """One of the design's values."""

    value: T
    uncertainty: float = 0
    """How far the true value may be from it, in the value's own unit. What a layer states is exact."""
    on_page: T | None = None
    """The page's value measured in the same way, where that may not be what its styles say."""


@dataclass(frozen=True)
class CannotTell:
    """The result where the evidence does not show a value. It never raises a row."""

    reason: str
