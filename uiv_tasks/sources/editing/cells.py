"""Which part of a declaration's value sets which longhand, and putting the value together again."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from uiv_tasks.sources import values
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.values import Span

_POSITIONAL = re.compile(
    r"(padding|margin|inset)(-inline|-block)?|border(-inline|-block)?-(width|style|color)|border-radius"
    r"|(grid-)?gap|place-(items|content|self)|overflow"
)
_SPREAD: dict[int, dict[int, tuple[int, ...]]] = {
    4: {1: (0, 0, 0, 0), 2: (0, 1, 0, 1), 3: (0, 1, 2, 1), 4: (0, 1, 2, 3)},
    2: {1: (0, 0), 2: (0, 1)},
}
"""By the number of longhands and of values: the value that each longhand takes."""
_LENGTH = r"[+-]?[\d.]+[a-z%]*|(calc|clamp|min|max)\(.*"
_WITH_UNIT = r"[\d.]+[a-z%]+|(calc|clamp|min|max)\(.*"
_KINDS = {
    r"(border|outline)-.*width": rf"{_LENGTH}|thin|medium|thick",
    r"(border|outline)-.*style": r"none|hidden|solid|dashed|dotted|double|groove|ridge|inset|outset",
    r"font-weight": r"\d+|bold(er)?|lighter",
    r"font-style": r"italic|oblique",
    r"font-size": _WITH_UNIT,
    r"flex-direction": r"(row|column)(-reverse)?",
    r"flex-wrap": r"(no)?wrap(-reverse)?",
    r"flex-basis": _WITH_UNIT,
    r"text-decoration-line": r"none|underline|overline|line-through",
}


@dataclass(frozen=True)
class Cell:
    span: Span
    """In the value. Empty where a shorthand leaves this part out."""
    affixes: tuple[str, str] = ("", "")


@dataclass(frozen=True)
class Shorthand:
    """A declaration, which may set one longhand or several."""

    name: str
    longhands: Sequence[str]
    resolve: Callable[[str], str]
    """Fills in the variables of one component."""

    def part(self, value: str, longhand: str) -> str:
        """Return the text that sets a longhand. Raises `Unfixable` where the value cannot be taken apart."""
        return value[slice(*self._cell(value, longhand).span)]

    def with_parts(self, value: str, wanted: Mapping[str, str]) -> str:
        """Return the value with these longhands changed, and all else as it is. Raises `Unfixable`."""
        if self._picks(value):
            texts = _shortest([wanted.get(one) or self.part(value, one) for one in self.longhands])
            if len(texts) != len(spans := values.spans(value)):
                return " ".join(texts)
            for (start, end), text in reversed(list(zip(spans, texts, strict=True))):
                value = value[:start] + text + value[end:]
            return value
        if value.lower() == "none" and any(longhand.endswith("-width") for longhand in wanted):
            value = "0"  # The same border, but with its width first, as people write it.
        for longhand, text in wanted.items():
            kind = longhand.rpartition("-")[2]
            sharing = [one for one in self.longhands if one.endswith(kind) and "image" not in one]
            if self.name.startswith("border") and any(wanted.get(one) != text for one in sharing):
                raise Unfixable(f"`{self.name}: {value}` also sets sides that are right")
            cell = self._cell(value, longhand)
            value = value[: cell.span[0]] + text.join(cell.affixes) + value[cell.span[1] :]
        return value

    def _picks(self, value: str) -> tuple[int, ...] | None:
        """For a list of sides, return the component that each longhand takes."""
        seen = [self.resolve(part) for part in values.components(value)]
        if not _POSITIONAL.fullmatch(self.name) or "/" in seen or any(len(values.spans(part)) != 1 for part in seen):
            return None
        return _SPREAD.get(len(self.longhands), {}).get(len(seen))

    def _cell(self, value: str, longhand: str) -> Cell:
        if list(self.longhands) == [longhand]:
            return Cell((0, len(value)))
        if picks := self._picks(value):
            return Cell(values.spans(value)[picks[self.longhands.index(longhand)]])
        seen = [self.resolve(part) for part in values.components(value)]
        families = self.name == "font" and len(seen) > 1
        if _POSITIONAL.fullmatch(self.name) or any(len(values.spans(p)) != 1 for p in seen[: len(seen) - families]):
            raise Unfixable(f"its value is part of `{self.name}: {value}`, which cannot be taken apart")
        return _by_kind(self.name, value, seen, longhand)


def spread(count: int, value: str) -> list[str]:
    """Return a value for each of `count` longhands, as a list of sides gives them."""
    given = values.components(value)
    picks = _SPREAD.get(count, {}).get(len(given))
    return [given[n] for n in picks] if picks else [value] * count


def _shortest(texts: list[str]) -> list[str]:
    return next(texts[:count] for count, picks in _SPREAD[len(texts)].items() if [texts[n] for n in picks] == texts)


def _by_kind(name: str, value: str, seen: Sequence[str], longhand: str) -> Cell:
    spans, end = values.spans(value), (len(value), len(value))
    if name == "font":
        return _in_font(value, seen, longhand)
    if name == "background" and [part.lower() for part in seen] == ["none"]:
        return Cell(spans[0])
    kind = next((kind for names, kind in _KINDS.items() if re.fullmatch(names, longhand)), None)
    if not kind and not longhand.endswith("color") or name == "all":
        raise Unfixable(f"it is set by `{name}: {value}`, which cannot be taken apart")
    fits = [n for n, part in enumerate(seen) if (re.fullmatch(kind, part, re.I) if kind else values.is_color(part))]
    return Cell(spans[fits[-1]]) if fits else Cell(end, (" ", ""))


def _in_font(value: str, seen: Sequence[str], longhand: str) -> Cell:
    spans = values.spans(value)
    size = next((n for n, part in enumerate(seen) if re.fullmatch(_KINDS["font-size"], part, re.I)), None)
    slash = size is not None and list(seen[size + 1 : size + 2]) == ["/"]
    if size is None or (family := size + (3 if slash else 1)) >= len(spans):
        raise Unfixable(f"it is set by `font: {value}`, which cannot be taken apart")
    if longhand == "font-size":
        return Cell(spans[size])
    if longhand == "line-height":
        after = spans[size][1]
        return Cell(spans[size + 2]) if slash else Cell((after, after), ("/", ""))
    if longhand == "font-family":
        return Cell((spans[family][0], len(value)))
    fits = [n for n in range(size) if re.fullmatch(_KINDS.get(longhand, "(?!)"), seen[n], re.I)]
    return Cell(spans[fits[0]]) if fits else Cell((0, 0), ("", " "))
