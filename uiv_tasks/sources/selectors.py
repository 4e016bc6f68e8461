"""Selectors: their specificity, and whether one in a source file is one that the browser was served."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import tinycss2

from uiv_tasks.sources.values import comma_list

Specificity = tuple[int, int, int]
_OLD_PSEUDO_ELEMENTS = {"before", "after", "first-line", "first-letter"}
_SVELTE = r"\.(?:svelte-[\w-]+|s-[\w-]{12}(?![\w-]))"  # The second is that of Vite's dev server.
_SCOPING = re.compile(rf"\[data-(v|astro-cid)-[\w-]+\]|:where\(({_SVELTE}|\.astro-[\w-]+)\)|{_SVELTE}")
_MOST_COMBINATIONS = 200


@lru_cache(maxsize=4096)
def specificity(selector: str) -> Specificity:
    return _highest(tinycss2.parse_component_value_list(selector, skip_comments=True))


def _highest(tokens: Sequence[Any]) -> Specificity:
    """Of the most specific selector in a list."""
    counted: list[list[Specificity]] = [[]]
    for n, token in enumerate(tokens):
        before = [other.value if other.type == "literal" else "" for other in tokens[max(0, n - 2) : n]]
        if token == ",":
            counted.append([])
        else:
            counted[-1] += _weights(token, "".join(before) if before[-1:] != [""] else "")
    return max((sum(w[0] for w in one), sum(w[1] for w in one), sum(w[2] for w in one)) for one in counted)


def _weights(token: Any, before: str) -> list[Specificity]:
    if token.type in ("hash", "[] block"):
        return [(1, 0, 0) if token.type == "hash" else (0, 1, 0)]
    if token.type == "ident":
        element = before.endswith("::") or (before.endswith(":") and token.lower_value in _OLD_PSEUDO_ELEMENTS)
        return [(0, 1, 0) if before.endswith((".", ":")) and not element else (0, 0, 1)]
    if token.type != "function" or token.lower_name == "where":
        return []
    name, inside = token.lower_name, token.arguments
    if name in ("is", "not", "has"):
        return [_highest(inside)]
    if name not in ("host", "host-context", "slotted"):
        of = [n for n, part in enumerate(inside) if part.type == "ident" and part.lower_value == "of"]
        inside = inside[of[0] + 1 :] if of else []
    return [(0, 0, 1) if before.endswith("::") else (0, 1, 0), _highest(inside)]


@lru_cache(maxsize=4096)
def flattened(within: tuple[str, ...]) -> frozenset[str]:
    """The selectors that nested ones come to, spelled alike whatever a compiler or minifier did to them."""
    flat = [""]
    for prelude in within:
        prelude = ":root, :host" if prelude.startswith("@theme") else prelude  # As Tailwind serves it.
        if not prelude.startswith("@"):
            flat = [
                inner.replace("&", outer) if "&" in inner else f"{outer} {inner}"
                for outer in flat
                for inner in comma_list(prelude)
            ][:_MOST_COMBINATIONS]
    return frozenset(map(_plain, flat))


def unscoped(selector: str) -> str:
    """Return a selector as it is written in a component, without what Vue, Svelte or Astro add to it."""
    return _SCOPING.sub("", selector)


def scoping(selector: str) -> str:
    return "".join(found[0] for found in _SCOPING.finditer(selector))


def _plain(selector: str) -> str:
    selector = re.sub(r":(?:global|local|deep)\(([^()]*)\)|:global\b", r"\1", unscoped(selector))
    selector = re.sub(r"""["']|(?<=:):|\*(?=[.:#\[])""", "", selector.lower())
    return re.sub(r" ?([>+~,=]) ?", r"\1", " ".join(selector.split()))


def conditions(within: Sequence[str]) -> list[str]:
    return [re.sub(r"\s+", "", prelude.lower()) for prelude in within if prelude.startswith("@")]


def is_renamed(written: str, served: str) -> bool:
    """Whether `served` is `written` with its classes as CSS modules name them: `_card_1x2y3_1`, `Card_card__c2VfA`."""
    pieces = re.split(r"\.([\w-]+)", written)
    pattern = "".join(
        rf"\.(?:[\w-]*[_-])?{re.escape(piece)}(?:[_-][\w-]+)?" if n % 2 else re.escape(piece)
        for n, piece in enumerate(pieces)
    )
    return bool(re.fullmatch(pattern, served))
