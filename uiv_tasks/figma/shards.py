"""Carrying a design that a shard has exported anew through the copying of the shards' folders.

Every other shard's folder holds the committed design under the same names, so a later copy puts the old one back. The
shard therefore packs the new design under a name that no other shard writes, with the designs that it replaces.
"""

import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from uiv_tasks.model.errors import UsageError
from uiv_tasks.model.limits import MAX_IMAGE_BYTES, MAX_JSON_BYTES
from uiv_tasks.recipe.item import Item
from uiv_tasks.system.platform.files import remove_file
from uiv_tasks.workspace import fingerprint
from uiv_tasks.workspace.files import keep_out_of_git, write_whole
from uiv_tasks.workspace.layout import REFERENCE_FILES, SHARD_DESIGN, SOURCE

_MOST_BYTES = max(MAX_IMAGE_BYTES, MAX_JSON_BYTES)
_REPLACED = "replaced-designs"


@contextmanager
def noting_replaced(items: Iterable[Item]) -> Iterator[None]:
    """Remember, outside the artifacts, each design that the body replaces with another."""
    before = [(item, _mark(item)) for item in items]
    try:
        yield
    finally:
        for item, mark in before:
            if mark and mark != _mark(item):
                note = _note(item)
                keep_out_of_git(note.parent)
                write_whole(note, (note.read_bytes() if note.is_file() else b"") + mark + b"\n")
                remove_file(item.folder / SHARD_DESIGN)


def pack_new_design(item: Item) -> None:
    """Pack the item's design, if an export in this checkout has replaced another."""
    paths = {_REPLACED: _note(item)} | {name: item.folder / name for name in REFERENCE_FILES}
    if all(path.is_file() for path in paths.values()):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, path in paths.items():
                archive.writestr(name, path.read_bytes())
        write_whole(item.folder / SHARD_DESIGN, packed.getvalue())


def unpack_new_design(item: Item) -> None:
    """Put the packed design back if the item has one that it replaced. Any other design is newer, and stays."""
    path = item.folder / SHARD_DESIGN
    if not path.is_file():
        return
    try:
        with zipfile.ZipFile(path) as archive:
            files = {name: archive.open(name).read(_MOST_BYTES) for name in (_REPLACED, *REFERENCE_FILES)}
    except (zipfile.BadZipFile, KeyError) as error:
        raise UsageError(f"{item.shown(path)} is damaged. Copy its shard's folder again, or delete it.") from error
    if _mark(item) in files[_REPLACED].split():
        for name in REFERENCE_FILES:
            write_whole(item.folder / name, files[name])
    remove_file(path)


def _note(item: Item) -> Path:
    return item.root / ".uiv" / _REPLACED / item.name.replace("/", "=")  # `a` and `a/b` may both be items.


def _mark(item: Item) -> bytes:
    """Empty without a design. Git on Windows checks JSON out with CRLF, and it is the same design."""
    try:
        return fingerprint.of_bytes((item.folder / SOURCE).read_bytes().replace(b"\r\n", b"\n")).encode()
    except OSError:
        return b""
