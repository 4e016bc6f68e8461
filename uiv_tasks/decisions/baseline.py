"""Reading and writing an item's baseline. A prune adds a file and edits none, so that two branches' prunes merge."""

import math
import re
import textwrap
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import msgspec
import yaml

from uiv_tasks.formats.baseline import Baseline, BaselineFile, KnownDifference, Measures, PruneFile
from uiv_tasks.formats.members import mark
from uiv_tasks.model.errors import UsageError
from uiv_tasks.model.limits import MAX_YAML_BYTES
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.text import read_text
from uiv_tasks.recipe.yaml_tree import parse_tree
from uiv_tasks.recipe.yaml_typed import Reader
from uiv_tasks.system.platform.files import remove_file
from uiv_tasks.workspace.files import write_whole
from uiv_tasks.workspace.layout import BASELINE, PRUNED

Stored = TypeVar("Stored", BaselineFile, PruneFile)
LINE_WIDTH = 116
_START = "# Written by `uiv baseline`. Commit this file.\n"
_PRUNE_NAME = re.compile(rf"{PRUNED}-(\d{{1,9}})-\w+\.yml")
_MEASURE = re.compile(r"g[\w-]+=(\d{1,9}(\.\d+)?)?|[^g=][\w-]*=[\w-]*", re.ASCII)
_CONFLICT = re.compile(r"(?m)^<{7} ")


def baseline_files(item: Item) -> list[Path]:
    """Return the baseline and then its prunes, oldest first; nothing where there is no baseline."""
    return [item.folder / BASELINE, *(path for _, path in _prunes(item))] if (item.folder / BASELINE).exists() else []


def read_baseline(item: Item) -> Baseline | None:
    """Raises `UsageError` for a damaged file."""
    if not (paths := baseline_files(item)):
        return None
    first = _read(item, paths[0], BaselineFile)
    known, measures = {one.key(): one for one in first.known}, _measures(first.measures)
    for prune in (_read(item, path, PruneFile) for path in paths[1:]):
        if prune.baseline == first.date:  # Another branch may have pruned the baseline before this one.
            dropped = {line.partition(" ")[0] for line in prune.dropped}
            known = {key: one for key, one in known.items() if key not in dropped} | {k.key(): k for k in prune.known}
            measures |= _measures(prune.measures)
    kept = {key: value for key, value in measures.items() if value}
    return Baseline(date=first.date, words=first.words, page=first.page, known=list(known.values()), measures=kept)


def page_mark(address: tuple[str | None, str | None]) -> str:
    """Only a hash, since a URL may be a path of one machine."""
    return mark(*address)


def write_baseline(item: Item, new: Baseline) -> Path:
    """Put it in place of the earlier one and its prunes."""
    content = BaselineFile(
        format=1, date=new.date, words=new.words, page=new.page, known=new.known, measures=_lines(new.measures)
    )
    _write(item, item.folder / BASELINE, content)
    for _, path in _prunes(item):
        remove_file(path)
    return item.folder / BASELINE


def write_prune(item: Item, old: Baseline, known: list[KnownDifference], measures: Measures) -> Path:
    """Store how the present state differs from `old`."""
    keys = {one.key() for one in known}
    changed = {key: value for key, value in measures.items() if old.measures.get(key) != value}
    content = PruneFile(
        format=1,
        baseline=old.date,
        dropped=[f"{one.key()} {one}" for one in old.known if one.key() not in keys],
        known=[one for one in known if one not in old.known],
        measures=_lines(changed | dict.fromkeys(old.measures.keys() - measures.keys(), "")),
    )
    number = max((number for number, _ in _prunes(item)), default=0) + 1
    path = item.folder / f"{PRUNED}-{number}-{mark(content)}.yml"
    _write(item, path, content)
    return path


def remove_baseline(item: Item) -> None:
    for path in baseline_files(item):
        remove_file(path)


def _prunes(item: Item) -> list[tuple[int, Path]]:
    named = ((_PRUNE_NAME.fullmatch(path.name), path) for path in item.folder.glob(f"{PRUNED}-*"))
    return sorted((int(found[1]), path) for found, path in named if found)


def _measures(lines: list[str]) -> Measures:
    return {key: value for key, _, value in (word.partition("=") for line in lines for word in line.split())}


def _lines(measures: Measures) -> list[str]:
    words = " ".join(f"{key}={value}" for key, value in sorted(measures.items()))
    return textwrap.wrap(words, LINE_WIDTH, break_on_hyphens=False)


def _read(item: Item, path: Path, kind: type[Stored]) -> Stored:
    shown = item.shown(path)
    content = _parse(read_text(path, shown), shown, kind)
    assert isinstance(content, kind)
    return content


@lru_cache(maxsize=256)
def _parse(text: str, shown: str, kind: type[BaselineFile | PruneFile]) -> BaselineFile | PruneFile:
    again = 'Restore it from git, or remove it and run `uiv baseline ITEM "words"` again.'
    if marker := _CONFLICT.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        raise UsageError(f"{shown}:{line}: holds a merge conflict. Keep one side's file whole. Or: {again}")
    try:
        tree = parse_tree(text, shown)
        content: BaselineFile | PruneFile = Reader().read(tree, kind)
        if isinstance(content, BaselineFile) and not content.words.strip():
            raise tree.at("words").error("is empty.")
        for index, words in enumerate(content.measures):
            if not all(map(_MEASURE.fullmatch, words.split())):
                raise tree.at("measures", index).error("is damaged.")
    except UsageError as error:
        raise UsageError(f"{error} {again}") from None
    return content


def _write(item: Item, path: Path, content: BaselineFile | PruneFile) -> None:
    values = msgspec.to_builtins(content)
    text = _START + yaml.safe_dump(values, sort_keys=False, allow_unicode=True, width=math.inf)
    if not text.replace("\n", "").isprintable():  # Escaped, such characters read back as they were.
        text = _START + yaml.safe_dump(values, sort_keys=False, width=math.inf)
    if len(text.encode()) > MAX_YAML_BYTES:
        advice = "Verify the page in parts, with `selector`."
        raise UsageError(f"{item.shown(path)} would pass the limit of {MAX_YAML_BYTES:,} bytes. {advice}")
    write_whole(path, text)
