"""Reading `decisions.yml`, and adding to its end."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from uiv_tasks.formats.decisions import Decision, Decisions
from uiv_tasks.model.errors import UsageError
from uiv_tasks.model.limits import MAX_YAML_BYTES
from uiv_tasks.recipe.text import read_text, saved_like
from uiv_tasks.recipe.yaml_tree import parse_tree
from uiv_tasks.recipe.yaml_typed import Reader
from uiv_tasks.workspace.files import write_whole
from uiv_tasks.workspace.layout import DECISIONS
from uiv_tasks.workspace.locks import file_lock

_START = "# Written by uiv, which only ever adds to the end. Commit this file.\nformat: 1\ndecisions:\n"
_UNFIT_FOR_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ue000\ue001\ufeff\ufffe\uffff]")
_CONFLICT = re.compile(r"(?m)^<{7} ")


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def read_decisions(root: Path, folder: Path) -> tuple[Decision, ...]:
    """Oldest first. Raises `UsageError`: to pass over a damaged file would drop what people decided."""
    path, shown = _place(root, folder)
    return parse_decisions(read_text(path, shown), shown) if path.exists() else ()


@lru_cache(maxsize=256)
def parse_decisions(text: str, shown: str) -> tuple[Decision, ...]:
    if marker := _CONFLICT.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        raise UsageError(f"{shown}:{line}: holds a merge conflict. Keep both sides' entries, and remove the markers.")
    if not text.strip():
        return ()
    tree = parse_tree(text, shown)
    entries = Reader().read(tree, Decisions).decisions
    for index, entry in enumerate(entries):
        if entry.kind in ("ruling", "accept") and not entry.words.strip():
            raise tree.at("decisions", index).error("has no `words`. Put them back, or remove the entry.")
    return tuple(entries)


def append(root: Path, folder: Path, decision: Decision) -> None:
    path, shown = _place(root, folder)
    with file_lock(folder, DECISIONS):
        before = read_text(path, shown) if path.exists() else ""
        earlier = parse_decisions(before, shown)
        head = before.removesuffix("\n") + "\n" if before.strip() else _START
        indent = found[1] if (found := re.search(r"(?m)^([ \t]*)- ", head)) else ""
        text = head + "".join(f"{indent}{line}\n" for line in _entry(msgspec.to_builtins(decision)))
        content = saved_like(path.read_bytes() if before else b"", text)
        if len(content) > MAX_YAML_BYTES:
            raise UsageError(f"{shown} would pass the limit of {MAX_YAML_BYTES:,} bytes. Remove its oldest entries.")
        if not _reads_as_one_more(text, shown, earlier):
            raise UsageError(
                f"{shown}: cannot be added to. Make `decisions:` its last key, one `- ` entry after another."
            )
        write_whole(path, content)


def _reads_as_one_more(text: str, shown: str, earlier: tuple[Decision, ...]) -> bool:
    try:
        return parse_decisions(text, shown)[:-1] == earlier
    except UsageError:
        return False


def _place(root: Path, folder: Path) -> tuple[Path, str]:
    path = folder / DECISIONS
    return path, (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def _entry(values: dict[str, Any]) -> Iterator[str]:
    for index, (key, value) in enumerate(values.items()):
        lead = "  " if index else "- "
        if isinstance(value, list):
            yield f"{lead}{key}:"
            yield from (f"  {line}" for inner in value for line in _entry(inner))
        else:
            yield f"{lead}{key}: {value if key == 'kind' else _scalar(value)}"


def _scalar(value: object) -> str:
    """Always in quotes and on one line, so that no reader takes a person's words for anything else."""
    quoted = json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
    return _UNFIT_FOR_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)
