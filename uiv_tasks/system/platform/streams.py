"""Consoles and pipes."""

import errno
import io
import os
import sys
from typing import TextIO

from uiv_tasks.system.platform import host

_ESCAPE_CODES = 0x4
"""The console mode ENABLE_VIRTUAL_TERMINAL_PROCESSING."""


def prepare_output() -> None:
    """Let no letter make printing fail. On Windows a pipe becomes UTF-8, as CI logs and coding agents expect."""
    encoding = "utf-8" if host.is_windows() and not os.environ.get("PYTHONIOENCODING") else None
    for stream in (sys.__stdout__, sys.__stderr__):
        if isinstance(stream, io.TextIOWrapper) and not stream.closed:
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (host.is_windows() and error.errno == errno.EINVAL)


def is_terminal(stream: TextIO | None) -> bool:
    """Not `isatty` alone, which on Windows also holds for NUL."""
    return stream is not None and stream.isatty() and _is_console(stream, 0)


def enable_colors(stream: TextIO) -> bool:
    """Return whether the stream is a terminal that shows them. A Windows console must be asked to."""
    return stream.isatty() and _is_console(stream, _ESCAPE_CODES)


if sys.platform == "win32":

    def _is_console(stream: TextIO, wanted_mode: int) -> bool:
        import ctypes
        import msvcrt

        try:
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        except OSError:
            return False
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        if not kernel.GetConsoleMode(handle, ctypes.byref(mode)):
            return False
        return not wanted_mode or bool(kernel.SetConsoleMode(handle, mode.value | wanted_mode))

else:

    def _is_console(stream: TextIO, wanted_mode: int) -> bool:
        return True
