"""Calls to Figma's REST API, and what each refusal means."""

import asyncio
import re
import time
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any

import httpx2

from uiv_tasks.figma import network
from uiv_tasks.figma.documents import parse_json
from uiv_tasks.figma.problems import SAVED_EXPORT, blocked, quoted
from uiv_tasks.figma.refusals import TooMuch
from uiv_tasks.model.errors import Blocked
from uiv_tasks.model.limits import MAX_JSON_BYTES

DEFAULT_URL = "https://api.figma.com"
NEW_TOKEN = "a personal access token with the scope file_content:read (Figma > Settings > Security)"
SET_TOKEN = f"Set FIGMA_TOKEN, in the environment or `.env`, to {NEW_TOKEN}"
_TOO_MUCH = re.compile("time ?out|timed out|too (large|big|many|long)", re.IGNORECASE)
_MAX_WAIT = 60
_ATTEMPTS = 4
_YEAR = 365 * 86400


def find_token(env: Mapping[str, str]) -> str:
    return env.get("FIGMA_TOKEN", "").strip() or env.get("FIGMA_ACCESS_TOKEN", "").strip()


class Api:
    def __init__(self, env: dict[str, str], timeout: float, instead: str = SAVED_EXPORT) -> None:
        """`instead` is what the user can do while Figma cannot be asked."""
        self.timeout = timeout
        self._or_else = f", or {instead}." if instead else "."
        self._url = network.address(env, "FIGMA_API_URL", DEFAULT_URL)
        written = find_token(env)
        self._token = written.removeprefix("Bearer ")
        if not re.fullmatch(r"[!-~]+", self._token):
            message = "The Figma token holds a space or a character that no token has."
            raise blocked("figma_token_rejected", message, "Paste the token into FIGMA_TOKEN again.")
        is_oauth = written.startswith(("figu_", "Bearer "))
        self._headers = {"Authorization": f"Bearer {self._token}"} if is_oauth else {"X-Figma-Token": self._token}

    async def get(self, path: str, **query: str | None) -> dict[str, Any]:
        """One call, with the short waits that Figma asks for, all within the timeout."""
        url = self._url.copy_with(
            path=f"{self._url.path.rstrip('/').removesuffix('/v1')}/v1/{path}",
            params={key: value for key, value in query.items() if value},
        )
        deadline = time.monotonic() + self.timeout
        for attempt in range(1, _ATTEMPTS + 1):
            response, content = await self._send(url, deadline - time.monotonic())
            if response.status_code != httpx2.codes.TOO_MANY_REQUESTS:
                break
            asked = _retry_after(response)
            wait = attempt if asked is None else asked
            if attempt == _ATTEMPTS or wait > min(_MAX_WAIT, deadline - time.monotonic()):
                raise self._rate_limited(response, asked)
            await asyncio.sleep(wait)
        reply = _object(content)
        if response.status_code != httpx2.codes.OK or (reply and (reply.get("err") or reply.get("error"))):
            raise self._refusal(response, reply or {}, path.split("/")[1])
        if reply is None:
            raise self.unexpected("is not Figma's JSON")
        return reply

    def unexpected(self, fault: str) -> Blocked:
        message = f"The reply from {network.host(self._url)} {fault}."
        return blocked("figma_reply_invalid", message, "Check FIGMA_API_URL and any proxy in between, and run again.")

    async def _send(self, url: httpx2.URL, timeout: float) -> tuple[httpx2.Response, bytes]:
        # Redirects are not followed: the token would go with them.
        try:
            async with (
                asyncio.timeout(timeout),
                network.client(url) as http,
                http.stream("GET", url, headers=self._headers) as response,
            ):
                return response, await network.body(response, MAX_JSON_BYTES)
        except TimeoutError:
            message = f"{network.host(url)} did not answer within {self.timeout:g} s."
            refusal = blocked("figma_timeout", message, network.RAISE_TIMEOUT)
            # Figma works on a render for longer than the usual timeout before it gives up itself.
            raise (TooMuch(refusal, doubtful=True) if "format" in url.params else refusal) from None
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            message = f"{network.host(url)} cannot be reached: {self._said(str(error) or type(error).__name__)}."
            raise blocked("figma_unreachable", message, f"Check the network{self._or_else}") from None

    def _said(self, words: object) -> str:
        return quoted(str(words).replace(self._token, "[token]"), 200)

    def _refusal(self, response: httpx2.Response, reply: dict[str, Any], file_key: str) -> Blocked:
        status = response.status_code
        if status == httpx2.codes.OK and isinstance(reply.get("status"), int):
            status = reply["status"]
        words = reply.get("err") or reply.get("message")
        seen = f"Figma answered {status} for file {file_key}" + (f": {self._said(words)}." if words else ".")
        if status == 401 or (status == 403 and re.search("token|scope", str(words), re.IGNORECASE)):
            return blocked("figma_token_rejected", seen, f"Set FIGMA_TOKEN to {NEW_TOKEN}.")
        if status == 403:
            return blocked("figma_access_denied", seen, "Set FIGMA_TOKEN to a token of an account that can open it.")
        if status == 404:
            return blocked("figma_file_not_found", seen, "Check that the link opens for the token's account.")
        said_too_much = bool(_TOO_MUCH.search(str(words)))
        if status in (413, 414) or (status == 400 and said_too_much):
            refusal = blocked("figma_request_too_large", seen, f"Link to a smaller frame inside it{self._or_else}")
            return TooMuch(refusal, doubtful=False)
        if status >= 500:
            refusal = blocked("figma_server_error", seen, "Run again later; if it persists, link to a smaller frame.")
            return TooMuch(refusal, doubtful=not said_too_much) if status in (500, 504) else refusal
        if 300 <= status < 400:
            message = f"{network.host(self._url)} answered with a redirect, which the token is never sent along."
            return blocked("figma_redirected", message, "Set FIGMA_API_URL to the API's own address.")
        return blocked("figma_request_refused", seen, "Copy the frame's link from Figma again, into the recipe.")

    def _rate_limited(self, response: httpx2.Response, wait: float | None) -> Blocked:
        headers = {"plan": "X-Figma-Plan-Tier", "limit type": "X-Figma-Rate-Limit-Type"}
        facts = [f"{k} {self._said(response.headers[h])}" for k, h in headers.items() if h in response.headers]
        seen = "Figma's rate limit is used up" + (f" ({', '.join(facts)})" if facts else "")
        is_lowest = response.headers.get(headers["plan"], "").lower() == "starter"
        why = " The limit follows the file's plan, and a file in Drafts may have the lowest." if is_lowest else ""
        if wait is None:
            return blocked("figma_rate_limited", f"{seen}.{why}", f"Run again in a minute{self._or_else}")
        when = f"{datetime.now(UTC) + timedelta(seconds=wait):%Y-%m-%d %H:%M:%S} UTC"
        message = f"{seen}: it asks to wait {_duration(wait)}, until {when}.{why}"
        return blocked("figma_rate_limited", message, f"Run again after {when}{self._or_else}")


def _object(content: bytes) -> dict[str, Any] | None:
    try:
        reply = parse_json(content, "Figma's reply")
    except Blocked:
        return None
    return reply if isinstance(reply, dict) else None


def _retry_after(response: httpx2.Response) -> float | None:
    text = response.headers.get("Retry-After", "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        return min(float(text), _YEAR)
    try:
        return min(max(0.0, parsedate_to_datetime(text).timestamp() - time.time()), _YEAR)
    except (ValueError, OverflowError):
        return None


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.3g} {unit} ({seconds:.0f} s)"
    return f"{seconds:.0f} s"
