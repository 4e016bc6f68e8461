"""One look at the page: its judgement, its cascade and the project's files as they then were."""

from functools import cached_property
from pathlib import Path

import msgspec

from uiv_tasks.fixers.css.errors import Unfixable
from uiv_tasks.fixers.css.spelling import in_pixels
from uiv_tasks.fixers.job import Job
from uiv_tasks.formats.cascade import Cascade
from uiv_tasks.formats.difference import Difference, Judgement
from uiv_tasks.formats.page import Measurements
from uiv_tasks.model.errors import Blocked
from uiv_tasks.sources import values
from uiv_tasks.sources.cascade import Applied, Styles
from uiv_tasks.sources.files import Project
from uiv_tasks.sources.locate import Locator, Place
from uiv_tasks.workspace.layout import STYLES

DEFAULT_FONT_SIZE = 16


class Observation:
    def __init__(self, job: Job, judgement: Judgement, folder: Path) -> None:
        try:
            page = msgspec.json.decode((folder / STYLES).read_bytes(), type=Measurements)
        except (OSError, ValueError) as error:
            raise Blocked("evidence_invalid", "fix", f"{STYLES} cannot be read: {error}.", "Run again.") from error
        self.judgement, self.held = judgement, {row.id for row in job.held}
        self.styles = Styles(page, page.cascade or Cascade(sheets=[], rules=[], longhands={}))
        self.project = Project(job.root, job.item.recipe.sources)
        self.locator = Locator(self.styles.cascade, self.project)

    @cached_property
    def rows(self) -> dict[str, Difference]:
        return {row.id: row for row in self.judgement.failing}

    @property
    def merit(self) -> tuple[int, int, int]:
        """The score is coarse when much is wrong, and a row that has lost some of its elements is nearer to fixed."""
        return self.judgement.score or 0, -len(self.rows), -sum(len(row.selectors) for row in self.rows.values())

    @cached_property
    def rem(self) -> float:
        root = self.styles.winner(0, "font-size")
        sizes = values.components(self.styles.resolved(0, root.declaration.value)) if root else []
        for text, (number, unit) in ((text, found) for text in sizes if (found := values.number(text)) and found[1]):
            relative = {"%": DEFAULT_FONT_SIZE / 100, "em": DEFAULT_FONT_SIZE}.get(unit)
            return (number * relative if relative else in_pixels(text, DEFAULT_FONT_SIZE)) or DEFAULT_FONT_SIZE
        return DEFAULT_FONT_SIZE

    def served(self, sheet: str) -> list[str]:
        return [one.digest for one in self.styles.cascade.sheets if one.path == sheet]

    def sheet(self, applied: Applied) -> str:
        return self.styles.cascade.sheets[applied.rule.sheet].path

    def editable(self, applied: Applied) -> Place:
        place = self.locator.place(applied)
        if place is None:
            selector = applied.match.selector or "a style attribute"
            raise Unfixable(f"{applied.declaration.name} is set by {selector}, which is not in the project's own files")
        if not self.project.may_edit(place.file.path):
            raise Unfixable(f"{place.source} is outside the recipe's `sources`")
        return place
