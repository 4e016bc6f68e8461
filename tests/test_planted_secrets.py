"""Secrets that are planted in a project's `.env` appear in nothing that uiv writes, prints or hands on."""

import copy
import io
import itertools
import json
import shutil
import sys
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin
from unittest.mock import AsyncMock

import anyio
import msgspec
import pytest
from click.testing import CliRunner
from PIL import Image

from tests import made
from tests.capture.pages import is_covered
from tests.figma.replay import Replay
from tests.project import Project
from uiv_tasks import capture, cli, mcp_server
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.passes import run_pass
from uiv_tasks.recipe import schema
from uiv_tasks.recipe.selection import select
from uiv_tasks.watch import watch

NAMES = ["LICENSE_KEY", "COUPON", "INVITE", "CUSTOMER", "REF", "CARD", "TENANT", "DSN", "X", "GREETING"]
PLANTED = {name: f"Zq{number}x-41{number}7-Vw{number}k" for number, name in enumerate(NAMES)}
FOLDERS = {("task",), ("label",)}
"""The value is the name of a folder, which every report has to give."""
PAGE = """<!doctype html><html lang="en"><title>Shop</title><link rel="stylesheet" href="fonts/inter.css"><style>
body { margin: 0; height: 400px; font: 16px/20px Inter; color: #111; background: #fff }
h1 { position: absolute; left: 20px; top: 20px; margin: 0; font: inherit }
.card { position: absolute; left: 200px; top: 20px; width: 100px; height: 40px; background: #cc3333 }
[data-theme="high-contrast"] .card { background: #3366cc }
#live { position: absolute; left: 20px; top: 80px } p { margin: 0 }
</style><body><h1>Your account</h1><div class="card"></div><div id="live">"""
ECHO = """<input id="a"><textarea id="b"></textarea><p id="said"></p><p id="split"></p><p id="cut" hidden></p></div><script>
const tell = text => { said.append(text + " "); document.title += text; console.error(text); said.dataset.was = text };
tell(location.search); tell(localStorage.note);
fetch("/api").then(reply => reply.json()).then(data => tell(data.name));
b.oninput = () => { tell(b.value); said.className = b.value; cut.id = b.value };
a.oninput = () => { split.innerHTML = a.value.split("-").map(part => `<b>${part}</b>`).join("-") };
</script>"""  # noqa: E501
AGENT = """import json, os, sys
open(sys.argv[1], "a").write(sys.stdin.read()); print(sys.argv[2:], file=sys.stderr)
print(json.dumps({"format": 1, "verdict": "PASS", "confidence": "HIGH", "differences": []}))"""


@pytest.fixture(scope="module")
def design(tmp_path_factory):
    folder = tmp_path_factory.mktemp("design")
    title = made.text("Your account", 20, 20, size=16, line=20, color="#111111")
    card = made.frame("Card", 200, 20, 100, 40, fill="#3366cc", component="Card")
    made.save(made.frame("Shop", 0, 0, 320, 400, title, card, fill="#ffffff"), folder)
    yield folder
    capture.shut_down()


@pytest.fixture
def shop(project, design, serve, monkeypatch):
    shutil.copyfile(design / "design.json", project.root / "designs/home.json")
    shutil.copyfile(design / "design.png", project.root / "designs/home.png")
    shutil.copytree(made.FONTS, project.root / "site/fonts")
    project.write("site/index.html", PAGE + ECHO)
    project.url = serve(project.root / "site")
    plant(project, PLANTED)
    monkeypatch.chdir(project.root)
    return project


def plant(project, values):
    project.write(".env", "".join(f"{name}={value}\n" for name, value in values.items()))


def leaks(project: Project, *said: str) -> list[str]:
    """Where a planted value is, whole or in part. Pictures, which report.html embeds, are looked at apart."""
    texts = {name: content.decode(errors="replace") for name, content in project.files().items()}
    texts = {name: text for name, text in texts.items() if name != ".env" and not name.endswith((".png", ".woff2"))}
    texts |= {text: text for text in (*said, *project.files())}
    parts = [part.lower() for value in PLANTED.values() for part in (value[:8], value[-9:], value[:4] + "_")]
    return [name for name, text in texts.items() if any(part in text.lower() for part in parts)]


def uiv(*words):
    done = CliRunner().invoke(cli.uiv, words)
    assert done.exception is None or isinstance(done.exception, SystemExit), done.exception
    return done.output


def leaves(kind: Any, way=()):
    """Yield the way to each value that a recipe can hold."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        yield from (leaf for one in arguments if one is not NoneType for leaf in leaves(one, way))
    elif origin in (list, dict):
        yield from leaves(arguments[-1], (*way, 0 if origin is list else "Card"))
    elif origin is not Literal and isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        yield from (leaf for info in msgspec.structs.fields(kind) for leaf in leaves(info.type, (*way, info.name)))
    else:
        yield way


def put(tree, way, value):
    if not way:
        return value
    if way[0] == 0:
        return [put(tree[0] if tree else None, way[1:], value)]
    tree = tree if isinstance(tree, dict) else {}
    return tree | {way[0]: put(tree.get(way[0]), way[1:], value)}


STEP, ACCOUNT = {"action": "fill", "selector": "#a", "value": "x"}, {"username": "ada", "password": "hers"}
WHOLE = {
    "steps": [STEP],
    "routes": [{"url": "/api"}],
    "auth": {"steps": [STEP], "account": ACCOUNT, "basic": ACCOUNT},
    "rulings": [{"ruling": "Live.", "selector": "#live"}],
    "hide": [{"ruling": "Not ours.", "selector": ".chat"}],
    "design": {"image": "designs/home.png", "nodes": "designs/home.json"},
    "fixer": {"command": ["agent"]},
    "reviewer": {"command": ["agent"]},
}
"""What a key needs beside it to be valid."""
WAYS = sorted(set(leaves(schema.Recipe)) - FOLDERS, key=str)


def test_the_ways_cover_every_key():
    assert {way[0] for way in (*WAYS, *FOLDERS)} | {schema.VARIANTS} == set(schema.KEYS)


@pytest.mark.parametrize("in_variant", [False, True])
def test_no_key_gives_its_value_away_in_an_error_a_report_or_a_summary(page, monkeypatch, in_variant):
    """With no browser. Each key is run twice: the page is judged, and then the browser refuses, quoting the value."""
    project, said = page.project, []
    plant(project, PLANTED)
    monkeypatch.chdir(project.root)
    for number, (way, name) in enumerate(zip(WAYS, itertools.cycle(NAMES))):
        keys = put({way[0]: copy.deepcopy(WHOLE.get(way[0]))}, way, f"${{{name}}}")
        project.recipe(f"k{number}", **({schema.VARIANTS: {"one": keys}} if in_variant else keys))
    selection = select(project.root, ["k*"])
    said += selection.invalid.values()
    assert len(selection.items) > len(WAYS) / 2

    def refuse(item, source, **options):
        raise ValueError(f"cannot use {msgspec.json.encode(item.recipe).decode()}")

    page.show(gap="1px")
    for _ in range(2):
        for item in selection.items:
            try:
                run_pass(item, prove=False)
            except UsageError as error:
                said.append(str(error))
        said += [uiv("status"), uiv("summary")]
        monkeypatch.setattr("uiv_tasks.capture.capture", refuse)
    assert leaks(project, *said) == []
    assert all(any(f"${{{name}}}" in text for text in said) for name in NAMES)


def test_a_page_that_shows_all_it_is_sent_gives_nothing_away(shop, tmp_path):
    prompts = tmp_path / "prompts.txt"
    (tmp_path / "agent.py").write_text(AGENT)
    command = [sys.executable, str(tmp_path / "agent.py"), str(prompts)]
    shop.recipe(
        url=shop.url + "/?invite=${INVITE}",
        local_storage={"note": "${GREETING}"},
        auth=[{"fill": {"selector": "#user", "value": "${TENANT}"}}],
        routes=[{"url": "/api", "json": {"name": "${CUSTOMER}"}}],
        steps=[
            {"fill": {"selector": "#a", "value": "${LICENSE_KEY}"}},
            {"fill": {"selector": "#b", "value": "${COUPON}"}},
            {"set_attribute": {"selector": "h1", "attr": "data-ref", "value": "${REF}"}},
        ],
        rulings=[{"selector": '[data-ref="${REF}"]', "ruling": "For ${TENANT}."}],
        components={"Card": ".${CARD}"},
        fixer={"command": [*command, "${DSN}"]},
        reviewer={"command": [*command, "${X}"]},
    )
    said = [uiv("fix", "home")]
    report = shop.report()
    assert report["verdict"] == "FAIL" and report["excluded"][0]["matched"], said
    said += [uiv("explain", "home", row["id"], *form) for row in report["differences"][:2] for form in ([], ["--json"])]
    said += [uiv("explain", "home", "--selector", "h1"), uiv("status", "--json"), uiv("summary")]
    said.append(repr(next(watch(shop.item(), prove=False))))
    for tool in (mcp_server.ui_verify, mcp_server.ui_status):
        said.append(anyio.run(tool, AsyncMock(), str(shop.root), "home").model_dump_json(exclude={"content": {1}}))
    assert leaks(shop, *said, prompts.read_text()) == []
    assert "Review one web page" in prompts.read_text() and "${COUPON}" in prompts.read_text()

    first = shop.folder() / "iteration-1"
    assert "${DSN}" in (first / "fixer.log").read_text()
    image = Image.open(io.BytesIO((first / "actual.png").read_bytes())).convert("RGB")
    runs = [run for run in json.loads((first / "computed-styles.json").read_bytes())["texts"] if "${" in run["text"]]
    assert {name for name in NAMES if any(f"${{{name}}}" in run["text"] for run in runs)} == {
        "INVITE", "GREETING", "CUSTOMER", "LICENSE_KEY", "COUPON"
    }  # fmt: skip
    assert all(is_covered(image, line) for run in runs for line in run["lines"])


def test_a_figma_link_is_given_away_by_neither_its_export_nor_a_refusal(page):
    with Replay() as figma:
        link = figma.add()
        key = link.split("/")[4]
        plant(page.project, figma.env | {"HOME_FRAME": link, "LOST": link.replace(key, key + "9")})
        page.recipe(figma="${HOME_FRAME}")
        assert page.verify().verdict == "PASS"
        page.recipe(figma="${LOST}", task="lost")
        assert "${LOST}" in page.verify().blocker.message
    assert [name for name, content in page.project.files().items() if key.encode() in content] == [".env"]


def test_a_secret_in_live_content_is_covered_and_changes_no_verdict(shop):
    shop.write("site/index.html", PAGE.replace("#cc3333", "#3366cc").replace("Your account", PLANTED["CUSTOMER"]))
    shop.recipe(local_storage={"user": "${CUSTOMER}"}, rulings=[{"selector": "h1", "only": "content", "ruling": "."}])
    report = run_pass(shop.item(), prove=False)
    assert (report.verdict, report.differences) == ("PASS", []) and "${CUSTOMER}" in report.notes[-1]


def test_ordinary_values_give_the_rows_that_they_give_when_written_out(shop):
    live = '<p>Results in the dark for running shoes</p></div><input id="q" style="margin-top: 200px"><p>en 8080</p>'
    shop.write("site/index.html", PAGE + live)
    values = {"HOST": shop.url, "LOCALE": "en", "THEME": "high-contrast", "MODE": "dark", "Q": "running shoes"}
    plant(shop, values)
    found = []
    for name, spell in (("plain", values.get), ("filled", "${{{}}}".format)):
        steps = [
            {"set_attribute": {"selector": "html", "attr": "data-theme", "value": spell("THEME")}},
            {"fill": {"selector": "#q", "value": spell("Q")}},
        ]
        url = f"{spell('HOST')}/?mode={spell('MODE')}&lang={spell('LOCALE')}"
        shop.recipe(name, url=url, locale=spell("LOCALE"), steps=steps, rulings=[{"selector": "#live", "ruling": "."}])
        report = run_pass(shop.item(name), prove=False)
        found.append((report.verdict, [(row.id, row.selectors, row.source) for row in report.differences]))
    assert found[0] == found[1] and found[0][1]
    styles = (shop.folder("filled") / "iteration-1/computed-styles.json").read_text()
    assert "Results in the dark for ${Q}" in styles and '"data-theme":"high-contrast"' in styles
