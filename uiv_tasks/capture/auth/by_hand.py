"""`uiv login`: a person signs in, in a real window, and the state is kept."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

from playwright.async_api import Browser, Error, Page

from uiv_tasks.capture.auth import state
from uiv_tasks.capture.auth.wall import names_login
from uiv_tasks.capture.devtools import DevTools
from uiv_tasks.capture.job import first_line
from uiv_tasks.capture.page.address import login_url, origin, page_url, same_page, without_query
from uiv_tasks.capture.page.certificates import Certificates
from uiv_tasks.model.errors import Blocked
from uiv_tasks.recipe.item import Item
from uiv_tasks.system.platform.shells import quote

LIMIT_SECONDS = 600
POLL_SECONDS = 0.25
CALM_POLLS = 6
"""An app may show its page for a moment before it sends a stranger to the login."""


async def log_in(window: Browser, item: Item) -> Path:
    """Save the state once the person is back on the item's page after a login, or has closed the window."""
    context = await window.new_context(no_viewport=True, locale=item.recipe.locale)
    page, url = await context.new_page(), login_url(item) or page_url(item)
    await Certificates(item).watch(await DevTools.open(page))
    try:
        await page.goto(url, wait_until="commit", timeout=item.recipe.timeout * 1000)
    except Error as error:
        message = f"{without_query(url)} did not open: {first_line(error).partition(' at ')[0]}"
        raise Blocked("server_unreachable", "login", message, "Start the app's server, then run this again.") from None
    signed_in = await _watch(page, item)
    if signed_in is None:
        message = "The window was closed or left alone before a login was finished. Nothing was saved."
        raise Blocked("login_unfinished", "login", message, f"Run `uiv login {quote(item.name)}` again.")
    return state.save(item, signed_in)


async def _watch(page: Page, item: Item) -> state.State | None:
    """Return the last state in the app. It is read as the person goes, since a closed window cannot be asked."""
    url, end = page_url(item), time.monotonic() + LIMIT_SECONDS
    was_outside, calm, latest, read_at = False, 0, None, None
    while calm < CALM_POLLS and not page.is_closed() and time.monotonic() < end:
        # While the person moves from page to page, one look after another finds its page gone.
        with suppress(Error):
            in_app = await _in_app(page, url)
            arrived = in_app and same_page(url, page.url)
            was_outside |= not arrived
            calm = calm + 1 if arrived and was_outside else 0
            # Reading the state opens a tab for each other origin, so it is done only after a change.
            if not in_app:
                latest = read_at = None
            elif read_at != (mark := (page.url, await page.context.cookies())) or calm == CALM_POLLS:
                latest, read_at = await state.state_of(page, item), mark
        await asyncio.sleep(POLL_SECONDS)
    return latest if latest and (latest.cookies or latest.origins or latest.session) else None


async def _in_app(page: Page, url: str) -> bool:
    if origin(page.url) != origin(url) or names_login(page.url):
        return False
    asking = page.locator('input[type="password"], input[autocomplete="one-time-code"]')
    return not await asking.filter(visible=True).count()
