"""From proven edits to the pieces of text that change in the project's files."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.sources import properties, values
from uiv_tasks.sources.cascade import Applied, Styles
from uiv_tasks.sources.editing.cells import Shorthand
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.editing.spelling import spell
from uiv_tasks.sources.editing.variables import as_written, holding
from uiv_tasks.sources.files import LINE_END, File, Project
from uiv_tasks.sources.locate import Locator, Place
from uiv_tasks.sources.values import Span

_ENDED = re.compile(r"\s*;(?:[ \t]*(?:/\*[^\r\n]*?\*/|//[^\r\n]*)(?=[\r\n]))?")
"""A comment at the end of the line stays with its declaration."""
_BRACES = re.compile(rf"""{values.COMMENT}|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[{{}}]""", re.S)
_INITIAL = {"height": "auto", "width": "auto", "min-height": "auto", "max-width": "none", "max-height": "none"}


@dataclass(frozen=True)
class Splice:
    file: File
    span: Span
    text: str
    sheet: str
    """The served sheet that must change with it."""


def spliced(splices: Sequence[Splice]) -> list[tuple[File, File]]:
    """Return each file that the splices change, before and after. Raises `Unfixable` where two overlap."""
    files = []
    for file in sorted({splice.file for splice in splices}, key=lambda file: file.path):
        text, limit = file.text, len(file.text)
        own = dict.fromkeys((splice.span, splice.text) for splice in splices if splice.file == file)
        for (start, end), new in sorted(own, key=lambda one: one[0])[::-1]:
            if end > limit:
                raise Unfixable(f"one declaration in {file.path} would need two values")
            text, limit = text[:start] + new + text[end:], start
        files.append((file, file.with_text(text)))
    return [(old, new) for old, new in files if old != new]


class Splicer:
    def __init__(self, styles: Styles, project: Project) -> None:
        self.styles, self.project, self.locator = styles, project, Locator(styles.cascade, project)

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
        return next((one for one in found if self.project.is_source(one[0].path)), None)

    def _at_the_end(self, edits: list[StyleEdit], redefined: set[str]) -> Iterator[Splice]:
        if not edits[0].new_rule or not (found := self.last_sheet()):
            raise Unfixable(f"no rule of the project's own can take {edits[0].property}")
        file, sheet = found
        declarations = properties.merged({edit.property: self._text(edit, "", redefined) for edit in edits})
        lines = [
            "",
            "",
            f"{edits[0].new_rule} {{",
            *(f"  {name}: {value};" for name, value in declarations.items()),
            "}",
        ]
        end = len(file.text.rstrip())
        yield Splice(file, (end, end), _line_end(file.text).join(lines), sheet)

    def writable(self, edit: StyleEdit) -> Place:
        """Return the declaration that an edit changes, or else its rule's last. Raises `Unfixable`."""
        applied = self.declaration(edit) or self.last(edit.rule)
        if (place := self.locator.place(applied)) is None:
            selector = applied.match.selector or "a style attribute"
            raise Unfixable(f"{edit.property} is set by {selector}, which is not in the project's own files")
        if not self.project.may_edit(place.file.path):
            raise Unfixable(f"{place.source} is outside the recipe's `sources`")
        return place

    def declaration(self, edit: StyleEdit) -> Applied | None:
        """Return the declaration in the edit's rule that sets its property now."""
        reaching = self.styles.reaching(edit.elements[0]) if edit.elements and not edit.new_rule else []
        return next((a for a in reaching if a.order == edit.rule and edit.property in self.styles.longhands(a)), None)

    def last(self, order: int) -> Applied:
        rule = self.styles.cascade.rules[order]
        match = next(match for match in rule.matches if match.elements)
        return Applied(match.elements[0], order, rule, match, rule.declarations[-1])

    def _of_rule(self, edits: list[StyleEdit], redefined: set[str]) -> Iterator[Splice]:
        sheet = self.styles.cascade.sheets[self.styles.cascade.rules[edits[0].rule].sheet].path
        changed: dict[object, list[StyleEdit]] = defaultdict(list)
        for edit in edits:
            changed[applied.key if (applied := self.declaration(edit)) else None].append(edit)
        added = {edit.property: self._text(edit, "", redefined) for edit in changed.pop(None, [])}
        for group in changed.values():
            applied, place = self.declaration(group[0]), self.writable(group[0])
            assert applied
            try:
                yield self._in_place(applied, place, group, redefined, sheet)
            except Unfixable:  # A longhand after the shorthand does the same.
                added |= {edit.property: self._text(edit, "", redefined) for edit in group}
        if added:
            place, declarations = self.writable(edits[0]), properties.merged(added)
            last = [one for one in place.file.declarations if one.block == place.written.block][-1]
            make = _new_rule if edits[0].new_rule else _appended
            yield Splice(place.file, *make(Place(place.file, last), declarations, edits[0].new_rule), sheet)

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


def _line_end(text: str) -> str:
    return found[0] if (found := LINE_END.search(text)) else "\n"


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
    line_end = _line_end(text)
    indent = re.split(r"[\r\n]", text[: last.written.block])[-1]
    indent = indent if indent.isspace() else ""
    body = "".join(f"{space}{name}{colon}{value};" for name, value in declarations.items())
    tall = bool(LINE_END.search(space))
    rule = f"{selector} {{{body}{line_end + indent if tall else space}}}"
    return (end, end), line_end * (1 + tall) + indent + rule
