"""The Tailwind classes that Figma writes, as layer fields. A value that a class does not spell out stays unknown."""

import re
from typing import Any

import coloraide

from uiv_tasks.formats.design import Node
from uiv_tasks.sources.tailwind.table import CORNER_LETTERS, KEYWORDS, SIDE_LETTERS, WEIGHTS

_NUMBER = r"-?[0-9]{1,9}(?:\.[0-9]+)?"
_FACES = WEIGHTS | {"regular": 400}
_SIDES = {letter: sides[0] for letter, sides in SIDE_LETTERS.items() if letter in "trbl"}
_CORNERS = [letters for letters, corners in CORNER_LETTERS.items() if len(corners) == 1]
_AS_FIGMA: dict[str, tuple[str, dict[str, Any]]] = {
    "text-align": (
        "textAlignHorizontal",
        {"left": "LEFT", "center": "CENTER", "right": "RIGHT", "justify": "JUSTIFIED"},
    ),
    "text-transform": (
        "textCase",
        {"uppercase": "UPPER", "lowercase": "LOWER", "capitalize": "TITLE", "none": "ORIGINAL"},
    ),
    "text-decoration-line": ("textDecoration", {"underline": "UNDERLINE", "line-through": "STRIKETHROUGH"}),
    "font-style": ("italic", {"italic": True, "normal": False}),
}
"""For a CSS property, the field of a text style, and its word for each value."""
_TEXT_KEYWORDS: dict[str, tuple[str, Any]] = {
    **{f"font-{name}": ("fontWeight", weight) for name, weight in WEIGHTS.items()},
    **{
        name: (field, words[sets[longhand]])
        for longhand, (field, words) in _AS_FIGMA.items()
        for name, sets in KEYWORDS.items()
        if sets.get(longhand) in words
    },
    "leading-none": ("leading", "1"),
}


def text_properties(classes: list[str]) -> dict[str, Any]:
    """What an element passes down to its text. None: set here, to something unknown."""
    found: dict[str, Any] = {}
    for name in classes:
        utility, hint, value = _split(name)
        if name in _TEXT_KEYWORDS:
            key, keyword = _TEXT_KEYWORDS[name]
            found[key] = keyword
        elif utility == "font" and (hint == "number" or value.isdecimal()):
            found["fontWeight"] = _number(value, "")
        elif utility == "font":
            found = _face(value) | found
        elif utility == "text" and (hint == "length" or _number(value) is not None):
            found["fontSize"] = _number(value)
        elif utility == "text" and (hint == "color" or "[" in name or _paints(value)):
            found["fills"] = _paints(value, name)
        elif utility == "leading":
            found["leading"] = value if "[" in name else ""
        elif utility == "tracking":
            found["letterSpacing"] = _number(value)
    return found


def text_style(properties: dict[str, Any]) -> dict[str, Any]:
    """Inherited properties as a REST `style`, with `fills` among them."""
    style = dict(properties)
    leading = style.pop("leading", "") or ""
    if size := style.get("fontSize"):
        # Figma writes every class that a text needs, so here an absent one means the default.
        style = {"letterSpacing": 0, "textAlignHorizontal": "LEFT", "textCase": "ORIGINAL"} | style
        height = _number(leading) or round((_number(leading, "") or 0) * size, 3)
        style["lineHeightPx"] = height if height > 0 else None
    style["fontSize"] = size if size and size > 0 else None
    return {key: value for key, value in style.items() if value is not None}


def box_fields(classes: list[str]) -> Node:
    parts = [_split(name) for name in classes]
    fields = _border(classes) | _radius(parts)
    backgrounds = [name for name in classes if name.startswith("bg-")]
    if len(backgrounds) == 1 and (paints := _paints(_split(backgrounds[0])[2], backgrounds[0])):
        fields["fills"] = paints
    for name, (utility, _, value) in zip(classes, parts, strict=True):
        if utility == "opacity" and (opacity := _number(value, "")) is not None:
            fields["opacity"] = min(1.0, max(0.0, opacity if "[" in name else opacity / 100))
        elif name in ("overflow-clip", "overflow-hidden"):
            fields["clipsContent"] = True
    return fields


def shadows(classes: list[str]) -> list[Node]:
    length = rf"({_NUMBER})(?:px)?_"
    found = []
    for name in classes:
        if name.startswith("shadow-["):
            found += [tuple(map(float, lengths)) for lengths in re.findall(rf"[\[,]{length * 4}", name)]
        elif name.startswith("drop-shadow-["):
            # The filter takes a standard deviation, which is half of Figma's blur.
            found += [(float(x), float(y), 2 * float(r), 0) for x, y, r in re.findall(rf"[\[,]{length * 3}", name)]
    return [{"type": "DROP_SHADOW", "offset": {"x": x, "y": y}, "radius": r, "spread": s} for x, y, r, s in found]


def flips(classes: list[str]) -> tuple[bool, bool] | None:
    """Whether a layer is mirrored along each axis; None where it is turned to some other angle."""
    x = y = False
    for name in classes:
        utility, _, value = _split(name.removeprefix("-"))
        if utility == "rotate" and value not in ("180", "180deg") or utility.startswith("skew"):
            return None
        mirrored = name.startswith("-") or value.startswith("-")
        x ^= utility == "rotate" or (utility == "scale-x" and mirrored)
        y ^= utility == "rotate" or (utility == "scale-y" and mirrored)
    return x, y


def _split(name: str) -> tuple[str, str, str]:
    """`text-[color:var(--ink,#111)]` gives `text`, `color` and `#111`: a variable's fallback is its value."""
    utility, bracket, value = name.partition("-[")
    if not bracket:
        utility, _, value = name.rpartition("-")
        return (utility, "", value) if utility else (value, "", "")
    found = re.fullmatch(r"(?:(color|length|number|family-name):)?(.*)\]", value)
    if found is None:
        return utility, "", ""
    value = found[2]
    if value.startswith("var("):
        value = re.sub(r"\\.", "", value.removesuffix(")")).partition(",")[2].lstrip("_")
    return utility, found[1] or "", value


def _number(text: str, unit: str = "px") -> float | None:
    return float(text.removesuffix(unit)) if re.fullmatch(f"{_NUMBER}{unit}|0", text) else None


def _face(value: str) -> dict[str, Any]:
    """`'DM_Sans:Semi_Bold',sans-serif`."""
    found = re.match(r"'([^':]+)(?::([^']*))?'", value.replace('"', "'"))
    if found is None:
        return {"fontFamily": None, "fontWeight": None}
    face = re.sub("[_ -]|italic", "", (found[2] or "?").lower()) or "regular"
    return {"fontFamily": found[1].replace("_", " "), "fontWeight": _FACES.get(face)}


def _paints(text: str, class_name: str = "") -> list[Node] | None:
    """One solid paint, if the text is a colour, with the `variable` that its class names.

    Figma writes `transparent` where a gradient paints the text.
    """
    found = coloraide.Color.match(text.replace("_", " "), fullmatch=True)
    if not found or text == "transparent" or not found.color.in_gamut("srgb"):
        return None
    color = dict(zip("rgb", found.color.convert("srgb").clip().coords(nans=False), strict=True))
    paint = {"type": "SOLID", "color": color | {"a": 1}, "opacity": found.color.alpha(nans=False)}
    named = re.search(r"var\(--((?:\\+.|[^,\\])++),", class_name)
    return [paint | {"variable": named[1].replace("\\", "")} if named else paint]


def _border(classes: list[str]) -> Node:
    widths = dict.fromkeys(_SIDES.values(), 0.0)
    paints = None
    parts = [(*_split(name), name) for name in classes]
    for utility, _, value, name in sorted(parts, key=lambda part: part[2] in _SIDES or part[0] != "border"):
        if utility == "border" and value in _SIDES:
            utility, value = f"border-{value}", ""
        if not re.fullmatch("border(-[trbl])?", utility):
            continue
        sides = [_SIDES[utility[-1]]] if "-" in utility else list(widths)
        lengths = [_number(part.removesuffix("px"), "") for part in (value or "1").split("_")]
        known = [abs(length) for length in lengths if length is not None]
        if len(known) == len(lengths):
            # CSS's shorthand: top, right, bottom, left, with the missing ones taken from the opposite side.
            widths.update(zip(sides, [*known, known[1]] if len(known) == 3 else known * 4, strict=False))
        else:
            paints = _paints(value, name) or paints
    if not paints or not any(widths.values()):
        return {}
    uneven = {"individualStrokeWeights": widths} if len(set(widths.values())) > 1 else {}
    return {"strokes": paints, "strokeWeight": max(widths.values()), **uneven}


def _radius(parts: list[tuple[str, str, str]]) -> Node:
    radii = {utility: _number(value) for utility, _, value in parts if utility.startswith("rounded")}
    corners = [radii.get(f"rounded-{corner}", radii.get("rounded", 0.0)) for corner in _CORNERS]
    understood = radii.keys() <= {"rounded", *(f"rounded-{corner}" for corner in _CORNERS)}
    if not radii or not understood or any(radius is None or radius < 0 for radius in corners):
        return {}
    return {"cornerRadius": corners[0]} if len(set(corners)) == 1 else {"rectangleCornerRadii": corners}
