"""Settings of the interpreter and of numpy that suit a pass."""

import atexit
import gc
import os
import sys
from importlib import import_module

YOUNG_OBJECTS = 100_000
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_BLAS_THREADS = "OPENBLAS_NUM_THREADS"


def tune_process() -> None:
    """For a process that is uiv's own."""
    # Imports and evidence make many objects and few cycles.
    gc.set_threshold(YOUNG_OBJECTS, 5, 5)
    # Collecting on the way out only delays the exit.
    atexit.register(gc.freeze)
    _keep_freed_memory()


def _keep_freed_memory() -> None:
    """glibc hands each picture's memory back to the system, which must then clear it for the next."""
    if sys.platform == "linux":
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(_M_MMAP_THRESHOLD, 32 << 20)
            mallopt(_M_TRIM_THRESHOLD, 64 << 20)


def import_numpy() -> None:
    """With one BLAS thread: the others would spin as they start, on the cores that the browser needs."""
    if _BLAS_THREADS in os.environ or "numpy" in sys.modules:
        return
    # Not through `os.environ`, which other threads read and programs inherit.
    os.putenv(_BLAS_THREADS, "1")
    try:
        import_module("numpy")
    finally:
        os.unsetenv(_BLAS_THREADS)
