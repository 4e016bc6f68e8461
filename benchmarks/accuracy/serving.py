"""A draft's project under its own dev server."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks import npm
from benchmarks.accuracy.drafts import CACHE, Draft

ADDRESS_FLAGS = {"vite": "--host 127.0.0.1 --strictPort --port", "next": "--hostname 127.0.0.1 --port"}


@contextmanager
def served(draft: Draft, root: Path) -> Iterator[str | None]:
    """Serve the project at `root` and give its address, or None if the draft is static. Raises `NpmError`."""
    if not draft.manifest:
        yield None
        return
    script = json.loads(draft.manifest.read_bytes()).get("scripts", {}).get("dev", "vite")
    program = script.partition(" ")[0]
    if program not in ADDRESS_FLAGS:
        raise npm.NpmError(f"its dev script is {script!r}, and only Vite and Next.js are known")
    modules = npm.install(draft.manifest, CACHE / "npm" / "draft", program=program)
    # Not one link to the folder: Turbopack refuses that, and Vite serves no font from behind it.
    shutil.copytree(modules, root / "node_modules", symlinks=True, copy_function=_link_or_copy)
    shutil.copyfile(draft.manifest, root / "package.json")
    port = npm.free_port()
    with npm.running(
        f"node node_modules/.bin/{script} {ADDRESS_FLAGS[program]} {port}", root, NEXT_TELEMETRY_DISABLED="1"
    ):
        yield f"http://127.0.0.1:{port}/"


def _link_or_copy(source: str, target: str) -> None:
    """A hard link takes no room, but cannot reach another file system."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copy(source, target)
