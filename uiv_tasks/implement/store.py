"""The content of files at each moment of a run, kept as git objects, and the differences between moments."""

import os
import stat
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from uiv_tasks.implement.git import Repository, git, git_fields, git_line
from uiv_tasks.system.platform.files import remove_file
from uiv_tasks.system.platform.links import is_plain_folder, make_link, read_link
from uiv_tasks.workspace.files import replacing


class Entry(NamedTuple):
    mode: int
    content: str
    """The id of a git blob. For a linked dependency, which is not stored, its inode, size and time."""
    stored: bool = True

    @property
    def is_link(self) -> bool:
        return stat.S_ISLNK(self.mode)


Files = Mapping[str, Entry]


class FileChange(NamedTuple):
    """None where there is no file."""

    before: Entry | None
    after: Entry | None


Changes = Mapping[str, FileChange]


def changes_between(before: Files, after: Files) -> dict[str, FileChange]:
    paths = sorted(path for path in {*before, *after} if before.get(path) != after.get(path))
    return {path: FileChange(before.get(path), after.get(path)) for path in paths}


class Store:
    """It takes bytes as they are, so no filter, line-ending rule or ignore file can hide or alter a change."""

    def __init__(self, repository: Repository, folder: Path) -> None:
        self._folder = folder
        repository.init_borrower(folder)

    def add_files(self, files: Sequence[Path]) -> list[str]:
        listed = b"".join(_quoted(file) + b"\n" for file in files)
        return git_line(self._folder, "hash-object", "-w", "--no-filters", "--stdin-paths", given=listed).split()

    def add_link(self, link: Path) -> str:
        aim = os.fsencode(read_link(link))
        return git_line(self._folder, "hash-object", "-w", "--stdin", given=aim)

    def write(self, entry: Entry, path: Path) -> None:
        """In one step, and never through a link that is there."""
        content = git(self._folder, "cat-file", "blob", entry.content)
        make_way(path)
        with replacing(path) as draft:
            if entry.is_link:
                make_link(draft, os.fsdecode(content))
            else:
                draft.write_bytes(content)
                draft.chmod(stat.S_IMODE(entry.mode))

    def patch(self, changes: Changes) -> bytes:
        """What `git apply` takes."""
        return git(self._folder, "diff-tree", "-r", "--patch", "--binary", "--find-renames", *self._trees(changes))

    def renames(self, changes: Changes) -> list[tuple[str, str]]:
        options = ("-r", "-z", "--name-status", "--find-renames", "--diff-filter=R")
        fields = git_fields(self._folder, "diff-tree", *options, *self._trees(changes))
        return list(zip(fields[1::3], fields[2::3], strict=True))

    def _trees(self, changes: Changes) -> list[str]:
        return [self._tree({path: change[side] for path, change in changes.items()}) for side in (0, 1)]

    def _tree(self, files: Mapping[str, Entry | None]) -> str:
        lines = [f"{_git_mode(e)} {e.content}\t{path}\0" for path, e in files.items() if e and e.stored]
        remove_file(self._folder / "index")
        git(self._folder, "update-index", "-z", "--index-info", given=os.fsencode("".join(lines)))
        return git_line(self._folder, "write-tree")


def make_way(path: Path) -> None:
    """Remove empty folders where a file belongs, and make the folder that holds it."""
    if is_plain_folder(path):
        for folder, _, _ in os.walk(path, topdown=False):
            Path(folder).rmdir()
    path.parent.mkdir(parents=True, exist_ok=True)


def _git_mode(entry: Entry) -> str:
    return "120000" if entry.is_link else "100755" if entry.mode & stat.S_IXUSR else "100644"


def _quoted(path: Path) -> bytes:
    """As in C, which lets a name hold a newline."""
    escaped = os.fsencode(path).replace(b"\\", b"\\\\").replace(b'"', b'\\"').replace(b"\n", b"\\n")
    return b'"' + escaped + b'"'
