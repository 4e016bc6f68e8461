"""What CSS says about properties: their parts, their logical names, and which are inherited."""

import re

SIDES = ("top", "right", "bottom", "left")
CORNERS = ("top-left", "top-right", "bottom-right", "bottom-left")
_BORDER = {kind: tuple(f"border-{side}-{kind}" for side in SIDES) for kind in ("width", "style", "color")}
_PARTS = {
    **{f"border-{kind}": parts for kind, parts in _BORDER.items()},
    **{box: tuple(f"{box}-{side}" for side in SIDES) for box in ("padding", "margin")},
    **{f"{box}-inline": (f"{box}-left", f"{box}-right") for box in ("padding", "margin")},
    **{f"{box}-block": (f"{box}-top", f"{box}-bottom") for box in ("padding", "margin")},
    "border": (*_BORDER["width"], *_BORDER["style"], *_BORDER["color"]),
    "border-radius": tuple(f"border-{corner}-radius" for corner in CORNERS),
    "gap": ("row-gap", "column-gap"),
}
_INHERITED = re.compile(
    r"--.*|color|font-.*|line-height|(letter|word)-spacing|text-(align|indent|shadow|transform|wrap-.*)|visibility"
    r"|white-space-.*|direction|writing-mode|list-style-.*|fill.*|stroke.*"
)
_CONTROL = "color|font-.*|line-height|(letter|word)-spacing|text-(align|indent|shadow|transform)"
_SET_BY_BROWSER = {
    "button|input|select|textarea": _CONTROL,
    "h[1-6]": "font-(size|weight)",
    "b|strong|th": "font-weight",
    "small|big|sub|sup": "font-size",
    "em|i|cite|var|dfn|address": "font-style",
    "code|kbd|pre|samp": "font-family",
    "mark|dialog|hr": "color",
}
_LOGICAL = re.compile(r"(?:inset-)?(block|inline)-(start|end|size)|(start|end)-(start|end)")


def parts(name: str) -> tuple[str, ...]:
    """The physical longhands of a property that an `Edit` names."""
    return _PARTS.get(name, (name,))


def is_inherited(name: str) -> bool:
    return bool(_INHERITED.fullmatch(name))


def set_by_browser(tag: str, attrs: dict[str, str], name: str) -> bool:
    """Whether the browser's own sheet sets an inherited property here, so that no ancestor's value gets through."""
    if tag == "a":
        return name == "color" and "href" in attrs
    return any(re.fullmatch(tags, tag) and re.fullmatch(names, name) for tags, names in _SET_BY_BROWSER.items())


def is_logical(name: str) -> bool:
    return not name.startswith("--") and bool(_LOGICAL.search(name))


def physical(name: str, *, rtl: bool, writing_mode: str) -> str:
    vertical = writing_mode.startswith(("vertical", "sideways"))
    block = (("right", "left") if writing_mode.endswith("rl") else ("left", "right")) if vertical else ("top", "bottom")
    inline = ("top", "bottom") if vertical else ("left", "right")
    sides = {"block": block, "inline": inline[::-1] if rtl != (writing_mode == "sideways-lr") else inline}

    def translated(found: re.Match[str]) -> str:
        if found[2] == "size":
            return "width" if (found[1] == "inline") != vertical else "height"
        if found[1]:
            return sides[found[1]][found[2] == "end"]
        corner = sides["block"][found[3] == "end"], sides["inline"][found[4] == "end"]
        return "-".join(corner[::-1] if vertical else corner)

    return _LOGICAL.sub(translated, name)


def merged(longhands: dict[str, str]) -> dict[str, str]:
    """Return the declarations with a shorthand in place of all its longhands, where they have one value."""
    found = dict(longhands)
    for name in ("border-width", "border-style", "border-color", "border-radius", "padding", "margin", "gap"):
        given = [found.get(part) for part in _PARTS[name]]
        if None not in given and (len(set(given)) == 1 or len(given) == len(SIDES)):
            value = " ".join(map(str, given[: 1 if len(set(given)) == 1 else None]))
            found = {key: held for key, held in found.items() if key not in _PARTS[name]} | {name: value}
    for name in ("padding-inline", "padding-block", "margin-inline", "margin-block"):
        first, second = _PARTS[name]
        if first in found and found[first] == found.get(second):
            found[name] = [found.pop(first), found.pop(second)][0]
    if all(name in found for name in ("border-width", "border-style", "border-color")):
        found["border"] = " ".join(found.pop(name) for name in ("border-width", "border-style", "border-color"))
    return found
