"""Keeping passwords, tokens and session ids out of all that a capture returns or raises."""

import base64
import html
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from urllib.parse import quote, quote_plus, unquote, urlsplit

import msgspec

from uiv_tasks.capture.job import Capture, CaptureJob
from uiv_tasks.model.errors import Blocked
from uiv_tasks.model.geometry import Rect
from uiv_tasks.recipe.item import Item

HIDDEN = "[secret]"
SECRET_NAME = re.compile(r"passw|pass(?![a-z])|passcode|pwd|secret|token|api_?key|(?<![a-z])(pin|otp)(?![a-z])", re.I)
LOGIN_PREFIX = "TSH_UI_LOGIN_"
SECRET_PREFIXES = (LOGIN_PREFIX, "E2E_", "TEST_", "PLAYWRIGHT_", "FIGMA_")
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
    def __init__(self, job: CaptureJob, typed: set[str]) -> None:
        """`typed` is shared by the captures of a process: a page may show what an earlier one typed."""
        self._typed = typed
        self._given = set(_in_recipe(job.item))
        self._design = " ".join(job.design_texts).casefold()

    def add(self, *values: str) -> None:
        self._typed.update(values)

    def __contains__(self, value: str) -> bool:
        return value in self._given or value in self._typed

    def _pattern(self) -> re.Pattern[str]:
        # A development password such as "password" is also a word of the design, which the judge has to find.
        return _pattern_for(v for v in self._given | self._typed if v.casefold() not in self._design)

    def scrub(self, text: str) -> str:
        return _scrubbed(text, self._pattern())

    def scrubber(self) -> Callable[[str], str]:
        """`scrub`, for many texts."""
        return partial(_scrubbed, pattern=self._pattern())

    def line(self, text: str) -> str:
        """Scrubbed first and shortened after, so that no cut leaves half a secret."""
        plain = " ".join(self.scrub(text).split())
        return plain if len(plain) <= MAX_MESSAGE else plain[: MAX_MESSAGE - 1] + "…"

    def clean_error(self, error: Blocked) -> Blocked:
        blocker = error.blocker
        return Blocked(blocker.type, blocker.step, self.line(blocker.message), self.scrub(blocker.next))

    def clean(self, capture: Capture) -> Capture:
        page, pattern = capture.page, self._pattern()
        page.url, page.title = _scrubbed(page.url, pattern), _scrubbed(page.title, pattern)
        page.notes = [self.line(note) for note in page.notes]
        for element in page.elements:
            for name, value in element.attrs.items():
                if name not in ("type", "role") and (name not in ("id", "class", "name", "for") or len(value) > 20):
                    element.attrs[name] = _scrubbed(value, pattern)
        shown: list[Rect] = []
        for run in page.texts:
            if pattern.search(run.text):
                run.text = pattern.sub(HIDDEN, run.text)
                shown += run.lines
        if shown:
            page.notes.append("The page shows a secret, which is blacked out in the screenshot.")
        return Capture(
            _blacked_out(capture.png, shown) if shown else capture.png, page, _snapshot(capture.a11y, pattern)
        )


def scrubber_for(item: Item) -> Callable[[str], str]:
    """For what another program is told and says. That takes in user names, and the keys that such a program runs on."""
    logins = [value for name, value in item.env.items() if name.startswith(LOGIN_PREFIX)]
    keys = [v for name, v in item.env.items() if SECRET_NAME.search(name) and len(v) >= LONG and "PWD" not in name]
    return partial(_scrubbed, pattern=_pattern_for([*_in_recipe(item), *logins, *keys]))


def without_secrets(env: Mapping[str, str]) -> dict[str, str]:
    """The environment for another program, which needs neither the Figma token nor the page's login."""
    ours = (LOGIN_PREFIX, "FIGMA_TOKEN", "FIGMA_ACCESS_TOKEN")
    return {name: value for name, value in env.items() if not name.startswith(ours)}


def _pattern_for(values: Iterable[str]) -> re.Pattern[str]:
    forms = sorted({form for value in values if value.strip() for form in spellings(value)}, key=len, reverse=True)
    parts = [re.escape(form) if len(form) >= LONG else rf"(?<![\w-]){re.escape(form)}(?![\w-])" for form in forms]
    return re.compile("|".join(parts) or "(?!)", re.IGNORECASE)


def _scrubbed(text: str, pattern: re.Pattern[str], mark: str = HIDDEN) -> str:
    return RECOGNISABLE.sub(lambda match: (match["name"] or "") + mark, pattern.sub(mark, text))


def _snapshot(a11y: str, pattern: re.Pattern[str]) -> str:
    """Brackets mean something in YAML and in a snapshot's lines; bullets do not."""
    return _scrubbed(a11y, pattern, "••••••")


def _blacked_out(png: bytes, boxes: Iterable[Rect]) -> bytes:
    from PIL import Image, ImageDraw

    image, result = Image.open(io.BytesIO(png)), io.BytesIO()
    for box in boxes:
        ImageDraw.Draw(image).rectangle(box.grown(1).edges, fill="black")
    image.save(result, "PNG")
    return result.getvalue()


def _in_recipe(item: Item) -> Iterator[str]:
    named = set(re.findall(r"\$\{(\w+)", msgspec.json.encode(item.written).decode()))
    for name, value in item.env.items():
        if (name in named or name.startswith(SECRET_PREFIXES)) and SECRET_NAME.search(name):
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
