"""Which part of a declaration's value sets which longhand, and putting the value together again."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from uiv_tasks.fixers.css.errors import Unfixable
from uiv_tasks.formats.difference import Edit
from uiv_tasks.sources import properties, values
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
    longhand: str
    expected: str | None
    """None where it is to stay."""
    affixes: tuple[str, str] = ("", "")


@dataclass(frozen=True)
class Cells:
    value: str
    cells: list[Cell]
    positional: bool = False

    def text(self, cell: Cell) -> str:
        return self.value[slice(*cell.span)]

    def all_want(self, cell: Cell) -> bool:
        """Whether every longhand that shares this cell's text wants the same change."""
        return all(other.expected == cell.expected for other in self.cells if other.span == cell.span)

    def rewritten(self, spell: Callable[[Cell], str]) -> str:
        texts = [self.text(cell) if cell.expected is None else spell(cell).join(cell.affixes) for cell in self.cells]
        if self.positional:
            texts = _shortest(texts)
            if len(texts) != len(spans := values.spans(self.value)):
                return " ".join(texts)
        else:
            spans = [cell.span for cell in self.cells]
        value = self.value
        for (start, end), text in sorted(zip(spans, texts, strict=True), reverse=True):
            value = value[:start] + text + value[end:]
        return value


def _shortest(texts: list[str]) -> list[str]:
    spread = _SPREAD[len(texts)]
    return next(texts[:count] for count, picks in spread.items() if [texts[n] for n in picks] == texts)


def cells_of(name: str, value: str, seen: Sequence[str], longhands: list[str], edit: Edit, won: set[str]) -> Cells:
    """`seen` has each component with its variables filled in, and `won` the edit's longhands that this one sets."""
    spans, wanted = values.spans(value), _wanted(edit, won)
    if name == edit.property == "border" or (longhands == [*wanted] and len(longhands) == 1):
        return Cells(value, [_within_longhand(value, seen, longhands[0], edit, wanted[longhands[0]])])
    if edit.property == "border" or any(len(values.spans(part)) != 1 for part in seen):
        raise Unfixable(f"its value is part of `{name}: {value}`, which cannot be taken apart")
    if _POSITIONAL.fullmatch(name) and "/" not in seen and (picks := _SPREAD.get(len(longhands), {}).get(len(spans))):
        cells = [Cell(spans[n], one, wanted.get(one)) for n, one in zip(picks, longhands, strict=True)]
        return Cells(value, cells, positional=True)
    longhand = next(iter(wanted))
    kind = longhand.rpartition("-")[2]
    if name.startswith("border") and any(one.endswith(kind) and "image" not in one for one in {*longhands} - won):
        raise Unfixable(f"`{name}: {value}` also sets sides that are right")
    return Cells(value, [_by_kind(name, value, seen, longhand, wanted[longhand])])


def _wanted(edit: Edit, won: set[str]) -> dict[str, str]:
    parts, given = properties.parts(edit.property), values.components(edit.expected)
    picks = _SPREAD.get(len(parts), {}).get(len(given))
    expected = [given[n] for n in picks] if picks else [edit.expected] * len(parts)
    return {part: one for part, one in zip(parts, expected, strict=True) if part in won}


def _within_longhand(value: str, seen: Sequence[str], longhand: str, edit: Edit, expected: str) -> Cell:
    """The whole value, unless the edit is about one family, track, length or colour in a list of them."""
    spans = values.spans(value)
    if longhand == "font-family":
        return Cell((0, len(values.comma_list(value)[0])), longhand, expected)
    one_part = values.pixels(edit.actual) is not None or values.color(edit.actual)
    if len(spans) < 2 or not one_part or not re.fullmatch(r"box-shadow|grid-.*", longhand):
        return Cell((0, len(value)), longhand, expected)
    same = [n for n, part in enumerate(seen) if values.plain(part) == values.plain(edit.actual)]
    same = same or [n for n, part in enumerate(seen) if values.color(edit.actual) and values.is_color(part)]
    if len(same) != 1:
        raise Unfixable(f"it is not clear which part of `{longhand}: {value}` is meant")
    return Cell(spans[same[0]], longhand, expected)


def _by_kind(name: str, value: str, seen: Sequence[str], longhand: str, expected: str) -> Cell:
    spans, end = values.spans(value), (len(value), len(value))
    if name == "font":
        return _in_font(value, seen, longhand, expected)
    if name == "background" and [part.lower() for part in seen] == ["none"]:
        return Cell(spans[0], longhand, expected)
    kind = next((kind for names, kind in _KINDS.items() if re.fullmatch(names, longhand)), None)
    if not kind and not longhand.endswith("color") or name == "all":
        raise Unfixable(f"it is set by `{name}: {value}`, which cannot be taken apart")
    fits = [n for n, part in enumerate(seen) if (re.fullmatch(kind, part, re.I) if kind else values.is_color(part))]
    return Cell(spans[fits[-1]], longhand, expected) if fits else Cell(end, longhand, expected, (" ", ""))


def _in_font(value: str, seen: Sequence[str], longhand: str, expected: str) -> Cell:
    spans = values.spans(value)
    size = next((n for n, part in enumerate(seen) if re.fullmatch(_KINDS["font-size"], part, re.I)), None)
    slash = size is not None and list(seen[size + 1 : size + 2]) == ["/"]
    if size is None or (family := size + (3 if slash else 1)) >= len(spans):
        raise Unfixable(f"it is set by `font: {value}`, which cannot be taken apart")
    if longhand == "font-size":
        return Cell(spans[size], longhand, expected)
    if longhand == "line-height":
        after = spans[size][1]
        return (
            Cell(spans[size + 2], longhand, expected) if slash else Cell((after, after), longhand, expected, ("/", ""))
        )
    if longhand == "font-family":
        start = spans[family][0]
        return Cell((start, start + len(values.comma_list(value[start:])[0])), longhand, expected)
    fits = [n for n in range(size) if re.fullmatch(_KINDS.get(longhand, "(?!)"), seen[n], re.I)]
    return Cell(spans[fits[0]], longhand, expected) if fits else Cell((0, 0), longhand, expected, ("", " "))
