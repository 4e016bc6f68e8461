"""Fetching a sheet's source map while there is still a browser. The sources' own text is left behind."""

import asyncio
import base64
import posixpath
import re
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes, urljoin, urlsplit

import msgspec
from playwright.async_api import CDPSession, Error

from uiv_tasks.capture.page.address import origin
from uiv_tasks.formats.cascade import SourceMap
from uiv_tasks.model.limits import MAX_STYLE_BYTES

FETCH_SECONDS = 2


class SourceMapFile(msgspec.Struct, rename="camel"):
    sources: list[str | None]
    mappings: str
    source_root: str | None = None


def path_of(url: str) -> str:
    """Empty for `data:`, `blob:` and the like, whose address is no place."""
    parts = urlsplit(url)
    return re.sub(r"^/(?=[A-Za-z]:/)", "", unquote(parts.path)) if parts.path.startswith("/") else ""


async def load_source_map(session: CDPSession, frame: str, link: str, base: str, path: str) -> SourceMap | None:
    """None for a map that is missing or broken, as many are: the rule is then looked for by its selector."""
    try:
        url = urljoin(base, link)
        async with asyncio.timeout(FETCH_SECONDS):
            written = msgspec.json.decode(await _content(session, frame, url, base), type=SourceMapFile)
        folder = posixpath.dirname(path_of(url) or path)
        sources = [_source(folder, written.source_root or "", source or "") for source in written.sources]
    except (Error, OSError, ValueError, RecursionError):
        return None
    return SourceMap(sources=sources, mappings=written.mappings)


def _source(folder: str, root: str, source: str) -> str:
    name = source if urlsplit(source).scheme else posixpath.join(root, source)
    return posixpath.normpath(path_of(name) if urlsplit(name).scheme else posixpath.join(folder, unquote(name)))


async def _content(session: CDPSession, frame: str, url: str, base: str) -> bytes:
    if url.startswith("data:"):
        kind, _, data = url.partition(",")
        return base64.b64decode(data) if kind.endswith(";base64") else unquote_to_bytes(data)
    if origin(url) != origin(base):
        raise ValueError("a map is taken only from where its sheet is")
    if url.startswith("file:"):
        file = Path(path_of(url))
        return file.read_bytes() if file.is_file() and file.stat().st_size <= MAX_STYLE_BYTES else b""
    # Unlike a script's fetch, this is no request of the page's, so a 404 does not end up in the report.
    options = {"disableCache": False, "includeCredentials": False}
    reply = await session.send("Network.loadNetworkResource", {"frameId": frame, "url": url, "options": options})
    stream, content = reply["resource"].get("stream"), b""
    while stream and len(content) <= MAX_STYLE_BYTES:
        part = await session.send("IO.read", {"handle": stream})
        content += base64.b64decode(part["data"]) if part.get("base64Encoded") else part["data"].encode()
        stream = None if part["eof"] else stream
    return content
