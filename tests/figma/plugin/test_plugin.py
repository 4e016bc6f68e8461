"""The Figma plugin: its types, what it saves from a stand-in for Figma, and its window."""

import base64
import json
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.apps.npm import node_modules
from tests.figma import made
from tests.made.drawing import chromium
from tests.made.layers import frame, vector
from uiv_tasks import figma
from uiv_tasks.capture import shut_down
from uiv_tasks.figma.layers import walk
from uiv_tasks.figma.plugin_file import MANIFEST, saved_assets
from uiv_tasks.judge.measure.pixels import Picture
from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.scene.design.scene import design_scene
from uiv_tasks.pipeline.passes import run_trial

HERE = Path(__file__).parent
DECLARED = json.loads(MANIFEST.read_bytes())
CODE, UI = (MANIFEST.with_name(DECLARED[key]) for key in ("main", "ui"))


def run(*frames, **given):
    """Return the plugin's messages. Each frame is an entry of a `nodes` reply, with its render."""
    if not shutil.which("node"):
        pytest.skip("the plugin needs Node.js to run")
    selected = [{"reply": reply, "png": base64.b64encode(png).decode()} for reply, png in frames]
    plain = {"name": "My shop", "colorProfile": "SRGB", "variables": {}, "images": {}, "failing": []}
    text = json.dumps(plain | {"code": str(CODE), "frames": selected} | given)
    ran = subprocess.run(["node", HERE / "stand_in.mjs"], input=text.encode(), capture_output=True, check=True)
    return json.loads(ran.stdout)


def real(case):
    data = json.loads((case / "design.json").read_bytes())
    reply = {key: data[key] for key in ("document", "components", "styles")} if "document" in data else None
    return reply or {"document": data}, (case / "figma.png").read_bytes()


def test_it_fits_figmas_types_and_asks_for_no_network():
    modules = node_modules(HERE, program="tsc")
    flags = "--noEmit --allowJs --checkJs --strict --skipLibCheck --target es2017 --lib es2017"
    command = [modules / ".bin/tsc", *flags.split(), modules / "@figma/plugin-typings/index.d.ts", CODE]
    checked = subprocess.run(command, cwd=modules.parent, capture_output=True, text=True)
    assert (checked.stdout, checked.returncode) == ("", 0)
    assert DECLARED["networkAccess"] == {"allowedDomains": ["none"]}


def test_its_file_gives_the_rows_of_the_rest_export_with_token_names(shared, project):
    shop = shared / "corpus/shop"
    reply, png = real(shop)
    ids = {
        alias["id"] for layer in walk(reply["document"]) for alias in layer.get("boundVariables", {}).get("fills", [])
    }
    variables = {id: {"name": f"Color/{n}", "codeSyntax": {"WEB": "var(--from-figma)"}} for n, id in enumerate(ids)}
    project.write("shop.uiv.json", run((reply, png), variables=variables)[-1]["text"])
    shutil.copytree(shop / "page", project.root / "shop", copy_function=shutil.copyfile)
    faults = "<style>:root{--from-figma:#2c2c2c}.btn--primary{background:#cc0000!important}</style></head>"
    page = (shop / "page/index.html").read_text().replace("practices<", "practises<").replace("</head>", faults)
    project.write("shop/index.html", page)
    project.write("tokens.css", ":root{--from-figma:#2c2c2c}")

    def rows(design, **keys):
        project.recipe(url="shop/index.html", design=design, **keys)
        return run_trial(project.item(), project.root / "trial", prove=bool(keys)).failing

    try:
        rest = rows({"nodes": str(shop / "design.json"), "image": str(shop / "figma.png")})
        plugin = rows("shop.uiv.json", tokens=["tokens.css"])
    finally:
        shut_down()
    told = [[(row.id, row.property, row.expected, row.actual, row.selectors) for row in one] for one in (rest, plugin)]
    assert told[0] == told[1]
    assert [(row.property, row.token) for row in rest] == [("text", None), ("background-color", None)]
    assert plugin[1].token.startswith("Color/")
    assert "var(--from-figma)" in plugin[1].fix


def test_it_saves_every_layer_that_the_judge_takes_for_an_icon(shared, tmp_path):
    cases = [path.parent for path in sorted(shared.glob("corpus/*/case.yml"))]
    frames = [real(case) for case in cases]
    fills = [fill for reply, _ in frames for layer in walk(reply["document"]) for fill in layer.get("fills", [])]
    images = {fill["imageRef"]: "AAEC" for fill in fills if fill.get("imageRef")}
    saved = run(*frames, images=images)[-1]
    assert (saved["name"], saved["notes"]) == ("my-shop.uiv.json", [])
    (tmp_path / "all.json").write_text(saved["text"], encoding="utf-8")
    for case in cases:
        node = yaml.safe_load((case / "case.yml").read_bytes())["node"]
        item, folder = want = made.want(tmp_path, design={"nodes": "all.json", "node": node})
        assert figma.export([want]) == {}
        assert (folder / "figma-expected.png").read_bytes() == (case / "figma.png").read_bytes()
        layers, source, assets = Layers(made.nodes(folder)), made.source(folder), saved_assets(item)
        blank = Picture(Image.new("RGB", (source.width, source.height)))
        shapes = design_scene(layers, blank.bounds, blank).shapes
        assert {layers.nodes[shape.owner].id for shape in shapes if shape.kind == "icon"} <= assets.svgs.keys()
    assert len(assets.svgs) > 100
    assert set(assets.images.values()) == {b"\0\1\2"}


def test_a_failed_icon_is_a_note_and_a_failed_frame_saves_nothing():
    icons = [vector("Tick", 0, 0, 9, 9, "", id=f"2:{n}") for n in range(2)]
    section = frame("All", 0, 0, 999, 999, made.frame(name="../Home: 1", children=icons), id="1:1", type="SECTION")
    selected = {"document": section}, made.png()
    saved = run(selected, failing=["2:0"])[-1]
    assert (saved["name"], saved["notes"]) == ("home-1.uiv.json", ["Figma could not export 1 of the vector layers."])
    assert list(json.loads(saved["text"])["svgs"]) == ["1:2", "2:1"]
    assert run(selected, failing=["1:2"])[-1] == {"type": "error", "text": "Nothing was saved. Failed to export node."}
    assert "Select one or more" in run()[-1]["text"]


def test_its_window_downloads_a_file_that_check_and_init_take(project):
    selection, *saving = run(({"document": made.frame(name="<b>Home</b>")}, made.png()))
    relay = """([html, selection, saving]) => {
        const keys = {srcdoc: html, sandbox: "allow-scripts allow-downloads"};
        const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), keys));
        onmessage = ({data}) => (data.pluginMessage.type === "save" ? saving : [selection]).forEach(
            (pluginMessage) => frame.contentWindow.postMessage({pluginMessage}, "*"));
    }"""
    with sync_playwright() as playwright:
        page = chromium(playwright).new_page()
        page.evaluate(relay, [UI.read_text(encoding="utf-8"), selection, saving])
        window = page.frame_locator("iframe")
        with page.expect_download() as download:
            window.get_by_role("button").click()
        assert window.get_by_role("listitem").text_content() == "<b>Home</b>1:2"
        assert download.value.suggested_filename == "b-home-b.uiv.json"
        download.value.save_as(project.root / "home.json")
    assert project.uiv("check", "site/index.html", "home.json").returncode == 0
    project.uiv("init", "--url", "site/index.html", "--design", "home.json", "--name", "home")
    assert (project.item().recipe.design.nodes, project.item().recipe.design.image) == ("home.json", "")
