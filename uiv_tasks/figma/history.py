"""An item's `design-changes/`: one file for each refresh that changed its design.

A file is named after its content, and is never changed or removed, so two branches cannot conflict over one.
"""

from pathlib import Path

from uiv_tasks.figma.store import Design
from uiv_tasks.formats.design import DesignSource
from uiv_tasks.formats.design_changes import StoredChanges
from uiv_tasks.workspace.files import to_json, write_whole
from uiv_tasks.workspace.fingerprint import of_bytes, of_values
from uiv_tasks.workspace.reports import stored

FOLDER = "design-changes"
MOST_REFRESHES = 5
"""How far back a page may be behind its design, and still have its rows put down to a change."""
_DIGITS = 12


def design_id(source: DesignSource) -> str:
    return of_values(source.nodes_sha256, source.image_sha256)[:_DIGITS]


def record(folder: Path, old: Design, new: Design) -> StoredChanges:
    from uiv_tasks.figma.changes import changes_between

    changes, more = changes_between(old, new)
    refresh = StoredChanges(old=design_id(old.source), new=design_id(new.source), changes=changes, more=more)
    content = to_json(refresh, indent=False)
    write_whole(folder / FOLDER / f"{refresh.new}-{of_bytes(content)[:_DIGITS]}.json", content)
    return refresh


def leading_to(folder: Path, source: DesignSource) -> list[StoredChanges]:
    """Return the refreshes that led to this design, the last first. A damaged file is passed over."""
    found: list[StoredChanges] = []
    designs = [design_id(source)]
    for design in designs:
        for path in sorted((folder / FOLDER).glob(f"{design}-*.json")):
            refresh = stored(path, StoredChanges)
            if refresh and refresh.old.isalnum() and refresh.old not in designs and len(found) < MOST_REFRESHES:
                found.append(refresh)
                designs.append(refresh.old)
    return found
