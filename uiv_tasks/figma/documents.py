"""Finding one frame in node data: a bare node, a `nodes` reply, a whole file, or a tool's wrapper round one."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from uiv_tasks.figma.layers import children, cleaned, invalid, label, too_large, walk
from uiv_tasks.figma.problems import blocked, quoted
from uiv_tasks.formats.design import DesignNodes, Node
from uiv_tasks.model.errors import Blocked
from uiv_tasks.model.limits import MAX_JSON_CONTAINERS

_PAGES = ("DOCUMENT", "CANVAS")
_FRAMES = ("FRAME", "COMPONENT", "COMPONENT_SET", "INSTANCE", "GROUP")
_MAX_WRAPPERS = 6
_MAX_LISTED = 30
_LONE_SURROGATE = re.compile(r"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..", re.IGNORECASE)


class LayerTree(NamedTuple):
    root: Node
    about: dict[str, Any]
    """What lies round the layers: `version`, `components`, `styles` and so on."""
    parent: "LayerTree | None" = None


def parse_json(content: bytes, what: str) -> Any:
    if content.count(b"{") + content.count(b"[") > MAX_JSON_CONTAINERS:
        raise too_large(f"{what} has over {MAX_JSON_CONTAINERS:,} objects and lists")
    try:
        try:
            return msgspec.json.decode(content)
        except ValueError:
            content = _mended(content)
            return msgspec.json.decode(content)
    except UnicodeError as error:
        raise invalid(f"{what} is not UTF-8 or UTF-16 text.") from error
    except msgspec.DecodeError as error:
        at = re.search(r"byte ([0-9]+)", str(error))
        line = content.count(b"\n", 0, int(at[1]) if at else None) + 1
        fault = f"is not valid JSON, at line {line}: {error}" if content.strip() else "is empty"
        raise invalid(f"{what} {fault}.") from error
    except RecursionError as error:
        raise too_large(f"{what} is nested as deep as JSON can be read") from error


def _mended(content: bytes) -> bytes:
    """As UTF-8, without the code fence that comes with a copy from a chat."""
    text = content.decode(json.detect_encoding(content)).rstrip()
    if text.startswith("```"):
        text = text.removeprefix("```").removeprefix("json").removesuffix("```")
    # Figma cuts long layer names in the middle of an emoji.
    return _LONE_SURROGATE.sub(lambda found: found[1] or r"\ufffd", text).encode()


class SavedLayers:
    """Node data that is read once, for all the items that name a layer in it."""

    def __init__(self, data: Any, what: str) -> None:
        self._trees, self._what = list(_trees(data, {}, 0)), what
        self._cleaned: dict[int, Node] = {}
        if not self._trees:
            said = isinstance(data, dict) and (data.get("err") or data.get("message"))
            error = f", only the error {quoted(said, 200)}." if said else "."
            raise invalid(f"{what} holds no Figma layers{error}")

    def find(self, node: str | None, choose: str) -> LayerTree:
        """The layer `node`, or the only frame there is. `choose` tells the user how to name another."""
        if node is None:
            frames = _frames(self._trees)
            if len(frames) == 1:
                return frames[0]
            raise frame_needed(self._trees, f"No frame is named for {self._what}.", choose)
        found = next((tree for tree in self._trees if tree.root.get("id") == node), None) or self._by_id.get(node)
        if found is None:
            raise blocked("node_not_found", f"{self._what} has no node {quoted(node)}. {_listing(self._trees)}", choose)
        if found.root.get("type") in _PAGES:
            raise frame_needed(
                [LayerTree(found.root, {})], f"{label(found.root)} is a whole page, not a frame.", choose
            )
        return found

    def ancestors(self, found: LayerTree) -> list[Node]:
        """Return the layers round it, the outermost first, each checked and without its children."""
        return [cleaned(layer | {"children": None}) for layer in _lineage(found)]

    def cleaned_from(self, found: LayerTree, ancestor: int) -> list[Node]:
        """Return `ancestors` from that one inwards, with their children. It ends early at a hidden one."""
        lineage = _lineage(found)[ancestor:]
        if id(lineage[0]) not in self._cleaned:
            self._cleaned = {id(lineage[0]): cleaned(lineage[0])}
        chain = [self._cleaned[id(lineage[0])]]
        for layer in lineage[1:]:
            chain += [child for child in children(chain[-1]) if child["id"] == layer["id"]][:1]
        return chain

    @cached_property
    def _by_id(self) -> dict[str, LayerTree]:
        found: dict[str, LayerTree] = {}
        stack = self._trees[::-1]
        while stack:
            tree = stack.pop()
            found.setdefault(str(tree.root.get("id")), tree)
            stack.extend(LayerTree(child, tree.about, tree) for child in reversed(children(tree.root)))
        return found


def find_frame(data: Any, node: str | None, what: str, choose: str) -> LayerTree:
    return SavedLayers(data, what).find(node, choose)


def _lineage(tree: LayerTree) -> list[Node]:
    layers = []
    while tree.parent and tree.parent.root.get("type") not in _PAGES:
        tree = tree.parent
        layers.append(tree.root)
    return layers[::-1]


def frame_needed(trees: list[LayerTree], seen: str, choose: str) -> Blocked:
    return blocked("frame_not_chosen", f"{seen} {_listing(trees)}", choose)


def design_nodes(frame: LayerTree) -> DesignNodes:
    """The frame's layers, with the names of just those components, styles and variables that it may use."""
    document = cleaned(frame.root)
    check_frame(document)
    layers = list(walk(document))
    components, sets = _table(frame, "components"), _table(frame, "componentSets")
    used = {layer.get("componentId", layer["id"]) for layer in layers}
    styles = {style for layer in layers for style in layer.get("styles", {}).values()}
    has_styles = any("fills" in layer for layer in layers) and all(
        "style" in layer and "characters" in layer
        for layer in layers
        if layer["type"] == "TEXT" and layer.get("visible", True)
    )
    return DesignNodes(
        detail="full" if has_styles else "partial",
        document=document,
        components={
            key: sets.get(str(entry.get("componentSetId")), entry)["name"]
            for key, entry in components.items()
            if key in used
        },
        styles={key: entry["name"] for key, entry in _table(frame, "styles").items() if key in styles},
        variables={key: entry["name"] for key, entry in _table(frame, "variables").items()},
    )


def check_frame(frame: Node) -> None:
    box = frame.get("absoluteBoundingBox")
    if not frame.get("visible", True):
        raise blocked("frame_hidden", f"Frame {label(frame)} is hidden.", "Show it in Figma, and export it again.")
    if not box or min(box["width"], box["height"]) < 1:
        message = f"Layer {label(frame)} has no area: its `absoluteBoundingBox` is missing or empty."
        raise blocked("frame_empty", message, "Name the frame that holds the design in the recipe.")


def _table(frame: LayerTree, key: str) -> dict[str, dict[str, Any]]:
    table = frame.about.get(key)
    entries = table.items() if isinstance(table, dict) else ()
    return {k: entry for k, entry in entries if isinstance(entry, dict) and isinstance(entry.get("name"), str)}


def _trees(data: Any, about: dict[str, Any], depth: int) -> Iterator[LayerTree]:
    if depth > _MAX_WRAPPERS:
        return
    if isinstance(data, list):
        for entry in data:
            yield from _trees(entry, about, depth + 1)
    elif isinstance(data, dict):
        if "document" in data or "nodes" in data:
            yield from _trees(data.get("document") or data.get("nodes"), about | data, depth + 1)
        elif "id" in data and "type" in data:
            yield LayerTree(data, about)
        else:
            yield from _trees(list(data.values()), about, depth)


def _frames(trees: list[LayerTree]) -> list[LayerTree]:
    """What a designer would call the screens: the frames that lie directly on a page or in a section."""
    frames = []
    stack = [(tree, True) for tree in reversed(trees)]
    while stack:
        tree, is_root = stack.pop()
        if tree.root.get("type") in (*_PAGES, "SECTION"):
            stack.extend((LayerTree(child, tree.about), False) for child in reversed(children(tree.root)))
        elif is_root or (tree.root.get("type") in _FRAMES and tree.root.get("visible") is not False):
            frames.append(tree)
    return frames


def _listing(trees: list[LayerTree]) -> str:
    frames = sorted(_frames(trees), key=lambda frame: frame.root.get("type") != "FRAME")
    if not frames:
        return "It has no frames."
    more = f" and {len(frames) - _MAX_LISTED} more" if len(frames) > _MAX_LISTED else ""
    return f"Its frames: {', '.join(label(frame.root) for frame in frames[:_MAX_LISTED])}{more}."
