"""The declarations behind a judge's edit, and the line to show for it."""

import re
from dataclasses import dataclass, field

from uiv_tasks.formats.difference import Difference, Edit
from uiv_tasks.sources import properties
from uiv_tasks.sources.cascade import Applied, Styles
from uiv_tasks.sources.files import TEMPLATES, Project
from uiv_tasks.sources.locate import Locator
from uiv_tasks.sources.outline import MARKUP
from uiv_tasks.sources.utilities import utility

_MOST_ELEMENTS = 500


@dataclass
class Cause:
    applied: Applied
    longhands: set[str] = field(default_factory=set)
    """Those of the edit's that it wins."""
    elements: set[int] = field(default_factory=set)


def causes(styles: Styles, edit: Edit) -> list[Cause]:
    found: dict[object, Cause] = {}
    for element in edit.elements[:_MOST_ELEMENTS]:
        for name in properties.parts(edit.property):
            if applied := styles.winner(element, name):
                cause = found.setdefault(applied.key, Cause(applied))
                cause.longhands.add(name)
                cause.elements.add(element)
    return sorted(found.values(), key=lambda cause: cause.applied.is_reset)


def name_sources(row: Difference, styles: Styles, locator: Locator, project: Project) -> None:
    for edit in row.edits:
        applied = next((cause.applied for cause in causes(styles, edit)), None)
        edit.source, advice = class_advice(styles, edit, project)
        if advice and edit is row.edits[0]:
            row.fix = f"{row.fix} {advice}"
        edit.source = edit.source or _rule_source(styles, locator, edit, applied)
    row.source = next((edit.source for edit in row.edits if edit.source), None)


def class_advice(styles: Styles, edit: Edit, project: Project) -> tuple[str | None, str]:
    """Where a utility class sets an edit's property, return the class's line and what to replace it with."""
    applied = next((cause.applied for cause in causes(styles, edit)), None)
    found = utility(styles, applied, edit) if applied else None
    if not applied or not found or found.replacement == found.name:
        return None, ""
    return _class_source(styles, applied, found.name, project), found.advice(edit)


def _rule_source(styles: Styles, locator: Locator, edit: Edit, applied: Applied | None) -> str | None:
    """Where nothing but a reset sets the property, the element's own rule is where the declaration belongs."""
    own = styles.own_rule(edit.elements) if edit.elements and (not applied or applied.is_reset) else None
    if own and (place := locator.place(own)):
        return place.file.source(place.written.block)
    place = locator.place(applied) if applied else None
    return place.source if place else None


def _class_source(styles: Styles, applied: Applied, name: str, project: Project) -> str | None:
    """Where the markup has the element's whole class list, or else that class, if it has it just once."""
    files = project.written((*MARKUP, *TEMPLATES))
    for words in (styles.page.elements[applied.element].attrs.get("class", "").split(), [name]):
        pattern = re.compile(r"(?<=[\"'`\s])" + r"\s+".join(map(re.escape, words)) + r"(?=[\"'`\s])")
        found = [(file, one) for file in files for one in pattern.finditer(file.text)] if name in words else []
        if found and len({file.path for file, _ in found}) == 1 and (len(found) == 1 or len(words) > 1):
            file, first = found[0]
            return file.source(first.start() + first[0].index(name))
    return None
