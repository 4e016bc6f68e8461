"""Printing results, in such a way that printing never changes how a run ends."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from uiv_tasks.system.platform.streams import is_closed_pipe


def emit(stream: TextIO, content: str | bytes) -> None:
    """Letters that the stream lacks are spelled out; bytes go as they are."""
    with reader_may_leave(stream):
        if isinstance(content, bytes):
            stream.buffer.write(content)
        else:
            stream.write(printable(content, stream))
        stream.flush()


@contextmanager
def reader_may_leave(stream: TextIO) -> Iterator[None]:
    """As `head` does. The artifacts and the exit code are still wanted."""
    try:
        yield
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def printable(text: str, stream: TextIO | None) -> str:
    encoding = getattr(stream, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)
