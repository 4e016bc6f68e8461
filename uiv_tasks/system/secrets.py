"""Keeping passwords, tokens and session ids out of all that uiv writes, prints or hands to another program."""

import base64
import html
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from urllib.parse import quote, quote_plus, unquote, urlsplit

import msgspec

from uiv_tasks.recipe.item import Item
from uiv_tasks.system.tuning import untuned

HIDDEN = "[secret]"
SECRET_NAME = re.compile(r"passw|pass(?![a-z])|passcode|pwd|secret|token|api_?key|(?<![a-z])(pin|otp)(?![a-z])", re.I)
LOGIN_PREFIX = "TSH_UI_LOGIN_"
TEST_PREFIXES = ("E2E_", "TEST_", "PLAYWRIGHT_")
RECOGNISABLE = re.compile(
    r"(?P<name>[?&#][\w-]{0,30}(?:token|secret|password|api_?key|session_?id|signature)=|\bBearer (?=\S{16}))"
    r"[^&#\s\"']+|\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+",
    re.IGNORECASE,
)
LONG = 8
"""A shorter secret is hidden only where it stands as a word of its own."""
MAX_MESSAGE = 500


def spellings(secret: str) -> set[str]:
    """The ways in which a page, an address or a log writes it."""
    written = {secret, " ".join(secret.split()), html.escape(secret), secret.replace("'", "''")}
    written |= {json.dumps(secret, ensure_ascii=escaped)[1:-1] for escaped in (True, False)}
    written |= {quote(secret, safe=""), quote(secret, safe="!*'()"), quote(secret), quote_plus(secret)}
    return written - {""}


class Secrets:
    def __init__(self, item: Item, typed: set[str], design_texts: Iterable[str] = ()) -> None:
        """`typed` is shared by the captures of a process: a page may show what an earlier one typed."""
        self._typed = typed
        self._given = set(_in_recipe(item))
        self._design = " ".join(design_texts).casefold()
        self.add()

    def add(self, *values: str) -> None:
        self._typed.update(values)
        # A development password such as "password" is also a word of the design, which the judge has to find.
        self.pattern = _pattern_for(v for v in self._given | self._typed if v.casefold() not in self._design)

    def __contains__(self, value: str) -> bool:
        return value in self._given or value in self._typed

    def scrub(self, text: str, mark: str = HIDDEN) -> str:
        return RECOGNISABLE.sub(lambda match: (match["name"] or "") + mark, self.pattern.sub(mark, text))

    def line(self, text: str) -> str:
        """Scrubbed first and shortened after, so that no cut leaves half a secret."""
        plain = " ".join(self.scrub(text).split())
        return plain if len(plain) <= MAX_MESSAGE else plain[: MAX_MESSAGE - 1] + "…"


def scrubber_for(item: Item) -> Callable[[str], str]:
    """For what another program is told and says. That takes in user names, and the keys that such a program runs on."""
    logins = [value for name, value in item.env.items() if name.startswith(LOGIN_PREFIX)]
    keys = [v for name, v in item.env.items() if SECRET_NAME.search(name) and len(v) >= LONG and "PWD" not in name]
    return Secrets(item, {*logins, *keys}).scrub


def without_secrets(env: Mapping[str, str]) -> dict[str, str]:
    """The environment for another program, which needs neither the Figma token nor the page's login."""
    ours = (LOGIN_PREFIX, "FIGMA_TOKEN", "FIGMA_ACCESS_TOKEN")
    return {name: value for name, value in untuned(env).items() if not name.startswith(ours)}


def _pattern_for(values: Iterable[str]) -> re.Pattern[str]:
    forms = sorted({form for value in values if value.strip() for form in spellings(value)}, key=len, reverse=True)
    parts = [re.escape(form) if len(form) >= LONG else rf"(?<![\w-]){re.escape(form)}(?![\w-])" for form in forms]
    return re.compile("|".join(parts) or "(?!)", re.IGNORECASE)


def _in_recipe(item: Item) -> Iterator[str]:
    named = set(re.findall(r"\$\{(\w+)", msgspec.json.encode(item.written).decode()))
    for name, value in item.env.items():
        if (name in named or name.startswith((LOGIN_PREFIX, *TEST_PREFIXES, "FIGMA_"))) and SECRET_NAME.search(name):
            yield value
    if password := urlsplit(item.recipe.url).password:
        yield unquote(password)
    if auth := item.recipe.auth:
        for account in filter(None, (auth.account, auth.basic)):
            yield account.password
            yield base64.b64encode(f"{account.username}:{account.password}".encode()).decode()
        for step in auth.steps:
            if step.action == "fill" and step.value and SECRET_NAME.search(step.selector or ""):
                yield step.value
