"""Visual: an icon's shape and colour."""

import numpy as np

from uiv_tasks.judge.check import Check, Effect, LookOf, Threshold
from uiv_tasks.judge.checks.colors import opacity_finding, same_color
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.match.by_layers.leftovers import SMALL_ART
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.color import WHITE, Color

OTHER_SHAPE = Threshold(0.07, "This share of one drawing's ink must be clear of the other's.")
OTHER_INK = Threshold(40, "Where declared colours do not decide, inks must differ by about this many steps of 255.")
SHOWS_IN_INK = Threshold(1 / 3, "This share of a difference between declared colours must show in the pictures.")
INK_NOISE = Threshold(4, "What must show in the pictures may fall short by this many steps of 255.")
ICON = Check(
    "art.icon",
    "visual",
    "icon",
    Effect.CHANGES_DRAWING | Effect.MOVES,
    (OTHER_SHAPE,),
    look=LookOf.SHAPE,
    inferred=True,
)
ICON_COLOR = Check("art.icon-color", "visual", "icon color", Effect.RECOLORS, (SHOWS_IN_INK, INK_NOISE, OTHER_INK))
ON_A_PICTURE = 4  # there thin strokes take on what is behind them, so their ink is this many times as rough
THINNED, THICKENED = 0.72, 1.35  # what antialiasing does to a stroke's contrast
NAME_LIMIT = 40


def check_icon(sides: Sides, pair: Pair, unlike: float) -> Finding | None:
    """`unlike` is the share of ink by which the two drawings are not one shape."""
    if ICON.differs(pair, 0.0, unlike, OTHER_SHAPE):
        return other_icon(sides, pair)
    drawn, shown = sides.expected.ink_color(pair.expected), sides.actual.ink_color(pair.actual)
    if not drawn or not shown:
        ICON_COLOR.cannot_tell(pair, "It lies on no plain ground.")
        return None
    return _color(sides, pair, drawn, shown)


def _color(sides: Sides, pair: Pair, drawn: Color, shown: Color) -> Finding | None:
    """Compare the declared colours where both sides have them, else the inks seen in the pictures."""
    design, page = pair.design, pair.page
    wanted, found = (thing.ink or [color for color in (thing.paint.fill,) if color.a] for thing in (design, page))
    lacking = [a for a in wanted if not any(same_color(a, design, b, page, sides.tolerances.color) for b in found)]
    ground, apart = design.backdrop or WHITE, drawn.distance(shown)
    if found and lacking:
        expected, actual = _behind(drawn, wanted, ground), _behind(shown, found, page.backdrop or ground)
        if expected and actual and expected in lacking:
            least = SHOWS_IN_INK * expected.over(ground).distance(actual.over(ground)) - INK_NOISE
            if apart >= least:
                ICON_COLOR.decided(pair, True, expected, actual, sides.tolerances.color, key="color")
                return opacity_finding(sides, pair, expected, actual) or recolored(sides, pair, expected, actual)
    vouched_for, rough = wanted and found and not lacking, 1 if design.backdrop else ON_A_PICTURE
    limit = rough * OTHER_INK / 2
    if not ICON_COLOR.decided(pair, _off_ray(drawn, shown, ground) > limit, drawn, shown, limit):
        return None
    if vouched_for and apart <= 2 * OTHER_INK:
        ICON_COLOR.excused(pair, "The declared colours agree, and the inks are near enough.")
        return None
    if sides.expected.noise_explains(pair.expected, sides.actual, pair.actual):
        ICON_COLOR.excused(pair, "Noise in the design's picture explains it.")
        return None
    if vouched_for and _off_ray(drawn, shown, ground, thinned=0) <= OTHER_INK / 2:
        ICON_COLOR.excused(
            pair, "The colour is right, in strokes too thin to show it. Comparing as drawn judges those."
        )
        return None
    finding = recolored(sides, pair, wanted[0] if len(wanted) == 1 else drawn, shown)
    finding.confidence, finding.inferred = "MEDIUM", True
    return opacity_finding(sides, pair) or finding


def _off_ray(color: Color, seen: Color, ground: Color, thinned: float = THINNED) -> float:
    """Return how far `seen` is from `color` thinned or thickened by antialiasing."""
    ray, point = np.subtract(color[:3], ground[:3]), np.subtract(seen[:3], ground[:3])
    share = np.clip(ray @ point / (ray @ ray or 1), thinned, THICKENED)
    return float(np.abs(point - share * ray).max())


def _behind(seen: Color, declared: list[Color], ground: Color) -> Color | None:
    """Return the declared colour that made the ink that is seen."""
    off = {color: _off_ray(color.over(ground), seen, ground) for color in declared}
    best = min(declared, key=lambda color: (round(off[color] / INK_NOISE), color.over(ground).distance(seen)))
    return best if off[best] < OTHER_INK else None


def recolored(sides: Sides, pair: Pair, expected: Color, actual: Color) -> Finding:
    names = ("color", "fill", "stroke", "background-color")
    changes = [Change((pair.page.owner,), name, actual.hex, expected.hex) for name in names]
    fix = f"Draw the icon {{}} in {expected.hex}."
    return Finding.for_pair(sides, pair, ICON_COLOR, expected.hex, actual.hex, fix=fix, changes=changes)


def icon_name(sides: Sides, layer: int) -> str:
    """Return the name of the instance round a vector, since vectors are mostly called "Vector"."""
    layers = sides.layers
    instances = (up for up in layers.upward(layer) if layers.nodes[up].type in ("INSTANCE", "COMPONENT"))
    box = layers.boxes[named := next(instances, layer)]
    return layers.label(named if box and max(box[2:]) <= SMALL_ART else layer).name[:NAME_LIMIT]


def thing_name(sides: Sides, thing: Thing) -> str:
    return (thing.text if isinstance(thing, Text) else icon_name(sides, thing.owner))[:NAME_LIMIT]


def other_icon(sides: Sides, pair: Pair) -> Finding:
    name = icon_name(sides, pair.design.owner)
    fix = f'Replace the icon {{}} with the design\'s: export the layer "{name}" from Figma.'
    return Finding.for_pair(sides, pair, ICON, name, "another shape", fix=fix, changes=[])
