"""What a fixer changed in a project's files, with or without git."""

import difflib
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from uiv_tasks.recipe.sources import ignore_rules, source_files
from uiv_tasks.sources.files import File

MOST_BYTES = 1_000_000
"""A larger file is listed as changed, with no lines."""
Changes = Mapping[str, tuple[bytes | None, bytes | None]]
"""Content before and after; None where there was no file."""


def snapshot(root: Path, sources: Sequence[str]) -> dict[str, bytes]:
    """All but what the project's `.gitignore` leaves out, which is mostly built, and `sources` in any case."""
    paths = {*ignore_rules(root).match_files(source_files(root, ["*"]), negate=True), *source_files(root, sources)}
    return {path: content for path in paths if (content := _content(root / path)) is not None}


def between(before: Mapping[str, bytes], after: Mapping[str, bytes]) -> Changes:
    both = {path: (before.get(path), after.get(path)) for path in {*before, *after}}
    return {path: pair for path, pair in both.items() if pair[0] != pair[1]}


def _content(path: Path) -> bytes | None:
    try:
        status = path.stat()
        return path.read_bytes() if status.st_size <= MOST_BYTES else b"\0%d %d" % (status.st_size, status.st_mtime_ns)
    except OSError:
        return None


def unified_diff(changes: Changes) -> str:
    return "".join(_file_diff(path, *changes[path]) for path in sorted(changes)).encode(errors="replace").decode()


def _file_diff(path: str, before: bytes | None, after: bytes | None) -> str:
    texts = [File(path, content or b"").text for content in (before, after)]
    if any("\0" in text for text in texts) or PurePosixPath(path).name.startswith(".env"):
        return f"Files a/{path} and b/{path} differ\n"
    names = [
        "/dev/null" if content is None else f"{side}/{path}"
        for side, content in zip("ab", (before, after), strict=True)
    ]
    old, new = (text.splitlines() for text in texts)
    return "".join(f"{line}\n" for line in difflib.unified_diff(old, new, names[0], names[1], lineterm=""))
