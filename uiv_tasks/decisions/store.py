"""Reading a folder's decisions, and adding one.

Each new decision is a file of its own, `decisions.d/<number>-<kind>-<hash>/decisions.yml`. No file is ever changed, and
two that differ never share a name, so branches merge and folders can be copied over each other. Every such file is
called `decisions.yml`, so that a team's patterns in CODEOWNERS, `.gitignore` and scripts cover it.
"""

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
from uiv_tasks.recipe.text import read_text
from uiv_tasks.recipe.yaml_tree import parse_tree
from uiv_tasks.recipe.yaml_typed import Reader
from uiv_tasks.workspace import fingerprint
from uiv_tasks.workspace.files import write_whole
from uiv_tasks.workspace.layout import DECISIONS, ENTRIES
from uiv_tasks.workspace.locks import file_lock

_START = "# One decision, written by uiv. Commit this file.\nformat: 1\ndecisions:\n"
_SIGNPOST = (
    f"# uiv writes each decision to {ENTRIES}/, so that branches merge. Commit both.\nformat: 1\ndecisions: []\n"
)
"""The folder's own `decisions.yml`, where no release has left one. Two branches write the same, so it merges."""
_UNFIT_FOR_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ue000\ue001\ufeff\ufffe\uffff]")
_CONFLICT = re.compile(r"(?m)^(<{7,}|={7,}|>{7,}|[|]{7,})( |$)")
_NUMBERED = re.compile(r"([0-9]{1,9})-")


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def read_decisions(root: Path, folder: Path) -> tuple[Decision, ...]:
    """Oldest first. Raises `UsageError`: to pass over a damaged file would drop what people decided.

    The folder's own file leads. The others go by their number, so a wrong clock never puts a decision before one that
    its author had. Only those of two branches share a number, and go by their date.
    """
    numbered = [(number, _read(root, path)) for number, path in _entry_files(root, folder)]
    numbered.sort(key=lambda one: (one[0], [entry.date for entry in one[1]]))
    own = _read(root, folder / DECISIONS) if (folder / DECISIONS).exists() else ()
    return (*own, *(entry for _, entries in numbered for entry in entries))


def decision_files(folder: Path) -> list[Path]:
    """Return the files in `decisions.d`."""
    return sorted(folder.glob(f"{ENTRIES}/*/{DECISIONS}"))


@lru_cache(maxsize=8192)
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
    """Raises `UsageError`, with nothing written, while any of the folder's decision files is damaged."""
    content = (_START + "".join(f"{line}\n" for line in _entry(msgspec.to_builtins(decision)))).encode()
    if len(content) > MAX_YAML_BYTES:
        raise UsageError(f"The decision would pass the limit of {MAX_YAML_BYTES:,} bytes. Make it shorter.")
    with file_lock(folder, DECISIONS):
        read_decisions(root, folder)
        number = 1 + max((number for number, _ in _entry_files(root, folder)), default=0)
        name = f"{number:04}-{decision.kind}-{fingerprint.of_bytes(content)[:8]}"
        parse_decisions(content.decode(), _shown(root, folder / ENTRIES / name / DECISIONS))
        if not (folder / DECISIONS).exists():
            write_whole(folder / DECISIONS, _SIGNPOST)
        write_whole(folder / ENTRIES / name / DECISIONS, content)


def _entry_files(root: Path, folder: Path) -> Iterator[tuple[int, Path]]:
    for path in decision_files(folder):
        if not (numbered := _NUMBERED.match(path.parent.name)):
            raise UsageError(f"{_shown(root, path.parent)}: has no number. Start its name with one, as in 0007-ruling.")
        yield int(numbered[1]), path


def _read(root: Path, path: Path) -> tuple[Decision, ...]:
    shown = _shown(root, path)
    return parse_decisions(read_text(path, shown), shown)


def _shown(root: Path, path: Path) -> str:
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def _entry(values: dict[str, Any]) -> Iterator[str]:
    for index, (key, value) in enumerate(values.items()):
        lead = "  " if index else "- "
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield f"{lead}{key}:"
            yield from (f"  {line}" for inner in value for line in _entry(inner))
        else:
            yield f"{lead}{key}: {value if key == 'kind' else _scalar(value)}"


def _scalar(value: object) -> str:
    """Always in quotes and on one line, so that no reader takes a person's words for anything else."""
    quoted = json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
    return _UNFIT_FOR_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)
