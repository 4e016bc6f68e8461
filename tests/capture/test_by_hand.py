"""`uiv login`, with a script in the person's place and a headless browser in the window's."""

import asyncio
import subprocess
import sys

import pytest
from playwright.async_api import async_playwright

from tests.capture.login_app import ORDERS, PASSWORD, USER, LoginApp
from tests.capture.pages import item
from uiv_tasks import capture
from uiv_tasks.capture.auth import by_hand
from uiv_tasks.capture.browser import background, launch
from uiv_tasks.model.errors import Blocked


def log_in(target, person):
    async def both(_session):
        async with async_playwright() as playwright:
            window = await launch.start(playwright, launch.BrowserChoice.of(target.env))
            saving = asyncio.create_task(by_hand.log_in(window, target))
            while not (window.contexts and window.contexts[0].pages):
                await asyncio.sleep(0.02)
            page = window.contexts[0].pages[0]
            await page.get_by_label("Email").wait_for()
            await asyncio.sleep(2 * by_hand.POLL_SECONDS)  # No person is quicker.
            await person(page)
            return await saving

    return background.run(both)


async def signs_in(page):
    await page.get_by_label("Email").fill(USER)
    await page.get_by_label("Password").fill(PASSWORD)
    await page.get_by_role("button").click()


@pytest.mark.unix("permission bits")
def test_the_saved_state_is_private_ignored_by_git_and_used_until_it_expires(shoot, tmp_path):
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    with LoginApp() as app:
        path = log_in(item(tmp_path, f"{app.url}/orders"), signs_in)
        assert path.is_relative_to(tmp_path / ".uiv")
        assert path.stat().st_mode & 0o777 == 0o600
        assert "horse" not in path.read_text()
        assert subprocess.check_output(["git", "status", "--porcelain"], cwd=tmp_path) == b""
        assert shoot(f"{app.url}/orders", name="another", texts=ORDERS).texts == ORDERS
        assert app.attempts == 1
        app.sessions.clear()
        assert "`uiv login` has expired" in shoot.blocker(f"{app.url}/orders", texts=ORDERS).message


def test_closing_the_window_before_signing_in_saves_nothing(tmp_path, one_browser):
    with LoginApp() as app, pytest.raises(Blocked, match="Nothing was saved"):
        log_in(item(tmp_path, f"{app.url}/orders"), lambda page: page.close())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_where_to_run_it(tmp_path, monkeypatch, site, one_browser):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    with pytest.raises(Blocked, match="machine with a screen"):
        capture.login(item(tmp_path, site.url))
