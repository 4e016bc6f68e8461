"""Writing an expected value the way in which the present one is written."""

import re

from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import px
from uiv_tasks.sources import values
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.values import Span

_MATH = re.compile(r"(calc|clamp|min|max|repeat|minmax)\(", re.I)
_FACTOR = re.compile(r"(calc\(\s*var\([^()]*\)\s*\*\s*)(-?[\d.]+)(\s*\))", re.I)
_LENGTH_INSIDE = re.compile(r"(?<![\w.-])-?[\d.]+(px|rem)\b", re.I)
_SIZES = re.compile(r"(min-|max-)?(width|height)|top|right|bottom|left|flex-basis")
_VALUE = re.compile(r"[\w\s#%.,()+/-]+")
"""All that the judge writes. A design's own words, as in a font's name, must not become more CSS."""
MOST_DIGITS = 3
CLOSE = 0.011
"""Pixels: how far off a shorter number may be."""


def spell(present: str, longhand: str, actual: str, expected: str, rem: float) -> str:
    """`actual` is what the judge measured for `present`, which is empty where there is nothing yet."""
    if longhand == "font-family":
        first = values.comma_list(present)[0]
        return _family(first, expected) + (f", {present}" if values.variable(present) else present[len(first) :])
    one_part = values.pixels(actual) is not None or values.color(actual)
    if one_part and re.fullmatch(r"box-shadow|grid-.*", longhand) and len(spans := values.spans(present)) > 1:
        start, end = _meant(present, spans, actual, rem)
        return present[:start] + spell(present[start:end], "", actual, expected, rem) + present[end:]
    if not _VALUE.fullmatch(expected) or expected.count("(") != expected.count(")"):
        raise Unfixable(f"{expected!r} is not a CSS value")
    if longhand.endswith("shadow") and len(values.spans(expected)) > 1:
        return ", ".join(_shadow(present, one) for one in values.comma_list(expected))
    if expected.startswith("#") and (color := values.color(expected)):
        return _color(present, color)
    length = values.pixels(expected) if expected.endswith("px") else None
    return expected if length is None else _length(present, longhand, values.pixels(actual), length, rem)


def _meant(present: str, spans: list[Span], actual: str, rem: float) -> Span:
    """Return the one track, length or colour in a list that an edit is about."""
    parts, length = {span: present[slice(*span)] for span in spans}, values.pixels(actual)
    same = [span for span, part in parts.items() if values.plain(part) == values.plain(actual)]
    same = same or [span for span, part in parts.items() if length and in_pixels(part, rem) == length]
    same = same or [span for span, part in parts.items() if values.color(actual) and values.is_color(part)]
    if len(same) != 1:
        raise Unfixable(f"it is not clear which part of `{present}` is meant")
    return same[0]


def in_pixels(text: str, rem: float) -> float | None:
    found = values.number(text)
    scale = {"px": 1, "rem": rem, "pt": 4 / 3}.get(found[1], None if found[0] else 1) if found else None
    return found[0] * scale if found and scale else None


def _shadow(present: str, expected: str) -> str:
    """Write a shadow as people do: with no spread of 0, and its colour in the notation that is there."""
    parts = ["0" if part == "0px" else part for part in values.components(expected)]
    if len(lengths := [n for n, part in enumerate(parts) if values.number(part)]) == 4 and parts[lengths[3]] == "0":
        del parts[lengths[3]]
    notation = next(filter(values.is_color, values.components(values.comma_list(present or "none")[0])), "")
    return " ".join(_color(notation, color) if (color := values.color(part)) else part for part in parts)


def _family(present: str, family: str) -> str:
    quote = present[0] if present.startswith(("'", '"')) else ""
    if not quote and re.fullmatch(r"[A-Za-z][\w-]*", family):
        return family
    escaped = re.sub(r"[^\w .+-]", lambda found: f"\\{ord(found[0]):x} ", family)
    return escaped.join([quote or '"'] * 2)


def _color(present: str, color: Color) -> str:
    function = present.partition("(")[0]
    if function.lower() not in ("rgb", "rgba"):
        return color.hex.upper() if present.startswith("#") and present.isupper() else color.hex
    channels = [str(round(channel)) for channel in color[:3]]
    alpha = [_decimal(color.a, 0.5 / 255)] if color.a < 1 else []
    if "," in present:
        return f"rgb{'a' * len(alpha)}({', '.join(channels + alpha)})"
    return f"{function}({' / '.join([' '.join(channels), *alpha])})"


def _length(present: str, longhand: str, actual: float | None, expected: float, rem: float) -> str:
    number, now = values.number(present), in_pixels(present, rem)
    if number and now:
        # A measured size holds padding and borders that the declared one may not.
        wanted = expected + (now - actual if actual is not None and _SIZES.fullmatch(longhand) else 0)
        return _scaled(number[0], now, wanted, number[1])
    if number and number[0] and actual:
        relative = _scaled(number[0], actual, expected, number[1])
        # A ratio that needs many digits says less than the length that it stands for.
        return relative if len(relative.rstrip("%ehmvw").partition(".")[2]) <= MOST_DIGITS else px(expected)
    if (factor := _FACTOR.fullmatch(present)) and actual:
        return factor[1] + _scaled(float(factor[2]), actual, expected, "") + factor[3]
    if _MATH.match(present):
        same = [one for one in _LENGTH_INSIDE.finditer(present) if in_pixels(one[0], rem) == actual]
        if len(same) != 1:
            raise Unfixable(f"`{present}` is worked out from other values")
        return present[: same[0].start()] + _length(same[0][0], "", actual, expected, rem) + present[same[0].end() :]
    if _SIZES.fullmatch(longhand) and present[:1].isalpha() and not values.variable(present):
        raise Unfixable(f"{longhand} is `{present}`, and a fixed length would hide the real cause")
    return _scaled(1, 1, expected, "px")


def _scaled(number: float, stands_for: float, wanted: float, unit: str) -> str:
    per_pixel = number / stands_for
    text = _decimal(wanted * per_pixel, abs(per_pixel) * CLOSE)
    return text + unit if float(text) else "0"


def _decimal(number: float, within: float) -> str:
    """The shortest that is near enough, but an exact one of up to four places before any that is rounded."""
    exact = round(number, 4)
    near = (round(number, places) for places in range(8) if abs(round(number, places) - number) <= within)
    return f"{exact if abs(exact - number) < 1e-9 else next(near, number):.10g}"
