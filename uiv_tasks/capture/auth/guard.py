"""Stopping any request that would carry what is typed into a login to an origin that the recipe does not name."""

import base64
from typing import Any
from urllib.parse import unquote_plus

from uiv_tasks.capture.page.address import origin, trusted_origins
from uiv_tasks.capture.page.tab import Tab
from uiv_tasks.system.spellings import spellings

TELLING_LENGTH = 5


class Guard:
    def __init__(self, tab: Tab) -> None:
        self.stopped: list[str] = []
        self._tab = tab
        self._trusted = trusted_origins(tab.job.item)
        self._typed: set[str] = set()

    def watch(self, value: str) -> None:
        # A short answer such as "1" or "en" is in many an innocent request.
        if value in self._tab.secrets or len(value) >= TELLING_LENGTH:
            self._typed |= spellings(value)

    def allows(self, request: dict[str, Any]) -> bool:
        leaks = origin(request["url"]) not in self._trusted and any(v in _contents(request) for v in self._typed)
        if leaks:
            self.stopped.append(request["url"])
        return not leaks


def _contents(request: dict[str, Any]) -> str:
    parts = [request["url"].removeprefix(origin(request["url"]))]
    parts += [_decoded(entry.get("bytes", "")) for entry in request.get("postDataEntries", [])]
    for name, value in request["headers"].items():
        if name.lower().startswith(("authorization", "x-")):
            parts += [value, _decoded(value.removeprefix("Basic "))]
    text = "\n".join(parts)
    return f"{text}\n{unquote_plus(text)}"


def _decoded(encoded: str) -> str:
    try:
        return base64.b64decode(encoded).decode(errors="replace")
    except ValueError:
        return ""
