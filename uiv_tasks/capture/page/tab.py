"""One page in a context of its own, and the scripts that uiv keeps in it."""

import asyncio
import json
import time
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from playwright.async_api import CDPSession, Error, Page

from uiv_tasks.capture.job import CaptureJob
from uiv_tasks.capture.page.traffic import Traffic
from uiv_tasks.system.secrets import Secrets

PARTS = ("tree", "timers", "motion", "stillness", "sweep", "layout", "login", "survey", "pointer", "exports")
GRACE_SECONDS = 2
NAVIGATED = ("context was destroyed", "Cannot find context", "navigated")


@cache
def script(name: str) -> str:
    return (Path(__file__).parents[1] / "js" / f"{name}.js").read_text(encoding="utf-8")


def helpers() -> str:
    """The parts share one scope, which the page's own scripts do not see."""
    return "(() => {\n" + "\n".join(map(script, PARTS)) + "\n})();"


def invocation(name: str, argument: object) -> str:
    return f"({script(name).strip().removesuffix(';')}\n)({json.dumps(argument)});"


class Deadline:
    """The recipe's `timeout`, which each stage gets anew: a page load, the steps, the recording."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._end = time.monotonic() + seconds
        self.cut_off = asyncio.timeout(None)
        """Ends whatever is still running a moment later, when a wait that knows its cause has had its say."""

    def renew(self, at_least: float = 0) -> None:
        self._end = time.monotonic() + max(self.seconds, at_least)
        self.cut_off.reschedule(asyncio.get_running_loop().time() + self.left + GRACE_SECONDS)

    @property
    def left(self) -> float:
        return self._end - time.monotonic()

    @property
    def ms(self) -> float:
        """For Playwright, to which 0 means no limit."""
        return max(1.0, self.left * 1000)


@dataclass
class Tab:
    job: CaptureJob
    page: Page
    cdp: CDPSession
    traffic: Traffic
    deadline: Deadline
    secrets: Secrets
    notes: list[str] = field(default_factory=list)

    async def call(self, name: str, **arguments: object) -> Any:
        """Run a function of js/exports.js. If the page navigates meanwhile, it is run in the new one."""
        while True:
            try:
                return json.loads(await self.page.evaluate(script("call"), [name, json.dumps(arguments)]))
            except Error as error:
                if self.deadline.left <= 0 or not any(sign in error.message for sign in NAVIGATED):
                    raise
