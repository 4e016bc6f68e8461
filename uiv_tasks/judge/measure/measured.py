"""A value with how sure it is, so that one check serves values read from layers and values read from pixels."""

from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T", covariant=True)


@dataclass(frozen=True)
class Measured(Generic[T]):
    """A value read from pixels. One that layers or styles state is exact, and is passed round bare."""

    value: T
    uncertainty: float = 0
    """How far the true value may be from it, in the value's own unit."""


@dataclass(frozen=True)
class CannotTell:
    """The result where the evidence does not show a value. It never raises a row."""

    reason: str
