"""Proven edits in the words and fields of a report."""

from collections import defaultdict

from uiv_tasks.formats.difference import Difference, Edit
from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.model.geometry import px
from uiv_tasks.sources import properties, selectors, values
from uiv_tasks.sources.causes import class_advice
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.editing.variables import as_written
from uiv_tasks.sources.writer import SourceWriter

MOST_TOLD = 4


class Advice:
    def __init__(self, writer: SourceWriter, dom: Dom) -> None:
        self.writer, self.dom = writer, dom

    def edits(self, edits: list[StyleEdit]) -> list[Edit]:
        """Return the edits with a shorthand in place of the longhands that make one up."""
        rules: dict[object, list[StyleEdit]] = defaultdict(list)
        for edit in edits:
            rules[edit.rule, edit.new_rule, edit.slot or (edit.rule < 0 and tuple(edit.elements)), edit.variant].append(
                edit
            )
        return [edit for group in rules.values() for edit in self._merged(group)]

    def in_words(self, edits: list[StyleEdit]) -> str:
        shown, new = self.edits(edits), {edit.new_rule for edit in edits}
        told = [self._sentence(edit, edit.rule in new) for edit in shown[:MOST_TOLD]]
        return " ".join(
            [*told, *([f"Further edits that go with these: {len(shown) - MOST_TOLD}."] if shown[MOST_TOLD:] else [])]
        )

    def _sentence(self, edit: Edit, new: bool) -> str:
        if new:
            return f"Add the rule {edit.rule} {{ {edit.property}: {edit.value} }}."
        if edit.rule:
            differs = edit.value and edit.expected not in (edit.value, values.plain(edit.value))
            written = f", written {edit.value}" if differs else ""
            return f"Set {edit.property} to {edit.expected} in {edit.rule}{written}."
        by_class = edit.change or class_advice(edit, self.writer)[1]
        return f"Set {edit.property} to {edit.expected} on {self.dom.describe(edit.elements)}. {by_class}".rstrip()

    def _merged(self, group: list[StyleEdit]) -> list[Edit]:
        by_name, found = {edit.property: edit for edit in group}, []
        written = properties.merged({name: as_written(edit) for name, edit in by_name.items()})
        for name, value in written.items():
            parts = [by_name[part] for part in properties.parts(name)] if name not in by_name else [by_name[name]]
            actual, expected = (
                " ".join(dict.fromkeys(getattr(part, key) for part in parts)) for key in ("actual", "expected")
            )
            first, rule = parts[0], self._rule(parts[0])
            edit = Edit(
                elements=first.elements,
                selector=self.dom.selector(first.elements[0]),
                property=name,
                actual=actual,
                expected=expected if len(values.spans(expected)) == len(values.spans(value)) else value,
                rule=rule,
                value=value,
            )
            edit.source = self.writer.source(first) or class_advice(edit, self.writer)[0]
            edit.change = self._change(parts) if first.slot else None
            found.append(edit)
        return found

    def _rule(self, edit: StyleEdit) -> str | None:
        within = self.writer.styles.cascade.rules[edit.rule].within if edit.rule >= 0 else []
        declared = self.writer.sheets.declaration(edit) if within else None
        if declared and edit.property.startswith("--") and (place := self.writer.locator.place(declared)):
            within = list(place.written.within)  # Tailwind serves `@theme` as `:root`.
        return edit.new_rule or (" ".join(selectors.unscoped(within[-1]).split()) if within else None)

    def _change(self, edits: list[StyleEdit]) -> str | None:
        try:
            return " ".join(splice.words for splice in self.writer.splices(edits)) or None
        except Unfixable as why:
            return f"It is left to a person: {why}."


def what_is_off(row: Difference) -> str:
    """Return the words for a row whose fix failed. They recommend no edit."""
    expected, actual = values.pixels(row.expected), values.pixels(row.actual)
    if expected is None or actual is None:
        off = f"The page has {row.property} {row.actual} where the design has {row.expected}."
    else:
        off = (
            f"The page has {px(abs(actual - expected))} {'more' if actual > expected else 'less'} here than the design."
        )
    return f"{off} No style edit that was tried mends it, so look for the cause in the markup round {row.selectors[0]}."
