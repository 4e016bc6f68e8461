"""Taking the three records of a page that is at rest."""

import asyncio
import base64

from uiv_tasks.capture.job import Capture
from uiv_tasks.capture.page.tab import Tab
from uiv_tasks.capture.record import cascade
from uiv_tasks.capture.record.measure import measure
from uiv_tasks.formats.page import Measurements

LEAST_SECONDS = 15
"""A short `timeout` is meant for the page; a very long page takes seconds to draw whatever it does."""


async def record(tab: Tab) -> Capture:
    tab.deadline.renew(at_least=LEAST_SECONDS)
    selector = tab.job.item.recipe.selector
    overhang = await tab.call("finishLayout", frameHeight=tab.job.source.height)
    measured = await measure(tab.page, selector)
    if measured.cascade:
        cascade.make_portable(measured.cascade, tab.job.item.root)
        cascade.scrub(measured.cascade, tab.secrets.scrubber())
    png, a11y = await asyncio.gather(
        _screenshot(tab, measured, overhang),
        tab.page.locator(selector or ":root").first.aria_snapshot(timeout=0),
    )
    return Capture(png, measured, (a11y or "[]") + "\n")


async def _screenshot(tab: Tab, measured: Measurements, overhang: int) -> bytes:
    """Straight through CDP: Playwright's own call waits for every font, and compresses harder than is worth it."""
    (x, y), (width, height), (view_width, view_height) = measured.origin, measured.size, measured.viewport
    beyond = x + width > view_width or y + height > view_height
    # Chromium lays the shot out by this session's emulation, not by that of Playwright's.
    metrics = {"width": view_width, "height": view_height, "deviceScaleFactor": 1, "mobile": False}
    await tab.cdp.send("Emulation.setDeviceMetricsOverride", metrics)
    shot = await tab.cdp.send(
        "Page.captureScreenshot",
        {
            "clip": {"x": x + overhang, "y": y, "width": width, "height": height, "scale": 1},
            "captureBeyondViewport": beyond,
            "optimizeForSpeed": True,
        },
    )
    return base64.b64decode(shot["data"])
