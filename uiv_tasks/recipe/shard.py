"""One machine's share of the items."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from uiv_tasks.model.errors import UsageError


class Shard(NamedTuple):
    number: int
    total: int

    @classmethod
    def parse(cls, text: str) -> "Shard":
        """Raises `UsageError`."""
        found = re.fullmatch(r"\s*([0-9]{1,6})\s*/\s*([0-9]{1,6})\s*", text)
        if not found or not 1 <= int(found[1]) <= int(found[2]):
            raise UsageError(f"A shard is i/n with i from 1 to n, such as 2/4, not {text!r}.")
        return cls(int(found[1]), int(found[2]))

    def share(self, names: Iterable[str]) -> list[str]:
        """Dealt out in turn, so that the variants of one heavy page, which sort together, are spread."""
        return sorted(names)[self.number - 1 :: self.total]

    def __str__(self) -> str:
        return f"{self.number}/{self.total}"
