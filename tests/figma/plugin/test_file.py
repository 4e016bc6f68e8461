"""Reading the plugin's file."""

import base64
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.figma import made
from uiv_tasks import figma
from uiv_tasks.cli.plugin import plugin
from uiv_tasks.figma.plugin_file import is_plugin_file, saved_assets
from uiv_tasks.model.limits import MAX_JSON_BYTES


def encoded(content):
    return base64.b64encode(content).decode()


FILE = {
    "kind": "uiv-export",
    "format": 1,
    "nodes": {"1:2": {"document": made.frame()}},
    "renders": {"1:2": encoded(made.png())},
}


def wanted(root, data, **keys):
    (root / "home.json").write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    return made.want(root, design={"nodes": "home.json", **keys})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_is_read_however_it_was_saved(tmp_path, encoding):
    want = wanted(tmp_path, json.dumps(FILE, indent=2).replace("\n", "\r\n").encode(encoding))
    assert (figma.export([want]), figma.is_current(*want), is_plugin_file(tmp_path / "home.json")) == ({}, True, True)
    assert (made.nodes(want[1]).document, made.source(want[1]).scale) == (made.frame(), 2)


def test_node_chooses_a_frame_or_a_layer_in_one(tmp_path):
    second = {"3:4": {"document": made.frame("3:4", width=240, height=120)}}
    two = FILE | {"nodes": FILE["nodes"] | second, "renders": FILE["renders"] | {"3:4": encoded(made.png(240, 120))}}
    assert figma.export([wanted(tmp_path, two)])["home"].type == "frame_not_chosen"
    for node, width in (("3:4", 240), ("3:401", 120), ("1:2", 320)):
        want = wanted(tmp_path, two, node=node)
        assert figma.export([want]) == {}
        assert (made.source(want[1]).width, made.source(want[1]).scale) == (width, 2)


def test_display_p3_layers_become_srgb(tmp_path):
    want = wanted(tmp_path, FILE | {"colorProfile": "DISPLAY_P3"}, node="1:201")
    assert figma.export([want]) == {}
    color = made.nodes(want[1]).document["fills"][0]["color"]
    assert [255 * color[channel] for channel in "rgb"] == pytest.approx([27, 104, 211], abs=1.5)
    assert "Display P3" in made.source(want[1]).notes[-1]


@pytest.mark.parametrize(
    ("data", "kind", "seen", "step"),
    [
        (json.dumps(FILE).encode()[:-99], "design_invalid", "not valid JSON", "plugin"),
        (FILE | {"format": 2, "renders": 0}, "design_too_new", "has format 2", "Upgrade"),
        (FILE | {"renders": []}, "design_invalid", "$.renders", "plugin"),
        (FILE | {"renders": {}}, "design_invalid", "no render", "plugin"),
        (FILE | {"renders": {"1:2": "é!"}}, "design_invalid", "not base64", "plugin"),
        (FILE | {"renders": {"1:2": encoded(made.png()[:-99])}}, "design_image_invalid", "damaged", "plugin"),
        (FILE | {"renders": {"1:2": encoded(made.png(90, 90))}}, "design_mismatch", "180x180", "plugin"),
        (FILE | {"nodes": {}}, "design_invalid", "no Figma layers", "plugin"),
        (made.frame(), "design_missing", "no picture", "`design.image`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, data, kind, seen, step):
    found = figma.export([wanted(tmp_path, data)])["home"]
    assert (found.type, seen in found.message, step in found.next) == (kind, True, True)


def test_an_oversized_file_is_refused_unread(tmp_path):
    want = wanted(tmp_path, FILE)
    with (tmp_path / "home.json").open("ab") as file:
        file.truncate(MAX_JSON_BYTES + 1)
    assert "200 MB" in figma.export([want])["home"].message


def test_only_the_plugins_file_has_assets(tmp_path):
    item, _ = wanted(tmp_path, FILE | {"svgs": {"1:5": "<svg/>"}, "images": {"abc": encoded(b"GIF8")}})
    assert (saved_assets(item).svgs, saved_assets(item).images) == ({"1:5": b"<svg/>"}, {"abc": b"GIF8"})
    assert saved_assets(wanted(tmp_path, made.frame())[0]) is None


def test_the_command_names_the_manifest():
    manifest = json.loads(CliRunner().invoke(plugin, ["--json"]).stdout)["manifest"]
    assert json.loads(Path(manifest).read_bytes())["name"] == "uiv export"
    assert manifest in CliRunner().invoke(plugin).stdout
