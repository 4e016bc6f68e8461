"""From a difference to the line of the project that causes it, with no browser."""

from collections.abc import Sequence
from pathlib import Path

from uiv_tasks.formats.difference import Judgement
from uiv_tasks.formats.page import Measurements


def add_sources(judgement: Judgement, page: Measurements, root: Path, sources: Sequence[str]) -> None:
    """Fill in `source` on the failing rows and their edits, and name any utility class in the row's fix."""
    rows = [row for row in judgement.failing if row.edits]
    if not rows or not page.cascade:
        return
    from uiv_tasks.sources.cascade import Styles
    from uiv_tasks.sources.causes import name_sources
    from uiv_tasks.sources.files import Project
    from uiv_tasks.sources.locate import Locator

    styles, project = Styles(page, page.cascade), Project(root, sources)
    locator = Locator(page.cascade, project)
    for row in rows:
        name_sources(row, styles, locator, project)
