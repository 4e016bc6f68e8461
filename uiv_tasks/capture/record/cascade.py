"""Recording the page's style rules, from which review names the line behind each difference."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace
from playwright.async_api import Error

from uiv_tasks.capture.page.world import World
from uiv_tasks.capture.record.source_maps import load_source_map, path_of
from uiv_tasks.formats.cascade import Cascade, Rule, Sheet
from uiv_tasks.formats.page import Measurements
from uiv_tasks.model.limits import MAX_STYLE_BYTES

OWN_MACHINE = {None, "localhost", "127.0.0.1", "::1"}


class Found(msgspec.Struct):
    kind: Literal["linked", "embedded", "attributes"]
    url: str
    depth: int
    digest: str
    file: str = ""
    """Vite's dev id."""
    map: str = ""


class RulesReply(msgspec.Struct):
    sheets: list[Found]
    rules: list[Rule]
    longhands: dict[str, list[str]]


class Recorder:
    """Made before the session enables CSS, which is when the browser announces its sheets."""

    def __init__(self, world: World, page_url: str) -> None:
        self._world, self._page_url = world, page_url
        self._headers: list[dict[str, Any]] = []
        world.session.on("CSS.styleSheetAdded", lambda event: self._headers.append(event["header"]))

    async def add_to(self, page: Measurements) -> None:
        """A verdict needs none of this, so a failure is only noted."""
        try:
            page.cascade = await self._record()
        except (Error, ValueError) as error:
            page.notes.append(f"The style rules could not be read, so no difference names its source: {error}")

    async def _record(self) -> Cascade:
        if sum(header["length"] for header in self._headers) > MAX_STYLE_BYTES:
            raise ValueError(f"they are over the limit of {MAX_STYLE_BYTES:,} bytes.")
        linked = {h["sourceURL"]: h for h in self._headers if h["sourceURL"] and not h["isInline"]}
        texts = dict(zip(linked, await asyncio.gather(*map(self._text, linked.values())), strict=True))
        reading = msgspec.json.decode(await self._world.run("rules", texts=texts), type=RulesReply)
        used = {rule.sheet for rule in reading.rules}
        sheets = await asyncio.gather(*(self._sheet(found, n in used) for n, found in enumerate(reading.sheets)))
        return Cascade(sheets=sheets, rules=reading.rules, longhands=reading.longhands)

    async def _text(self, header: dict[str, Any]) -> str:
        reply = await self._world.session.send("CSS.getStyleSheetText", {"styleSheetId": header["styleSheetId"]})
        return str(reply["text"])

    async def _sheet(self, found: Found, used: bool) -> Sheet:
        sheet = Sheet(kind=found.kind, depth=found.depth, digest=found.digest)
        if urlsplit(found.url).hostname not in {*OWN_MACHINE, urlsplit(self._page_url).hostname}:
            return replace(sheet, kind="foreign")
        sheet.path = found.file.partition("?")[0] or path_of(found.url)
        sheet.on_disk = not found.file and found.url.startswith("file:")
        if found.map and used:
            frame = self._headers[0]["frameId"]
            sheet.source_map = await load_source_map(self._world.session, frame, found.map, found.url, sheet.path)
        return sheet


def make_portable(cascade: Cascade, root: Path) -> None:
    """Paths inside the project start at its root, so that they hold in a clone."""
    inside = root.resolve().as_posix().rstrip("/") + "/"
    for sheet in cascade.sheets:
        if sheet.path.startswith(inside) and (sheet.on_disk or Path(sheet.path).is_file()):
            sheet.path, sheet.on_disk = sheet.path.removeprefix(inside), True
        if sheet.source_map:
            sheet.source_map.sources = [source.removeprefix(inside) for source in sheet.source_map.sources]


def scrub(cascade: Cascade, scrubbed: Callable[[str], str]) -> None:
    for sheet in cascade.sheets:
        sheet.path = scrubbed(sheet.path)
    for rule in cascade.rules:
        # Of a selector, only an attribute's value can be data; a short password may well be a class's name too.
        rule.within = [scrubbed(prelude) if "=" in prelude else prelude for prelude in rule.within]
        for match in rule.matches:
            match.selector = scrubbed(match.selector) if "=" in match.selector else match.selector
        rule.declarations = [
            replace(one, value=scrubbed(one.value)) if one.name.startswith("--") else one for one in rule.declarations
        ]
