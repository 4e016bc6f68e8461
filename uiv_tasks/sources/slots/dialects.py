"""How a style object spells its keys and values: as React and Emotion do, or as MUI's `sx` does."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from uiv_tasks.model.geometry import px
from uiv_tasks.sources import values
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.markup.modules import entries
from uiv_tasks.sources.markup.syntax import Code
from uiv_tasks.sources.slots.mui_theme import MuiTheme

_UNITLESS = re.compile(r"line-height|font-weight|opacity|flex(-grow|-shrink)?|z-index|order|aspect-ratio|--.*")
_SPACED = re.compile(r"(padding|margin)(-.*)?|(row-|column-)?gap")
_SIZES = re.compile(r"(min-|max-)?(width|height)")
_SIDES = {"": "", "t": "-top", "r": "-right", "b": "-bottom", "l": "-left", "x": "-inline", "y": "-block"}
_SHORT = {box[0] + letter: box + side for box in ("padding", "margin") for letter, side in _SIDES.items()}
_SHORT |= {"bgcolor": "background-color"}
_LONG = {f"{box}{letter.upper()}": box + _SIDES[letter] for box in ("padding", "margin") for letter in "xy"}
_SPACING_CALL = re.compile(r"((?:\w+\.)*spacing)\(([\d.,\s-]+)\)")
_PALETTE = re.compile(r"((?:\w+\.)*palette\.)([\w.]+)")


class Expression(NamedTuple):
    code: str


JsValue = str | float | Expression


@dataclass(frozen=True)
class Dialect:
    """Keys are in camel case, and a number is pixels."""

    theme: MuiTheme = field(default_factory=MuiTheme)
    bare_pixels: bool = True
    """False for Vue, which adds no unit to a number."""

    def property(self, key: str) -> str:
        return key if key.startswith("--") else re.sub("[A-Z]", lambda found: "-" + found[0].lower(), key)

    def key(self, name: str) -> str:
        return re.sub(r"-(\w)", lambda found: found[1].upper(), name)

    def at_this_width(self, value: Code) -> tuple[str, Code] | None:
        """Where a value has one part for each breakpoint, return the breakpoint that holds, and its part."""
        return None

    def css(self, name: str, value: Code) -> str | None:
        """Return the CSS that a value comes to; None where it is computed."""
        if (number := values.number(value.text)) and not number[1]:
            return self._of_number(name, number[0])
        if call := _SPACING_CALL.fullmatch(value.text):
            steps = [values.number(step.strip()) for step in call[2].split(",")]
            return " ".join(px(step[0] * self.theme.spacing) for step in steps if step) if self.theme.spacing else None
        if named := _PALETTE.fullmatch(value.text):
            return self.theme.palette.get(named[2], "currentcolor")
        return value.string

    def value(self, name: str, css: str, present: str) -> JsValue:
        """Return CSS as a value, written as the present one is. Raises `Unfixable`."""
        lengths = [values.pixels(part) for part in values.components(css)]
        if (call := _SPACING_CALL.fullmatch(present)) and None not in (steps := list(map(self.theme.steps, lengths))):
            return Expression(f"{call[1]}({', '.join(f'{step:g}' for step in steps)})")
        if (named := _PALETTE.fullmatch(present)) and (path := self.theme.color_named(css, name)):
            return Expression(named[1] + path)
        number = values.number(css)
        if number and not number[1]:
            return number[0]
        is_text = present[:1] in ("'", '"', "`") or not self.bare_pixels or _UNITLESS.fullmatch(name)
        return number[0] if number and number[1] == "px" and not is_text else css

    def _of_number(self, name: str, number: float) -> str:
        return f"{number:g}" if _UNITLESS.fullmatch(name) else px(number)


@dataclass(frozen=True)
class SxDialect(Dialect):
    """Keys may be short, as `pt`. A number counts the theme's steps, and a colour may be a path in its palette."""

    width: float = 0

    def property(self, key: str) -> str:
        return _SHORT.get(key) or _LONG.get(key) or super().property(key)

    def key(self, name: str) -> str:
        return next((key for key, long in _SHORT.items() if long == name), None) or super().key(name)

    def at_this_width(self, value: Code) -> tuple[str, Code] | None:
        parts = {key: part for key, part, _ in entries(value)}
        holding = [size for size, least in self.theme.breakpoints.items() if least <= self.width and size in parts]
        return (holding[-1], parts[holding[-1]]) if holding else None

    def css(self, name: str, value: Code) -> str | None:
        css = super().css(name, value)
        if css and name.endswith("color") and re.fullmatch(r"[a-z]+\.\w+|divider", css):
            return self.theme.palette.get(css, "currentcolor")
        return css

    def value(self, name: str, css: str, present: str) -> JsValue:
        length = values.pixels(css)
        if name.endswith(("-inline", "-block")) and len(values.spans(css)) > 1:
            raise Unfixable("it takes one value for both its sides")
        if name.endswith("color") and not _PALETTE.fullmatch(present):
            return self.theme.color_named(css, name) or css
        if length is None or _SPACING_CALL.fullmatch(present):
            return super().value(name, css, present)
        if _SPACED.fullmatch(name):
            return css if (steps := self.theme.steps(length)) is None else steps
        if name == "border-radius" or (_SIZES.fullmatch(name) and 0 < length <= 1):
            return css
        return super().value(name, css, present)

    def _of_number(self, name: str, number: float) -> str:
        if _SPACED.fullmatch(name):
            return px(number * (self.theme.spacing or 0))
        if _SIZES.fullmatch(name) and 0 < number <= 1:
            return f"{100 * number:g}%"
        if re.fullmatch("border(-(top|right|bottom|left))?", name):
            return f"{px(number)} solid"
        return px(number * self.theme.radius) if name == "border-radius" else super()._of_number(name, number)
