"""Looking at the processes that a test has started. Any may end meanwhile, as Chromium's come and go."""

from contextlib import suppress

import psutil


def command_lines(pid=None, *, recursive=True):
    """Return the command line of each child that is still there, by process."""
    found = {}
    with suppress(psutil.NoSuchProcess):
        for child in psutil.Process(pid).children(recursive=recursive):
            with suppress(psutil.NoSuchProcess):
                found[child] = child.cmdline()
    return {child: words for child, words in found.items() if words}
