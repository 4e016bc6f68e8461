"""Finding the class lists that style an element, from its tag and the tags that use its component."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from uiv_tasks.sources.cascade import Applied, Styles
from uiv_tasks.sources.locate import Locator
from uiv_tasks.sources.markup.class_texts import CLASS_ATTRIBUTES, ClassText, loose_classes
from uiv_tasks.sources.markup.rendered import Markup
from uiv_tasks.sources.markup.tags import Tag
from uiv_tasks.sources.slots.class_list import AppliedClasses, ClassList
from uiv_tasks.sources.slots.slot import AT_A_CALL, CONDITIONAL, NEW_ATTRIBUTE
from uiv_tasks.sources.tailwind.reading import classes_in, read_class
from uiv_tasks.sources.tailwind.theme import Theme


class ClassListFinder:
    def __init__(self, styles: Styles, markup: Markup, locator: Locator, theme: Theme) -> None:
        self.styles, self.markup, self.locator, self.theme = styles, markup, locator, theme

    def find(self, element: int) -> list[ClassList]:
        """Return the element's class lists, the weakest first."""
        return [*self._applied(element), *self._in_markup(element)] if self.theme.version else []

    def _applied(self, element: int) -> Iterator[ClassList]:
        for applied in {one.order: one for one in reversed(self.styles.reaching(element))}.values():
            if not applied.is_reset and not self._is_utility(applied):
                for place in (one for one in self.locator.block(applied) if one.written.name == "@apply"):
                    yield AppliedClasses(place.file, place.written.value, self.theme, self.styles, like=applied)

    def _in_markup(self, element: int) -> list[ClassList]:
        own, present = self.markup.tag(element), self.markup.present(element)
        if own is None or self.markup.is_inside_a_library(element):
            return []
        found: list[ClassList] = []
        merges, files = False, []
        for depth, tag in enumerate(chain([own], self.markup.callers(element))):
            classes = self.markup.classes(tag)
            merges |= classes.merges
            found += [self._of_text(text, AT_A_CALL * depth, merges) for text in classes.used(present)]
            found += self._new_attribute(tag, AT_A_CALL * depth + NEW_ATTRIBUTE, merges)
            files.append(tag.file)
            if not classes.passes_on:
                break
        lacking = set(present) - {one.name for slot in found for one in slot.classes}
        loose = (
            loose_classes(self.markup.modules.of(file).scripts, lacking) for file in dict.fromkeys(files) if lacking
        )
        return found + [self._of_text(text, 2 * CONDITIONAL, merges) for texts in loose for text in texts]

    def _of_text(self, text: ClassText, cost: float, merges: bool) -> ClassList:
        cost += CONDITIONAL * (text.choice is not None)
        cost += NEW_ATTRIBUTE * (not any(read_class(name, self.theme).longhands for name in text.classes))
        wrapping = (text.missing_quote,) * 2
        return ClassList(text.file, text.span, self.theme, self.styles, cost, merges, wrapping, self._last_utility)

    def _new_attribute(self, tag: Tag, cost: float, merges: bool) -> list[ClassList]:
        """A tag that spreads its props would lose a class of its own to its caller's."""
        given, module = tag.named(*CLASS_ATTRIBUTES), self.markup.modules.of(tag.file)
        is_free = not any(one.value for one in given) if module.grammar == "vue" else not given and not tag.spreads
        if not is_free:
            return []
        at, wrapping = tag.end_of_attributes, (f' {CLASS_ATTRIBUTES[module.is_script]}="', '"')
        return [ClassList(tag.file, (at, at), self.theme, self.styles, cost, merges, wrapping, self._last_utility)]

    def _is_utility(self, applied: Applied) -> bool:
        return any(read_class(name, self.theme).longhands for name in classes_in(applied.match.selector))

    @cached_property
    def _last_utility(self) -> Applied | None:
        for order, rule in reversed(list(enumerate(self.styles.cascade.rules))):
            match = rule.matches[0]
            applied = Applied(0, order, rule, match, rule.declarations[0])
            if re.fullmatch(r"\.[\w-]+", match.selector) and self._is_utility(applied):
                return applied if not applied.declaration.important else None
        return None
