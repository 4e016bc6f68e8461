"""Whatever stops a stage, as a blocker."""

import os
import traceback
from pathlib import Path

from uiv_tasks.model.errors import Blocked, Blocker


def blocker_for(error: Exception, step: str) -> Blocker:
    """An error that nobody foresaw is no evidence either way, so it is NOT RUN too."""
    if isinstance(error, Blocked):
        return error.blocker
    if os.environ.get("UIV_DEBUG"):
        traceback.print_exception(error)
    if isinstance(error, OSError) and error.strerror:
        where = f": {error.filename}" if error.filename else ""
        advice = "Check the path, its permissions and the free space, then run again."
        return Blocker("file_error", step, f"{error.strerror}{where}.", advice)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return Blocker(
        "internal_error",
        step,
        f"uiv failed unexpectedly: {type(error).__name__}: {error} ({Path(frame.filename).name}:{frame.lineno}).",
        "Run again with UIV_DEBUG=1 for the details, and report them as a bug in uiv.",
    )
