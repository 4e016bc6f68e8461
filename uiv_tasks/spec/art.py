"""The design's icons and pictures, each once and with a name that is safe for a file."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from PIL import Image

from uiv_tasks.judge.measure.pixels import Picture
from uiv_tasks.judge.measure.shapes import unlikeness
from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.scene.design.paint import shown
from uiv_tasks.judge.scene.things import Thing
from uiv_tasks.model.geometry import Rect
from uiv_tasks.spec.arranging import ICON_FRAME
from uiv_tasks.spec.part import Part
from uiv_tasks.system.platform.names import unreserved

SAME_DRAWING = 0.002
"""The share of ink by which two copies of one drawing may differ, as they lie otherwise on the pixels."""
SAME_TONE = 12
"""Steps of 255 by which their mean colours may, in each ninth."""
MOSTLY_HIDDEN = 50
"""A drawing of which less than one part in so many shows is cut down to that part."""
LONGEST_NAME = 40
_SAYS_NOTHING = re.compile(
    r"(vector|group|frame|icon|union|subtract|intersect|exclude|shape|path|combined-shape|rectangle|ellipse|line|mask"
    r"(-group)?|layer|svg|g|container|image(-fill)?|img|button|margin|fill|stroke|oval)?[-\d]*"
)


@dataclass(eq=False)
class Asset:
    stem: str
    kind: Literal["icon", "picture"]
    image_ref: str
    """Of the one image that the picture shows unaltered, if it does."""
    uses: list[Part] = field(default_factory=list)

    @property
    def best(self) -> Part:
        """The use from which to cut it: one that shows whole, and of those the largest."""
        return max(self.uses, key=lambda part: (thing_of(part).whole, round(part.box.area)))


def thing_of(part: Part) -> Thing:
    assert part.thing
    return part.thing


def opacity_of(layers: Layers, part: Part) -> float:
    """Return the opacity that the page must add. A drawing's own is in its file."""
    thing = thing_of(part)
    return thing.opacity if thing.kind == "picture" else thing.opacity / (layers.nodes[part.layer].opacity or 1)


class Catalogue:
    def __init__(self, layers: Layers, picture: Picture, has_originals: bool) -> None:
        """With originals, one file serves every crop of an image."""
        self._layers, self._picture, self._has_originals = layers, picture, has_originals
        self._alike: dict[object, list[Asset]] = defaultdict(list)
        self._stems: Counter[str] = Counter()
        self.assets: list[Asset] = []

    def add(self, part: Part, caption: str) -> Asset:
        """`caption` is the one text beside it, if any. This also settles the part's box, which is the file's."""
        thing = thing_of(part)
        kind: Literal["icon", "picture"] = "picture" if thing.paint.image else "icon"
        bare, hidden = kind == "icon" and part.box == thing.rect, thing.rect.area > MOSTLY_HIDDEN * thing.shown.area
        if bare:
            part.box = _on_pixels(thing.shown if hidden else thing.rect)
        # Copies of one drawing lie otherwise on the pixels, so their boxes may differ by one.
        shares_box = bare and not hidden
        image_ref = self._plain_image(part)
        if image_ref:
            key: object = image_ref, self._has_originals or round(part.box.w / part.box.h, 1)
        else:
            sizes = thing.rect[2:] if shares_box else (*part.box[2:], *thing.rect[2:])
            key = kind, *map(round, sizes), *(color.hex for color in thing.ink)
        alike = self._alike[key]
        asset = next((one for one in alike if image_ref or self._same_drawing(thing_of(one.uses[0]), thing)), None)
        if not asset:
            asset = Asset(self._stem(part, kind, caption), kind, image_ref)
            alike.append(asset)
            self.assets.append(asset)
        elif shares_box and part.box[2:] != (first := asset.uses[0]).box[2:]:
            part.box = first.box.moved(thing.rect.x - thing_of(first).rect.x, thing.rect.y - thing_of(first).rect.y)
        asset.uses.append(part)
        return asset

    def _plain_image(self, part: Part) -> str:
        thing = thing_of(part)
        if not thing.paint.image or thing.paint.gradient or thing.paint.irregular:
            return ""
        stacked = [
            (layer, fill) for layer in (thing.owner, *thing.parts) for fill in shown(self._layers.nodes[layer].fills)
        ]
        if not stacked:  # The image lies behind the layer that was cut out.
            return ""
        layer, top = stacked[-1]
        altered = any(fill.get("filters") or fill.get("rotation") for fill in self._layers.stored[layer]["fills"])
        return top.image_ref if top.scale_mode in ("FILL", "FIT") and top.opacity == 1 and not altered else ""

    def _same_drawing(self, one: Thing, other: Thing) -> bool:
        unlike = unlikeness(self._picture, one.shown, self._picture, other.shown) if one.kind != "picture" else 0
        if unlike is None or unlike > SAME_DRAWING:
            return False
        if len(one.ink) == 1:
            return True
        image, ninths = self._picture.image, (3, 3) if one.kind != "picture" else (12, 12)
        boxes = (thing.shown.clipped(self._picture.bounds).edges for thing in (one, other))
        a, b = (np.asarray(image.resize(ninths, Image.Resampling.BOX, box=box), int) for box in boxes)
        return bool(np.abs(a - b).max() <= SAME_TONE)

    def _stem(self, part: Part, kind: str, caption: str) -> str:
        """Vectors are mostly called "Vector", so the nearest layer with a telling name gives it."""
        layers = self._layers
        near = list(layers.upward(part.layer))
        is_the_design = not part.layer or max(self._picture.bounds[2:]) <= ICON_FRAME
        near = (near if is_the_design else near[:-1])[:4]
        names = (
            _slug(name) for up in near for name in (layers.component(up), layers.label(up).name) if "=" not in name
        )
        stem = next((name for name in names if not _SAYS_NOTHING.fullmatch(name)), _slug(f"{kind} {caption}"))
        stem = unreserved(stem)
        self._stems[stem] += 1
        # No slug has an underscore, so a number cannot make one name another.
        return stem if self._stems[stem] == 1 else f"{stem}_{self._stems[stem]}"


def _slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    plain = re.sub(r"\.(svg|png|jpe?g|webp|gif)\b", "", plain)
    return "-".join(re.findall(r"[a-z0-9]+", plain))[:LONGEST_NAME].strip("-")


def _on_pixels(rect: Rect) -> Rect:
    left, top, right, bottom = rect.grown(-min(0.1, rect.w / 4, rect.h / 4)).edges
    return Rect.between(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))
