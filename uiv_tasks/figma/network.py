"""What the REST and MCP sources share: addresses, downloads, and running them from plain code."""

import asyncio
import os
import ssl
from collections.abc import Callable, Coroutine, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

import httpx2

from uiv_tasks.figma.problems import blocked
from uiv_tasks.figma.refusals import Expired, TooMuch
from uiv_tasks.model.errors import Blocked
from uiv_tasks.model.limits import MAX_IMAGE_BYTES

T = TypeVar("T")

RAISE_TIMEOUT = "Run again, with a higher `timeout` in the recipe if the frame is large."
_DOWNLOADS_AT_ONCE = 8
_GONE = (httpx2.codes.FORBIDDEN, httpx2.codes.NOT_FOUND, httpx2.codes.GONE)


def run(work: Coroutine[Any, Any, T]) -> T:
    """Requests are asynchronous so that a deadline can cut one off at any point, however slowly it trickles."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        in_loop = False
    else:
        in_loop = True
    if not in_loop:
        return asyncio.run(work)
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, work).result()


def web_url(text: str) -> httpx2.URL | None:
    try:
        url = httpx2.URL(text)
        usable = url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 2**16
    except (httpx2.InvalidURL, ValueError):
        return None
    return url if usable else None


def address(env: dict[str, str], variable: str, default: str) -> httpx2.URL:
    url = web_url(env.get(variable, "").strip() or default)
    if url is None:
        message = f"{variable} is not an http:// or https:// address."
        raise blocked("figma_address_invalid", message, f"Correct {variable}, or unset it to use {default}.")
    return url


def host(url: httpx2.URL) -> str:
    """All that a message shows of an address, since the rest may hold a password or a signature."""
    return url.netloc.decode()


def is_local(url: httpx2.URL) -> bool:
    """A company's proxy cannot reach this machine, and has no business seeing what is sent to it."""
    return url.host in ("localhost", "127.0.0.1", "::1")


def client(url: httpx2.URL) -> httpx2.AsyncClient:
    try:
        trusted = not is_local(url)
        verify = _certificates(trusted, os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))
        return httpx2.AsyncClient(timeout=None, trust_env=trusted, verify=verify)
    except (OSError, ValueError, ImportError, httpx2.InvalidURL) as error:
        message = f"The environment's proxy or certificate settings cannot be used ({type(error).__name__})."
        raise blocked("figma_unreachable", message, "Correct HTTPS_PROXY, ALL_PROXY or SSL_CERT_FILE.") from error


@cache
def _certificates(trust_env: bool, *_settings: str | None) -> ssl.SSLContext:
    """Loading them takes longer than many a download."""
    return httpx2.create_ssl_context(trust_env=trust_env)


async def body(response: httpx2.Response, limit: int) -> bytes:
    content = bytearray()
    async for chunk in response.aiter_bytes():
        content += chunk
        if len(content) > limit:
            message = f"The reply from {host(response.url)} is over the limit of {limit // 10**6} MB."
            raise TooMuch(blocked("design_too_large", message, "Link to a smaller frame."), doubtful=False)
    return bytes(content)


async def download(link: str, timeout: float) -> bytes:
    """An image, through a client of its own that has never seen the token."""
    url = web_url(link)
    if url is None:
        raise blocked("figma_reply_invalid", "Figma gave no web address for the image.", "Run again.")
    try:
        async with asyncio.timeout(timeout), client(url) as http, http.stream("GET", url, follow_redirects=True) as got:
            if got.status_code == httpx2.codes.OK:
                return await body(got, MAX_IMAGE_BYTES)
            seen = f"it answered {got.status_code}"
            kind = Expired if got.status_code in _GONE else Blocked
    except TimeoutError as error:
        message = f"The image did not arrive from {host(url)} within {timeout:g} s."
        raise blocked("figma_timeout", message, RAISE_TIMEOUT) from error
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        seen, kind = f"the connection failed ({type(error).__name__})", Blocked
    message = f"The image could not be downloaded from {host(url)}: {seen}."
    mend = f"Check that this machine may reach {host(url)}, and run again."
    raise kind("figma_download_failed", "figma", message, mend)


async def download_all(links: Mapping[str, str], timeout: float, take: Callable[[str, bytes | Blocked], None]) -> None:
    """`take` gets each name in `links`, with its outcome, as soon as that is known."""
    slots = asyncio.Semaphore(_DOWNLOADS_AT_ONCE)
    stalled: list[Blocked] = []

    async def fetch(name: str, link: str) -> None:
        outcome: bytes | Blocked
        async with slots:
            try:
                # Once the image host has stalled, those still in the queue do not each wait for it in turn.
                outcome = stalled[0] if stalled else await download(link, timeout)
            except Blocked as refusal:
                outcome = refusal
                if refusal.blocker.type == "figma_timeout":
                    stalled.append(refusal)
            take(name, outcome)

    await asyncio.gather(*(fetch(name, link) for name, link in links.items()))
