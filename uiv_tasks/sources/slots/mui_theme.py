"""What a project's `createTheme` call says, as far as it is written in literals."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from uiv_tasks.sources import values
from uiv_tasks.sources.markup.modules import SCRIPTS, Modules, arguments, entries, entry
from uiv_tasks.sources.markup.syntax import Code

_MAKERS = ("createTheme", "extendTheme")
_BREAKPOINTS = {"xs": 0.0, "sm": 600.0, "md": 900.0, "lg": 1200.0, "xl": 1536.0}
MOST_NESTING = 4


@dataclass(frozen=True, eq=False)
class MuiTheme:
    """The defaults are MUI's."""

    options: Code | None = None
    spacing: float | None = 8
    """Pixels to a step; None where the theme works them out."""
    radius: float = 4
    breakpoints: dict[str, float] = field(default_factory=_BREAKPOINTS.copy)
    colors: dict[str, Code] = field(default_factory=dict)
    """The string that defines each path of the palette, such as `primary.main`."""

    @property
    def palette(self) -> dict[str, str]:
        return {path: code.string or "" for path, code in self.colors.items()}

    def steps(self, length: float | None) -> float | None:
        """Return a length in steps, if it is a whole number of quarter steps."""
        if length is None or not self.spacing or not (4 * length / self.spacing).is_integer():
            return None
        return length / self.spacing

    def color_named(self, css: str, name: str) -> str | None:
        """Return the palette's path for a colour. Of several, the one that is meant for this property."""
        meant = {"color": "text", "background-color": "background"}.get(name, "divider")
        paths = [path for path, held in self.palette.items() if values.plain(held) == values.plain(css)]
        return min(paths, key=lambda path: not path.startswith(meant), default=None)


def read_mui_theme(modules: Modules) -> MuiTheme:
    """Return the project's theme. With several, none is taken, since it is not known which one the page has."""
    files = (file for file in modules.project.written(tuple(SCRIPTS)) if any(name in file.text for name in _MAKERS))
    calls = (call for file in files for call in modules.of(file).root.find("call_expression"))
    given = [arguments(call) for call in calls if call.field_text("function") in _MAKERS]
    found = [options for one in given if len(one) == 1 and (options := modules.value(one[0])).kind == "object"]
    if len(found) != 1:
        return MuiTheme()
    options = found[0]
    spacing, radius = (at_path(modules, options, *path) for path in (["spacing"], ["shape", "borderRadius"]))
    widths, palette = at_path(modules, options, "breakpoints", "values"), at_path(modules, options, "palette")
    own_widths = (
        {key: number for key, code, _ in entries(widths) if (number := _number(code)) is not None} if widths else {}
    )
    return MuiTheme(
        options,
        _number(spacing) if spacing else MuiTheme.spacing,
        (radius and _number(radius)) or MuiTheme.radius,
        dict(sorted(own_widths.items(), key=lambda pair: pair[1])) or _BREAKPOINTS,
        dict(_colors(modules, palette, ())) if palette else {},
    )


def at_path(modules: Modules, code: Code | None, *keys: str) -> Code | None:
    """Return the value under these keys of nested objects."""
    for key in keys:
        code = code and entry(code, key)
        code = code and modules.value(code)
    return code


def _colors(modules: Modules, code: Code, path: tuple[str, ...]) -> Iterator[tuple[str, Code]]:
    if code.string and values.is_color(code.string):
        yield ".".join(path), code
    for key, value, _ in entries(code) if len(path) < MOST_NESTING else ():
        yield from _colors(modules, modules.value(value), (*path, key))


def _number(code: Code) -> float | None:
    found = values.number(code.text)
    return found[0] if found and not found[1] else None
