"""Visual: an icon's shape and colour."""

from collections.abc import Iterator

import numpy as np

from uiv_tasks.judge.checks.about import about
from uiv_tasks.judge.checks.colors import opacity_finding, same_color
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.match.by_layers.leftovers import SMALL_ART
from uiv_tasks.judge.measure.shapes import DIFFERENT
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.color import WHITE, Color
from uiv_tasks.model.geometry import X, Y

OTHER_INK = 40
"""Steps of 255 by which two inks, read from pixels, must differ."""


def check_icon(sides: Sides, pair: Pair, unlike: float) -> Iterator[Finding]:
    """`unlike` is how far the two drawings are from being one shape."""
    drawn, shown = sides.expected.ink_color(pair.expected), sides.actual.ink_color(pair.actual)
    if unlike > DIFFERENT:
        yield other_icon(sides, pair)
    elif drawn and shown and (finding := _color(sides, pair, drawn, shown)):
        yield finding


def _color(sides: Sides, pair: Pair, drawn: Color, shown: Color) -> Finding | None:
    """By the declared colours where both sides have them, else by the inks seen in the pictures."""
    design, page = pair.design, pair.page
    ours, theirs = (thing.ink or [color for color in (thing.paint.fill,) if color.a] for thing in (design, page))
    lacking = [a for a in ours if not any(same_color(a, design, b, page, sides.tolerances.color) for b in theirs)]
    ground, apart = design.backdrop or WHITE, drawn.distance(shown)
    if theirs and lacking:
        expected, actual = _behind(drawn, ours, ground), _behind(shown, theirs, page.backdrop or ground)
        # Ink read from pixels is rough, but a large difference in the data must show in it.
        if (
            expected in lacking
            and expected
            and actual
            and apart >= expected.over(ground).distance(actual.over(ground)) / 3 - 4
        ):
            return opacity_finding(sides, pair, expected, actual) or _recolored(sides, pair, expected, actual)
    vouched_for = ours and theirs and not lacking
    rough = 1 if design.backdrop else 4  # on a picture, thin strokes take on what is behind them
    if _off_ray(drawn, shown, ground) <= rough * OTHER_INK / 2 or (vouched_for and apart <= 2 * OTHER_INK):
        return None
    finding = _recolored(sides, pair, ours[0] if len(ours) == 1 else drawn, shown)
    finding.confidence = "MEDIUM"
    return opacity_finding(sides, pair) or finding


def _off_ray(color: Color, seen: Color, ground: Color) -> float:
    """How far `seen` is from `color` thinned or thickened by antialiasing."""
    ray, point = np.subtract(color[:3], ground[:3]), np.subtract(seen[:3], ground[:3])
    share = np.clip(ray @ point / (ray @ ray or 1), 0.72, 1.35)
    return float(np.abs(point - share * ray).max())


def _behind(seen: Color, declared: list[Color], ground: Color) -> Color | None:
    """Which declared colour made the ink that is seen."""
    best = min(
        declared,
        key=lambda color: (round(_off_ray(color.over(ground), seen, ground) / 4), color.over(ground).distance(seen)),
    )
    return best if _off_ray(best.over(ground), seen, ground) < OTHER_INK else None


def _recolored(sides: Sides, pair: Pair, expected: Color, actual: Color) -> Finding:
    names = ("color", "fill", "stroke", "background-color")
    changes = [Change((pair.page.owner,), name, actual.hex, expected.hex) for name in names]
    fix = f"Draw the icon {{}} in {expected.hex}."
    return about(sides, pair, "visual", "icon color", expected.hex, actual.hex, fix=fix, changes=changes)


def icon_name(sides: Sides, layer: int) -> str:
    """Vectors are mostly called "Vector": the instance round them has the telling name."""
    layers = sides.layers
    named = next((up for up in layers.upward(layer) if layers.nodes[up].type in ("INSTANCE", "COMPONENT")), layer)
    box = layers.boxes[named]
    return layers.label(named if box and max(box[2:]) <= SMALL_ART else layer).name[:40]


def thing_name(sides: Sides, thing: Thing) -> str:
    return (thing.text if isinstance(thing, Text) else icon_name(sides, thing.owner))[:40]


def other_icon(sides: Sides, pair: Pair) -> Finding:
    name = icon_name(sides, pair.design.owner)
    fix = f'Replace the icon {{}} with the design\'s: export the layer "{name}" from Figma.'
    return about(sides, pair, "visual", "icon", name, "another shape", fix=fix, changes=[], moves=(X, Y))
