"""Installing a test app's packages, and running its dev server, as the benchmarks do."""

import shutil
import tempfile
from pathlib import Path

import pytest

from benchmarks.npm import free_port, install, running
from uiv_tasks.system.platform.locks import user_id

__all__ = ["free_port", "node_modules", "running"]


def node_modules(source, *flags, program=None):
    """Installed once for each package.json, outside the checkout. `program` is one that it must hold."""
    if not shutil.which("npm"):
        pytest.skip(f"the {source.name} app needs Node.js and npm")
    prefix = Path(tempfile.gettempdir()) / f"uiv-tests-{source.name}-{user_id()}"
    return install(source / "package.json", prefix, *flags, program=program or source.name)
