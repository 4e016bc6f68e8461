"""From a difference to the line of the project that causes it, with no browser."""

from collections.abc import Sequence
from pathlib import Path

from uiv_tasks.model.difference import Judgement
from uiv_tasks.model.page import Measurements


def add_sources(judgement: Judgement, page: Measurements, root: Path, sources: Sequence[str]) -> None:
    """Fill in `source` on the failing rows and their edits, and name any utility class in the row's fix."""
    rows = [row for row in judgement.failing if row.edits]
    if not rows or not page.cascade:
        return
    from uiv_tasks.styles.cascade import Styles
    from uiv_tasks.styles.causes import name_sources
    from uiv_tasks.styles.files import Project
    from uiv_tasks.styles.locate import Locator

    styles, project = Styles(page, page.cascade), Project(root, sources)
    locator = Locator(page.cascade, project)
    for row in rows:
        name_sources(row, styles, locator, project)
