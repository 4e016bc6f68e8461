"""One JSON file in the format of the Design Tokens Community Group (DTCG), which Figma's export of variables uses."""

import json
from collections.abc import Iterator
from typing import Any

from uiv_tasks.model.errors import UsageError
from uiv_tasks.model.limits import MAX_TOKENS_DEPTH

Key = tuple[str, ...]
"""The names of the groups round a token, and then its own."""
ROOT = "$root"
"""The token that a group itself stands for."""


class TokenDocument:
    """Raises `UsageError` for a file that is no JSON, is too deep, or holds no token."""

    def __init__(self, path: str, text: str) -> None:
        self.path, self._text = path, text
        try:
            self.tree = json.loads(text)
        except json.JSONDecodeError as error:
            advice = "Mend it, or export it again."
            raise UsageError(f"{path}:{error.lineno}: is not valid JSON: {error.msg.lower()}. {advice}") from error
        except RecursionError as error:
            raise self._too_deep() from error
        except ValueError as error:
            raise UsageError(f"{path}: holds a number with thousands of digits. Shorten it.") from error
        self._check_depth()
        self.tokens = dict(self._tokens(self.tree, (), "")) if isinstance(self.tree, dict) else {}
        """Each token's `$type`, its own or a group's, by its key."""
        if not self.tokens:
            raise UsageError(
                f"{path}: holds no token. A token is an object with a `$value`, as in Figma's export of variables."
            )
        self.mode = extension(self.tree, "com.figma.modeName")

    def at(self, key: Key) -> Any:
        """Return what lies at a key, or None."""
        found = self.tree
        for step in key:
            if isinstance(found, list):
                found = {str(place): entry for place, entry in enumerate(found)}
            found = found.get(step) if isinstance(found, dict) else None
        return found

    def source(self, key: Key) -> str:
        """Return `file:line` of a key. It is looked for only when asked, since `json` keeps no places."""
        skip, line_at, start = json.JSONDecoder().raw_decode, 0, self._next(0, "")
        for step in key:
            at = start
            while self._text[start] == "{" and self._text[at := self._next(at)] == '"':
                name, end = skip(self._text, at)
                value = self._next(end, ":")
                if name == step:
                    line_at, start = at, value
                    break
                at = skip(self._text, value)[1]
        return f"{self.path}:{self._text.count(chr(10), 0, line_at) + 1}"

    def _next(self, at: int, between: str = "{,") -> int:
        """Return the offset of the next name or value."""
        while self._text[at].isspace() or self._text[at] in between:
            at += 1
        return at

    def error(self, key: Key, problem: str) -> UsageError:
        return UsageError(f"{self.source(key)}: {dotted(key)}: {problem}")

    def _too_deep(self) -> UsageError:
        return UsageError(f"{self.path}: is deeper than the limit of {MAX_TOKENS_DEPTH} levels. Flatten its groups.")

    def _check_depth(self) -> None:
        level = [self.tree] if isinstance(self.tree, dict | list) else []
        for _ in range(MAX_TOKENS_DEPTH):
            inner = (entry for one in level for entry in (one.values() if isinstance(one, dict) else one))
            level = [entry for entry in inner if type(entry) in (dict, list)]
        if level:
            raise self._too_deep()

    def _tokens(self, group: dict[str, Any], key: Key, kind: str) -> Iterator[tuple[Key, str]]:
        kind = group.get("$type", kind)
        if key and ("$value" in group or "$ref" in group):
            yield key, str(kind)
            return
        for name, inner in group.items():
            if isinstance(inner, dict) and (name == ROOT or not name.startswith("$")):
                yield from self._tokens(inner, (*key, name), kind)


def dotted(key: Key) -> str:
    """Return a key as an alias writes it, with nothing in it that would drive a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in ".".join(key))


def extension(node: dict[str, Any], name: str, inner: str = "") -> str:
    """Return the text that one of a token's or a group's `$extensions` holds, directly or under `inner`."""
    found: Any = node
    for step in filter(None, ("$extensions", name, inner)):
        found = found.get(step) if isinstance(found, dict) else None
    return found if isinstance(found, str) else ""
