"""The design of the Vite app's orders page: a made sample in Figma's format."""

import json
from pathlib import Path

from tests.made import auto_layout, ellipse, frame, gradient, rectangle, save, text
from tests.made.layers import walk

INK = "#1f2a24"
ORDERS = [
    ("Morning Assam", "Packed and on its way", ("#b45309", "#fcd34d")),
    ("Spring Sencha", "Waiting at the depot", ("#15803d", "#bef264")),
    ("Evening Rooibos", "Delivered to your door", ("#9f1239", "#fdba74")),
]


def card(index, name, state, colors):
    return frame(
        "Card",
        *(0, index * 504, 640, 480),
        rectangle("Photo", 24, 24, 592, 360, fill=gradient(*colors, towards="right")),
        text(name, 24, 400, size=20, weight=600, line=28, color=INK),
        text(state, 24, 432, color="#5b6660"),
        fill="#ffffff",
        radius=16,
    )


def page():
    header = frame(
        "Header",
        *(0, 0, 720, 64),
        ellipse("Live", 40, 26, 12, 12, fill="#4ade80"),
        text("Tea orders", 64, 20, weight=600, color="#ffffff"),
        fill=INK,
        **auto_layout("HORIZONTAL", 12, (0, 40, 0, 40), align="CENTER"),
    )
    title = text("Your orders", 40, 104, size=32, weight=600, line=40, color=INK)
    cards = [card(index, *order) for index, order in enumerate(ORDERS)]
    orders = frame("Orders", 40, 168, 640, 1488, *cards, **auto_layout("VERTICAL", 24))
    return frame("Orders page", 0, 0, 720, 1696, header, title, orders, fill="#f4f1ea")


def write(folder):
    """Write orders.json and orders.png. The photos are drawn as gradients, and described as Figma describes images."""
    nodes = Path(save(page(), folder, scale=1, name="orders")["nodes"])
    data = json.loads(nodes.read_text(encoding="utf-8"))
    for layer in walk(data["nodes"]["1:1"]["document"]):
        if layer["name"] == "Photo":
            layer["fills"] = [{"blendMode": "NORMAL", "type": "IMAGE", "scaleMode": "FILL", "imageRef": layer["id"]}]
    nodes.write_text(json.dumps(data), encoding="utf-8")
