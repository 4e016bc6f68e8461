"""From a page that has loaded to the state that the design shows."""

from uiv_tasks.capture.page import health, steps
from uiv_tasks.capture.page.settle import TIMER_AFTER_STEPS_MS, settle
from uiv_tasks.capture.page.survey import PageSurvey, survey
from uiv_tasks.capture.page.tab import Tab
from uiv_tasks.capture.page.tabs import Arrival
from uiv_tasks.model.limits import MAX_PAGE_HEIGHT


async def prepare(arrival: Arrival) -> None:
    tab, look, page = arrival.tab, arrival.look, arrival.page
    recipe = tab.job.item.recipe
    health.check_drawn(tab, look, page)
    if await _adjust(tab, page):
        await settle(tab)
    if recipe.steps:
        await _reveal(tab)
        before = tab.page.url, (await survey(tab)).height
        tab.deadline.renew()
        await steps.perform_all(tab, recipe.steps)
        look = await settle(tab, timer_ms=TIMER_AFTER_STEPS_MS)
        page = await survey(tab)
        health.check_drawn(tab, look, page)
        # Scrolling closes menus and tooltips, so it is repeated only where the steps brought new content.
        if await _open_shell(tab) or before != (tab.page.url, page.height):
            await _reveal(tab)
    else:
        await _open_shell(tab)
        await _reveal(tab)
    health.check_language(tab, page)


async def _adjust(tab: Tab, page: PageSurvey) -> bool:
    """Apply what can be told only from the loaded page. Returns whether that changed it."""
    recipe, frame, viewport = tab.job.item.recipe, tab.job.source, tab.page.viewport_size
    changed = False
    if recipe.device and not page.fits_phones:
        tab.notes.append('The page has no <meta name="viewport">, so a real phone would show it zoomed out.')
    if recipe.direction and recipe.direction != page.direction:
        await tab.call("setDirection", direction=recipe.direction)
        tab.notes.append(f'The page did not set dir="{recipe.direction}" itself; it was set for the capture.')
        changed = True
    if page.full_width and viewport and not recipe.viewport_width and viewport["width"] != frame.width:
        await tab.page.set_viewport_size({"width": frame.width, "height": viewport["height"]})
        tab.notes.append(f"{recipe.selector} spans the viewport, which was made {frame.width}px wide like the design.")
        changed = True
    return changed


async def _open_shell(tab: Tab) -> bool:
    scroller = await tab.call("openShell", frameHeight=tab.job.source.height, selector=tab.job.item.recipe.selector)
    if scroller:
        tab.notes.append(f"The page scrolls inside {scroller}, which was opened to its whole content.")
    return bool(scroller)


async def _reveal(tab: Tab) -> None:
    """Scroll through the page; again while that brings more of it, up to the design's height."""
    tab.deadline.renew()
    reach, swept = tab.job.source.height, 0
    while swept < reach and (height := await tab.call("sweep", reach=reach, limit=MAX_PAGE_HEIGHT)):
        await settle(tab, timer_ms=TIMER_AFTER_STEPS_MS)
        if height <= swept:
            break
        swept = height
