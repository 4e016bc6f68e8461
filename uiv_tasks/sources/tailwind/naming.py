"""The name that Tailwind has for a value: the theme's, else a step of the scale, else the value in brackets."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from uiv_tasks.sources import values
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.editing.spelling import CLOSE, in_pixels
from uiv_tasks.sources.tailwind.table import Stem
from uiv_tasks.sources.tailwind.theme import Theme, ThemeEntry

SAME_COLOR = 0.75  # steps of 255: a colour written in oklch is this near to the sRGB one that it was made from
ROUND = 500  # pixels: a radius this large only means "fully round"
_SAFE = re.compile(r"[A-Za-z0-9#%.,()+*/ -]+")
"""What may stand in brackets. It needs no escape in HTML, JavaScript or CSS."""
_FOR_TEXT, _FOR_LINES = re.compile("foreground|text|ink|content|fg"), re.compile("border|line|stroke|divider|input")
_WORDS = {"auto": "auto", "none": "none", "100%": "full", "fit-content": "fit", "transparent": "transparent"}


@dataclass(frozen=True)
class Namer:
    theme: Theme
    rem: float = 16
    font_size: float | None = None
    """Of the element, which `em` and a line's ratio stand on."""
    resolve: Callable[[str], str] = str
    """Fills in the variables of a value."""

    def name(self, stem: Stem, value: str, variable: str = "") -> str:
        """Return what follows the stem, after a `-` where the class is negative. Raises `Unfixable`."""
        if variable:
            return self._by_variable(stem, variable)
        if stem.kind == "length" and value.startswith("-") and "spacing" in stem.namespaces:
            return "-" + self.name(stem, value[1:])
        entry = self.entry(stem, value)
        if entry and (entry.own or self.theme.version == 3):
            return entry.key
        named = entry.key if entry else next(self._without_entry(stem, value), None)
        return bracketed(value) if named is None else named

    def entry(self, stem: Stem, value: str) -> ThemeEntry | None:
        """Return the theme's entry with this value. Of several, the project's own that is meant for such a use."""
        fitting = [entry for entry in self.theme.entries(stem) if self._same(stem, self.resolve(entry.value), value)]
        return min(fitting, key=lambda one: (_misfit(stem, one), not one.own, len(one.key)), default=None)

    def pixels(self, value: str) -> float | None:
        """Return a length of the theme in pixels. A bare number is a line's ratio."""
        if sum_ := re.fullmatch(r"calc\((\S+) ([-+*/]) (\S+)\)", value):
            left, factor = self.pixels(sum_[1]), sum_[2] in "*/"
            right = (values.number(sum_[3]) or (None,))[0] if factor else self.pixels(sum_[3])
            if left is None or not right:
                return None
            return {"+": left + right, "-": left - right, "*": left * right, "/": left / right}[sum_[2]]
        number = values.number(value)
        if number and number[0] and number[1] in ("", "em"):
            return self.font_size and number[0] * self.font_size
        return in_pixels(value, self.rem)

    def _same(self, stem: Stem, held: str, wanted: str) -> bool:
        if stem.kind == "color":
            return _is_same_color(held, wanted)
        if stem.kind == "family":
            return _first_family(held) == _first_family(wanted)
        if stem.kind == "shadow":
            return _shadow_parts(held) == _shadow_parts(wanted)
        wanted = wanted.removeprefix("blur(").removesuffix(")") if stem.kind == "blur" else wanted
        if stem.kind in ("length", "blur") and (length := values.pixels(wanted)) is not None:
            return (pixels := self.pixels(held)) is not None and abs(pixels - length) <= CLOSE
        return values.plain(held) == values.plain(wanted)

    def _without_entry(self, stem: Stem, value: str) -> Iterator[str]:
        length, color = values.pixels(value), values.color(value)
        if stem.kind == "color" and color and color.a < 1:
            percent, solid = round(100 * color.a), self.entry(stem, color._replace(a=1).hex)
            on_scale = abs(percent / 100 - color.a) < 1 / 255 and (self.theme.version != 3 or percent % 5 == 0)
            yield from ["transparent"] if not color.a else [f"{solid.key}/{percent}"] if solid and on_scale else []
        elif stem.kind == "blur" and value.startswith("blur("):
            yield bracketed(value[5:-1])
        elif stem.kind == "family":
            yield bracketed("family-name:" + ",".join(name.strip("\"'") for name in values.comma_list(value)))
        elif self.theme.version == 3 and value not in _WORDS:
            return
        elif columns := re.fullmatch(r"repeat\((\d+), 1fr\)", value):
            yield columns[1]
        elif stem.name == "opacity" and (number := values.number(value)):
            yield f"{round(100 * number[0])}"
        elif length is not None:
            yield from self._on_the_scale(stem, length)
        elif value in _WORDS:
            yield _WORDS[value]

    def _on_the_scale(self, stem: Stem, length: float) -> Iterator[str]:
        step = self.pixels(self.resolve(self.theme.step))
        if stem.family in ("borderWidth", "divideWidth") and length.is_integer():
            yield "" if length == 1 else f"{length:g}"
        elif stem.family == "borderRadius" and (not length or length >= ROUND):
            yield "full" if length else "none"
        elif stem.name == "leading" and length == self.font_size:
            yield "none"
        elif "spacing" in stem.namespaces and step and self._is_a_step(length / step):
            yield f"{length / step:g}"
        elif "spacing" in stem.namespaces and length == 1:
            yield "px"

    def _is_a_step(self, steps: float) -> bool:
        """Only Tailwind 4 has half steps beyond the first few."""
        return steps.is_integer() or ((2 * steps).is_integer() and (self.theme.version == 4 or steps < 4))

    def _by_variable(self, stem: Stem, variable: str) -> str:
        """Return the theme's class for a token's custom property, or else a class that names the property."""
        for entry in self.theme.entries(stem):
            if entry.variable == variable or variable in values.variables(entry.value):
                return entry.key
        hint = {"font-size": "length:", "font-weight": "number:", "font-family": "family-name:"}
        kind = "length:" if stem.family == "borderWidth" else hint.get(min(stem.longhands), "")
        return f"({kind}{variable})" if self.theme.version == 4 else bracketed(f"{kind}var({variable})")


def bracketed(value: str) -> str:
    if not _SAFE.fullmatch(re.sub(r"^[a-z-]+:", "", value)):
        raise Unfixable(f"{value!r} cannot be written in a class")
    return f"[{re.sub(r', ', ',', value).replace(' ', '_')}]"


def _misfit(stem: Stem, entry: ThemeEntry) -> int:
    """Return 0 for a colour that is named for this use, 1 for one that is named for none, and 2 for another's."""
    if stem.kind != "color":
        return 0
    named = _FOR_TEXT if _FOR_TEXT.search(entry.key) else _FOR_LINES if _FOR_LINES.search(entry.key) else None
    wanted = {"text": _FOR_TEXT, "bg": None}.get(stem.name, _FOR_LINES)
    return 0 if named is wanted else 2 if named else 1


def _is_same_color(held: str, wanted: str) -> bool:
    from coloraide import Color

    found, color = Color.match(held, fullmatch=True), values.color(wanted)
    if not found or not color:
        return False
    channels = [255 * one for one in (*found.color.convert("srgb").clip().coords(nans=False), found.color.alpha())]
    return all(abs(a - b) <= SAME_COLOR for a, b in zip(channels, (*color[:3], 255 * color.a), strict=True))


def _first_family(value: str) -> str:
    return values.comma_list(value)[0].strip("\"'").lower()


def _shadow_parts(value: str) -> list[list[object]]:
    """Return each shadow's lengths, with those that are left out, and its other words."""
    shadows = [values.components(shadow) for shadow in values.comma_list(value)]
    lengths = [[*(n for part in one if (n := values.pixels(part)) is not None), 0, 0][:4] for one in shadows]
    words = [sorted(values.plain(part) for part in one if values.pixels(part) is None) for one in shadows]
    return [[*numbers, *others] for numbers, others in zip(lengths, words, strict=True)]
