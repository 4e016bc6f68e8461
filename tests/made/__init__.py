"""Made designs in Figma's REST format, for the demo and for tests that must hold without real Figma data.

    from tests.made import auto_layout, frame, save, text

    label = text("Pay", 20, 12, size=16, weight=600, color="#ffffff")
    button = frame("Button", 40, 40, 120, 48, label, fill="#2563eb", radius=8, component="Button")
    save(frame("Checkout", 0, 0, 400, 200, button, fill="#ffffff"), folder)   # design.json and design.png

Coordinates are from the parent's top left. `reply(root)` gives the JSON alone, with no browser. The picture is drawn
from the layers, each at its absolute place, so it owes nothing to the page that it is compared with. Text is Inter,
weights 400 to 700: a page gets the same font by linking `FONTS / "inter.css"`.
"""

from tests.made.drawing import FONTS, chromium, draw, save
from tests.made.layers import (
    auto_layout,
    ellipse,
    frame,
    gradient,
    rectangle,
    reply,
    shadow,
    solid,
    text,
    vector,
)

__all__ = [
    "FONTS",
    "auto_layout",
    "chromium",
    "draw",
    "ellipse",
    "frame",
    "gradient",
    "rectangle",
    "reply",
    "save",
    "shadow",
    "solid",
    "text",
    "vector",
]
