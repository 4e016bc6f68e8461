"""The files that a page is built from."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from uiv_tasks.recipe.item import ARTIFACTS

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_NEVER = {".git", ".uiv", "__pycache__"}
_ONLY_BY_NAME = {"node_modules", ".venv"}


def source_files(root: Path, patterns: Sequence[str], *, ignored: "GitIgnoreSpec | None" = None) -> list[str]:
    """The paths from `root` that fit the gitignore `patterns`, sorted."""
    spec = pattern_spec(patterns)
    return sorted(path for path in _candidates(root, patterns, ignored) if spec.match_file(path))


def pattern_fault(root: Path, pattern: str) -> str | None:
    """Say what is wrong with a pattern of `sources`. One that only excludes need not match a file."""
    if pattern.startswith("!"):
        return None
    try:
        spec = pattern_spec([pattern])
    except ValueError:
        return "is not a gitignore pattern"
    return None if any(map(spec.match_file, _candidates(root, [pattern]))) else "matches no file"


def ignore_rules(root: Path, more: Sequence[str] = ()) -> "GitIgnoreSpec":
    """The project's `.gitignore`, then `more`. A line that is no pattern is passed over, as git does."""
    spec, lines = pattern_spec([]), []
    with suppress(OSError, UnicodeError):
        raw = (root / ".gitignore").read_bytes()
        lines = raw.decode(json.detect_encoding(raw), "surrogateescape").splitlines()
    for line in [*lines, *more]:
        with suppress(ValueError):
            spec += pattern_spec([line])
    return spec


def pattern_spec(patterns: Sequence[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns, backend="simple")


def _candidates(root: Path, patterns: Sequence[str], ignored: "GitIgnoreSpec | None" = None) -> Iterator[str]:
    """Every file in the folders that a pattern can reach."""
    wanted = [pattern for pattern in patterns if not pattern.startswith("!")]
    starts = [_fixed_start(pattern) for pattern in wanted]
    skipped = _NEVER | {name for name in _ONLY_BY_NAME if not any(name in pattern for pattern in wanted)}
    pending = [("", frozenset[tuple[int, int]]())]
    while pending:
        folder, above = pending.pop()
        status = (root / folder).stat()
        identity = (status.st_dev, status.st_ino)
        if identity in above or not os.access(root / folder, os.R_OK | os.X_OK):
            continue  # A link that leads back up, or a folder that the app could not read either.
        for entry in list(os.scandir(root / folder)):
            path = folder + entry.name
            if entry.name in skipped or path == ARTIFACTS:
                continue
            if ignored and ignored.match_file(path + "/" * entry.is_dir()):
                continue
            if entry.is_file():
                yield path
            elif entry.is_dir() and any(s.startswith(path + "/") or (path + "/").startswith(s) for s in starts):
                pending.append((path + "/", above | {identity}))


def _fixed_start(pattern: str) -> str:
    """What every path that the pattern matches starts with. One with no inner slash matches at any depth."""
    if "/" not in pattern.rstrip("/"):
        return ""
    start, *rest = re.split(r"[*?\[\\]", pattern.lstrip("/"))
    return start[: start.rfind("/") + 1] if rest else start.rstrip("/") + "/"
