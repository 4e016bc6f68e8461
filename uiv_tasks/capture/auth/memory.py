"""What one process remembers of its logins. None of it is written to disk."""

import time
from dataclasses import dataclass, field

import msgspec

from uiv_tasks.capture.auth.credentials import variables
from uiv_tasks.capture.auth.state import State
from uiv_tasks.capture.page.address import origin, page_url
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.schema import Account

REJECTION_SECONDS = 600
"""How long rejected credentials are left alone: many items must not lock an account, nor `watch` refuse for ever."""


@dataclass
class Login:
    """Shared by the items that have the same origin and the same credentials."""

    state: State | None = None
    basic: Account | None = None
    how: str = ""
    pages: set[tuple[str, str]] = field(default_factory=set)
    """The items, with their addresses, that turned out to need it."""


@dataclass
class Memory:
    secrets: set[str] = field(default_factory=set, repr=False)
    _logins: dict[bytes, Login] = field(default_factory=dict, repr=False)
    _rejections: dict[bytes, float] = field(default_factory=dict, repr=False)

    def login(self, item: Item) -> Login:
        key = _key(item, str(item.root), item.recipe.auth, variables(item.env))
        return self._logins.setdefault(key, Login())

    def reject(self, item: Item, credentials: list[str]) -> None:
        self._rejections[_key(item, credentials)] = time.monotonic() + REJECTION_SECONDS

    def was_rejected(self, item: Item, credentials: list[str]) -> bool:
        return time.monotonic() < self._rejections.get(_key(item, credentials), 0)


def _key(item: Item, *parts: object) -> bytes:
    return msgspec.json.encode([origin(page_url(item)), *parts], order="deterministic")
