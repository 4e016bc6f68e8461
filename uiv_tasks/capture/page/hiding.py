"""Taking out of the page what the recipe's `hide` lists."""

import asyncio
from contextlib import suppress

import msgspec
from playwright.async_api import Error, Frame

from uiv_tasks.capture.page.tab import EXPORTS, Tab
from uiv_tasks.formats.page import HiddenCount

FRAME_SECONDS = 1.0
"""A frame that is still loading does not answer."""


async def hide(tab: Tab) -> list[HiddenCount]:
    """Hide what is there now. It is called at each stage, as banners come late and steps bring more."""
    if not (selectors := [entry.selector for entry in tab.job.item.recipe.hide]):
        return []
    await asyncio.gather(*map(_mark_if_login, tab.page.frames[1:]))
    return msgspec.convert(await tab.call("hide", selectors=selectors), list[HiddenCount])


async def _mark_if_login(frame: Frame) -> None:
    """The page's scripts cannot look into a frame of another origin."""
    with suppress(Error, TimeoutError):  # The frame may be leaving the page.
        async with asyncio.timeout(FRAME_SECONDS):
            if await frame.locator('input[type="password"]').count():
                while frame.parent_frame and frame.parent_frame.parent_frame:
                    frame = frame.parent_frame
                await (await frame.frame_element()).evaluate(f"frame => {EXPORTS}.markLoginFrame(frame)")
