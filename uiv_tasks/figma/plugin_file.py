"""The file that uiv's Figma plugin saves: a `nodes` reply, with renders, assets and variables beside the layers."""

import base64
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from uiv_tasks.figma import store
from uiv_tasks.figma.documents import SavedLayers, parse_json
from uiv_tasks.figma.problems import blocked, quoted
from uiv_tasks.formats.assets import SourceAssets
from uiv_tasks.model.errors import Blocked
from uiv_tasks.recipe.item import Item

MANIFEST = Path(__file__).with_name("plugin") / "manifest.json"
KIND, FORMAT, SUFFIX = "uiv-export", 1, ".uiv.json"
SAVE_AGAIN = "Save the frames again with uiv's Figma plugin, and leave the file unedited. `uiv plugin` says how."
_HEAD = 1024  # bytes, within which the plugin writes the file's kind


class SavedVariable(msgspec.Struct, rename="camel"):
    name: str
    code_syntax: dict[str, str] = {}


class PluginContents(msgspec.Struct, rename="camel"):
    """What the file has beside its layers. Renders and images are in base64."""

    format: int
    renders: dict[str, str]
    color_profile: str = "SRGB"
    variables: dict[str, SavedVariable] = {}
    svgs: dict[str, str] = {}
    images: dict[str, str] = {}
    notes: list[str] = []


class PluginFile:
    def __init__(self, data: dict[str, Any], what: str) -> None:
        self._what = what
        if isinstance(version := data.get("format"), int) and version > FORMAT:
            message = f"{what} has format {version}, and this uiv reads format {FORMAT}."
            raise blocked("design_too_new", message, "Upgrade uiv.")
        try:
            self.contents = msgspec.convert(data, PluginContents)
        except msgspec.ValidationError as error:
            raise self._damaged(quoted(error, 200)) from error
        self._renders: dict[str, bytes] = {}

    def render(self, frame: str) -> bytes:
        if frame not in self.contents.renders:
            raise self._damaged(f"it has no render of frame {quoted(frame)}")
        if frame not in self._renders:
            self._renders = {frame: self._decoded(self.contents.renders[frame], "a render")}
        return self._renders[frame]

    def code_syntax(self) -> dict[str, str]:
        """Return how the web's code writes each variable, by its name."""
        return {one.name: web for one in self.contents.variables.values() if (web := one.code_syntax.get("WEB"))}

    def assets(self) -> SourceAssets:
        return SourceAssets(
            svgs={layer: svg.encode() for layer, svg in self.contents.svgs.items()},
            images={ref: self._decoded(image, "a picture") for ref, image in self.contents.images.items()},
            notes=[quoted(note, 200)[1:-1] for note in self.contents.notes],
        )

    def _decoded(self, text: str, part: str) -> bytes:
        try:
            return base64.b64decode(text, validate=True)
        except ValueError as error:
            raise self._damaged(f"{part} in it is not base64") from error

    def _damaged(self, cause: str) -> Blocked:
        return blocked("design_invalid", f"{self._what} is damaged: {cause}.", SAVE_AGAIN)


@lru_cache(maxsize=1)
def read_layers(content: bytes, what: str) -> tuple[SavedLayers, PluginFile | None]:
    """Read saved node data, once for all the items that share it. Only the plugin's file gives a second value."""
    try:
        data = parse_json(content, what)
        plugin = PluginFile(data, what) if isinstance(data, dict) and data.get("kind") == KIND else None
        return SavedLayers(data, what), plugin
    except Blocked as refusal:
        if refusal.blocker.type == "design_invalid" and _looks_like_one(what, content[:_HEAD]):
            raise Blocked.of(refusal.blocker, SAVE_AGAIN) from refusal
        raise


def is_plugin_file(path: Path) -> bool:
    """Told by its name or its first bytes, so that a damaged one is known too."""
    try:
        with path.open("rb") as file:
            return _looks_like_one(path.name, file.read(_HEAD))
    except OSError:
        return False


def saved_assets(item: Item) -> SourceAssets | None:
    """Return the icons and pictures in the item's design, or None if that is not a plugin's file. Raises `Blocked`."""
    design = item.recipe.design
    if not design or not design.nodes:
        return None
    _, plugin = read_layers(store.read_saved(item.root, design).nodes or b"", design.nodes)
    return plugin.assets() if plugin else None


def _looks_like_one(name: str, head: bytes) -> bool:
    return name.lower().endswith(SUFFIX) or f'"{KIND}"'.encode() in head.replace(b"\0", b"")
