"""What a layer is for, by its name or its place: a control, a project's component, or a part of the phone."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.model.geometry import Rect, X

_WORDS = {
    "checkbox": "checkbox", "radio": "radio", "radiobutton": "radio", "switch": "switch", "toggle": "switch",
    "input": "textbox", "textfield": "textbox", "textarea": "textbox", "textbox": "textbox", "searchbar": "textbox",
    "select": "combobox", "dropdown": "combobox", "button": "button", "btn": "button", "link": "link",
}  # fmt: skip
_NOT_A_CONTROL = {
    "group", "list", "bar", "row", "set", "section", "container", "wrapper", "area", "icon", "icons", "label", "text",
    "title", "bg", "background", "card", "page", "screen", "panel", "content",
}  # fmt: skip
MAX_WORDS, MAX_THINGS = 4, 12
"""A longer name is a description, and a layer with more in it is a section."""
WIDEST_TABLET, WIDEST_PHONE = 1100, 480
STATUS_BAR_END, STATUS_BAR_SPAN = 54, 0.7  # a status bar ends this far down, and spans this share of the frame
HOME_BAR_WIDTHS, HOME_BAR_HEIGHT, HOME_BAR_ZONE, CENTRED = (100, 160), 6, 24, 4  # a home indicator, in pixels
_DEVICE_CHROME = ("statusbar", "homeindicator", "homebar")


def asked_role(layers: Layers, layer: int, held: Sequence[Thing]) -> str | None:
    """Return the role that the name of a layer, or of its component, asks for. `held` is what shows in it."""
    role = next(filter(None, (_named_role(name, held) for name in _names(layers, layer))), None)
    return role if role and _can_be_control(layers.nodes[layer].type, role, held) else None


def mapped_names(layers: Layers, layer: int, mapped: Iterable[str]) -> list[str]:
    """Return the keys of a recipe's `components` that name this layer."""
    own = [name.lower() for name in _names(layers, layer)]
    return [name for name in mapped if any(name.lower() in (one, one.split("/")[0].strip()) for one in own)]


def device_chrome(layers: Layers, frame: Rect, layer: int, box: Rect) -> int | None:
    """Return the layer that is a phone's status bar or home indicator, if what shows at `box` is part of one."""
    if frame.w > WIDEST_TABLET:
        return None
    names = {
        up: "".join(filter(str.isalpha, (layers.label(up).name + layers.component(up)).lower()))
        for up in layers.upward(layer)
    }
    named = [up for up, name in names.items() if up and any(word in name for word in _DEVICE_CHROME)]
    slim = box.h <= HOME_BAR_HEIGHT and HOME_BAR_WIDTHS[0] <= box.w <= HOME_BAR_WIDTHS[1]
    home_bar = slim and box.bottom > frame.h - HOME_BAR_ZONE and abs(box.centre(X) - frame.centre(X)) < CENTRED
    status_bar = (
        box.bottom <= STATUS_BAR_END and box.w > STATUS_BAR_SPAN * frame.w and frame.w <= WIDEST_PHONE < frame.h
    )
    return named[-1] if named else layer if home_bar or status_bar else None


def _names(layers: Layers, layer: int) -> tuple[str, str]:
    return layers.component(layer), layers.label(layer).name


def _can_be_control(layer_type: str | None, role: str, held: Sequence[Thing]) -> bool:
    """A plain frame round plain text is often called "Button" only because an importer named it so."""
    bare = layer_type in ("FRAME", "GROUP") and all(isinstance(thing, Text) for thing in held)
    return layer_type != "TEXT" and not (bare and role == "button")


def _named_role(name: str, held: Sequence[Thing]) -> str | None:
    role, worded = _role_in(name)
    if not role or len(held) > MAX_THINGS:
        return None
    texts = [thing.text.lower() for thing in held if isinstance(thing, Text)]
    only_icons = all(thing.kind == "icon" for thing in held)
    # An icon may well be called "link" or "toggle", and a layer may be named after the words in it.
    if (only_icons and role not in ("button", "checkbox")) or (worded and name.lower() in texts):
        return None
    return role


@lru_cache(maxsize=1024)
def _role_in(name: str) -> tuple[str | None, bool]:
    """The role that a name speaks of, and whether it takes more than one word to."""
    if "=" in name:
        return None, False
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    spaced = re.sub(r"(check|text|search|radio|drop)[ _-](box|field|area|bar|button|down)", r"\1\2", spaced)
    segments = [re.findall(r"[a-z]+", segment) for segment in spaced.split("/")]
    words = next((words for words in segments if _WORDS.keys() & set(words)), [])
    roles = [_WORDS[word] for word in words if word in _WORDS]
    # "Icon button" is a button, and "Button icon" is not.
    if not roles or len(words) > MAX_WORDS or words[-1] in _NOT_A_CONTROL or segments[0] in (["icon"], ["icons"]):
        return None, False
    return roles[-1], len(words) > 1
