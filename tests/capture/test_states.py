"""States and variants that a recipe asks for."""

import pytest

from tests.capture.pages import BLUE, RED, WHITE


def step(action, selector=None, value=None, **more):
    return {"action": action, "selector": selector, "value": value, **more}


def printing(expression):
    return f'<p id="out"></p><script>(async () => out.textContent = {expression})()</script>'


def test_steps_reach_a_state(shoot, site):
    site.add("/found", "Two hits", delay=0.2)
    html = """<button hidden>Search</button><button onclick="box.hidden = false">Search</button>
        <form id="box" hidden onsubmit="fetch('/found').then(r => r.text()).then(t => out.append(t, ' ', q.value));
        return false"><input id="q"><select><option>S<option>XL</select></form><p id="out"></p>"""
    steps = [
        step("click", "text=Search"),
        step("fill", "select", "XL"),
        step("fill", "#q", "shoes"),
        step("press", value="Enter"),
        step("wait_for", "text=Two hits"),
        step("set_attribute", "#out", "done", attr="data-state"),
    ]
    shot = shoot(site.page(html), steps=steps)
    assert "Two hits shoes" in shot.a11y
    assert "XL" in shot.texts
    assert any(element.attrs.get("data-state") == "done" for element in shot.page.elements)


BUTTON = """<style>#b { width: 90px; height: 50px; background: blue } #b:hover { background: red } </style>
    <div style="height:%dpx"></div><div id="b" onmouseenter="tip.hidden = false" onmouseleave="tip.hidden = true">
    </div><p id="tip" hidden>Tip</p>"""


@pytest.mark.parametrize("top", [0, 1500])
def test_a_hover_shows_wherever_it_is_on_the_page(shoot, site, top):
    shot = shoot(site.page(BUTTON % top), steps=[step("hover", "#b")])
    assert (shot.pixel(20, top + 20), shot.texts) == (RED, ["Tip"])


def test_a_click_leaves_no_hover(shoot, site):
    assert shoot(site.page(BUTTON % 0), steps=[step("click", "#b")]).pixel(20, 20) == BLUE


def test_a_toast_is_captured_before_it_leaves(shoot, site):
    html = (
        '<button onclick="t.hidden = false; setTimeout(() => t.hidden = true, 20000)">Go</button><p id=t hidden>Saved'
    )
    assert "Saved" in shoot(site.page(html), steps=[step("click", "button")], texts=["Go", "Saved"]).texts


@pytest.mark.parametrize(
    ("selector", "reason"), [("#gone", "nothing matches"), ("button", "disabled"), ("p[", "selector")]
)
def test_a_step_that_cannot_be_done_is_named(shoot, site, selector, reason):
    blocker = shoot.blocker(site.page("<button disabled>Pay</button>"), steps=[step("click", selector)], timeout=1.5)
    assert blocker.type == "step_failed"
    assert f"Step 1 (click {selector})" in blocker.message
    assert reason in blocker.message


def test_locale_direction_and_colour_scheme(shoot, site):
    dark = "<style>@media (prefers-color-scheme: dark) { html { background: blue } }</style>"
    url = site.page(dark + printing("navigator.language"))
    shot = shoot(url, locale="ar-EG", direction="rtl", color_scheme="dark")
    assert (shot.texts, shot.pixel(5, 200)) == (["ar-EG"], BLUE)
    assert shot.page.texts[0].lines[0].right == pytest.approx(400, abs=1)
    assert 'did not set dir="rtl"' in shot.notes
    assert "Accept-Language: ar-EG" in site.seen[0]
    assert shoot(url).pixel(5, 200) == WHITE


def test_a_device_keeps_the_frames_width_and_a_scale_of_one(shoot, site):
    facts = (
        '[/iPhone/.test(navigator.userAgent), matchMedia("(pointer: coarse)").matches, devicePixelRatio, innerWidth]'
    )
    url = site.page(printing(facts) + '<div style="width:900px;height:900px"></div>')
    shot = shoot(url, device="iphone 13", frame=(375, 812))
    assert (shot.texts, shot.image.width) == (["true,true,1,375"], 375)
    assert "iPhone 13" in shoot.blocker(url, device="iPhone13").next


@pytest.mark.parametrize("clock", ["2025-03-14T09:41:00", "2025-03-14 09:41:00+05:30", "2025-03-14T09:41Z"])
def test_the_clock_stands_at_the_time_as_written_while_timers_run(shoot, site, clock):
    html = """<p id="out">?</p><script>
        setInterval(() => out.textContent = new Date().toLocaleString("sv"), 100)</script>"""
    assert shoot(site.page(html), clock=clock).texts == ["2025-03-14 09:41:00"]


def test_routes_and_local_storage_are_used_listed_and_not_kept(shoot, site, tmp_path):
    (tmp_path / "name.txt").write_text("Ada")
    site.add("/api/name", "Real")
    get = "(await (await fetch('%s')).text())"
    url = site.page(printing(f"[{get % '/api/cart?page=1'}, {get % '/api/name'}, localStorage.theme]"))
    routes = [
        {"url": "/api/cart", "method": "post", "body": "wrong method"},
        {"url": "**/api/cart", "json": {"n": 2}},
        {"url": "/api/*", "file": "name.txt"},
    ]
    shot = shoot(url, routes=routes, local_storage={"theme": "dark"})
    assert shot.texts == ['{"n":2},Ada,dark']
    assert shot.page.notes == [
        "Canned reply never asked for: post /api/cart",
        "Canned reply used: any **/api/cart",
        "Canned reply used: any /api/*",
        "Set in local storage: theme",
    ]
    assert shoot(url).texts == ["Not here,Real,"]


def test_bad_variants_are_named(shoot, site):
    url = site.page("<p>x</p>")
    assert shoot.blocker(url, clock="noon").type == "invalid_clock"
    assert shoot.blocker(url, routes=[{"url": "/a", "file": "gone.json"}]).type == "route_file_missing"
    assert shoot.blocker(url, selector="#gone").type == "selector_not_found"
