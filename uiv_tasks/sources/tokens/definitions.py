"""What a custom property is on an element, where it is written, and which ones a value draws on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from uiv_tasks.recipe.tokens.stylesheet import CustomProperty
from uiv_tasks.sources import values
from uiv_tasks.sources.cascade import Applied, Styles
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.locate import Locator

MOST_ALIASES = 10
_EMPTIED = '""'
"""A capture keeps no strings, so a font's name is known only from the file."""


class Definitions:
    def __init__(self, styles: Styles, locator: Locator, listed: Sequence[CustomProperty]) -> None:
        self._styles, self._locator = styles, locator
        self._listed: dict[str, list[CustomProperty]] = defaultdict(list)
        for one in listed:
            self._listed[one.name].append(one)
        served = (one.name for rule in styles.cascade.rules for one in rule.declarations if one.name.startswith("--"))
        self.names = list(dict.fromkeys([*self._listed, *served]))

    def written(self, variable: str, element: int) -> str:
        """Return its value as it is defined for the element; nothing where it has none there."""
        applied = self._styles.winner(element, variable)
        if applied and _EMPTIED not in applied.declaration.value:
            return applied.declaration.value
        listed = self.listed(variable, element)
        return listed.value if listed else ""

    def value(self, variable: str, element: int) -> str:
        """Return the same with other variables filled in."""
        for _ in range(MOST_ALIASES):
            text = self.written(variable, element)
            if not (variable := values.variable(text) or ""):
                return self._styles.resolved(element, text)
        return ""

    def listed(self, variable: str, element: int) -> CustomProperty | None:
        """Return the definition in a tokens stylesheet that holds for the element. Other modes have others."""
        applied, listed = self._styles.winner(element, variable), self._listed.get(variable, [])[::-1]
        if not applied:
            return next((one for one in listed if one.in_theme), None)
        located = place.source if (place := self._locator.place(applied)) else None
        alike = (one for one in listed if values.plain(one.value) == values.plain(applied.declaration.value))
        return next((one for one in listed if one.source == located), None) or next(alike, None)

    def source(self, variable: str, element: int) -> str | None:
        """Return the line of its definition in any stylesheet that people wrote."""
        applied = self._styles.winner(element, variable)
        place = self._locator.place(applied) if applied else None
        return place.source if place else None

    def behind(self, applied: Applied, longhand: str) -> list[str]:
        """Return the variables that a declaration's longhand draws on: each before those that it refers to."""
        return list(dict.fromkeys(self._used(part(self._styles, applied, longhand), applied.element, set())))

    def _used(self, text: str, element: int, seen: set[str]) -> Iterator[str]:
        for variable in values.variables(text):
            if variable not in seen and len(seen) < MOST_ALIASES:
                seen.add(variable)
                yield variable
                yield from self._used(self.written(variable, element), element, seen)


def part(styles: Styles, applied: Applied, longhand: str) -> str:
    """Return the text that sets a longhand, or the whole value where that cannot be taken apart."""
    try:
        return styles.shorthand(applied).part(applied.declaration.value, longhand)
    except Unfixable:
        return applied.declaration.value
