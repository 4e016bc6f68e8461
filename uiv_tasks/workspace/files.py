"""Naming files as people type them, and writing them whole or not at all."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import msgspec

from uiv_tasks.system.leftovers import removed_if_killed
from uiv_tasks.system.platform.files import remove_file, replace_file

_NAME_IN_DRAFT = 50
"""Letters. With the whole of a long name, the draft's would be too long."""


def typed_path(text: str | os.PathLike[str]) -> Path:
    """`~/` is the home folder, as no shell may have expanded it. Any other `~` starts a file's name."""
    path = Path(text)
    return path.expanduser() if path.parts[:1] == ("~",) else path


def write_whole(path: Path, content: bytes | str, mode: int | None = None) -> None:
    """Replace `path` in one step, so that a reader or a kill never meets half a file."""
    with replacing(path) as draft:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
        if mode is not None:
            draft.chmod(mode)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a name beside `path`. What the body makes under that name then takes its place."""
    draft = path.with_name(f".{path.name[:_NAME_IN_DRAFT]}.{os.getpid()}-{threading.get_ident()}.tmp")
    new_folder = nullcontext() if path.parent.is_dir() else removed_if_killed(path.parent, only_if_empty=True)
    with new_folder, removed_if_killed(draft):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            replace_file(draft, path)
        except OSError as error:
            if str(error.filename) == str(draft):  # Its name means nothing to the user.
                error.filename = str(path)
            raise
        finally:
            remove_file(draft)


def rewrite(path: Path, content: bytes) -> None:
    """Replace a user's file whole, keeping its permissions."""
    write_whole(path, content, path.stat().st_mode)


def keep_out_of_git(folder: Path) -> None:
    """Make the folder ignore itself, whatever the project's own rules are."""
    if not (folder / ".gitignore").exists():
        write_whole(folder / ".gitignore", "*\n")


def to_json(value: object, *, indent: bool = True) -> bytes:
    encoded = msgspec.json.encode(value)
    return (msgspec.json.format(encoded, indent=2) if indent else encoded) + b"\n"


def valid_text(text: str) -> str:
    """Replace what UTF-8 cannot hold. A file's name or a typed word need not be valid text, but JSON must be."""
    return text.encode(errors="replace").decode()
