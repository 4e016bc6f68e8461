"""Finding a value in text, however a page, an address or a log writes it."""

import base64
import json
import re
from collections.abc import Callable, Mapping
from urllib.parse import quote, quote_plus

LONG = 8
"""A shorter value is found only where it stands as a word of its own."""
VERY_LONG, TELLING_START = 40, 24
"""A very long value is often cut short, so it is found by its start too."""
_SEPARATOR = r"[\s_-]"
_MARKS = r"\$\{\w+(?::-[^}]*)?\}|\[secret\]"


def spellings(secret: str) -> set[str]:
    """The ways in which a page, an address or a log writes it."""
    import html

    written = {secret, " ".join(secret.split()), html.escape(secret), secret.replace("'", "''")}
    written |= {json.dumps(secret, ensure_ascii=escaped)[1:-1] for escaped in (True, False)}
    written |= {quote(secret, safe=""), quote(secret, safe="!*'()"), quote(secret), quote_plus(secret)}
    return written - {""}


def ungrouped(text: str) -> str:
    return re.sub(_SEPARATOR, "", text)


def as_word(value: str) -> list[str]:
    """Patterns for a value that is no part of a longer word or number. A `%20` before it is no letter."""
    return [rf"(?:(?<![^\W_])|(?<=%\w\w)){re.escape(form)}(?![^\W_])" for form in spellings(value)]


def as_secret(value: str) -> list[str]:
    """Patterns for a value in any case, as Base64, and grouped as a form groups a key or a card's number."""
    if len(value) < LONG:
        return [rf"(?i:(?<![\w-]){re.escape(form)}(?![\w-]))" for form in spellings(value)]
    forms = {*spellings(value), base64.b64encode(value.encode(errors="replace")).decode().rstrip("=")}
    patterns = [re.escape(form) for form in forms]
    letters = ungrouped(value)
    if len(value) > VERY_LONG and "://" not in value:
        patterns.append(rf"{re.escape(value[:TELLING_START])}[\w.+/=%-]*")
    elif LONG <= len(letters) <= VERY_LONG and not (value.isalpha() and value.islower()):
        patterns.append(f"{_SEPARATOR}?".join(map(re.escape, letters)))
    return [f"(?i:{pattern})" for pattern in patterns]


class Finder:
    """Replaces values by their marks. A mark, and what fits `kept`, stays as it is, so text can be treated twice."""

    def __init__(self, marks: Mapping[str, str], kept: str = "(?!)") -> None:
        """`marks` gives each pattern its mark."""
        longest_first = sorted(marks, key=lambda pattern: (-len(pattern), pattern))
        self._marks = [marks[pattern] for pattern in longest_first]
        groups = "|".join(f"({pattern})" for pattern in longest_first)
        self._pattern = re.compile(f"{kept}|{groups}|{_MARKS}") if marks else None

    def replace(self, text: str, spell: Callable[[str], str] = str) -> str:
        def marked(found: re.Match[str]) -> str:
            return spell(self._marks[found.lastindex - 1]) if found.lastindex else found[0]

        return self._pattern.sub(marked, text) if self._pattern else text

    def find(self, text: str) -> list[tuple[int, int, str]]:
        """Return the start, the end and the mark of each value in `text`."""
        found = self._pattern.finditer(text) if self._pattern else ()
        return [(*one.span(), self._marks[one.lastindex - 1]) for one in found if one.lastindex]
