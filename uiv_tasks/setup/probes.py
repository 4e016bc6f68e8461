"""The doctor's questions to the browser and git."""

import asyncio
import subprocess
from collections.abc import Mapping
from pathlib import Path

from playwright.async_api import async_playwright

from uiv_tasks.capture.browser import launch


def browser_version(env: Mapping[str, str]) -> str:
    """Of the browser that a capture would start. Raises `Blocked`."""

    async def ask() -> str:
        async with async_playwright() as playwright:
            return (await launch.start(playwright, launch.BrowserChoice.of(env))).version

    return asyncio.run(ask())


def ignored_by_git(root: Path, paths: list[str]) -> list[str] | None:
    """None outside a repository."""
    done = subprocess.run(["git", "check-ignore", *paths], cwd=root, capture_output=True, check=False)
    return done.stdout.decode(errors="replace").splitlines() if done.returncode in (0, 1) else None
