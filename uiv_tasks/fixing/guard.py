"""Undoing a fixer's edits to what it is judged by: recipes, designs, rulings, plans and artifacts."""

import os
import time
from contextlib import AbstractContextManager
from pathlib import Path

from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.selection import select
from uiv_tasks.system.processes import commands_mark
from uiv_tasks.workspace.recovery.pending import protecting
from uiv_tasks.workspace.recovery.places import writable_place
from uiv_tasks.workspace.recovery.protected import Protection, Undone


def guarding(item: Item, log: Path, undone: Undone) -> AbstractContextManager[None]:
    """However the body ends, the guarded files are then as they were. `log` and its prompt are the fixer's to write."""
    named = {item.root / "dodo.py", *(path for one in (item, *select(item.root).items) for path in one.inputs)}
    kept = f"uiv-undone-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}"
    noted = Protection(
        root=str(item.root.absolute()),
        folder=str(item.folder.absolute()),
        log=str(log.absolute()),
        named=sorted(str(path.absolute()) for path in named),
        keep_in=str(writable_place(item.root).parents[1] / kept),
        mark=commands_mark(),
    )
    return protecting(noted, undone)
