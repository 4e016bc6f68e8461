"""Fingerprints of content alone, so that they hold in a clone."""

import hashlib
from pathlib import Path

import msgspec


def of_bytes(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def of_file(path: Path) -> str:
    """Empty for a file that cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


def of_values(*values: object) -> str:
    return of_bytes(msgspec.json.encode(values, order="deterministic"))
