"""Starting Playwright's driver, a Node.js program, which is the slowest step of a cold pass."""

import asyncio
import os
from pathlib import Path

from playwright.async_api import Playwright, async_playwright

COMPILE_CACHE = "NODE_COMPILE_CACHE"
SPAWN_TURNS = 10
"""Of the event loop. Playwright spawns the driver within its first few, and takes no environment but our own."""


async def spawn() -> asyncio.Task[Playwright]:
    """Returns once the driver's process is under way. Keeping its bytecode takes a quarter off its start."""
    cache = None if COMPILE_CACHE in os.environ else _cache_folder()
    if cache:
        os.environ[COMPILE_CACHE] = cache
    starting = asyncio.create_task(async_playwright().start())
    try:
        for _ in range(SPAWN_TURNS):
            await asyncio.sleep(0)
    finally:
        if cache:  # Dev servers and fixers are not to inherit it.
            os.environ.pop(COMPILE_CACHE, None)
    return starting


def _cache_folder() -> str | None:
    """Node.js does without one that it cannot write."""
    try:
        caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    except RuntimeError:  # A container's user may have no home.
        return None
    return str(caches / "uiv" / "node") if caches.is_absolute() else None
