"""`ignore_https_errors`: going on past a certificate that is not trusted, at the page's own origin and no other.

Playwright's option of that name holds for every origin, and Chromium's flags for every page of the browser.
"""

import re

from uiv_tasks.capture.devtools import DevTools
from uiv_tasks.capture.job import blocked
from uiv_tasks.capture.page.address import origin, page_url
from uiv_tasks.model.errors import Blocked
from uiv_tasks.recipe.item import Item

KEY = "ignore_https_errors"
_TRUST = "Trust the server's certificate on this machine (mkcert does this)"


class Certificates:
    """The errors that one page has met, by origin."""

    def __init__(self, item: Item) -> None:
        self._own, self._asked = origin(page_url(item)), item.recipe.ignore_https_errors
        self._errors: dict[str, str] = {}

    async def watch(self, devtools: DevTools) -> None:
        if self._asked:
            await devtools.decide_on_certificates(self._allows)

    def _allows(self, url: str, error: str) -> bool:
        at = origin(re.sub(r"^wss:", "https:", url))  # A dev server's socket is a part of its origin.
        self._errors.setdefault(at, error.removeprefix("net::"))
        return at == self._own

    def notes(self) -> list[str]:
        return [
            f"The certificate of {at} is not trusted ({error}). `{KEY}` allowed it, for that origin alone."
            if at == self._own
            else f"Nothing was loaded from {at}: its certificate is not trusted ({error}), and `{KEY}` is not for it."
            for at, error in self._errors.items()
        ]

    def refusal(self, url: str, code: str) -> Blocked | None:
        """Return the blocker for a page that did not open at `url`, if the connection's security is why."""
        at = origin(url)
        code = self._errors.get(at, code) if at != self._own else code
        if "CERT" not in code and "SSL" not in code:
            return None
        if "ERR_CERT" not in code:
            advice = "Check that the server speaks https, or use its http address."
        elif at == self._own:
            advice = f"{_TRUST}, or set `{KEY}: true` in the recipe."
        else:
            advice = f"{_TRUST}, or put the page's own address in `url`. `{KEY}` holds only for {self._own}."
        return blocked("certificate_refused", f"The browser does not trust the connection to {at} ({code}).", advice)
