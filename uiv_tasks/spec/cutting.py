"""Cutting an icon or a picture out of the design's render, without what lies behind it or on it."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from uiv_tasks.judge.measure.pixels import Array
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import Rect
from uiv_tasks.spec.art import opacity_of, thing_of
from uiv_tasks.spec.part import Part
from uiv_tasks.spec.subject import Subject
from uiv_tasks.system.images import on_white

SAME_COLOR, NEAR_INK = 3, 40
"""Steps of 255 within which a pixel is the backdrop, and within which it is the ink of what lies on top."""
EDGE = 1.5
"""CSS pixels round a shape that hold its antialiasing."""


class Cutter:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._scale = subject, subject.source.scale
        self._render = on_white(Image.open(subject.image))
        scene = subject.scene
        self._things = [thing for thing in (*scene.shapes, *scene.texts) if not thing.unseen]

    def cut(self, part: Part) -> tuple[bytes, str]:
        """Return the PNG, and what is amiss with it."""
        thing, opacity = thing_of(part), opacity_of(self._subject.layers, part)
        window = self._window(part.box)
        pixels = np.asarray(self._render.crop(window), float)
        shown = self._mask(window, thing.shown.grown(EDGE * (thing.kind != "picture")))
        shown &= self._mask(window, self._subject.scene.bounds)
        covered = self._covered(window, pixels, thing) & shown
        pixels = _filled_in(pixels, covered | ~shown, covered)
        ground = np.array(thing.backdrop[:3]) if thing.backdrop else _rim_color(pixels, shown)
        one_ink = len(thing.ink) == 1 and thing.kind != "picture" and (thing.backdrop or _stands_out(thing, ground))
        if one_ink:
            ground = ground if thing.backdrop else self._ground_under(pixels, thing.ink[0])
            pixels, alpha = _in_one_ink(pixels, ground, thing.ink[0], opacity)
        else:
            drawn = np.abs(pixels - ground).max(axis=2) > SAME_COLOR
            alpha = drawn | (thing.kind == "picture" or not thing.backdrop)
            pixels = ground + (pixels - ground) / opacity
        rgba = np.dstack([pixels, alpha * shown * 255]).clip(0, 255).round().astype(np.uint8)
        image = Image.fromarray(rgba)
        (image if rgba[..., 3].min() < 255 else image.convert("RGB")).save(png := BytesIO(), "PNG")
        remarks = {
            "what lay on it is painted over": covered.any(),
            "only a part of it shows in the design": not thing.whole,
            "it has its background in it": not (thing.kind == "picture" or thing.backdrop or one_ink),
        }
        return png.getvalue(), "; ".join(remark for remark, holds in remarks.items() if holds)

    def _ground_under(self, pixels: Array, ink: Color) -> Array:
        """Return, for a drawing on several colours, the nearest pixel that its ink does not touch."""
        inked = np.abs(pixels - ink[:3]).max(axis=2) <= NEAR_INK
        inked = ndimage.binary_dilation(inked, iterations=round(self._scale) + 1)
        return _filled_in(pixels, inked, inked)

    def _window(self, rect: Rect) -> tuple[int, int, int, int]:
        x, y, w, h = (round(value * self._scale) for value in rect.moved(*self._subject.source.origin))
        return x, y, x + max(1, w), y + max(1, h)

    def _mask(self, window: tuple[int, int, int, int], rect: Rect, radius: float = 0) -> Array:
        left, top, right, bottom = window
        x, y, end_x, end_y = self._window(rect)
        mask = Image.new("1", (right - left, bottom - top))
        box = (x - left, y - top, end_x - left - 1, end_y - top - 1)
        ImageDraw.Draw(mask).rounded_rectangle(box, round(radius * self._scale), fill=1)
        return np.array(mask)

    def _covered(self, window: tuple[int, int, int, int], pixels: Array, thing: Thing) -> Array:
        """Return the pixels of what the page draws on it. Other art may stay: its own file covers just the same."""
        covered = np.zeros(pixels.shape[:2], bool)
        for other in self._things:
            # Text shows through the gaps of a drawing that lies on it.
            on_top = other.order > thing.order or (isinstance(other, Text) and thing.kind == "icon")
            if not on_top or not other.shown.clipped(thing.shown).area:
                continue
            inks = [span.type.color for span in other.spans] if isinstance(other, Text) else other.ink
            if isinstance(other, Text) or (other.kind == "icon" and thing.kind == "picture"):
                near = np.zeros_like(covered)
                for ink in filter(None, inks):
                    near |= np.abs(pixels - ink[:3]).max(axis=2) <= NEAR_INK + 255 * (1 - ink.a)
                near &= self._mask(window, other.shown.grown(2 * EDGE))
                covered |= ndimage.binary_dilation(near, iterations=round(EDGE * self._scale) + 1)
            elif not other.art and not other.paint.irregular and other.shown.area < thing.shown.area / 2:
                covered |= self._mask(window, other.shown.grown(EDGE / 2), min(other.paint.radii))
        return covered


def _rim_color(pixels: Array, shown: Array) -> Array:
    return np.asarray(np.median(pixels[shown & ~ndimage.binary_erosion(shown)], axis=0))


def _stands_out(thing: Thing, ground: Array) -> bool:
    """Return whether its ink can be told from an uneven ground by colour alone."""
    return thing.ink[0].a == 1 and bool(np.abs(ground - thing.ink[0][:3]).max() > 2 * NEAR_INK)


def _filled_in(pixels: Array, unknown: Array, smoothed: Array) -> Array:
    """Give each unknown pixel the colour of the nearest known one."""
    if not smoothed.any() or unknown.all():
        return pixels
    nearest = ndimage.distance_transform_edt(unknown, return_distances=False, return_indices=True)
    filled = pixels[tuple(nearest)]
    return np.asarray(np.where(smoothed[..., None], ndimage.gaussian_filter(filled, (2, 2, 0)), filled))


def _in_one_ink(pixels: Array, ground: Array, ink: Color, opacity: float) -> tuple[Array, Array]:
    """Return a drawing's colours and alpha. A pixel's alpha is how far it lies from the ground towards the ink."""
    away, ray = pixels - ground, np.array(ink[:3]) - ground
    alpha = ((away * ray).sum(axis=-1) / np.maximum((ray * ray).sum(axis=-1), 1) / opacity).clip(0, 1)
    return np.broadcast_to(np.array(ink[:3]), pixels.shape), alpha * (np.abs(away).max(axis=2) > 1)
