"""Carrying a design that a shard has exported anew through the copying of the shards' folders.

Every other shard's folder holds the committed design under the same names, so a later copy puts the old one back. The
shard therefore packs the new design under a name that no other shard writes, with the designs that it replaces.
"""

import io
import zipfile
from pathlib import Path

from uiv_tasks.model.errors import UsageError
from uiv_tasks.model.limits import MAX_IMAGE_BYTES, MAX_JSON_BYTES
from uiv_tasks.workspace import fingerprint
from uiv_tasks.workspace.files import write_whole
from uiv_tasks.workspace.layout import REFERENCE_FILES, REPLACED, SHARD_DESIGN, SOURCE

_MOST_BYTES = max(MAX_IMAGE_BYTES, MAX_JSON_BYTES)


def note_replaced(folder: Path) -> None:
    """Remember the folder's design, which an export is about to replace."""
    (folder / SHARD_DESIGN).unlink(missing_ok=True)
    if (folder / SOURCE).is_file():
        earlier = (folder / REPLACED).read_bytes() if (folder / REPLACED).is_file() else b""
        write_whole(folder / REPLACED, earlier + _mark(folder) + b"\n")


def pack_new_design(folder: Path) -> None:
    """Pack the folder's design, if an export in this checkout has replaced another."""
    names = (REPLACED, *REFERENCE_FILES)
    if all((folder / name).is_file() for name in names):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name in names:
                archive.writestr(name, (folder / name).read_bytes())
        write_whole(folder / SHARD_DESIGN, packed.getvalue())


def unpack_new_design(folder: Path, shown: str) -> None:
    """Put the packed design back if the folder has one that it replaced. Any other design is newer, and stays."""
    path = folder / SHARD_DESIGN
    if not path.is_file():
        return
    try:
        with zipfile.ZipFile(path) as archive:
            files = {name: archive.open(name).read(_MOST_BYTES) for name in (REPLACED, *REFERENCE_FILES)}
    except (zipfile.BadZipFile, KeyError) as error:
        raise UsageError(f"{shown}/{SHARD_DESIGN} is damaged. Copy its shard's folder again, or delete it.") from error
    if (folder / SOURCE).is_file() and _mark(folder) in files[REPLACED].split():
        for name in REFERENCE_FILES:
            write_whole(folder / name, files[name])
    path.unlink(missing_ok=True)


def _mark(folder: Path) -> bytes:
    """Git on Windows checks JSON out with CRLF, and it is the same design."""
    return fingerprint.of_bytes((folder / SOURCE).read_bytes().replace(b"\r\n", b"\n")).encode()
