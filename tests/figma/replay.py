"""A local stand-in for Figma's REST API and its image host, which records every request.

with Replay() as figma:
    link = figma.add()                    # the made design, which `made.PAGE` matches
    link = figma.add(document, png)       # or any frame with its render
    run(env=figma.env)
    assert figma.calls == ["nodes", "images"]
"""

import json
import socket
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from tests.figma import made

TOKEN = "figd_made-up-token-for-tests"
KEY = "AbC123fileKey"


@dataclass
class Request:
    kind: str
    """`nodes`, `images`, `fills`, `meta`, `file`, or `download` for anything sent to the image host."""
    path: str
    query: dict[str, str]
    headers: dict[str, str]


@dataclass
class Reply:
    status: int = 200
    body: object = b""
    """Bytes, or a value to send as JSON."""
    headers: dict[str, str] = field(default_factory=dict)
    stall: bool = False
    """Promise a long body, and send a byte of it now and then until the server closes."""


def closed_url() -> str:
    """An address on this machine at which nothing listens."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{probe.getsockname()[1]}"


class Replay:
    def __init__(self):
        self.version = "100"
        self.token = TOKEN
        self.requests: list[Request] = []
        self.frames: dict[tuple[str, str], tuple[dict, bytes | None]] = {}
        self.svgs: dict[str, bytes] = {}
        self.fills: dict[str, bytes] = {}
        """By layer id and by `imageRef`."""
        self.refuse = lambda request: None
        """May give the reply to a request in place of the usual one."""
        self._queued: dict[str, list[Reply]] = {}
        self._closed = threading.Event()
        self._servers = []
        self.url = self._serve(is_api=True)
        self.image_url = self._serve(is_api=False)
        self.env = {"FIGMA_TOKEN": TOKEN, "FIGMA_API_URL": self.url, "FIGMA_MCP_URL": f"{closed_url()}/mcp"}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._closed.set()
        for server in self._servers:
            server.shutdown()
            server.server_close()

    def add(self, document: dict | None = None, png: bytes | None = b"", *, key=KEY, **tables) -> str:
        """Serve a frame, and return its link. `png=None` is a render that fails."""
        document = document or made.frame()
        self.frames[key, document["id"]] = ({"document": document, **tables}, made.png() if png == b"" else png)
        return f"https://www.figma.com/design/{key}/Sample?node-id={quote(document['id'].replace(':', '-'))}"

    def add_case(self, case: Path, *, key=KEY) -> str:
        """Serve a folder's `design.json` and `figma.png`."""
        data = json.loads((case / "design.json").read_bytes())
        tables = {name: data[name] for name in ("components", "styles") if "document" in data}
        return self.add(data.get("document", data), (case / "figma.png").read_bytes(), key=key, **tables)

    def queue(self, kind: str, *replies: Reply) -> None:
        """Answer the next requests of a kind with these, and then as usual."""
        self._queued.setdefault(kind, []).extend(replies)

    @property
    def calls(self) -> list[str]:
        """The kinds of the API calls so far, without the downloads."""
        return [request.kind for request in self.requests if request.kind != "download"]

    def _answer(self, request: Request) -> Reply:
        self.requests.append(request)
        if self._queued.get(request.kind):
            return self._queued[request.kind].pop(0)
        if refusal := self.refuse(request):
            return refusal
        if request.kind == "download":
            folder, name = unquote(request.path).split("/")[1:] if request.path.count("/") == 2 else ("", "")
            assets = {"svg": self.svgs, "fill": self.fills}.get(folder, {})
            content = assets.get(name) or self.frames.get((folder, name), (None, None))[1]
            return Reply(200, content) if content else Reply(404)
        given = request.headers.get("x-figma-token") or request.headers.get("authorization", "")
        if given.removeprefix("Bearer ") != self.token:
            return Reply(403, {"status": 403, "err": "Invalid token"})
        key = request.path.split("/")[3]
        frames = {node: entry for (file, node), entry in self.frames.items() if file == key}
        if not frames:
            return Reply(404, {"status": 404, "err": "Not found"})
        return Reply(200, self._body(request, key, frames))

    def _body(self, request, key, frames):
        about = {"name": "Sample", "version": request.query.get("version", self.version)}
        asked = {node: frames.get(node, (None, None)) for node in request.query.get("ids", "").split(",")}
        if request.kind == "nodes":
            return about | {"nodes": {node: entry for node, (entry, _) in asked.items()}}
        if request.kind == "fills":
            urls = {ref: f"{self.image_url}/fill/{ref}" for ref in self.fills}
            return {"error": False, "status": 200, "meta": {"images": urls}}
        if request.kind == "images" and request.query.get("format") == "svg":
            urls = {node: f"{self.image_url}/svg/{quote(node)}" if node in self.svgs else None for node in asked}
            return {"err": None, "images": urls}
        if request.kind == "images":
            urls = {node: png and f"{self.image_url}/{key}/{quote(node)}" for node, (_, png) in asked.items()}
            return {"err": None, "images": urls}
        if request.kind == "meta":
            return {"file": about}
        page = {"id": "0:1", "type": "CANVAS", "children": [entry["document"] for entry, _ in frames.values()]}
        return about | {"document": {"id": "0:0", "type": "DOCUMENT", "children": [page]}}

    def _serve(self, *, is_api: bool) -> str:
        server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        server.replay, server.is_api = self, is_api
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        self._servers.append(server)
        return f"http://127.0.0.1:{server.server_port}"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        kind = next((kind for kind in ("nodes", "images", "meta") if kind in url.path.split("/")), "file")
        kind = "fills" if url.path.endswith("/images") else kind
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(kind if self.server.is_api else "download", url.path, dict(parse_qsl(url.query)), headers)
        reply = self.server.replay._answer(request)
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in {"Content-Length": 10**6 if reply.stall else len(body), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        try:
            self.wfile.write(body)
            while reply.stall and not self.server.replay._closed.wait(0.05):
                self.wfile.write(b" ")
        except ConnectionError:
            self.close_connection = True

    def log_message(self, format, *args):
        """Keep requests out of the tests' output."""
