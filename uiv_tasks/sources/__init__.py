"""From a difference to the line of the project that causes it, with no browser."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from uiv_tasks.formats.difference import Judgement
from uiv_tasks.formats.page import Measurements


def add_sources(
    judgement: Judgement, page: Measurements, root: Path, sources: Sequence[str], elements: Mapping[str, int]
) -> None:
    """Fill in where each failing row and its edits are written. `elements` has each row's element, by its id."""
    if not judgement.failing or not page.cascade:
        return
    from uiv_tasks.sources.cascade import Styles
    from uiv_tasks.sources.causes import name_sources
    from uiv_tasks.sources.files import Project
    from uiv_tasks.sources.writer import SourceWriter

    writer = SourceWriter(Styles(page, page.cascade), Project(root, sources))
    for row in judgement.failing:
        name_sources(row, elements.get(row.id), writer)
