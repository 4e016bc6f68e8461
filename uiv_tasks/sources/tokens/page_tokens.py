"""The answers to the judge's questions about tokens. `model.tokens.ProjectTokens` says what each means."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from uiv_tasks.model.tokens import DesignToken, WrittenValue, WrongToken
from uiv_tasks.recipe.tokens import TokenFiles
from uiv_tasks.recipe.tokens.aliases import JsonToken
from uiv_tasks.sources import properties, values
from uiv_tasks.sources.cascade import Styles
from uiv_tasks.sources.files import Project
from uiv_tasks.sources.locate import Locator
from uiv_tasks.sources.tokens import measures
from uiv_tasks.sources.tokens.definitions import Definitions, part
from uiv_tasks.sources.tokens.names import VariableNames

_ARBITRARY = "\\["
"""In the selector of a utility class such as `bg-[#2563eb]`."""


class PageTokens:
    def __init__(self, files: TokenFiles, styles: Styles, project: Project, code_syntax: dict[str, str]) -> None:
        """`code_syntax` is the design's own, by token name. The files' comes before it."""
        self._code_syntax = code_syntax
        self._styles, self._project, self._locator = styles, project, Locator(styles.cascade, project)
        self._defined = Definitions(styles, self._locator, files.properties)
        self._named: dict[str, list[JsonToken]] = defaultdict(list)
        for entry in files.entries:
            self._named[entry.name].append(entry)
        self._ids = {entry.id: entry.name for entry in files.entries if entry.id}
        self._names = VariableNames(self._defined.names, self._named)
        # Each round of the trials asks the same again.
        self._ranked, self._value = cache(self._ranked_variables), cache(self._defined.value)

    def name(self, id: str) -> str:
        return self._ids.get(id, "")

    def same(self, one: str, other: str) -> bool:
        return measures.same(one, other, self._styles.rem)

    def variable(self, token: DesignToken, element: int) -> str:
        fitting = (variable for group in self._ranked(token.name) for variable in group)
        return next((one for one in fitting if self.same(self._value(one, element), token.value)), "")

    def wrong_variable(self, element: int, name: str, design: Sequence[DesignToken]) -> WrongToken | None:
        for longhand in properties.parts(name):
            applied = self._styles.winner(element, longhand)
            chain = self._defined.behind(applied, longhand) if applied else []
            # Where a variable and the one that it refers to are both wrong, the second is the cause.
            for variable in reversed(chain):
                if wrong := next(self._wrong(variable, chain, element, design), None):
                    return wrong
        return None

    def wrong_entry(self, token: DesignToken, actual: str) -> WrongToken | None:
        held = {value: place for entry in self._named.get(token.name, ()) for value, place in entry.values.items()}
        places = [place for value, place in held.items() if self.same(value, actual)]
        if not places or any(self.same(value, token.value) for value in held):
            return None
        document, key = places[0]
        return WrongToken(token, actual, document.source(key))

    def literal(self, element: int, name: str, value: str) -> WrittenValue | None:
        applied = self._styles.winner(element, name)
        if not applied or applied.is_reset or not self.same(text := part(self._styles, applied, name), value):
            return None
        if _ARBITRARY in applied.match.selector:
            return WrittenValue(applied.key, applied.declaration.name, text, None)
        place = self._locator.place(applied)
        # A Sass variable or a theme's class is served as a literal too, but is not written as one.
        spelled = [one for one in values.components(place.value) if self.same(one, value)] if place else []
        if not place or not spelled or not self._project.is_source(place.file.path):
            return None
        return WrittenValue(applied.key, applied.declaration.name, spelled[0], place.source)

    def _ranked_variables(self, name: str) -> list[list[str]]:
        syntax = next((entry.code_syntax for entry in self._named.get(name, ()) if entry.code_syntax), "")
        return self._names.ranked(name, syntax or self._code_syntax.get(name, ""))

    def _stands_for(self, variable: str, name: str) -> bool:
        return any(variable in best for best in self._ranked(name)[:1])

    def _wrong(
        self, variable: str, chain: list[str], element: int, design: Sequence[DesignToken]
    ) -> Iterator[WrongToken]:
        """Yield the definition for each of the design's tokens that the variable stands for, with another value."""
        for bound in (one for one in design if any(self._stands_for(used, one.name) for used in chain)):
            name = next((name for name in self._aliased(bound.name) if self._stands_for(variable, name)), None)
            actual = name and measures.like(self._value(variable, element), bound.value, self._styles.rem)
            if name and actual and not self._is_a_mode(actual, bound, design):
                yield from self._definition(bound._replace(name=name), variable, element, actual)

    def _aliased(self, name: str) -> list[str]:
        """Return a token's name, and those of the tokens that it gets its value from in every mode."""
        names = [name]
        while len(targets := {entry.alias_of for entry in self._named.get(names[-1], ())}) == 1:
            if not (target := targets.pop()) or target in names:
                break
            names.append(target)
        return names

    def _is_a_mode(self, actual: str, token: DesignToken, design: Sequence[DesignToken]) -> bool:
        """Return whether the token rightly has this value, here or in another mode. Its definition must then stay."""
        drawn = [one.value for one in design if one.name == token.name]
        listed = [value for entry in self._named.get(token.name, ()) for value in entry.values]
        is_current = any(self.same(value, token.value) for value in listed)
        return any(self.same(value, actual) for value in (*drawn, *(listed if is_current else ())))

    def _definition(self, token: DesignToken, variable: str, element: int, actual: str) -> Iterator[WrongToken]:
        """A stylesheet that the recipe does not name is most likely built from a JSON file that it does."""
        entry, listed = self.wrong_entry(token, actual), self._defined.listed(variable, element)
        if entry and not listed:
            yield entry
        elif source := listed.source if listed else self._defined.source(variable, element):
            written = self._defined.written(variable, element)
            targets = [one.alias_of for one in self._named.get(token.name, ()) if values.variable(written)]
            aliases = (self.variable(token._replace(name=target), element) for target in targets if target)
            alias = next(filter(None, aliases), "")
            yield WrongToken(token, actual, source, variable, written, alias, entry.source if entry else "")
