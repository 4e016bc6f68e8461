"""A small app with cookie sessions, and the ways in which real ones ask for a login."""

import base64
import secrets
from html import escape
from urllib.parse import parse_qs

from tests.capture.pages import HEAD, Site

USER, PASSWORD = "ada@example.test", 'c0rrect "horse" & stäple'
ORDERS = ["Your orders", "Two boxes of tea", "Reorder"]
CONTENT = "<h1>Your orders</h1><p>Two boxes of tea</p><button>Reorder</button>"
NAME = '<label>Email <input name="userName"></label>'
SECRET = '<label>Password <input type="password" name="password"></label>'
FORM_TEXTS = ["Welcome back", "Email", "Password", "Sign in"]


def form(fields=NAME + SECRET, action="/session", button="Sign in"):
    extras = '<input type="hidden" name="csrf" value="x"><input type="checkbox" name="remember">'
    return (
        f'<h1>Welcome back</h1><form method="post" action="{action}">{fields}{extras}<button>{button}</button></form>'
    )


class LoginApp(Site):
    def __init__(self):
        super().__init__()
        self.sessions = set()
        self.login_page = form()
        self.content = CONTENT
        self.stranger = lambda request: request.reply(status=302, Location="/login?next=/orders")
        self.answers |= {"/orders": self.orders, "/login": self.login, "/session": self.sign_in}

    @property
    def attempts(self):
        return self.count("POST /session")

    def knows(self, request):
        return any(f"sid={session}" in request.headers.get("Cookie", "") for session in self.sessions)

    def new_session(self):
        self.sessions.add(session := secrets.token_hex(16))
        return session

    def state(self):
        """As the app's own Playwright set-up would have saved it."""
        return {"cookies": [{"name": "sid", "value": self.new_session(), "url": self.url}], "origins": []}

    def orders(self, request):
        return request.reply(HEAD + self.content) if self.knows(request) else self.stranger(request)

    def login(self, request):
        if self.knows(request):
            return request.reply(status=302, Location="/orders")
        return request.reply(HEAD + self.login_page)

    def sign_in(self, request):
        given = {name: values[0] for name, values in parse_qs(request.body).items()}
        if (given.get("userName"), given.get("password")) == (USER, PASSWORD):
            return request.reply(status=303, Location="/orders", Set_Cookie=f"sid={self.new_session()}; HttpOnly")
        return request.reply(f"{HEAD}<p>Wrong: {escape(given.get('password', ''))}</p>{self.login_page}", 401)

    def behind_basic_auth(self):
        expected = "Basic " + base64.b64encode(b"staging:gate-keeper").decode()
        answer = self.answer

        def challenge(request):
            if request.headers.get("Authorization") == expected:
                return answer(request)
            return request.reply("Who is it?", 401, WWW_Authenticate='Basic realm="staging"')

        self.answer = challenge
