"""Setting the values that the design states: colours, type, borders and the like. They need no search, only a place."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from uiv_tasks.judge.checks.icons import ICON_COLOR
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.sides import Sides
from uiv_tasks.proving.sheet import NO_RULE, Scope, Setting, longhands
from uiv_tasks.proving.steps import Workbench
from uiv_tasks.sources import properties, values
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.editing.spelling import spell

Wish = tuple[Finding, Change]


def changes_of(finding: Finding) -> list[Change]:
    """Return a finding's changes, with one for all the elements that want the same."""
    merged: dict[tuple[str, str, str], list[int]] = defaultdict(list)
    for change in finding.changes or ():
        merged[change.property, change.actual, change.expected] += change.elements
    return [Change(tuple(dict.fromkeys(elements)), *what) for what, elements in merged.items()]


class ValueSetter:
    def __init__(self, bench: Workbench) -> None:
        self.bench, self.sheet, self.scopes = bench, bench.sheet, bench.scopes
        self._asked: set[tuple[int, str, str]] = set()
        """Each element, property and value that was set once, and so is not tried again."""

    def mend(self, sides: Sides, findings: list[Finding]) -> None:
        """Set what these findings ask for, font sizes first: other lengths may be written as shares of them."""
        for finding in findings:
            with suppress(Unfixable):
                self._mend_token(finding)
        self._dom, wishes = sides.dom, [wish for finding in findings for wish in self._wishes(finding)]
        self._users = sorted({run.owner for text in sides.page.texts if not text.unseen for run in text.spans})
        self._icons = [shape for shape in sides.page.shapes if shape.ink and not shape.unseen]
        seen = {shape.owner for shape in sides.page.shapes if not shape.unseen}
        self._unseen, self._bounds = {shape.owner for shape in sides.page.shapes} - seen, sides.page.bounds
        self._wanted = {
            (element, name): expected
            for _, change in wishes
            for name, _, expected in longhands(change.property, change.actual, change.expected)
            for element in change.elements
        }
        self._met: set[tuple[int, str]] = set()
        for finding, change in sorted(
            wishes, key=lambda wish: (wish[1].property != "font-size", -len(wish[1].elements))
        ):
            self.bench.tried.add(finding)
            self._asked.update((element, change.property, change.expected) for element in change.elements)
            for element in change.elements:
                with suppress(Unfixable):  # The row then stays, and is told as failed.
                    self._mend(finding, change, element)

    def _mend_token(self, finding: Finding) -> None:
        """Give a token's variable the design's value where it is defined, whatever else uses it."""
        if not (wrong := finding.wrong_token) or not wrong.variable:
            return
        self.bench.tried.add(finding)
        expected, styles = wrong.token.value, self.sheet.styles
        scopes = (self.sheet.source(element, wrong.variable)[1] for element in finding.elements)
        scope = next(filter(None, scopes), None)
        if not scope or (asked := (scope.rule, wrong.variable, expected)) in self._asked:
            return
        self._asked.add(asked)
        is_font = not (values.number(expected) or values.color(expected))
        present = wrong.actual if values.variables(wrong.written) else wrong.written
        text = spell(present, "font-family" if is_font else "", wrong.actual, expected, styles.rem)
        served = wrong.alias and styles.winner(finding.elements[0], wrong.alias)
        setting = Setting(scope, wrong.variable, f"var({wrong.alias})" if served else text, wrong.actual, expected)
        step, _ = self.bench.keep([setting], finding)
        step.moves = any(one.moves for one in (finding, *finding.folded))

    def _wishes(self, finding: Finding) -> Iterator[Wish]:
        """An icon's colour may come from any of several properties: the likeliest that is left is tried."""
        icons = {one.pair.page.owner for one in (finding, *finding.folded) if one.check is ICON_COLOR and one.pair}
        served: set[int] = set()
        for change in sorted(changes_of(finding), key=self._unlikely):
            fresh = (e for e in change.elements if (e, change.property, change.expected) not in self._asked)
            if elements := tuple(element for element in fresh if element not in served):
                served |= icons.intersection(elements)
                yield finding, Change(elements, change.property, change.actual, change.expected)

    def _unlikely(self, change: Change) -> bool:
        holder, owner = self.sheet.source(change.elements[0], change.property)
        declared = self.sheet.styles.resolved(holder, self.sheet.text(owner, holder, change.property))
        color, actual = values.color(declared), values.color(change.actual)
        return not (color and actual and color._replace(a=1).distance(actual._replace(a=1)) <= 1)

    def _mend(self, finding: Finding, change: Change, element: int) -> None:
        parts = [
            one
            for one in longhands(change.property, change.actual, change.expected)
            if (element, one[0]) not in self._met
        ]
        if not parts:
            return
        name, actual, expected = parts[0]
        if values.pixels(actual) and len(parts) == 1:  # An earlier edit may have changed what a relative length is.
            parts = [(name, self.bench.page.values([(element, name)])[0], expected)]
        settings, met = self._redefined(element, *parts[0]) if len({one[2] for one in parts}) == 1 else ([], set())
        if not settings and len({one[2] for one in parts}) == 1:
            settings, met = self._in_the_theme(element, *parts[0])
        for scope in self._candidates(element, name, expected) if not settings else ():
            users = {(user, one[0]) for one in parts for user in self._affected(scope, one[0])}
            settings = [self.sheet.setting(scope, element, *one) for one in parts]
            met = {user for user in users if self._wanted.get(user) == self._wanted.get((element, user[1]))}
            break
        if settings:
            self._met |= met | {(element, one[0]) for one in parts}
            step, _ = self.bench.keep(settings, finding)
            step.moves = bool(finding.moves) or any(one.moves for one in finding.folded)

    def _candidates(self, element: int, name: str, expected: str) -> Iterator[Scope]:
        """Yield the scopes in which the value makes no element worse, and of added ones the widest first."""
        for find in (
            partial(self.scopes.as_named, expected=expected),
            self.scopes.in_place,
            self.scopes.added,
            self.scopes.new,
        ):
            affected = {scope: self._affected(scope, name) for scope in find(element, name)}
            fitting = [scope for scope, users in affected.items() if all(self._may(u, name, expected) for u in users)]
            served = {scope: sum(self._wanted.get((u, name)) == expected for u in affected[scope]) for scope in fitting}
            yield from sorted(fitting, key=lambda scope: (-served[scope], scope.cost))
        # Markup that repeats has no place for just some of its elements. The judge tells whether the rest get worse.
        added = sorted(self.scopes.added(element, name), key=lambda scope: len(scope.elements))
        for scope in (scope for scope in (*self.scopes.in_place(element, name), *added) if scope.slot):
            if all(self._wanted.get((user, name), expected) == expected for user in self._affected(scope, name)):
                yield scope

    def _may(self, user: int, name: str, expected: str) -> bool:
        """An element may take a value that it wants, or any while it is wrong and waits for its own."""
        wanted = self._wanted.get((user, name))
        return wanted == expected or (wanted is not None and (user, name) not in self._met)

    def _affected(self, scope: Scope, name: str) -> list[int]:
        """Return the elements that show the value which a scope sets."""
        reach = self.sheet.reach(scope, name)
        if not properties.is_inherited(name):
            boxes = ((element, self._dom.elements[element].box) for element in reach if element not in self._unseen)
            return [element for element, box in boxes if box and box.clipped(self._bounds).area]
        icons = [
            icon.owner
            for icon in self._icons
            if name in ("color", "fill", "stroke") and self._paints_with(icon.owner, name)
        ]
        inside = (user for user in (*self._users, *icons) if any(self._dom.holds(outer, user) for outer in reach))
        return [user for user in dict.fromkeys(inside) if self.sheet.source(user, name, scope)[1] == scope]

    def _paints_with(self, icon: int, name: str) -> bool:
        holder, owner = self.sheet.source(icon, name)
        color = values.color(self.sheet.styles.resolved(holder, self.sheet.text(owner, holder, name)))
        return color is None or color.hex in self._dom.elements[icon].ink or (icon, name) in self._wanted

    def _redefined(
        self, element: int, name: str, actual: str, expected: str
    ) -> tuple[list[Setting], set[tuple[int, str]]]:
        """Return a new definition of the value's custom property, if all that use it want that, and who they are."""
        if not (found := self.scopes.variable(element, name)):
            return [], set()
        scope, holder, variable = found
        users = set(self._users_of(variable))
        if not users or any(self._wanted.get(user) != expected for user in users):
            return [], set()
        present = self.sheet.styles.resolved(holder, self.sheet.text(scope, holder, variable))
        text = spell(present, name, actual, expected, self.sheet.styles.rem)
        return ([Setting(scope, variable, text, actual, expected)], users) if '""' not in text else ([], set())

    def _in_the_theme(
        self, element: int, name: str, actual: str, expected: str
    ) -> tuple[list[Setting], set[tuple[int, str]]]:
        """Return a new value for a theme that is a script, if all that use it want that, and who they are."""
        holder, owner = self.sheet.source(element, name)
        if not owner or owner.slot or not (found := self.scopes.theme_uses.behind(holder, name)):
            return [], set()
        key = self.scopes.slots.known(found[0]).key
        names = dict.fromkeys(one for _, one in found[1])
        scopes = {n: Scope(NO_RULE, "", frozenset(e for e, one in found[1] if one == n), slot=key) for n in names}
        users = {(user, one) for one, scope in scopes.items() for user in self._affected(scope, one)}
        if any(self._wanted.get(user) != expected for user in users):
            return [], set()
        return [Setting(scope, one, expected, actual, expected) for one, scope in scopes.items()], users

    def _users_of(self, variable: str) -> Iterator[tuple[int, str]]:
        """Yield each element and longhand that shows a custom property's value."""
        styles = self.sheet.styles
        for order, rule in enumerate(styles.cascade.rules):
            for declaration in (one for one in rule.declarations if variable in values.variables(one.value)):
                if declaration.name.startswith("--"):
                    yield from self._users_of(declaration.name) if declaration.name != variable else ()
                    continue
                scope, first = Scope(order), next(iter(self.sheet.members(Scope(order))))
                applied = next(one for one in styles.reaching(first) if one.key == (order, declaration))
                for name in styles.longhands(applied):
                    text = self.sheet.text(scope, first, name)
                    if variable in values.variables(text) or (len(styles.longhands(applied)) == 1 and not text):
                        yield from ((user, name) for user in self._affected(scope, name))
