"""A local server of small pages, and reading what a capture shows."""

import io
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import msgspec
import pytest
from PIL import Image

from uiv_tasks import capture
from uiv_tasks.formats.design import DesignSource
from uiv_tasks.formats.rules import Ruling
from uiv_tasks.model.errors import Blocked
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.schema import Recipe

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
HEAD = '<!doctype html><meta charset="utf-8"><style>body { margin: 0; font: 16px/20px sans-serif }</style>'
BROWSER_ENV = {name: os.environ[name] for name in ("UIV_BROWSER",) if name in os.environ}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.route = urlsplit(self.path).path
        self.server.seen.append(f"{self.command} {self.path}\n{self.headers}{self.body}")
        self.server.answer(self)

    do_POST = do_OPTIONS = do_GET

    def reply(self, body="", status=200, kind="text/html", **headers):
        content = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content_Type": kind, "Content_Length": len(content), **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format, *args):
        """Keep requests out of the tests' output."""


class Site(ThreadingHTTPServer):
    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.seen = []
        self.answers = {}
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A browser that closes its tab hangs up on slow answers."""

    def answer(self, request):
        self.answers.get(request.route, lambda r: r.reply("Not here", 404))(request)

    def add(self, path, body="", delay=0, **reply):
        """`delay=None` never answers."""
        self.answers[path] = lambda request: self.closing.wait(delay) or request.reply(body, **reply)
        return self.url + path

    def page(self, html, path="/page", **reply):
        return self.add(path, HEAD + html, **reply)

    def count(self, start):
        return sum(request.startswith(start) for request in self.seen)


def item(root, url, *, name="page", env=None, **keys):
    recipe = msgspec.convert({"url": url, **keys}, Recipe)
    return Item(name, root, recipe, recipe, BROWSER_ENV | (env or {}))


class Shooter:
    """`shoot(url, **recipe)` captures, and `shoot.blocker(url, **recipe)` expects a refusal."""

    def __init__(self, root):
        self.root = root

    def __call__(self, url, *, frame=(400, 300), texts=(), ruled=(), **keys):
        source = DesignSource(via="export", reference="", name="", width=frame[0], height=frame[1], scale=1)
        rulings = [Ruling(ruling="It varies.", selector=selector) for selector in ruled]
        return Shot(capture.capture(item(self.root, url, **keys), source, design_texts=texts, rulings=rulings))

    def blocker(self, url, **keys):
        with pytest.raises(Blocked) as raised:
            self(url, **keys)
        return raised.value.blocker


class Shot:
    def __init__(self, captured):
        self.page, self.a11y, self.hidden = captured.page, captured.a11y, captured.hidden
        self.image = Image.open(io.BytesIO(captured.png)).convert("RGB")
        assert self.image.size == self.page.size
        self.texts = [run.text.strip() for run in self.page.texts]
        self.notes = "\n".join(self.page.notes)
        self.everything = msgspec.json.encode(self.page).decode() + self.a11y

    def box(self, id):
        return next(element.box for element in self.page.elements if element.attrs.get("id") == id)

    def pixel(self, x, y):
        return self.image.getpixel((x, y))


def png(color, size=(50, 50)):
    buffer = io.BytesIO()
    Image.new("RGB", size, color).save(buffer, "PNG")
    return buffer.getvalue()


def written(page, id):
    """The origin of an element, and then each caller, as `path:line:column component`."""
    index, chain = next(element.origin for element in page.elements if element.attrs.get("id") == id), []
    while index >= 0:
        origin = page.origins[index]
        chain.append(f"{origin.path}:{origin.line}:{origin.column} {origin.component}")
        index = origin.caller
    return chain


def is_covered(image, line) -> bool:
    """Whether a line of text is a plain bar in a screenshot: each row of its pixels has one colour."""
    x, y, width, height = map(round, line)
    rows = [image.crop((x + 2, row, min(x + width, image.width) - 2, row + 1)) for row in range(y, y + height)]
    return all(len(row.getcolors()) == 1 for row in rows)
