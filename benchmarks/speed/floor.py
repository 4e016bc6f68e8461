"""The yardstick: `python floor.py BROWSER URL WIDTH HEIGHT PNG` opens a page and saves a full-page screenshot."""

import sys

from playwright.sync_api import sync_playwright

executable, url, width, height, png = sys.argv[1:]
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=executable)
    page = browser.new_page(viewport={"width": int(width), "height": int(height)})
    page.goto(url)
    page.screenshot(path=png, full_page=True)
    browser.close()
