"""The note of what is protected, on disk from before a fixer starts until its edits have been undone."""

import hashlib
import json
import os
from dataclasses import asdict
from pathlib import Path

from uiv_tasks.model.errors import UsageError
from uiv_tasks.system.platform.files import remove_file, remove_folder
from uiv_tasks.workspace.files import keep_out_of_git, write_whole
from uiv_tasks.workspace.recovery.places import flag_of
from uiv_tasks.workspace.recovery.protected import ProtectedFiles, Protection, Undone

GUARD = "guard"
"""The note's folder, in the project's place."""
MOST_NAMED = 20


def write_note(noted: Protection, folder: Path) -> None:
    """The copies, the note, then the flag: each is there only once those before it are whole."""
    folder.mkdir(mode=0o700)
    try:
        ProtectedFiles(noted, folder).copy()
        content = json.dumps(asdict(noted)).encode()
        write_whole(folder / _name_for(content), content)
        keep_out_of_git(flag_of(Path(noted.root)))
    except BaseException:
        remove_note(Path(noted.root), folder)  # No fixer will start.
        raise


def read_note(root: Path, folder: Path) -> Protection | None:
    """Return None where no fixer had started. Raises `UsageError` if the note was deleted or changed."""
    notes = list(folder.glob("*.json"))
    if len(notes) == 1 and notes[0].name == _name_for(content := notes[0].read_bytes()):
        return Protection(**json.loads(content))
    if notes or os.path.lexists(flag_of(root)):
        raise refusal(root, folder, "its note of what the fixer may not edit is missing or was changed")
    return None


def undo(noted: Protection, folder: Path, undone: Undone) -> None:
    """Raises `UsageError` if a file cannot be put back."""
    if lost := ProtectedFiles(noted, folder).restore(undone):
        kept = f" (what it did undo is kept in {undone.kept_in})" if undone.kept_in else ""
        raise refusal(Path(noted.root), folder, f"uiv cannot undo the edits to {named(lost)}{kept}")


def remove_note(root: Path, folder: Path) -> None:
    flag = flag_of(root)
    if flag.is_symlink() or flag.is_file():
        remove_file(flag)
    remove_folder(flag)
    for note in folder.glob("*.json"):
        remove_file(note)
    remove_folder(folder)


def refusal(root: Path, folder: Path, why: str) -> UsageError:
    left = " and ".join(str(path) for path in (flag_of(root), folder) if os.path.lexists(path))
    return UsageError(
        f"A fix in {root} did not end in good order, and {why}. So no verdict here can be trusted. Look over the "
        f"recipes, designs, plans, .env, dodo.py and specifications/, as with `git diff`. Then delete {left}."
    )


def named(paths: list[str]) -> str:
    return ", ".join(paths[:MOST_NAMED]) + (f" and {len(paths) - MOST_NAMED} more" if paths[MOST_NAMED:] else "")


def _name_for(content: bytes) -> str:
    """A note that someone has edited no longer fits its name."""
    return f"{hashlib.sha256(content).hexdigest()}.json"
