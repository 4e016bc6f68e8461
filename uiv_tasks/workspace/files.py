"""Naming files as people type them, and writing them whole or not at all."""

import os
import threading
from pathlib import Path

import msgspec


def typed_path(text: str | os.PathLike[str]) -> Path:
    """`~/` is the home folder, as no shell may have expanded it. Any other `~` starts a file's name."""
    path = Path(text)
    return path.expanduser() if path.parts[:1] == ("~",) else path


def write_whole(path: Path, content: bytes | str) -> None:
    """Replace `path` in one step, so that a reader or a kill never meets half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_ident()}.tmp")
    try:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def rewrite(path: Path, content: bytes) -> None:
    """Replace a user's file whole, keeping its permissions."""
    mode = path.stat().st_mode
    write_whole(path, content)
    path.chmod(mode)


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
