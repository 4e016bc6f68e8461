"""The cascade, worked out from a capture's record: which declaration gives an element a property."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from uiv_tasks.formats.cascade import Cascade, Declaration, Match, Rule
from uiv_tasks.formats.page import Measurements
from uiv_tasks.sources import properties, values
from uiv_tasks.sources.editing.cells import Shorthand
from uiv_tasks.sources.editing.spelling import in_pixels
from uiv_tasks.sources.selectors import specificity

DEFAULT_FONT_SIZE = 16
_MOST_SUBSTITUTIONS = 30
_TAGS = re.compile(r"(:where\()?\w+(\s*,\s*\w+)+\)?")


@dataclass(frozen=True)
class Applied:
    """A declaration that reaches an element."""

    element: int
    order: int
    """Its rule's index."""
    rule: Rule
    match: Match
    declaration: Declaration

    @property
    def key(self) -> tuple[int, Declaration]:
        """The same for every element that it reaches."""
        return self.order, self.declaration

    @property
    def is_reset(self) -> bool:
        """Its rule is for every element, or clears the browser's spacing from a list of tags."""
        if self.rule.within and self.declaration.value in ("0", "0px") and _TAGS.fullmatch(self.rule.within[-1]):
            return True
        return bool(re.fullmatch(r"\*|\*?::?(before|after)", self.match.selector))


class Styles:
    def __init__(self, page: Measurements, cascade: Cascade) -> None:
        self.page, self.cascade = page, cascade
        self._matches: dict[int, list[tuple[int, Match]]] = defaultdict(list)
        for order, rule in enumerate(cascade.rules):
            for match in rule.matches:
                for element in match.elements:
                    self._matches[element].append((order, match))
        self._placeholders = {run.element for run in page.texts if run.kind == "placeholder"}
        self._ranked: dict[int, list[Applied]] = {}

    def winner(self, element: int, name: str) -> Applied | None:
        """What gives the element a physical longhand, on it or by inheritance. None where the page leaves it unset."""
        inherited = properties.is_inherited(name)
        found = self.declared(element, name, placeholder=True) if inherited and element in self._placeholders else None
        while element >= 0 and not (found and not _inherits(found, inherited)):
            entry, found = self.page.elements[element], self.declared(element, name)
            if not found and (not inherited or properties.set_by_browser(entry.tag, entry.attrs, name)):
                return None
            element = -1 if entry.tag == "html" else entry.parent
        return found if found and not _inherits(found, inherited) else None

    def declared(self, element: int, name: str, *, placeholder: bool = False) -> Applied | None:
        """The winner among the element's own declarations."""
        reverted: list[list[int]] = []
        for applied in self.reaching(element):
            if applied.match.placeholder == placeholder and applied.rule.layer not in reverted:
                everything = applied.declaration.name == "all" and not name.startswith(("--", "direction"))
                if everything or name in self.longhands(applied):
                    if applied.declaration.value.lower() != "revert-layer":
                        return applied
                    reverted.append(applied.rule.layer)
        return None

    def reaching(self, element: int) -> list[Applied]:
        """Strongest first."""
        if element not in self._ranked:
            rules = self.cascade.rules
            found = [
                Applied(element, order, rules[order], match, declaration)
                for order, match in self._matches[element]
                for declaration in rules[order].declarations
            ]
            self._ranked[element] = sorted(found, key=self.strength, reverse=True)
        return self._ranked[element]

    def strength(self, applied: Applied) -> tuple[Any, ...]:
        rule, declaration = applied.rule, applied.declaration
        # `!important` turns the order of trees and of layers round.
        sign = -1 if declaration.important else 1
        return (
            declaration.important,
            -sign * self.cascade.sheets[rule.sheet].depth,
            not rule.within,
            [sign * place for place in (*rule.layer, math.inf)],
            specificity(applied.match.selector),
            (applied.order, declaration.line, declaration.column),
        )

    def longhands(self, applied: Applied) -> list[str]:
        """The physical longhands that it sets on its element, in the order of its value."""
        names = self.cascade.longhands.get(applied.declaration.name, [applied.declaration.name])
        if not any(map(properties.is_logical, names)):
            return names
        rtl = self.style(applied.element).get("direction") == "rtl"
        return [properties.physical(name, rtl=rtl, writing_mode=self._writing_mode(applied.element)) for name in names]

    def _writing_mode(self, element: int) -> str:
        while element >= 0:
            for applied in self.reaching(element):
                if applied.declaration.name == "writing-mode":
                    return applied.declaration.value.lower()
            element = self.page.elements[element].parent
        return ""

    def style(self, element: int) -> dict[str, str]:
        return self.page.styles[self.page.elements[element].style]

    def font_size(self, element: int) -> float | None:
        """Of the element's own text, where it has some."""
        sizes = (self.page.styles[run.style].get("font-size", "") for run in self.page.texts if run.element == element)
        return values.pixels(next(sizes, ""))

    def resolved(self, element: int, value: str, unserved: Mapping[str, str] | None = None) -> str:
        """With every `var()` filled in, as far as that goes. `unserved` has variables that the page may lack."""
        for _ in range(_MOST_SUBSTITUTIONS):
            start = value.lower().find("var(")
            call = values.VARIABLE.match(value, start, _closing(value, start)) if start >= 0 else None
            if not call:
                break
            defined = self.winner(element, call[1])
            held = defined.declaration.value if defined else (unserved or {}).get(call[1]) or call[2] or ""
            value = value[:start] + held + value[call.end() :]
        return value

    def shorthand(self, applied: Applied) -> Shorthand:
        return Shorthand(applied.declaration.name, self.longhands(applied), partial(self.resolved, applied.element))

    @cached_property
    def rem(self) -> float:
        root = self.winner(0, "font-size")
        sizes = values.components(self.resolved(0, root.declaration.value)) if root else []
        for text, (number, unit) in ((text, found) for text in sizes if (found := values.number(text)) and found[1]):
            relative = {"%": DEFAULT_FONT_SIZE / 100, "em": DEFAULT_FONT_SIZE}.get(unit)
            return (number * relative if relative else in_pixels(text, DEFAULT_FONT_SIZE)) or DEFAULT_FONT_SIZE
        return DEFAULT_FONT_SIZE

    def own_rule(self, elements: list[int]) -> Applied | None:
        """A declaration of the strongest plain rule that is for these elements and no others."""
        wanted = set(elements)
        for applied in self.reaching(elements[0]):
            rule = applied.rule
            conditional = any(prelude.startswith("@") and not prelude.startswith("@layer") for prelude in rule.within)
            passing = re.search(r":(hover|focus|active)", applied.match.selector)
            fitting = rule.within and not (conditional or passing or applied.is_reset or applied.declaration.important)
            if fitting and {n for match in rule.matches for n in match.elements if self._shows(n)} <= wanted:
                return applied
        return None

    def _shows(self, element: int) -> bool:
        return self.page.elements[element].box is not None


def _inherits(applied: Applied, inherited: bool) -> bool:
    value = applied.declaration.value.lower()
    return value == "inherit" or (inherited and value == "unset")


def _closing(value: str, start: int) -> int:
    """Just past the bracket that closes the first one after `start`."""
    depth = 0
    for at in range(start, len(value)):
        depth += (value[at] == "(") - (value[at] == ")")
        if value[at] == ")" and not depth:
            return at + 1
    return 0
