"""The values that a project's Tailwind has names for."""

import re
from dataclasses import dataclass, field

from uiv_tasks.sources.tailwind.table import WEIGHTS, Stem

_DEFAULT_SIZES = {"xs": 12, "sm": 14, "base": 16, "lg": 18, "xl": 20, "2xl": 24, "3xl": 30, "4xl": 36, "5xl": 48}
_DEFAULT_WIDTHS = {"sm": 640, "md": 768, "lg": 1024, "xl": 1280, "2xl": 1536}


@dataclass(frozen=True)
class ThemeEntry:
    key: str
    """What follows the stem in a class; empty for the stem alone."""
    value: str
    own: bool = False
    """The project has added or changed it."""
    variable: str = ""
    line_height: str = ""
    """What a font size brings with it."""


@dataclass
class Theme:
    version: int
    """0 where the page has utility classes, but the project has no Tailwind."""
    scales: dict[str, list[ThemeEntry]] = field(default_factory=dict)
    """By namespace in Tailwind 4, and by the config's key in Tailwind 3."""
    step: str = ""
    """One step of a spacing scale that takes any number."""
    prefix: str = ""
    config: str = ""
    """The path of Tailwind 3's config."""

    def entries(self, stem: Stem) -> list[ThemeEntry]:
        if self.version != 3:
            return [entry for namespace in stem.namespaces for entry in self.scales.get(namespace, ())]
        return self.scales.get({"h": "height", "size": "size"}.get(stem.name, stem.family), [])

    @property
    def breakpoints(self) -> dict[str, float]:
        """The width in pixels from which each prefix holds, narrowest first."""
        entries = self.scales.get("screens" if self.version == 3 else "breakpoint", ())
        lengths = ((one.key, re.fullmatch(r"([\d.]+)(px|r?em)", one.value)) for one in entries)
        widths = {key: float(found[1]) * (1 if found[2] == "px" else 16) for key, found in lengths if found}
        return dict(sorted(widths.items(), key=lambda pair: pair[1]))


def usual_theme(version: int) -> Theme:
    """Return the part of the default theme that is the same in every version, for where the real one is not at hand."""
    scales = {
        "text": [ThemeEntry(key, f"{size}px") for key, size in _DEFAULT_SIZES.items()],
        "font-weight": [ThemeEntry(key, str(weight)) for key, weight in WEIGHTS.items()],
        "breakpoint": [ThemeEntry(key, f"{width}px") for key, width in _DEFAULT_WIDTHS.items()],
    }
    return Theme(version, scales, step="0.25rem")
