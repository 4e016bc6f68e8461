"""What a class says: under which prefix it holds, and which longhands it sets."""

import re
from dataclasses import dataclass

from uiv_tasks.sources import properties, values
from uiv_tasks.sources.tailwind.table import FOR_CHILDREN, KEYWORDS, STEMS, Stem
from uiv_tasks.sources.tailwind.theme import Theme

_PARTS = re.compile(r"((?:(?:\[[^\]]*\]|[^:\[])+:)*)(!?)(-?)(.*?)(!?)")
_IN_SELECTOR = re.compile(r"\.((?:\\[0-9a-f]{1,6} ?|\\.|[\w-])+)", re.I)
_BARE = {
    "length": r"[\d.]+(/\d+)?|px|auto|full|none|screen(-\w+)?|min|max|fit|[dsl]v[wh]|\d?x[sl]|sm|md|lg|base|",
    "color": r"([a-z]+-\d{2,3}|white|black|transparent|current|inherit)(/.+)?",
    "number": r"\d+",
    "shadow": r"none|inner|\d?x[sl]|sm|md|lg|",
    "family": r"sans|serif|mono",
    "columns": r"\d+|none|subgrid",
    "blur": r"none|\d?x[sl]|sm|md|lg|",
}
"""By kind, the values that need no entry in the theme."""
_BY_LENGTH = sorted((*STEMS, *FOR_CHILDREN), key=lambda stem: -len(stem.name))


@dataclass(frozen=True)
class UtilityClass:
    name: str
    variant: str = ""
    """Its prefixes, such as `md:hover:`."""
    stem: Stem | None = None
    value: str = ""
    """What follows the stem, after a `-` where the class is negative."""
    keywords: tuple[tuple[str, str], ...] = ()
    """The longhands and values of a class that has no stem."""
    important: bool = False

    @property
    def longhands(self) -> frozenset[str]:
        return self.stem.longhands if self.stem else frozenset(name for name, _ in self.keywords)

    @property
    def gives_line_height(self) -> bool:
        """A font size may bring one, which any `leading-` class overrides."""
        return "font-size" in self.longhands


def read_class(name: str, theme: Theme) -> UtilityClass:
    """A class that is not one of Tailwind's, or that is about something else, has no longhands."""
    parts = _PARTS.fullmatch(name)
    assert parts
    variant, important, base = parts[1], bool(parts[2] or parts[5]), parts[4]
    if not (variant if theme.version == 4 else base).startswith(theme.prefix):
        return UtilityClass(name)
    variant, base = (variant[len(theme.prefix) :], base) if theme.version == 4 else (variant, base[len(theme.prefix) :])
    if own := re.fullmatch(r"\[([a-z-]+):(.+)\]", base):
        keywords = tuple((longhand, own[2].replace("_", " ")) for longhand in properties.parts(own[1]))
        return UtilityClass(name, variant, keywords=keywords, important=important)
    if base in KEYWORDS:
        return UtilityClass(name, variant, keywords=tuple(KEYWORDS[base].items()), important=important)
    for stem in _BY_LENGTH:
        if f"{base}-".startswith(f"{stem.name}-") and _takes(stem, value := base[len(stem.name) + 1 :], theme):
            return UtilityClass(name, variant, stem, parts[3] + value, important=important)
    return UtilityClass(name, variant)


def _takes(stem: Stem, value: str, theme: Theme) -> bool:
    """Return whether a value is of a stem's kind: `text-lg` is a size, and `text-white` a colour."""
    if bracketed := re.fullmatch(r"[\[(](?:([a-z-]+):)?(.*)[\])](/.+)?", value):
        rivals = [other.kind for other in _BY_LENGTH if other.name == stem.name]
        inside = bracketed[2].replace("_", " ")
        hint = {"family-name": "family"}.get(bracketed[1], bracketed[1])
        if inside.startswith(("--", "var(")) or values.is_color(inside):
            guess = "color" if "color" in rivals or values.is_color(inside) else rivals[0]
        else:
            guess = "family" if "family" in rivals and not inside.isdigit() else rivals[0]
        return stem.kind == (hint or guess) and not re.match(r"url\(|[a-z-]*gradient\(", inside)
    key = value.partition("/")[0] if stem.kind == "color" or stem.name == "text" else value
    is_bare = bool(re.fullmatch(_BARE[stem.kind], key)) and (bool(key) or stem.name.startswith(_ALONE))
    return is_bare or any(entry.key == key for entry in theme.entries(stem) if key or stem.kind != "color")


_ALONE = ("border", "rounded", "shadow", "divide-", "blur", "backdrop-blur")
"""The stems that are a class by themselves."""


def classes_in(selector: str) -> list[str]:
    """Return the classes that a selector names, as they are written in markup."""

    def character(escape: re.Match[str]) -> str:
        return chr(min(int(escape[1], 16), 0x10FFFF)) if escape[1] else escape[2]

    return [re.sub(r"\\([0-9a-fA-F]{1,6}) ?|\\(.)", character, name) for name in _IN_SELECTOR.findall(selector)]
