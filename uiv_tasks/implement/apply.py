"""Landing the kept changes in the project: uncommitted, unstaged, and never over an edit made meanwhile."""

import os
import stat
from dataclasses import dataclass, field
from pathlib import Path

from uiv_tasks.implement.gate import tied_groups
from uiv_tasks.implement.snapshot import remove
from uiv_tasks.implement.store import Changes, Entry, Store
from uiv_tasks.system.platform.links import is_link, is_plain_folder
from uiv_tasks.system.platform.names import folded
from uiv_tasks.workspace.recovery.pending import telling_if_killed


@dataclass
class Landing:
    applied: list[str] = field(default_factory=list)
    held: dict[str, str] = field(default_factory=dict)
    """Why each of the others did not land."""


def apply_or_tell(store: Store, project: Path, changes: Changes, patch: str) -> Landing:
    """Each file lands whole, but a kill may come between two. `patch` is where the whole change has been saved."""
    if not changes:
        return Landing()
    said = (
        "`implement` was killed while it applied its change, so only some of the files may have it. The whole change "
        f"is in {patch}. `git apply --include=FILE` adds it to a file, and with `--reverse` takes it back."
    )
    with telling_if_killed(project, said):
        return apply_changes(store, project, changes)


def apply_changes(store: Store, project: Path, changes: Changes) -> Landing:
    landing = Landing(held={path: why for path in changes if (why := _obstacle(store, project, path, changes))})
    groups = {path: group for group in tied_groups(store, changes) for path in group}
    for path in sorted(changes.keys() - landing.held.keys(), key=lambda path: (_order(path, changes), path)):
        if held := sorted(groups.get(path, set()) & landing.held.keys()):
            landing.held[path] = f"it is part of one move with {held[0]}"
            continue
        try:
            if entry := changes[path].after:
                store.write(entry, project / path)
            else:
                remove(project, path)
        except OSError as error:
            landing.held[path] = f"it could not be written ({error.strerror})"
        else:
            landing.applied.append(path)
    landing.applied.sort()
    return landing


def _order(path: str, changes: Changes) -> int:
    """Deletions go last, so that a failed write loses nothing; but first where a file and a folder change places."""
    if changes[path].after:
        return 1
    return 0 if any(other.startswith(f"{path}/") or path.startswith(f"{other}/") for other in changes) else 2


def _obstacle(store: Store, project: Path, path: str, changes: Changes) -> str:
    meanwhile = "it was changed in the project during the run"
    for folder in map(Path.as_posix, reversed(Path(path).parents[:-1])):
        if folder in changes:
            return ""  # A file that gives way to this folder, and is checked itself.
        if is_link(project / folder) or (project / folder).is_file():
            return f"{folder} is not a plain folder in the project"
    file = project / path
    if is_plain_folder(file):
        inside = {Path(at, name).relative_to(project).as_posix() for at, _, names in os.walk(file) for name in names}
        return "" if inside <= changes.keys() and changes[path].before is None else meanwhile
    now, before = _entry(store, file), changes[path].before
    if now and not before and any(folded(other) == folded(path) and other != path for other in changes):
        return "only the case of its name changes, which `git mv` can do"
    if now and now.is_link and before and not before.is_link:
        return "it is a symbolic link in the project"
    return "" if now == before else meanwhile


def _entry(store: Store, file: Path) -> Entry | None:
    if is_link(file):
        return Entry(stat.S_IFLNK, store.add_link(file))
    return Entry(file.stat().st_mode, store.add_files([file])[0]) if file.exists() else None
