"""Which system this is.

Rules go by `NAME`, so that a test can try another system's. Calls that only one system has go by `sys.platform`.
"""

import sys

NAME: str = sys.platform


def is_windows() -> bool:
    return NAME == "win32"


def is_macos() -> bool:
    return NAME == "darwin"
