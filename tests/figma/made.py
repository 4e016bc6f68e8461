"""A small design in Figma's format, and items that use it."""

from io import BytesIO
from pathlib import Path

import msgspec
from PIL import Image, ImageDraw

from uiv_tasks.formats.design import DesignNodes, DesignSource
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.schema import Recipe

PAGE = """<!doctype html><html lang="en"><title>Card</title><body style="margin:0;height:200px;background:#fff">
<div style="position:absolute;left:20px;top:20px;width:120px;height:60px;background:#3366cc"></div></body></html>"""
"""A page that matches `frame()`."""


def box(x, y, width, height):
    return {"x": x, "y": y, "width": width, "height": height}


def solid(r, g, b):
    return [{"type": "SOLID", "blendMode": "NORMAL", "color": {"r": r, "g": g, "b": b, "a": 1}}]


def frame(node="1:2", name="Home", width=320, height=200, **fields):
    """A white frame with one blue card."""
    card = {
        "id": f"{node}01",
        "name": "Card",
        "type": "RECTANGLE",
        "absoluteBoundingBox": box(120, 70, 120, 60),
        "absoluteRenderBounds": box(120, 70, 120, 60),
        "fills": solid(0.2, 0.4, 0.8),
        "strokes": [],
        "effects": [],
    }
    bounds = box(100, 50, width, height)
    return {
        "id": node,
        "name": name,
        "type": "FRAME",
        "absoluteBoundingBox": bounds,
        "absoluteRenderBounds": dict(bounds),
        "clipsContent": True,
        "fills": solid(1, 1, 1),
        "strokes": [],
        "effects": [],
        "children": [card],
    } | fields


def picture(width=320, height=200, scale=2.0):
    image = Image.new("RGBA", (round(width * scale), round(height * scale)), "white")
    ImageDraw.Draw(image).rectangle((20 * scale, 20 * scale, 140 * scale - 1, 80 * scale - 1), fill="#3366cc")
    return image


def encoded(image, format="PNG", **options):
    content = BytesIO()
    image.save(content, format, **options)
    return content.getvalue()


def png(width=320, height=200, scale=2.0):
    return encoded(picture(width, height, scale))


def want(root: Path, name="home", env=None, **keys) -> tuple[Item, Path]:
    """An item and its folder, as `figma.export` takes them."""
    recipe = msgspec.convert({"url": "page.html", **keys}, Recipe)
    return Item(name, root, recipe, recipe, env or {}), root / "specifications" / name / "ui-verification"


def source(folder: Path) -> DesignSource:
    return msgspec.json.decode((folder / "figma-source.json").read_bytes(), type=DesignSource)


def nodes(folder: Path) -> DesignNodes:
    return msgspec.json.decode((folder / "figma-nodes.json").read_bytes(), type=DesignNodes)


def contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}
