"""The editor for rules: in CSS, Sass and Less, in a `<style>`, and in a document's `style` attributes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.sources import properties, values
from uiv_tasks.sources.cascade import Applied, Styles
from uiv_tasks.sources.editing.cells import Shorthand
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.editing.spelling import spell
from uiv_tasks.sources.editing.splices import Splice
from uiv_tasks.sources.editing.variables import as_written, holding
from uiv_tasks.sources.files import LINE_END, File, Project
from uiv_tasks.sources.locate import Locator, Place
from uiv_tasks.sources.outline import SHEETS
from uiv_tasks.sources.values import Span

_ENDED = re.compile(r"\s*;(?:[ \t]*(?:/\*[^\r\n]*?\*/|//[^\r\n]*)(?=[\r\n]))?")
"""A comment at the end of the line stays with its declaration."""
_BRACES = re.compile(rf"""{values.COMMENT}|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[{{}}]""", re.S)
_INITIAL = {"height": "auto", "width": "auto", "min-height": "auto", "max-width": "none", "max-height": "none"}


class SheetEditor:
    def __init__(self, styles: Styles, project: Project, locator: Locator) -> None:
        self.styles, self.project, self.locator = styles, project, locator

    def splices(self, edits: Sequence[StyleEdit]) -> list[Splice]:
        """Return the splices for these edits; those of one declaration become one. Raises `Unfixable`."""
        rules: dict[tuple[int, str], list[StyleEdit]] = defaultdict(list)
        for edit in edits:
            rules[edit.rule, edit.new_rule].append(edit)
        redefined = {edit.property for edit in edits}
        make = {True: self._at_the_end, False: self._of_rule}
        return [splice for (rule, _), group in rules.items() for splice in make[rule < 0](group, redefined)]

    def last_sheet(self) -> tuple[File, str] | None:
        """Return the file that takes a new rule which has none to follow, with the path that it is served at."""
        linked = (sheet for sheet in reversed(self.styles.cascade.sheets) if sheet.kind == "linked")
        found = ((file, sheet.path) for sheet in linked for file in self.locator.files(sheet, sheet.path)[:1])
        plain = (one for one in found if one[0].path.endswith(SHEETS) and ".module." not in one[0].path)
        return next((one for one in plain if self.project.is_source(one[0].path)), None)

    def _at_the_end(self, edits: list[StyleEdit], redefined: set[str]) -> Iterator[Splice]:
        if not edits[0].new_rule or not (found := self.last_sheet()):
            raise Unfixable(f"no rule of the project's own can take {edits[0].property}")
        file, sheet = found
        if why := self.project.refusal(file):
            raise Unfixable(f"{file.path} {why}")
        declarations = properties.merged({edit.property: self._text(edit, "", redefined) for edit in edits})
        lines = [
            "",
            "",
            f"{edits[0].new_rule} {{",
            *(f"  {name}: {value};" for name, value in declarations.items()),
            "}",
        ]
        end = len(file.text.rstrip())
        yield Splice(file, (end, end), file.line_end.join(lines), sheet)

    def source(self, edit: StyleEdit) -> str | None:
        if edit.rule < 0:
            file, _ = (edit.new_rule and self.last_sheet()) or (None, "")
            return file.source(len(file.text.rstrip())) if file else None
        if (declared := self.declaration(edit)) and (place := self._own_place(declared)):
            return place.source
        end = self.end_of(edit.rule)
        return end.file.source(end.written.block) if end else None

    def end_of(self, order: int) -> Place | None:
        """Return the last thing that is written in a rule; None if the rule is not in the project's own files."""
        rule = self.styles.cascade.rules[order]
        match = next(match for match in rule.matches if match.elements)
        block = self.locator.block(Applied(match.elements[0], order, rule, match, rule.declarations[-1]))
        return block[-1] if block else None

    def _own_place(self, applied: Applied) -> Place | None:
        """A mixin serves other rules too, so its value is overridden in the rule, and not changed."""
        place = self.locator.place(applied)
        return None if place and not place.is_in_a_rule and self.end_of(applied.order) else place

    def _writable(self, edit: StyleEdit, place: Place | None) -> Place:
        if place is None:
            selector = self.styles.cascade.rules[edit.rule].matches[0].selector or "a style attribute"
            raise Unfixable(f"{edit.property} is set by {selector}, which is not in the project's own files")
        if why := self.project.refusal(place.file):
            raise Unfixable(f"{place.source} {why}")
        return place

    def declaration(self, edit: StyleEdit) -> Applied | None:
        """Return the declaration in the edit's rule that sets its property now."""
        reaching = self.styles.reaching(edit.elements[0]) if edit.elements and not edit.new_rule else []
        return next((a for a in reaching if a.order == edit.rule and edit.property in self.styles.longhands(a)), None)

    def _of_rule(self, edits: list[StyleEdit], redefined: set[str]) -> Iterator[Splice]:
        sheet = self.styles.cascade.sheets[self.styles.cascade.rules[edits[0].rule].sheet].path
        changed: dict[object, list[StyleEdit]] = defaultdict(list)
        for edit in edits:
            applied = self.declaration(edit)
            changed[applied.key if applied and self._own_place(applied) else None].append(edit)
        added = {edit.property: self._text(edit, "", redefined) for edit in changed.pop(None, [])}
        for group in changed.values():
            applied = self.declaration(group[0])
            assert applied
            place = self._writable(group[0], self._own_place(applied))
            try:
                yield self._in_place(applied, place, group, redefined, sheet)
            except Unfixable:  # A longhand after the shorthand does the same.
                added |= {edit.property: self._text(edit, "", redefined) for edit in group}
        if added:
            last = self._writable(edits[0], self.end_of(edits[0].rule))
            make = _new_rule if edits[0].new_rule else _appended
            yield Splice(last.file, *make(last, properties.merged(added), edits[0].new_rule), sheet)

    def _in_place(
        self, applied: Applied, place: Place, edits: list[StyleEdit], redefined: set[str], sheet: str
    ) -> Splice:
        if self._is_removal(applied, edits) and (ended := _ENDED.match(place.file.text, place.written.end)):
            return Splice(place.file, (len(place.file.text[: place.written.start].rstrip()), ended.end()), "", sheet)
        plain, written, served = (
            self.styles.shorthand(applied),
            *map(values.components, (place.value, applied.declaration.value)),
        )
        # A Sass variable shows what it is only in the served value.
        compiled = dict(zip(written, served, strict=True)) if len(written) == len(served) else {}
        parts = Shorthand(plain.name, plain.longhands, lambda part: plain.resolve(compiled.get(part, part)))
        wanted = {one.property: self._text(one, parts.part(place.value, one.property), redefined) for one in edits}
        value = parts.with_parts(place.value, wanted)
        # A `style` attribute has its own quotes round it.
        return Splice(
            place.file, place.written.value, value if place.written.within else value.replace('"', "'"), sheet
        )

    def _is_removal(self, applied: Applied, edits: list[StyleEdit]) -> bool:
        """Return whether the edit only sets a property back to what it would be without the declaration."""
        name = applied.declaration.name
        others = (a for e in edits[0].elements for a in self.styles.reaching(e) if a.key != applied.key)
        alone = _INITIAL.get(name) == edits[0].value and not any(name in self.styles.longhands(a) for a in others)
        pictured = any(self.styles.page.elements[element].picture for element in edits[0].elements)
        return alone and not pictured and len(applied.rule.declarations) > 1

    def _text(self, edit: StyleEdit, present: str, redefined: set[str]) -> str:
        """Return the value to write: a variable that holds it, where the project has one."""
        if edit.variable:
            return as_written(edit)
        if edit.property == "font-family" and present:
            return spell(present, edit.property, edit.actual, edit.expected, self.styles.rem)
        whole = not edit.property.startswith("--") and len(values.spans(edit.value)) == 1
        held = holding(self.styles, edit.elements[0], edit.property, edit.expected, present) if whole else None
        return held if held and values.variable(held) not in redefined else edit.value


def _layout(last: Place) -> tuple[str, str]:
    """Return the space before a declaration and its colon, as the file writes them."""
    text, written = last.file.text, last.written
    colon, space = (
        text[written.start + len(written.name) : written.value[0]],
        text[len(text[: written.start].rstrip()) : written.start],
    )
    breaks = list(LINE_END.finditer(space))
    colon = colon if colon in (":", ": ") else ": "
    return space[breaks[-1].start() :] if breaks else space or colon[1:], colon


def _appended(last: Place, declarations: dict[str, str], _: str) -> tuple[Span, str]:
    (space, colon), end = _layout(last), last.written.end
    text = "".join(f"{space}{name}{colon}{value};" for name, value in declarations.items())
    if ended := _ENDED.match(last.file.text, end):
        return (ended.end(), ended.end()), text
    return (end, end), ";" + text.removesuffix(";")


def _end_of_block(inside: Place) -> int:
    """Return the offset just past the brace that closes a declaration's rule."""
    depth = 1
    for found in _BRACES.finditer(inside.file.text, inside.written.end):
        depth += (found[0] == "{") - (found[0] == "}")
        if not depth:
            return found.end()
    raise Unfixable(f"the rule at {inside.source} is not closed")


def _new_rule(last: Place, declarations: dict[str, str], selector: str) -> tuple[Span, str]:
    """Return a rule that follows the one which `last` ends, and is laid out like it."""
    text, (space, colon) = last.file.text, _layout(last)
    end = _end_of_block(last)
    line_end = last.file.line_end
    indent = re.split(r"[\r\n]", text[: last.written.block])[-1]
    indent = indent if indent.isspace() else ""
    body = "".join(f"{space}{name}{colon}{value};" for name, value in declarations.items())
    tall = bool(LINE_END.search(space))
    rule = f"{selector} {{{body}{line_end + indent if tall else space}}}"
    return (end, end), line_end * (1 + tall) + indent + rule
