"""A small design system under a real Storybook with the designs addon, and its designs in Figma's format.

kit = storybook_app.copy(tmp_path / "kit")     # a project with linked node_modules
storybook_app.add_designs(figma)               # to a `Replay`, under the ids that the stories link to
with storybook_app.serving(kit) as url: ...
"""

import io
import itertools
import shutil
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from tests import made
from tests.apps import npm
from tests.made.layers import box_of, walk

SOURCE = Path(__file__).parent / "storybook"
STORY_TOKEN = "made-up-token-in-a-story"
SERVE = (
    "node node_modules/storybook/dist/bin/dispatcher.js dev --host 127.0.0.1 --port {port} --exact-port"
    " --ci --no-open --no-version-updates --disable-telemetry"
)
LABEL_WIDTHS = {14: 75, 16: 86}
SIZES = {"Small": (6, 12, 14, 20), "Medium": (10, 16, 14, 20), "Large": (12, 24, 16, 24)}
"""The padding above and beside the label, its font size and its line height."""
COLORS = {"Primary": ("#ffffff", "#2563eb", "#1e40af"), "Secondary": ("#111827", "#e5e7eb", "#c4c9d1")}
"""Of the label, the button, and the button under the pointer."""
NOTICES = {"20:1": ("Your order is saved", 320), "21:1": ("Your order is on its way", 480)}
NOTICES |= {"22:1": ("Your order is on its way", 320)}


def copy(root):
    modules = npm.node_modules(SOURCE)
    shutil.copytree(SOURCE, root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("node_modules", ".vite"))
    (root / "node_modules").symlink_to(modules)
    return root


@contextmanager
def serving(root):
    """Run the dev server and give its address."""
    port = npm.free_port()
    own = {"HOME": str(root / ".vite"), "CACHE_DIR": str(root / ".vite"), "STORYBOOK_DISABLE_TELEMETRY": "1"}
    with npm.running(SERVE.format(port=port), root, ready="storybook ready", **own):
        yield f"http://127.0.0.1:{port}"


def add_designs(figma):
    """All are drawn on one sheet, and each layer's render is cut from it."""
    combinations = itertools.product(COLORS, SIZES, ("Default", "Hover"))
    buttons = [_button(index, *values) for index, values in enumerate(combinations)]
    button_set = made.frame("Button", 0, 0, 640, 200, *buttons, id="10:1", type="COMPONENT_SET")
    notices = [_notice(index, id, *rest) for index, (id, rest) in enumerate(NOTICES.items())]
    (entry,) = made.reply(made.frame("Sheet", 0, 0, 640, 400, button_set, *notices))["nodes"].values()
    sheet = Image.open(io.BytesIO(made.draw(entry["document"])))
    tables = {
        "components": {button["id"]: {"name": button["name"], "componentSetId": "10:1"} for button in buttons},
        "componentSets": {"10:1": {"name": "Button"}},
    }
    for layer in walk(entry["document"]):
        if layer["type"] != "TEXT":
            box, png = box_of(layer), io.BytesIO()
            sheet.crop([round(2 * edge) for edge in (box.x, box.y, box.right, box.bottom)]).save(png, "PNG")
            figma.add(layer, png.getvalue(), **tables)


def _button(index, kind, size, state):
    (above, beside, font, line), (ink, *fills) = SIZES[size], COLORS[kind]
    label = made.text("Add to cart", beside, above, size=font, weight=600, line=line, color=ink)
    box = (16 + 156 * (index % 4), 16 + 60 * (index // 4), LABEL_WIDTHS[font] + 2 * beside, line + 2 * above)
    keys = {"id": f"10:{index + 2}", "type": "COMPONENT", "fill": fills[state == "Hover"], "radius": 8}
    layout = made.auto_layout("HORIZONTAL", padding=(above, beside, above, beside))
    return made.frame(f"Type={kind}, Size={size}, State={state}", *box, label, **keys, **layout)


def _notice(index, id, words, width):
    label = made.text(words, 12, 12, size=14, line=20)
    layout = made.auto_layout("HORIZONTAL", padding=(12, 12, 12, 12))
    return made.frame("Notice", 0, 220 + 60 * index, width, 44, label, id=id, fill="#fef3c7", **layout)
