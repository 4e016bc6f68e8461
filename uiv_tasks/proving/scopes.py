"""Where an edit for an element could be written, with the places that a reviewer would like best first."""

import re
from collections.abc import Iterator
from dataclasses import replace

from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.proving.page import OpenPage
from uiv_tasks.proving.sheet import NO_RULE, Scope, TrialSheet
from uiv_tasks.sources import properties, selectors, values
from uiv_tasks.sources.cascade import Applied
from uiv_tasks.sources.editing.variables import uses_elsewhere
from uiv_tasks.sources.slots.shared import ThemeUses
from uiv_tasks.sources.slots.slot import INLINE
from uiv_tasks.sources.utilities import is_utility_like, says
from uiv_tasks.sources.writer import SourceWriter

ADDED, TO_A_TAG, TO_AN_ANCESTOR = 0.25, 0.15, 0.1  # the costs of a declaration that is added to a rule
NEW_RULE, BY_POSITION = 0.55, 0.2  # the costs of a rule that is added
MOST_ANCESTORS, MOST_ALIASES = 3, 10
_NAME = re.compile(r"[A-Za-z_][\w-]*", re.ASCII)
_PASSING = re.compile(r":(hover|focus|active)")


class Scopes:
    def __init__(self, sheet: TrialSheet, writer: SourceWriter, dom: Dom, page: OpenPage) -> None:
        self.sheet, self.styles, self.writer, self.dom, self.page = sheet, sheet.styles, writer, dom, page
        self.slots, self.theme_uses = writer.slots, ThemeUses(writer.slots)
        self._new: dict[int, list[Scope]] = {}

    def in_place(self, element: int, name: str) -> list[Scope]:
        """Return the scope that gives the element its value now, unless that is not one to change."""
        holder, owner = self.sheet.source(element, name)
        applied = self.sheet.declaration(owner, holder, name) if owner else None
        if applied and (offer := self.writer.offers.in_place(holder, name, placeholder=applied.match.placeholder)):
            return [Scope.of(offer)]
        if applied and (applied.is_reset or is_utility_like(applied) or not self._is_own(applied)):
            is_unplaced = is_utility_like(applied) and holder == element and not self.slots.of(element)
            return self._markup(element)[:1] if is_unplaced else []
        return [replace(owner, cost=0)] if owner else []

    def as_named(self, element: int, name: str, expected: str) -> list[Scope]:
        """Return the rule of a utility class whose name says the expected value, while its declaration does not."""
        applied = self.styles.declared(element, name)
        is_own_utility = applied and is_utility_like(applied) and self._is_own(applied)
        return [Scope(applied.order)] if applied and is_own_utility and says(applied, expected) else []

    def added(self, element: int, name: str) -> list[Scope]:
        """Return the existing rules and slots in which a further declaration would win."""
        found = []
        holders = list(self.dom.upward(element))[: 1 + MOST_ANCESTORS * properties.is_inherited(name)]
        for depth, holder in enumerate(holders):
            cost, placeholder = ADDED + TO_AN_ANCESTOR * depth, name == "color" and holder in self.sheet.placeholders
            scopes = [
                Scope.of(offer, cost) for offer in self.writer.offers.added(holder, name, placeholder=placeholder)
            ]
            for applied in self._plain_rules(holder):
                by_tag = not re.search(r"[.#\[]", applied.match.selector)
                scopes.append(Scope(applied.order, cost=cost + TO_A_TAG * by_tag))
            for scope in scopes:
                if self.sheet.source(element, name, scope) == (holder, scope) != self.sheet.source(element, name):
                    found.append(scope)
        inline = next((one for one in self.styles.reaching(element) if not one.rule.within), None)
        if inline and self._is_own(inline):
            scope = Scope(inline.order, cost=ADDED + TO_A_TAG)
            found += [scope] if self.sheet.source(element, name, scope) == (element, scope) else []
        return sorted(found, key=lambda scope: scope.cost)

    def new(self, element: int, name: str) -> list[Scope]:
        """Return the rules that could be added for the element, each for another set of elements."""
        if name == "color" and element in self.sheet.placeholders:
            return self._for_placeholder(element)
        if element not in self._new:
            self._new[element] = self._new_rules(element)
        offers = () if self._new[element] else self.writer.offers.new(element, name)
        in_slots = [Scope.of(offer, NEW_RULE + BY_POSITION * bool(offer.variant)) for offer in offers]
        scopes = self._new[element] or in_slots or ([] if self.slots.on_the_page else self._markup(element))
        winning = [one for one in scopes if self.sheet.source(element, name, one) == (element, one)]
        return list({scope.elements: scope for scope in reversed(winning)}.values())[::-1]

    def variable(self, element: int, name: str) -> tuple[Scope, int, str] | None:
        """Return where the custom property behind a value is defined, with the element there and its name."""
        holder, owner = self.sheet.source(element, name)
        found, variable = None, values.variable(self.sheet.text(owner, holder, name))
        for _ in range(MOST_ALIASES):
            if not variable or uses_elsewhere(self.styles, self.writer.project, variable) > self.uses(variable) // 2:
                break
            if self.theme_uses.variable_is_used_off_the_page(variable):
                break
            holder, owner = self.sheet.source(holder, variable)
            if (
                not owner
                or not (applied := self.sheet.declaration(owner, holder, variable))
                or not self.writer.locator.place(applied)
            ):
                break
            found = owner, holder, variable
            # Where it is only another's alias, that one is changed if it has no other use.
            variable = values.variable(self.sheet.text(owner, holder, variable))
            variable = variable if variable and self.uses(variable) == 1 else None
        return found

    def uses(self, variable: str) -> int:
        call = re.compile(rf"\(\s*{re.escape(variable)}\s*[,)]")
        return sum(len(call.findall(one.value)) for rule in self.styles.cascade.rules for one in rule.declarations)

    def own_line(self, element: int) -> str | None:
        """Return the line of the slot or the rule that is most this element's own."""
        for up in self.dom.upward(element):
            if (rules := self._plain_rules(up)) and (end := self.writer.sheets.end_of(rules[0].order)):
                return end.file.source(end.written.block)
            if slot := min(self.slots.of(up), key=lambda slot: slot.cost, default=None):
                return self.writer.in_slots.source(slot.key, "", "")
            if self.slots.on_the_page and (tag := self.writer.markup.tag(up)):
                return tag.source
        return None

    def _is_own(self, applied: Applied) -> bool:
        return self.writer.locator.place(applied) is not None or bool(self.writer.locator.block(applied))

    def _plain_rules(self, element: int) -> list[Applied]:
        """Return a declaration of each rule that could take another, the strongest first."""
        rules = {one.order: one for one in reversed(self.styles.reaching(element)) if not one.declaration.important}
        return [
            one
            for one in reversed(rules.values())
            if one.rule.within and not (one.is_reset or is_utility_like(one) or _PASSING.search(one.match.selector))
            if (block := self.writer.locator.block(one)) and all(place.written.name != "@apply" for place in block)
        ]

    def _markup(self, element: int) -> list[Scope]:
        """Return the elements with the same classes, which most likely one line of markup makes, and then itself."""
        entry, elements = self.dom.elements[element], self.dom.elements
        kind = entry.tag, entry.attrs.get("class")
        alike = {n for n, other in enumerate(elements) if kind[1] and (other.tag, other.attrs.get("class")) == kind}
        return [Scope(NO_RULE, "", frozenset(group), ADDED) for group in (alike, {element}) if group]

    def _for_placeholder(self, element: int) -> list[Scope]:
        """A placeholder takes no colour from its field, so it needs a rule of its own."""
        rules = self._new_rules(element)
        rules[:0] = [Scope(one.rule, "", frozenset(self.sheet.placeholders), ADDED) for one in rules[:1]]
        return [
            Scope(one.rule, f"{one.new_rule}::placeholder", one.elements & self.sheet.placeholders, one.cost)
            for one in rules
        ]

    def _is_styled_in_markup(self, element: int) -> bool:
        has_some = any(slot.cost < INLINE for slot in self.slots.of(element))
        return (has_some or any(map(is_utility_like, self.styles.reaching(element)))) and not self._plain_rules(element)

    def _new_rules(self, element: int) -> list[Scope]:
        anchors = ((up, one) for up in self.dom.upward(element) for one in self._plain_rules(up))
        holder, anchor = next(((up, one) for up, one in anchors if self._can_be_followed(one)), (0, None))
        nowhere = not anchor and not self.writer.sheets.last_sheet()
        if nowhere or self._is_styled_in_markup(element) or self.dom.elements[element].tag.startswith("::"):
            return []
        own = selectors.unscoped(anchor.match.selector) if anchor and holder == element else ""
        costs = dict(self._selectors(element, own))
        scopes = [
            Scope(anchor.order if anchor else NO_RULE, name, frozenset(self._in_scope(anchor, found)), cost)
            for (name, cost), found in zip(costs.items(), self.page.select(list(costs)), strict=True)
        ]
        return sorted((scope for scope in scopes if element in scope.elements), key=lambda scope: scope.cost)

    def _in_scope(self, anchor: Applied | None, elements: list[int]) -> list[int]:
        """A rule in a component's scoped styles reaches only what that component renders."""
        end = self.writer.sheets.end_of(anchor.order) if anchor and selectors.scoping(anchor.match.selector) else None
        origins = ((element, self.writer.markup.origin(element)) for element in elements)
        return [n for n, origin in origins if not end or (origin and origin.path.endswith(end.file.path))]

    def _can_be_followed(self, applied: Applied) -> bool:
        """Return whether the file has the rule as it is served, so that a selector written after it means the same."""
        end = self.writer.sheets.end_of(applied.order)
        if not end or ".module." in end.file.path:
            return False
        served, written = tuple(applied.rule.within), end.written.within
        is_nested = any(not prelude.startswith("@") for prelude in (*served[:-1], *written[:-1]))
        same = selectors.flattened(served) == selectors.flattened(written)
        return same and not is_nested and selectors.conditions(served) == selectors.conditions(written)

    def _selectors(self, element: int, own: str) -> Iterator[tuple[str, float]]:
        dom, names = self.dom, self._classes(element)
        base = names[0] if names else dom.elements[element].tag
        yield from ((name, NEW_RULE) for name in names)
        named = [up for up in dom.upward(dom.parents[element]) if self._classes(up)][:MOST_ANCESTORS]
        for up in named:
            yield from ((f"{name} {base}", NEW_RULE) for name in self._classes(up))
        if _NAME.fullmatch(own_id := dom.elements[element].attrs.get("id", "")):
            yield f"#{own_id}", NEW_RULE
        within = f"{self._classes(named[0])[0]} {base}" if named and not names else base
        for start in dict.fromkeys([own if re.search(r"[.#]", own) and "::" not in own else within, within]):
            yield from ((start + place, NEW_RULE + BY_POSITION) for place in self._places(element))
        for up in named:
            for name in self._classes(up)[:1]:
                yield from ((f"{name}{place} {base}", NEW_RULE + BY_POSITION) for place in self._places(up)[-1:])
        yield dom.selector(element), NEW_RULE + 2 * BY_POSITION

    def _classes(self, element: int) -> list[str]:
        names = (f".{name}" for name in self.writer.markup.present(element) if _NAME.fullmatch(name))
        return [name for name in names if selectors.unscoped(name)]

    def _places(self, element: int) -> list[str]:
        """Return the pseudo-classes that tell an element from its siblings, the most exact last."""
        siblings = [n for n in self.dom.children[self.dom.parents[element]] if "::" not in self.dom.elements[n].tag]
        if element not in siblings:
            return []
        first, last = element == siblings[0], element == siblings[-1]
        exact = ":first-child" if first else ":last-child" if last else f":nth-child({siblings.index(element) + 1})"
        return [*([] if first else [":not(:first-child)"]), *([] if last else [":not(:last-child)"]), exact]
