"""Getting past a login, against a real app with cookie sessions."""

import json
import traceback
from urllib.parse import quote, quote_plus

import pytest

from tests.capture.login_app import CONTENT, FORM_TEXTS, NAME, ORDERS, PASSWORD, SECRET, USER, LoginApp, form
from tests.capture.pages import HEAD, is_covered
from uiv_tasks.model.errors import Blocked

OURS = {"TSH_UI_LOGIN_USER_NAME": USER, "TSH_UI_LOGIN_PASSWORD": PASSWORD}
ACCOUNT = {"username": USER, "password": PASSWORD}
STEPS = [
    {"action": "fill", "selector": "[name=userName]", "value": USER},
    {"action": "fill", "selector": "form > label:nth-child(2) input", "value": PASSWORD},
    {"action": "click", "selector": "button"},
]


@pytest.fixture
def app():
    with LoginApp() as server:
        yield server


@pytest.fixture
def orders(shoot, app):
    return lambda **keys: shoot(f"{app.url}/orders", **{"texts": ORDERS} | keys)


def refusal(orders, **keys):
    with pytest.raises(Blocked) as raised:
        orders(**keys)
    assert_no_secret("".join(traceback.format_exception(raised.value)) + repr(raised.value.__context__))
    return raised.value.blocker


def assert_no_secret(text):
    assert "horse" not in text


def write_state(path, state):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(state))


def test_with_nothing_set_it_lists_a_variable_for_each_required_field(orders, app):
    fields = '<input id="org-code" required><input autocomplete="email" required><input name="hint">'
    app.login_page = form(f'{fields}<label>Pass phrase <input type="password" required></label>')
    blocker = refusal(orders, env={"TEST_DB_USER": "postgres", "TEST_DB_PASSWORD": "postgres"})
    assert blocker.type == "login_required"
    assert "Set TSH_UI_LOGIN_ORG_CODE, TSH_UI_LOGIN_EMAIL, TSH_UI_LOGIN_PASS_PHRASE in" in blocker.next
    assert app.attempts == 0


@pytest.mark.parametrize(
    "keys",
    [
        {"env": {"E2E_USER_EMAIL": USER, "E2E_USER_PASSWORD": PASSWORD}, "texts": ()},
        {"auth": {"account": ACCOUNT}},
        {"auth": {"steps": STEPS, "url": "/login"}},
    ],
    ids=["e2e", "account", "steps"],
)
def test_each_source_of_credentials_signs_in(orders, keys):
    assert orders(**keys).texts == ORDERS


def test_one_login_lasts_for_later_captures_and_other_items(orders, app):
    assert [orders(name=name, env=OURS).texts for name in "aab"] == [ORDERS] * 3
    assert app.attempts == 1


def test_sources_are_tried_in_order(orders, app, tmp_path):
    write_state(tmp_path / "playwright/.auth/user.json", app.state())
    env = {"TEST_USER": USER, "TEST_PASSWORD": PASSWORD}
    assert "`auth.steps`" in orders(env=env, auth={"steps": STEPS, "account": ACCOUNT}).notes
    assert "storage state playwright/.auth/user.json" in orders(env=env, auth={"account": ACCOUNT}).notes
    assert app.attempts == 1
    app.sessions.clear()
    notes = orders(env=env, auth={"account": ACCOUNT}).notes
    assert "Signed in with the TEST_* variables" in notes
    assert "user.json has expired" in notes


def test_a_named_state_that_is_expired_or_broken_is_said_to_be(orders, app, tmp_path):
    write_state(tmp_path / "state.json", app.state())
    app.sessions.clear()
    auth = {"storage_state": "state.json"}
    assert "state.json has expired" in refusal(orders, auth=auth).message
    write_state(tmp_path / "state.json", {"cookies": [{"name": "no value"}]})
    assert "state.json cannot be read" in refusal(orders, auth=auth).message


def test_a_rejected_login_is_tried_once_until_the_credentials_change(orders, app):
    wrong = OURS | {"TSH_UI_LOGIN_PASSWORD": "wrong horse"}
    assert [refusal(orders, env=wrong, name=name).type for name in "ab"] == ["login_rejected"] * 2
    assert app.attempts == 1
    assert orders(env=OURS).texts == ORDERS


def test_a_form_in_two_steps(orders, app):
    app.login_page = form(NAME, "/login/password", "Continue")
    app.page(form(f'<input type="hidden" name="userName" value="{USER}">{SECRET}'), "/login/password")
    assert "TSH_UI_LOGIN_PASSWORD" in refusal(orders, env={"TSH_UI_LOGIN_USER_NAME": USER}).next
    assert orders(env=OURS).texts == ORDERS


@pytest.mark.parametrize("keep", ["sessionStorage.token = 'yes';", ""], ids=["session storage", "memory"])
def test_a_script_login_in_place_with_no_form_element(shoot, site, keep):
    html = f"""<div id="root"><h2>Log in</h2>{NAME}{SECRET}<button type="button">Show</button>
        <button id="go">Log in</button></div><script>const show = () => root.innerHTML = `{CONTENT}`;
        go.onclick = () => fetch("/api", {{ method: "POST" }}).then(() => {{ {keep} show() }});
        if (sessionStorage.token) show()</script>"""
    site.add("/api", delay=0.1)
    url = site.page(html)
    assert [shoot(url, texts=ORDERS, env=OURS).texts for _ in range(2)] == [ORDERS] * 2
    assert site.count("POST /api") == (1 if keep else 2)


def test_basic_auth_in_front_of_a_form_goes_to_its_own_origin_alone(orders, app, site):
    app.behind_basic_auth()
    site.add("/frame", status=401, WWW_Authenticate='Basic realm="other"')
    app.content += f'<iframe hidden src="{site.url}/frame"></iframe>'
    assert "TSH_UI_LOGIN_USERNAME, TSH_UI_LOGIN_PASSWORD" in refusal(orders).next
    assert refusal(orders, auth={"basic": {"username": "staging", "password": "horse"}}).type == "login_rejected"
    assert orders(env=OURS, auth={"basic": {"username": "staging", "password": "gate-keeper"}}).texts == ORDERS
    assert site.seen
    assert not any("Authorization" in request for request in site.seen)


def test_a_design_of_the_login_form_is_simply_verified_even_after_a_login(shoot, orders, app):
    orders(env=OURS)
    for url, texts in ((f"{app.url}/login", ()), (f"{app.url}/orders", FORM_TEXTS)):
        assert shoot(url, name="entry", texts=texts, env=OURS).texts == FORM_TEXTS
    assert app.attempts == 1


def test_a_page_that_merely_has_a_password_field_is_no_login(shoot, site):
    url = site.page(CONTENT + form())
    assert "Reorder" in shoot(url, texts=ORDERS, env=OURS).texts
    assert site.count("POST") == 0


def test_a_recipes_login_applies_to_a_page_that_also_lets_strangers_in(orders, app):
    app.stranger = lambda request: request.reply(f"{HEAD}<h1>Your orders</h1><p>None for guests</p>")
    assert "None for guests" in orders(auth={"steps": STEPS}).texts
    assert orders(auth={"url": "/login", "account": ACCOUNT}).texts == ORDERS


def test_what_needs_a_person_says_so(orders, app):
    app.login_page = '<h1>Welcome</h1><a href="/sso">Sign in with Acme</a>'
    assert "`uiv login page`" in refusal(orders, env=OURS).next
    app.login_page = form(NAME + SECRET + '<div class="g-recaptcha">I am not a robot</div>')
    assert "captcha" in refusal(orders, env=OURS).message
    app.login_page = form(action="/code")
    app.page(form('<input name="code" autocomplete="one-time-code">', button="Verify"), "/code")
    blocker = refusal(orders, env=OURS)
    assert (blocker.type, "one-time code" in blocker.message) == ("login_needs_person", True)


def test_content_behind_a_login_overlay_is_reported_and_not_used(orders, app):
    overlay = f'{HEAD}{CONTENT}<div style="position:fixed;inset:0;background:#fffe">{form()}</div>'
    app.stranger = lambda request: request.reply(overlay)
    blocker = refusal(orders)
    assert (blocker.type, "vulnerability" in blocker.message) == ("login_required", True)
    assert "tea" not in blocker.message


def test_a_login_on_another_origin_gets_nothing_until_the_recipe_names_it(orders, app, site):
    site.page(form(action=f"{app.url}/session") + "<script>oninput = () => fetch('/typed')</script>", "/login")
    app.stranger = lambda request: request.reply(status=302, Location=f"{site.url}/login")
    assert refusal(orders, env=OURS).type == "login_origin_refused"
    assert refusal(orders, auth={"steps": STEPS}).type == "login_origin_refused"
    assert site.count("GET /typed") == 0
    assert orders(env=OURS, auth={"origins": [site.url]}).texts == ORDERS


@pytest.mark.parametrize("way", ["action", "redirect", "fetch"])
def test_a_form_that_posts_to_another_origin_is_stopped(orders, app, site, way):
    app.add("/moved", status=307, Location=f"{site.url}/session")
    post = f"fetch('{site.url}/session', {{ method: 'POST', body: JSON.stringify(this.password.value) }}); return false"
    app.login_page = {
        "action": form(action=f"{site.url}/session"),
        "redirect": form(action="/moved"),
        "fetch": form().replace("<form", f'<form onsubmit="{post}"'),
    }[way]
    blocker = refusal(orders, env=OURS)
    assert (blocker.type, site.url in blocker.next) == ("login_origin_refused", True)
    assert site.seen == []


def test_a_page_that_repeats_the_password_and_the_session_does_not_get_them_into_a_capture(orders, app):
    said = json.dumps(PASSWORD)
    app.answers["/orders"] = lambda request: (
        app.stranger(request)
        if not app.knows(request)
        else request.reply(f"""{HEAD}<p id="shown"></p>{CONTENT}<input type="password" id="again">
            <a href="/x?p={quote_plus(PASSWORD)}">Link</a><img src="/{quote(PASSWORD)}" alt=""><script>
            document.title = shown.textContent = shown.dataset.was = again.value = {said};
            console.error("x".repeat(470), {said}); console.error(JSON.stringify({{ p: {said} }}));
            console.error("{request.headers["Cookie"]}")</script>""")
    )
    for shot in (orders(auth={"steps": STEPS}), orders(auth={"steps": STEPS})):
        assert_no_secret(shot.everything)
        assert "c0rrect" not in shot.everything
        assert not any(session in shot.everything for session in app.sessions)
        assert is_covered(shot.image, shot.page.texts[0].lines[0])


def test_a_step_that_fails_does_not_repeat_what_it_typed(orders, app):
    app.login_page = form(NAME + SECRET.replace("<input", "<input disabled"))
    assert refusal(orders, auth={"steps": STEPS}, timeout=2).type == "step_failed"


def test_a_password_that_is_a_word_of_the_design_is_left_for_the_judge(shoot, site):
    shot = shoot(site.page("<p>Change password</p>"), texts=["Change password"], env={"E2E_PASSWORD": "password"})
    assert shot.texts == ["Change password"]
