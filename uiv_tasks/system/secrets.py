"""Keeping secrets out of all that uiv writes, prints or hands to another program.

A secret is a credential, or a value that a recipe took from `${NAME}`. Text is treated at three points: a capture as it
leaves the browser, a message as it enters a report, and what a fixer, a reviewer or a dev server is told or says.
Everything else is made from those, or from `Item.written`.
"""

import base64
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast
from urllib.parse import unquote, urlsplit

import msgspec

from uiv_tasks.model.errors import Blocker
from uiv_tasks.recipe.filled import filled_values
from uiv_tasks.system.spellings import LONG, Finder, as_secret, as_word, ungrouped
from uiv_tasks.system.tuning import untuned

if TYPE_CHECKING:
    from uiv_tasks.recipe.item import Item

T = TypeVar("T")
HIDDEN = "[secret]"
SECRET_NAME = re.compile(r"passw|pass(?![a-z])|passcode|pwd|secret|token|api_?key|(?<![a-z])(pin|otp)(?![a-z])", re.I)
LOGIN_PREFIX = "TSH_UI_LOGIN_"
TEST_PREFIXES = ("E2E_", "TEST_", "PLAYWRIGHT_")
RECOGNISABLE = re.compile(
    r"(?P<name>[?&#][\w-]{0,30}(?:token|secret|password|api_?key|session_?id|signature)=|\bBearer (?=\S{16}))"
    r"(?!\$\{)[^&#\s\"']+|\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+",
    re.IGNORECASE,
)
MAX_MESSAGE = 500
_USER_AND_PASSWORD = re.compile(r"(?<=://)[^/\s:@]*:[^/\s]*@")


class Secrets:
    """An item's secrets. A credential becomes `[secret]`, and any other value becomes its `${NAME}`."""

    def __init__(self, item: "Item", typed: set[str], design_texts: Iterable[str] = ()) -> None:
        """`typed` is shared by the captures of a process: a page may show what an earlier one typed."""
        self._item, self._typed = item, typed
        self._filled = list(filled_values(item))
        self._design = _plain(" ".join(design_texts))
        self._styled = ""

    def add(self, *values: str) -> None:
        """Take further credentials."""
        self._typed.update(values)
        self._forget()

    def spare(self, selectors: Iterable[str]) -> None:
        """A value that the page's own style rules name, such as a theme's, is part of its code."""
        self._styled = _plain(" ".join(selectors))
        self._forget()

    def __contains__(self, value: str) -> bool:
        """Whether it is a credential, which may be typed only at the app's own origins."""
        return value in self._given or value in self._typed

    def scrub(self, text: str, mark: str | None = None) -> str:
        """For evidence, which must stay true: only credentials and telling values are taken out."""
        text = self.anywhere.replace(text, lambda own: mark or own)
        return RECOGNISABLE.sub(lambda match: (match["name"] or "") + (mark or HIDDEN), text)

    def unfilled(self, text: str) -> str:
        """For text that quotes the recipe: every variable has its name back, and no URL has a password."""
        return _USER_AND_PASSWORD.sub("", self._variables.replace(text))

    def blocker(self, blocker: Blocker) -> Blocker:
        return Blocker(blocker.type, blocker.step, self.unfilled(blocker.message), self.unfilled(blocker.next))

    def message(self, text: str) -> str:
        """For a message or a log, which may quote both the recipe and the page."""
        return self.scrub(self.unfilled(text))

    def line(self, text: str) -> str:
        """Scrubbed first and shortened after, so that no cut leaves half a secret."""
        plain = " ".join(self.message(text).split())
        return plain if len(plain) <= MAX_MESSAGE else plain[: MAX_MESSAGE - 1] + "…"

    def selector(self, selector: str) -> str:
        """Return a selector that also matches in a capture whose attributes have been scrubbed."""
        marked = self.anywhere.replace(selector, lambda mark: re.sub(r"\W", r"\\\g<0>", mark)) if self._filled else ""
        return f"{selector}, {marked}" if marked and marked != selector else selector

    @cached_property
    def anywhere(self) -> Finder:
        """Finds what is a secret wherever it turns up, unless the design shows it: the judge has to find that."""
        public = f"{self._design} {self._styled}"
        telling = [one for one in self._filled if one.telling and not _holds(public, one.value)]
        marks = {pattern: f"${{{one.name}}}" for one in telling for pattern in _as_telling(one.value)}
        credentials = [value for value in self._given | self._typed if not _holds(self._design, value)]
        return Finder(marks | {pattern: HIDDEN for value in credentials for pattern in as_secret(value)})

    @cached_property
    def in_words(self) -> Finder:
        """Finds ordinary values that were typed, in the page's words. A design with no text may show any of them."""
        words = [one for one in self._filled if self._design and one.typed and not one.telling]
        unseen = [one for one in words if not _holds(self._design, one.value)]
        return Finder({f"(?i:{pattern})": f"${{{one.name}}}" for one in unseen for pattern in as_word(one.value)})

    @cached_property
    def _variables(self) -> Finder:
        marks = {
            pattern: f"${{{one.name}}}"
            for one in self._filled
            for pattern in (_as_telling(one.value) if one.telling else _as_quoted(one.value))
        }
        # A command or a path that the user is to copy stays whole, though a value may be the item's name too.
        folder = self._item.shown(self._item.folder)
        return Finder(marks, rf"\buiv [a-z]+ {re.escape(self._item.name)}(?![\w-])|{re.escape(folder)}")

    @cached_property
    def _given(self) -> set[str]:
        return set(_credentials(self._item))

    def _forget(self) -> None:
        self.__dict__.pop("anywhere", None)


def for_program(item: "Item", design_texts: Iterable[str] = (), more: Iterable[str] = ()) -> Secrets:
    """For what another program is told and says. That takes in user names, and the keys that such a program runs on."""
    logins = [value for name, value in item.env.items() if name.startswith(LOGIN_PREFIX)]
    keys = [value for name, value in item.env.items() if _is_credential(name, value) and len(value) >= LONG]
    return Secrets(item, {*logins, *keys, *more}, design_texts)


def scrubber_for(item: "Item", more: Iterable[str] = ()) -> Callable[[str], str]:
    """Return what treats the output of a program that was told nothing of the design."""
    return for_program(item, more=more).message


def scrubbed(value: T, scrub: Callable[[str], str]) -> T:
    """Return a copy of structs, lists and mappings in which `scrub` has treated every text."""
    result: Any = value
    if isinstance(value, msgspec.Struct):
        result = msgspec.structs.replace(value, **scrubbed(msgspec.structs.asdict(value), scrub))
    elif isinstance(value, dict):
        result = {key: scrubbed(inner, scrub) for key, inner in value.items()}
    elif type(value) in (list, tuple):
        result = type(result)(scrubbed(inner, scrub) for inner in result)
    elif isinstance(value, str):
        result = scrub(value)
    return cast(T, result)


def without_secrets(env: Mapping[str, str]) -> dict[str, str]:
    """The environment for another program, which needs neither the Figma token nor the page's login."""
    ours = (LOGIN_PREFIX, "FIGMA_TOKEN", "FIGMA_ACCESS_TOKEN")
    return {name: value for name, value in untuned(env).items() if not name.startswith(ours)}


def agent_env(env: Mapping[str, str]) -> dict[str, str]:
    """The same for a fixer or a reviewer. Claude Code will not start with the `CLAUDECODE` that it sets itself."""
    return {name: value for name, value in without_secrets(env).items() if name != "CLAUDECODE"}


def _as_telling(value: str) -> list[str]:
    return as_secret(value) if len(value) >= LONG else [f"(?i:{pattern})" for pattern in as_word(value)]


def _as_quoted(value: str) -> list[str]:
    """The recipe's reader turns a path's backslashes and a locale's underscores."""
    return [pattern for form in {value, value.replace("\\", "/"), value.replace("_", "-")} for pattern in as_word(form)]


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


def _holds(text: str, value: str) -> bool:
    """Whether plain `text` has the value: a long one in any grouping, and a short one at the start of a word."""
    if len(value) >= LONG:
        return ungrouped(_plain(value)) in ungrouped(text)
    return not value.strip() or bool(re.search(rf"(?<!\w){re.escape(_plain(value))}", text))


def _is_credential(name: str, value: str) -> bool:
    """`PWD` is the working folder, and `TOKENS_FILE` a file."""
    return bool(SECRET_NAME.search(name)) and not (os.path.isabs(value) and os.path.exists(value))  # noqa: PTH110, PTH117


def _credentials(item: "Item") -> Iterator[str]:
    for name, value in item.env.items():
        is_ours = name in item.filled or name.startswith((LOGIN_PREFIX, *TEST_PREFIXES, "FIGMA_"))
        if is_ours and _is_credential(name, value):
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
