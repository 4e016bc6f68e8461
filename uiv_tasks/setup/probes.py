"""The doctor's questions to the browser, servers and git."""

import asyncio
import socket
import subprocess
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import async_playwright

from uiv_tasks.capture.browser import launch
from uiv_tasks.capture.page.address import DEFAULT_PORTS

CONNECT_SECONDS = 3


def browser_version(env: Mapping[str, str]) -> str:
    """Of the browser that a capture would start. Raises `Blocked`."""

    async def ask() -> str:
        async with async_playwright() as playwright:
            return (await launch.start(playwright, launch.BrowserChoice.of(env))).version

    return asyncio.run(ask())


def answers(url: str) -> bool:
    """Whether a connection opens. Nothing is sent."""
    try:
        parts = urlsplit(url)
        if not parts.hostname or parts.scheme not in DEFAULT_PORTS:
            return False
        socket.create_connection((parts.hostname, parts.port or DEFAULT_PORTS[parts.scheme]), CONNECT_SECONDS).close()
    except (OSError, ValueError):
        return False
    return True


def ignored_by_git(root: Path, paths: list[str]) -> list[str] | None:
    """None outside a repository."""
    done = subprocess.run(["git", "check-ignore", *paths], cwd=root, capture_output=True, check=False)
    return done.stdout.decode(errors="replace").splitlines() if done.returncode in (0, 1) else None
