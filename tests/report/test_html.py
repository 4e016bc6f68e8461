"""`report.html` and `index.html` in real Chromium."""

import base64
import re
import shlex
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.made import chromium
from tests.report.samples import (
    AWKWARD,
    BLUE,
    FOLDER,
    GREEN,
    difference,
    evidence,
    failed,
    not_run,
    passed,
    proven,
    saying,
    summary,
)
from uiv_tasks.formats.difference import RowSetting
from uiv_tasks.formats.report import Progress
from uiv_tasks.model.geometry import Rect
from uiv_tasks.report import html
from uiv_tasks.report.summary import index
from uiv_tasks.report.wording import escape_controls

WHITE = (255, 255, 255)
LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    return evidence(tmp_path_factory.mktemp("evidence"))


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright, chromium(playwright) as browser:
        yield browser.new_page(permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def visit(tab, tmp_path):
    """Opens markup from a file, and afterwards checks that it raised no error and fetched nothing."""
    errors, requests = [], []
    listeners = {"pageerror": lambda error: errors.append(error), "request": lambda sent: requests.append(sent.url)}
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_page(markup, viewport=LAPTOP, scheme="light", path="report.html"):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(markup, encoding="utf-8")
        tab.set_viewport_size(viewport)
        tab.emulate_media(color_scheme=scheme)
        tab.goto((tmp_path / path).as_uri())
        return tab

    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert errors == []
    assert [url for url in requests if not (url.startswith("file:") and url.endswith(".html"))] == []


def seen(locator, *points):
    """The colours on screen at fractions of an element's width and height."""
    picture = Image.open(BytesIO(locator.screenshot())).convert("RGB")
    return [picture.getpixel((int(x * picture.width), int(y * picture.height))) for x, y in points]


def test_each_picture_is_embedded_once_as_it_is(shown):
    markup = html.render(failed(), shown)
    for picture in (shown.expected_png, shown.actual_png):
        assert markup.count(base64.b64encode(picture.read_bytes()).decode()) == 1


def test_crops_show_the_row_on_each_side_despite_the_exports_scale_and_margin(visit, shown):
    crops = visit(html.render(failed(), shown)).locator("#row-3 .crop")
    points = (0.22, 0.22), (0.78, 0.78), (0.08, 0.5), (0.5, 0.94)
    assert seen(crops.first, *points) == [GREEN, GREEN, WHITE, WHITE]
    assert seen(crops.last, *points) == [BLUE, BLUE, WHITE, WHITE]


def test_the_crops_of_an_alignment_keep_its_setting_still(visit, shown):
    slot = Rect(200, 100, 120, 100)
    row = difference(category="layout", property="align-items", setting=RowSetting(slot, slot))
    design, page = visit(html.render(failed(differences=[row]), shown)).locator("#row-1 .crop").all()
    top, bottom = (0.5, 0.25), (0.5, 0.75)
    assert [colour == WHITE for colour in seen(design, top, bottom) + seen(page, top, bottom)] == [0, 1, 1, 0]


def test_a_row_leads_to_its_place_and_back_at_any_width(visit, tmp_path):
    tops = range(50, 3000, 100)
    rows = [
        difference(id=f"d-{y}", design_boxes=[Rect(900, y, 80, 40)], page_boxes=[Rect(900, y + 60, 80, 40)])
        for y in tops
    ]
    page = visit(html.render(failed(differences=rows, progress=None), evidence(tmp_path, (1000, 3100))))
    back = page.locator(".back")

    def follow(number, there, and_back):
        there()
        for side in ("design", "page"):
            expect(page.locator(f'figure.{side} .pin[data-row="{number}"].selected')).to_be_in_viewport(ratio=0.9)
        expect(back).to_be_in_viewport(ratio=0.9)
        expect(back).to_be_focused()
        expect(back).to_have_text(f"Back to row {number}: padding-top")
        and_back()
        expect(page.locator(f"#row-{number}")).to_be_focused()
        expect(page.locator(f"#row-{number} h3")).to_be_in_viewport()
        expect(back).to_be_hidden()

    for viewport in (PHONE, {"width": 800, "height": 600}, LAPTOP):
        page.set_viewport_size(viewport)
        page.locator("#marks").uncheck()
        follow(28, page.locator("#row-28 .locate").click, back.click)
        follow(2, page.locator("#row-2 .crop").first.click, lambda: page.keyboard.press("Escape"))
        page.keyboard.press("j")
        follow(3, lambda: page.keyboard.press("Enter"), lambda: page.keyboard.press("Enter"))


def test_what_to_fix_first_and_what_has_changed_come_before_the_pictures(visit, shown):
    changes = {"fixed": ["gap"], "ruled": ["logo"], "nearer": {"d-4f2a": "32px"}, "new": ["d-0003"]}
    report = failed(progress=Progress(since=2, remaining=["d-0001", "d-4f2a"], **changes))
    report.differences[2].component, report.differences[2].markup = "Card", "src/Card.tsx:7"
    page = visit(html.render(report, shown), PHONE)
    expect(page.locator(".first li")).to_have_text([re.compile(r"^3\. color.* new$"), re.compile(r"^2\. padding-top")])
    expect(page.locator(".first")).to_be_in_viewport(ratio=1)
    expect(page.locator(".since h2")).to_contain_text("1 fixed, 1 ruled on, 2 remaining (1 nearer), 1 new")
    expect(page.locator(".changes b")).to_have_text(["Fixed", "Ruled on", "Nearer (was 32px)", "New"])
    page.locator("[name=category][value=structure]").check()
    page.locator(".first a").first.click()
    expect(page.locator("#row-3")).to_be_focused()
    expect(page.locator("#row-3 .facts")).to_contain_text("Card at src/Card.tsx:7")


def test_a_row_shows_values_swatches_and_source(visit, shown):
    row = visit(html.render(failed(), shown)).locator("#row-3")
    assert row.locator(".value").all_inner_texts() == ["#0f7a55", "#2563eb"]
    assert seen(row.locator(".swatch").last, (0.5, 0.5)) == [BLUE]
    expect(row).to_contain_text("src/card.css:12")


def test_overlay_and_swipe_mix_the_two_pictures(visit, shown):
    page = visit(html.render(passed(), shown))
    shot, left, right = page.locator("figure.page .shot"), (220 / 600, 150 / 400), (300 / 600, 150 / 400)
    page.get_by_label("Overlay").check()
    halfway = [(a + b) / 2 for a, b in zip(GREEN, BLUE, strict=True)]
    assert seen(shot, left)[0] == pytest.approx(halfway, abs=2)
    page.get_by_label("Swipe").check()
    shot.click(position={"x": 260, "y": 350})
    assert seen(shot, left, right) == [GREEN, BLUE]


def test_marks_and_rows_lead_to_each_other(visit, shown):
    page = visit(html.render(failed(), shown))
    page.locator("figure.design .pin", has_text="3").click()
    expect(page.locator("#row-3")).to_be_focused()
    expect(page.locator("#row-3")).to_be_in_viewport()
    page.locator("#row-2 h3").click()
    assert page.locator(".stage .pin.selected").all_inner_texts() == ["2", "2"]
    expect(page.locator(".loupe h3")).to_have_text("2. padding-top")


def test_the_keyboard_filters_and_walks_the_rows(visit, shown):
    page = visit(html.render(failed(), shown))
    page.get_by_label("All").focus()
    page.keyboard.press("ArrowLeft")
    assert page.locator(".row:visible h3").all_inner_texts() == ["color", "border-radius"]
    assert page.locator("figure.page .pin:visible").all_inner_texts() == ["3", "4"]
    for key, row in zip("jjjk", (3, 4, 4, 3), strict=True):
        page.keyboard.press(key)
        expect(page.locator(f"#row-{row}")).to_be_focused()


@pytest.mark.parametrize("words", ["Fine as it is", 'It\'s "$HOME" `x` \\ ok!'])
def test_the_copied_command_carries_the_words_as_typed(visit, shown, words):
    page = visit(html.render(failed(item="my shop"), shown))
    page.locator("#row-2 .ruling summary").click()
    page.locator("#row-2 .words").fill(words)
    page.locator("#row-2 .copy").click()
    expect(page.locator("#row-2 .copy")).to_have_text("Copied")
    assert shlex.split(page.evaluate("navigator.clipboard.readText()")) == ["uiv", "rule", "my shop", "d-4f2a", words]


def test_the_index_leads_to_a_report_and_that_to_its_earlier_iterations(visit, shown):
    visit(html.render(failed(iteration=2), shown), path=f"{FOLDER[:-1]}2/report.html")
    visit(html.render(failed(), shown), path=f"{FOLDER}/report.html")
    page = visit(index.render(summary()), path="specifications/index.html")
    assert page.locator(".item h2").all_inner_texts() == ["shop", "cart", "help", "terms", "home", "about"]
    page.get_by_role("link", name="shop").click()
    page.get_by_role("link", name="Iteration 2: FAIL").click()
    expect(page.locator("[aria-current]")).to_have_text("2")


def test_pass_and_not_run_say_what_comes_next(visit, shown):
    expect(visit(html.render(passed(), shown)).locator(".outcome")).to_contain_text("Nothing to fix")
    page = visit(html.render(not_run(), None))
    expect(page.locator(".outcome")).to_contain_text("Start the dev server.")
    expect(page.locator(".viewer")).to_have_count(0)


def test_awkward_text_stays_text(visit, shown):
    def elements(markup):
        return visit(markup).evaluate("[...document.querySelectorAll('*')].map(element => element.tagName)")

    for render in (lambda w: index.render(summary(w)), lambda w: html.render(saying(w), shown)):
        assert elements(render("plain")) == elements(render(AWKWARD))
    page = visit(html.render(saying(AWKWARD), shown))
    assert page.locator("blockquote").text_content() == escape_controls(AWKWARD)
    assert visit(html.render(saying("javascript:alert(1)"), shown)).locator("[href^=javascript]").count() == 0


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_nothing_scrolls_sideways(visit, shown, viewport):
    long = "x" * 300
    for markup in (html.render(saying(long), shown), html.render(not_run(long), None), index.render(summary(long))):
        assert visit(markup, viewport).evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def test_light_and_dark_follow_the_system(visit):
    pages = (visit(html.render(not_run(), None), scheme=scheme) for scheme in ("light", "dark"))
    light, dark = (seen(page.locator(".masthead"), (0.005, 0.5))[0] for page in pages)
    assert min(light) > 240
    assert max(dark) < 50


def test_a_cause_leads_and_its_rows_unfold_from_their_marks(visit, shown):
    page = visit(html.render(proven(), shown))
    expect(page.locator(".row:visible .pin")).to_have_text(["4", "1", "3", "5"])
    expect(page.locator(".row:visible .badge")).to_have_text(["Proven fix", "Fix failed", "Partial fix"])
    expect(page.locator(".panel .command code")).to_have_text("uiv fix shop")
    page.locator('figure.page .pin[data-row="6"]').click()
    expect(page.locator(".row.selected h3")).to_have_text("color")
    expect(page.locator("#row-6 .fix")).to_be_visible()
    page.keyboard.press("j")
    expect(page.locator(".row.selected h3")).to_have_text("element")


def test_the_filter_finds_a_folded_row_whose_cause_it_hides(visit, shown):
    page = visit(html.render(proven(), shown))
    page.locator("[name=category][value=layout]").check()
    expect(page.locator(".row:visible .pin")).to_have_text(["2"])
    page.locator("[name=category][value=structure]").check()
    expect(page.locator(".cleared")).to_be_hidden()
