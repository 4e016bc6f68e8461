"""The way from proven edits to the project's files, through the editor for each kind of source."""

from collections.abc import Sequence

from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.sources.cascade import Styles
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.editing.sheets import SheetEditor
from uiv_tasks.sources.editing.splices import Splice, spliced
from uiv_tasks.sources.files import File, Project
from uiv_tasks.sources.locate import Locator
from uiv_tasks.sources.markup.modules import Module
from uiv_tasks.sources.markup.rendered import Markup
from uiv_tasks.sources.slots.editor import SlotEditor
from uiv_tasks.sources.slots.index import Slots
from uiv_tasks.sources.slots.offers import Offers


class SourceWriter:
    """All that is known of where one captured page is written. It changes no file."""

    def __init__(self, styles: Styles, project: Project) -> None:
        self.styles, self.project = styles, project
        self.locator = Locator(styles.cascade, project)
        self.markup = Markup(styles.page, project, self.locator)
        self.sheets, self.slots = SheetEditor(styles, project, self.locator), Slots(styles, self.markup, self.locator)
        self.offers, self.in_slots = Offers(self.slots), SlotEditor(self.slots)

    def splices(self, edits: Sequence[StyleEdit]) -> list[Splice]:
        """Return the pieces of text that these edits change. Raises `Unfixable`."""
        in_rules = self.sheets.splices([edit for edit in edits if not edit.slot])
        return in_rules + self.in_slots.splices([edit for edit in edits if edit.slot])

    def files(self, edits: Sequence[StyleEdit]) -> list[tuple[File, File]]:
        """Return each file that these edits change, before and after. Raises `Unfixable`."""
        files = spliced(self.splices(edits))
        for old, new in files:
            if self.markup.modules.of(old).parses and not Module(new).parses:
                raise Unfixable(f"{old.path} would no longer parse")
        return files

    def source(self, edit: StyleEdit) -> str | None:
        """Return the line that an edit changes, or that of the rule or tag which it adds to."""
        return self.in_slots.source(edit.slot, edit.property, edit.variant) if edit.slot else self.sheets.source(edit)
