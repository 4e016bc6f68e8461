"""Drawing made layers in Chromium, as Figma would export them."""

import json
import math
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from html import escape
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.made.layers import SIDES, box_of, reply, walk
from uiv_tasks.model.geometry import Rect

FONTS = Path(__file__).resolve().parents[2] / "recipes" / "demo" / "fonts"


def chromium(playwright):
    """Launch Playwright's own browser where it is installed, else the system's."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    installed = Path(playwright.chromium.executable_path).exists()
    path = None if installed else next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=path, args=["--font-render-hinting=none"])


def save(root, folder, *, scale=2, name="design"):
    """Write `<name>.json` and `<name>.png` into `folder`, and return the recipe's `design` value for them."""
    data = reply(root)
    (entry,) = data["nodes"].values()
    nodes, image = Path(folder) / f"{name}.json", Path(folder) / f"{name}.png"
    image.parent.mkdir(parents=True, exist_ok=True)
    image.write_bytes(draw(entry["document"], scale=scale))
    nodes.write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")
    return {"nodes": str(nodes), "image": str(image)}


def draw(document, *, scale=2):
    """The PNG of a `reply`'s document. Its texts get their ink bounds, and hugging ones their width, rounded up."""
    # Playwright's sync API refuses a thread on which another one is running, as it may be in a test.
    with ThreadPoolExecutor(1) as thread:
        png, boxes = thread.submit(_screenshot, document, scale).result()
    for layer in walk(document):
        if layer["type"] == "TEXT":
            glyphs = Rect(*boxes[layer["id"]]).moved(*box_of(document)[:2])
            layer["absoluteRenderBounds"] = dict(zip(layer["absoluteBoundingBox"], _ink(layer, glyphs), strict=True))
            if _hugs(layer):
                layer["absoluteBoundingBox"]["width"] = math.ceil(glyphs.w)
    return png


def _ink(layer, glyphs):
    """A text's render bounds are its ink, however large its box. These fractions of the font size are Inter's."""
    size, descends = layer["style"]["fontSize"], set(layer["characters"]) & set("gjpqy,")
    bottom = glyphs.bottom - (0.03 if descends else 0.24) * size
    ink = Rect.between(glyphs.x + 0.05 * size, glyphs.y + 0.24 * size, glyphs.right - 0.05 * size, bottom)
    return [round(length, 2) for length in ink]


def _screenshot(document, scale):
    box = box_of(document)
    head = f'<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="{(FONTS / "inter.css").as_uri()}">'
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, chromium(playwright) as browser:
        canvas = Path(folder) / "canvas.html"
        canvas.write_text(f'{head}<body style="margin:0">{_markup(document, box)}', encoding="utf-8")
        page = browser.new_page(viewport={"width": round(box.w), "height": round(box.h)}, device_scale_factor=scale)
        page.goto(canvas.as_uri())
        page.evaluate("document.fonts.ready")
        boxes = page.locator("[id]").evaluate_all(Path(__file__).with_name("text_boxes.js").read_text())
        return page.screenshot(omit_background=True), dict(boxes)


def _hugs(layer):
    return layer.get("visible", True) and layer.get("style", {}).get("textAutoResize") == "WIDTH_AND_HEIGHT"


def _markup(layer, parent):
    box = box_of(layer)
    style = {"position": "absolute", "left": f"{box.x - parent.x}px", "top": f"{box.y - parent.y}px"}
    style |= {"width": f"{box.w}px", "height": f"{box.h}px", "opacity": layer.get("opacity", 1)}
    if not layer.get("visible", True):
        style["visibility"] = "hidden"
    if layer["type"] == "TEXT":
        style, inside = style | _type(layer), layer.pop("drawn_as", None) or escape(layer["characters"])
    elif layer["type"] == "VECTOR":
        inside = _path(layer)
    else:
        style |= _surface(layer)
        children = layer.get("children", [])[:: -1 if layer.get("itemReverseZIndex") else 1]
        inside = "".join(_markup(child, box) for child in children) + _border(layer)
    return f'<div id="{layer["id"]}" style="{";".join(f"{k}:{v}" for k, v in style.items())}">{inside}</div>'


def _color(color, opacity=1):
    return f"rgb({color['r'] * 255:.0f} {color['g'] * 255:.0f} {color['b'] * 255:.0f} / {color['a'] * opacity})"


def _paint(paints):
    if not paints:
        return "none"
    paint = paints[-1]
    if paint["type"] == "SOLID":
        return _color(paint["color"], paint.get("opacity", 1))
    start, end, _ = paint["gradientHandlePositions"]
    towards = " ".join(side for side, axis in (("bottom", "y"), ("right", "x")) if end[axis] > start[axis])
    stops = ", ".join(f"{_color(stop['color'])} {stop['position']:%}" for stop in paint["gradientStops"])
    return f"linear-gradient(to {towards}, {stops})"


def _type(layer):
    style = layer["style"]
    return {
        "font": f"{style['fontWeight']} {style['fontSize']}px/{style['lineHeightPx']}px {style['fontFamily']}",
        "letter-spacing": f"{style['letterSpacing']}px",
        "text-align": style["textAlignHorizontal"].lower().replace("justified", "justify"),
        "color": _paint(layer["fills"]),
        "white-space": "pre-wrap",
    } | ({"width": "max-content"} if _hugs(layer) else {})


def _surface(layer):
    shadows = [
        f"{e['offset']['x']}px {e['offset']['y']}px {e['radius']}px {e['spread']}px {_color(e['color'])}"
        for e in layer["effects"]
    ]
    return {
        "background": _paint(layer["fills"]),
        "border-radius": "50%" if layer["type"] == "ELLIPSE" else f"{layer.get('cornerRadius', 0)}px",
        "box-shadow": ", ".join(shadows) or "none",
        "overflow": "hidden" if layer.get("clipsContent") else "visible",
    }


def _border(layer):
    if not layer["strokes"]:
        return ""
    weights = layer.get("individualStrokeWeights") or dict.fromkeys(SIDES, layer["strokeWeight"])
    widths = " ".join(f"{weights[side]}px" for side in SIDES)
    border = f"border:solid {_paint(layer['strokes'])};border-width:{widths};border-radius:inherit"
    return f'<div style="position:absolute;inset:0;{border}"></div>'


def _path(layer):
    paint = (
        f'fill="{_paint(layer["fills"])}" stroke="{_paint(layer["strokes"])}" stroke-width="{layer["strokeWeight"]}"'
    )
    path = f'<path d="{layer["fillGeometry"][0]["path"]}" {paint} stroke-linecap="round" stroke-linejoin="round"/>'
    return f'<svg width="1" height="1" style="position:absolute;overflow:visible">{path}</svg>'
