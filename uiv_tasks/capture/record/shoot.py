"""Taking the three records of a page that is at rest."""

import asyncio

from uiv_tasks.capture.job import Capture
from uiv_tasks.capture.page.tab import Tab
from uiv_tasks.capture.record.measure import measure

LEAST_SECONDS = 15
"""A short `timeout` is meant for the page; a very long page takes seconds to draw whatever it does."""


async def record(tab: Tab) -> Capture:
    tab.deadline.renew(at_least=LEAST_SECONDS)
    selector = tab.job.item.recipe.selector
    overhang = await tab.call("finishLayout", frameHeight=tab.job.source.height)
    measured = await measure(tab)
    left, top = measured.origin
    png, a11y = await asyncio.gather(
        tab.devtools.screenshot((left + overhang, top), measured.size, measured.viewport),
        tab.page.locator(selector or ":root").first.aria_snapshot(timeout=0),
    )
    return Capture(png, measured, (a11y or "[]") + "\n")
