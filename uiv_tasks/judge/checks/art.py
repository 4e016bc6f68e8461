"""Visual: pictures and gradients, compared by their pixels once they are laid over each other."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from uiv_tasks.judge.checks.about import about
from uiv_tasks.judge.checks.colors import opacity_finding
from uiv_tasks.judge.checks.icons import check_icon, other_icon
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.by_layers.leftovers import SMALL_ART
from uiv_tasks.judge.measure.pixels import Array, Picture, apart, blot, excess, softened, strongest
from uiv_tasks.judge.measure.shapes import unlikeness
from uiv_tasks.judge.scene.page import values
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import Rect

OTHER_PICTURE = 0.02
"""The share of a picture that must be plainly different."""
OTHER_GRADIENT = 5
THUMBNAIL = 160
_FITS = {"FILL": "cover", "FIT": "contain"}


def check_art(sides: Sides, pair: Pair, above: list[Pair | Rect]) -> Iterator[Finding]:
    """`above` is what lies on it and is checked by itself: pairs, and the places of things without a counterpart."""
    design, page = pair.design, pair.page
    plain = pair.by_ink and design.whole and page.whole and not above
    if plain and (unlike := unlikeness(sides.expected, pair.expected, sides.actual, pair.actual)) is not None:
        yield from check_icon(sides, pair, unlike)
    elif design.art or page.art:
        yield from _picture(sides, pair, above)
    elif design.paint.textured or page.paint.textured:
        yield from _gradient(sides, pair, above)


def _overlaid(sides: Sides, pair: Pair, above: list[Pair | Rect], limit: int) -> tuple[Array, Array, Array] | None:
    """Both at one small size, and which of those pixels count."""
    ours, theirs = pair.expected, pair.actual
    if pair.design.shown != pair.design.rect or pair.page.shown != pair.page.rect:
        dx, dy = theirs.x - ours.x, theirs.y - ours.y
        ours = pair.design.shown.clipped(pair.page.shown.moved(-dx, -dy))
        theirs = ours.moved(dx, dy)
    ours, theirs = ours.clipped(sides.expected.bounds), theirs.clipped(sides.actual.bounds)
    if min(*ours[2:], *theirs[2:]) < 3:
        return None
    scale = min(1, limit / max(ours.w, ours.h))
    size = max(3, round(ours.w * scale)), max(3, round(ours.h * scale))
    counted = np.ones(size[::-1], bool)
    for side, frame in enumerate((ours, theirs)):
        rects = [_cast_by(thing, side).grown(3) for thing in above]
        corner = max(*pair.design.paint.radii, *pair.page.paint.radii) * 0.6
        rects += [
            Rect(x, y, 0, 0).grown(corner) for x in (frame.x, frame.right) for y in (frame.y, frame.bottom) if corner
        ]
        sx, sy = size[0] / frame.w, size[1] / frame.h
        scaled = [Rect((r.x - frame.x) * sx, (r.y - frame.y) * sy, r.w * sx, r.h * sy) for r in rects]
        blot(counted, (0, 0, *size), scaled)
    # An edge on a half pixel, once softened, reaches two pixels in.
    rim = [0, 1, -2, -1] if min(size) > 6 else [0, -1]
    counted[rim] = counted[:, rim] = False
    return _resized(sides.expected, ours, size), _resized(sides.actual, theirs, size), counted


def _cast_by(thing: Pair | Rect, side: int) -> Rect:
    """The area that something lying on top changes, its shadows included."""
    if isinstance(thing, Rect):
        return thing
    rect = (thing.expected, thing.actual)[side]
    shadows = [shadow for shadow in (*thing.design.paint.shadows, *thing.page.paint.shadows) if not shadow.inset]
    differ = list(map(str, thing.design.paint.shadows)) != list(map(str, thing.page.paint.shadows))
    moved = thing.expected.distance(thing.actual) > 1
    return Rect.around([rect, *(rect.moved(s.x, s.y).grown(s.blur + s.spread) for s in shadows if differ or moved)])


def _resized(picture: Picture, rect: Rect, size: tuple[int, int]) -> Array:
    return np.asarray(picture.image.resize(size, Image.Resampling.BOX, box=rect.edges))


def _picture(sides: Sides, pair: Pair, above: list[Pair | Rect]) -> Iterator[Finding]:
    (_, _, w, h), (_, _, page_w, page_h) = pair.design.shown, pair.page.shown
    resized = min(
        abs(a.w - b.w) + abs(a.h - b.h) for a, b in ((pair.expected, pair.actual), (pair.design.shown, pair.page.shown))
    )
    rescaled = pair.design.whole and pair.page.whole and abs(w * page_h - h * page_w) <= 0.01 * w * h
    overlaid = _overlaid(sides, pair, above, THUMBNAIL)
    if overlaid is None or (resized > sides.tolerances.length + 1 and not rescaled and not pair.by_ink):
        return  # A picture of another shape is cropped otherwise too; its size is the row.
    if apart(overlaid[0], overlaid[1])[overlaid[2]].max(initial=0) <= 5:
        return
    ours, theirs, counted = softened(overlaid[0]), softened(overlaid[1]), overlaid[2]
    contrast = max(int(strongest(np.ptp(pixels[counted], axis=0))) for pixels in (ours, theirs))
    off = excess(ours, theirs, 1)[counted] > np.clip(0.15 * contrast, 5, 20)
    wide = max(pair.expected[2:]) > SMALL_ART
    if off.mean() <= OTHER_PICTURE * (0.25 if wide and pair.design.kind == "box" and pair.design.backdrop else 1):
        return
    if faded := opacity_finding(sides, pair):
        yield faded
    elif pair.design.kind != "picture" and (not wide or pair.design.kind == "icon"):
        yield other_icon(sides, pair)
    else:
        yield _other_picture(sides, pair)


def _other_picture(sides: Sides, pair: Pair) -> Finding:
    name = sides.layers.label(pair.design.owner).name
    if not pair.page.art:
        fix = f'Show the design\'s picture "{name}" in {{}}.'
        return about(sides, pair, "visual", "picture", name, "no picture", fix=fix, changes=[])
    if misfit := _misfit(sides, pair):
        return about(sides, pair, "visual", *misfit, confidence="MEDIUM")
    return about(
        sides,
        pair,
        "visual",
        "picture",
        "the design's picture",
        "another picture or crop",
        fix=f'Show the picture of the layer "{name[:40]}" in {{}}, cropped as it is there.',
        changes=[],
        question="This picture is not the one in the design. Is it content that may differ?",
        confidence="MEDIUM",
        group=sides.dom.style_group(pair.page.owner),
    )


def _misfit(sides: Sides, pair: Pair) -> tuple[str, str, str] | None:
    """The property, and its right and present values, where the picture is fitted to its box in another way."""
    fills = sides.layers.nodes[pair.design.owner].fills
    wanted = next((_FITS.get(fill.scale_mode) for fill in fills if fill.scale_mode), None)
    entry, style = sides.dom.elements[pair.page.owner], sides.dom.style(pair.page.owner)
    if entry.aspect:
        name, present = "object-fit", style.get("object-fit", "fill")
        matters = present == "none" or abs(entry.aspect * pair.actual.h / pair.actual.w - 1) > 0.03
    else:
        name, present = "background-size", style.get("background-size", "")
        matters = present in ("auto", "cover", "contain")
    return (name, wanted, present) if wanted and matters and wanted != present else None


def _gradient(sides: Sides, pair: Pair, above: list[Pair | Rect]) -> Iterator[Finding]:
    ours, theirs = pair.design.paint, pair.page.paint
    overlaid = _overlaid(sides, pair, above, THUMBNAIL // 2)
    if overlaid is None or overlaid[2].sum() < 4:
        return
    off = float(np.percentile(excess(overlaid[0], overlaid[1], 1)[overlaid[2]], 97))
    stops = [[Color.from_hex(color) for color in values.HEX.findall(paint.gradient)] for paint in (ours, theirs)]
    recolored = len(stops[0]) == len(stops[1]) and all(
        max((a.distance(b) for a, b in zip(stops[0], order, strict=True) if a.a or b.a), default=0)
        > sides.tolerances.color
        for order in (stops[1], stops[1][::-1])
    )
    if off <= (1.5 if recolored else OTHER_GRADIENT * (3 if ours.irregular or theirs.irregular or ours.blur else 1)):
        return
    written = [paint.gradient or paint.fill.hex for paint in (ours, theirs)]
    if faded := opacity_finding(sides, pair):
        yield faded
    elif written[0] != written[1]:
        name = "background-image" if ours.gradient else "background" if theirs.gradient else "background-color"
        yield about(sides, pair, "visual", name, *written)
