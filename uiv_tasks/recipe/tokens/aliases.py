"""The tokens of JSON files, with each `{a.b}` and `$ref` followed to its value."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from uiv_tasks.model.errors import UsageError
from uiv_tasks.model.limits import MAX_TOKENS_DEPTH
from uiv_tasks.recipe.tokens.css_values import as_css
from uiv_tasks.recipe.tokens.document import ROOT, Key, TokenDocument, dotted, extension
from uiv_tasks.workspace.files import valid_text

Place = tuple[TokenDocument, Key]
_ALIAS = re.compile(r"\s*\{([^{}]+)\}\s*")


@dataclass(frozen=True)
class JsonToken:
    name: str
    """As Figma writes it: `color/brand/500`."""
    id: str
    """As in a layer's `boundVariables`; empty in a file that Figma did not export."""
    code_syntax: str
    values: dict[str, Place]
    """Each value as CSS, with where it is spelled out. An alias of a token that has modes has several."""
    alias_of: str
    """The name of the token that it refers to, if any."""


def json_tokens(documents: Sequence[TokenDocument]) -> list[JsonToken]:
    """Raises `UsageError`."""
    aliases = _Aliases(documents)
    return [aliases.token(document, key) for document in documents for key in document.tokens]


def _name(key: Key) -> str:
    return valid_text("/".join(step for step in key if step not in (ROOT, "$value")))


class _Aliases:
    def __init__(self, documents: Sequence[TokenDocument]) -> None:
        self._documents = {posixpath.normpath(document.path): document for document in documents}
        self._resolved: dict[Place, dict[Place, Any]] = {}
        self._open: list[Place] = []
        """The way from the token that is being read to the one whose value is wanted now."""

    def token(self, document: TokenDocument, key: Key) -> JsonToken:
        node, values = document.at(key), {}
        for place, value in self._values((document, key)).items():
            try:
                values[as_css(value, document.tokens[key])] = place
            except ValueError as error:
                raise document.error(key, str(error)) from error
        targets = self._targets(node.get("$value", node), (document, key))
        # Figma writes an alias into another collection as a plain value, and names its target beside it.
        alias_of = _name(targets[0][1]) if targets else extension(node, "com.figma.aliasData", "targetVariableName")
        id, code_syntax = extension(node, "com.figma.variableId"), extension(node, "com.figma.codeSyntax", "WEB")
        return JsonToken(_name(key), id, code_syntax, values, alias_of)

    def _values(self, place: Place) -> dict[Place, Any]:
        """Return what a token, or a part of one, comes to, by where that is spelled out."""
        if place not in self._resolved:
            if place in self._open:
                way = dict.fromkeys(self._open[self._open.index(place) :])
                cycle = " -> ".join(dotted(key) for _, key in (*way, place))
                raise place[0].error(place[1], f"its aliases form a cycle: {cycle}. Give one of them a value.")
            self._open.append(place)
            node = place[0].at(place[1])
            self._resolved[place] = self._followed(node.get("$value", node) if isinstance(node, dict) else node, place)
            self._open.pop()
        return self._resolved[place]

    def _followed(self, value: Any, place: Place) -> dict[Place, Any]:
        if len(self._open) > MAX_TOKENS_DEPTH:
            raise self._too_long()
        if targets := self._targets(value, place):
            return {end: found for target in targets for end, found in self._values(target).items()}
        if isinstance(value, dict):
            return {place: {name: self._part(inner, place) for name, inner in value.items()}}
        return {place: [self._part(inner, place) for inner in value] if isinstance(value, list) else value}

    def _part(self, value: Any, place: Place) -> Any:
        if not isinstance(value, str | dict | list):
            return value
        self._open.append(place)  # A part counts as a step, so that nesting and aliases share one limit.
        found = next(iter(self._followed(value, place).values()))
        self._open.pop()
        return found

    def _too_long(self) -> UsageError:
        document, key = self._open[0]
        return document.error(key, f"its aliases go deeper than the limit of {MAX_TOKENS_DEPTH}. Shorten the chain.")

    def _targets(self, value: Any, place: Place) -> list[Place]:
        """Return what a value refers to; nothing if it is no reference."""
        if isinstance(value, dict) and "$ref" in value:
            return [self._pointed_at(str(value["$ref"]), place)]
        if not (alias := isinstance(value, str) and _ALIAS.fullmatch(value)):
            return []
        own, key = place[0], tuple(alias[1].strip().split("."))
        found = [(document, at) for document in self._documents.values() if (at := _token_at(document, key))]
        if not found:
            advice = "Correct it, or add the file that holds it to the recipe's `tokens`."
            raise own.error(place[1], f"its alias {{{dotted(key)}}} names no token. {advice}")
        # The files of a collection's modes all have the same keys, and each means its own.
        same_mode = [one for one in found if own.mode and one[0].mode == own.mode]
        return [one for one in found if one[0] is own] or same_mode or found

    def _pointed_at(self, reference: str, place: Place) -> Place:
        (own, key), (path, _, pointer) = place, reference.partition("#")
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(own.path), unquote(path)))
        if not (document := self._documents.get(beside) if path else own):
            raise own.error(key, f"its $ref names {path!r}, which is not among the recipe's `tokens`. Add it there.")
        target = tuple(step.replace("~1", "/").replace("~0", "~") for step in unquote(pointer).split("/")[1:])
        if document.at(target) is None:
            raise own.error(key, f"its $ref {reference!r} leads nowhere. Write it like #/color/brand/$value.")
        return document, target


def _token_at(document: TokenDocument, key: Key) -> Key | None:
    """Return the key at which a token is written. A group has the tokens of the one that it `$extends` too."""
    for _ in range(MAX_TOKENS_DEPTH):
        if found := next((one for one in (key, (*key, ROOT)) if one in document.tokens), None):
            return found
        groups = ((depth, document.at((*key[:depth], "$extends"))) for depth in reversed(range(1, len(key))))
        bases = ((depth, _ALIAS.fullmatch(base)) for depth, base in groups if isinstance(base, str))
        if not (key := next(((*base[1].split("."), *key[depth:]) for depth, base in bases if base), ())):
            break
    return None
