"""Text files as people and their editors save them."""

import json
import re
from pathlib import Path

from uiv_tasks.model.errors import UsageError
from uiv_tasks.model.limits import MAX_YAML_BYTES

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")


def read_text(path: Path, shown_as: str, most_bytes: int = MAX_YAML_BYTES) -> str:
    """The file's text with plain newlines, whatever its encoding mark and line ends."""
    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise UsageError(f"{shown_as}: cannot be read: {error.strerror}.") from error
    if len(raw) > most_bytes:
        raise UsageError(f"{shown_as}: is larger than the limit of {most_bytes:,} bytes. Make it smaller.")
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{shown_as}:{line}: is not UTF-8 or UTF-16 text. Save the file as UTF-8.") from error
    text = re.sub(r"\r+\n|\r", "\n", text.rstrip("\x1a"))
    text = re.sub(r"(?m)^\ufeff+", "", text)  # Joining files leaves a mark at the start of each.
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise UsageError(f"{shown_as}:{line}: holds the control character U+{ord(control[0]):04X}. Remove it.")
    return text


def saved_like(raw: bytes, text: str) -> bytes:
    """`text` in the encoding and line ends of the file that `raw` is."""
    encoding = json.detect_encoding(raw)
    crlf = "\r\n" in raw.decode(encoding, "replace")
    return (text.replace("\n", "\r\n") if crlf else text).encode(encoding, "replace")
