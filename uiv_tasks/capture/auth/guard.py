"""Stopping any request that would carry what is typed into a login to an origin that the recipe does not name."""

import base64
from contextlib import suppress
from typing import Any
from urllib.parse import unquote_plus

from playwright.async_api import Error

from uiv_tasks.capture.page.address import origin, trusted_origins
from uiv_tasks.capture.page.tab import Tab
from uiv_tasks.system.secrets import spellings

TELLING_LENGTH = 5


class Guard:
    """Through CDP, as Playwright's own routes do not see where a redirect takes a request."""

    def __init__(self, tab: Tab) -> None:
        self.stopped: list[str] = []
        self._tab = tab
        self._trusted = trusted_origins(tab.job.item)
        self._typed: set[str] = set()

    def watch(self, value: str) -> None:
        # A short answer such as "1" or "en" is in many an innocent request.
        if value in self._tab.secrets or len(value) >= TELLING_LENGTH:
            self._typed |= spellings(value)

    async def decide(self, event: dict[str, Any]) -> None:
        request, which = event["request"], {"requestId": event["requestId"]}
        leaks = origin(request["url"]) not in self._trusted and any(v in _contents(request) for v in self._typed)
        if leaks:
            self.stopped.append(request["url"])
        with suppress(Error):  # The page gave the request up meanwhile.
            if leaks:
                await self._tab.cdp.send("Fetch.failRequest", which | {"errorReason": "BlockedByClient"})
            else:
                await self._tab.cdp.send("Fetch.continueRequest", which)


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


async def post_guard(tab: Tab) -> Guard:
    """The guard stays on until the tab closes, since a script can hold on to what it saw typed."""
    guard = Guard(tab)
    tab.cdp.on("Fetch.requestPaused", guard.decide)
    await tab.cdp.send("Fetch.enable")
    return guard
