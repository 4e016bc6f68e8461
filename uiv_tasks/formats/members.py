"""Which things a row covers, so that it can be found again when other fixes have changed it.

A row's `members` has one word for each thing: short hashes of its layer, its selector and its kind, with dots between
them. Each hash includes the property. Two words name one thing if they share the layer or the selector, since a fix
may change either.
"""

import hashlib
from typing import NamedTuple

DIGITS = 6
WHOLE = "*"


class Member(NamedTuple):
    layer: str = ""
    selector: str = ""
    kind: str = ""
    """Equal for things that the same rules style, and for which the design has one value."""
    whole: bool = False
    """Nothing of its kind was right, so the row also stands for those that another mistake hides."""

    def __str__(self) -> str:
        return f"{self.layer}.{self.selector}.{self.kind}{WHOLE * self.whole}"


def mark(*parts: object) -> str:
    return hashlib.sha256("\n".join(map(str, parts)).encode(errors="replace")).hexdigest()[:DIGITS]


def marks_of(members: str) -> set[str]:
    """Return the hashes by which any of these things is known again."""
    found = set()
    for word in members.split():
        layer, _, rest = word.partition(".")
        selector, _, kind = rest.partition(".")
        found |= {layer, selector, kind.removesuffix(WHOLE) if kind.endswith(WHOLE) else ""}
    return found - {""}


def every_mark(members: str) -> list[str]:
    return members.replace(WHOLE, "").replace(".", " ").split()


def count_known(members: str, marks: set[str]) -> int:
    """Count the members that one of the marks names."""
    return sum(not marks.isdisjoint(every_mark(word)) for word in members.split())


def all_seen(members: str, seen: str) -> bool:
    """Return whether there are members, and each is one of `seen`."""
    return 0 < count_known(members, marks_of(seen)) == len(members.split())
