"""An icon, a picture or a small box as it is drawn. The sweep looks at larger boxes."""

from collections.abc import Iterator

from uiv_tasks.judge.checks.drawn.surroundings import Surroundings
from uiv_tasks.judge.checks.drawn.verdict import DRAWING_INK, DRAWN, OTHER_DRAWING, PICTURE_BLUR, Unlike, times
from uiv_tasks.judge.measure.drawings import (
    LARGEST,
    MARGIN,
    DrawingDifference,
    compare_drawings,
    compare_shapes,
    detail_ratio,
)
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.judge.sides import Sides

SMALLEST, SMALLEST_PICTURE = 5, 32  # pixels on the short side
USUAL_ICON = 32  # pixels: the limit is for an icon up to this size, and grows with a larger one
CORNER = 0.3  # of its radius: how far a rounded corner cuts into a picture


def shape_as_drawn(
    sides: Sides, pair: Pair, surroundings: Surroundings, pushed: bool, recolored: bool
) -> Iterator[Unlike]:
    """Yield the ways in which it plainly differs.

    `pushed` says that a shift explains what the page cuts off, and `recolored` that it or its ground has a colour row.
    """
    design, page, there, here = pair.design, pair.page, pair.expected, pair.actual
    short, art = min(*there[2:], *here[2:]), design.art or page.art
    if short < SMALLEST or pair.alike or isinstance(design, Text) or not (art or max(there[2:]) <= LARGEST):
        return
    resized = max(abs(there.w - here.w), abs(there.h - here.h)) > sides.place_tolerance
    if pushed or not design.whole or not sides.expected.bounds.contains(there, 1) or resized:
        DRAWN.cannot_tell(pair, "It has another size, or does not show whole.")
        return
    if "picture" in (design.kind, page.kind) and design.kind != "icon" and short >= SMALLEST_PICTURE:
        yield from (one for one in _picture(sides, pair, surroundings) if not (recolored and one.follows_color))
    elif surroundings.crossed(pair):
        DRAWN.cannot_tell(pair, "Something else lies across it.")
    else:
        found = _in_any_color(sides, pair) if recolored else compare_drawings(sides.expected, there, sides.actual, here)
        alone = not any(surroundings.intruders(pair, side, rect, MARGIN) for side, rect in enumerate((there, here)))
        weighed = art and alone and DRAWN.differs(pair, 1.0, times(found.ink), DRAWING_INK - 1)
        if weighed:
            yield Unlike.HEAVIER if found.ink > 1 else Unlike.LIGHTER
        if DRAWN.differs(pair, 0, found.opposite, OTHER_DRAWING * max(1, min(short, LARGEST) / USUAL_ICON) ** 2):
            yield Unlike.SHAPE


def _in_any_color(sides: Sides, pair: Pair) -> DrawingDifference:
    """A thin stroke never shows its full colour. So ink is also weighed by the declared one, and both must agree."""
    crops = sides.expected, pair.expected, sides.actual, pair.actual
    found, design, page = compare_shapes(*crops), _declared_contrast(pair.design), _declared_contrast(pair.page)
    declared = compare_drawings(*crops).ink * design / page if design and page else 1
    return found._replace(ink=min(found.ink, declared, key=times))


def _declared_contrast(thing: Thing) -> float:
    """Return how far a drawing's one colour is from its ground, or 0 where that is not known."""
    ground = thing.backdrop
    return thing.ink[0].over(ground).distance(ground) if ground and len(thing.ink) == 1 else 0


def _picture(sides: Sides, pair: Pair, surroundings: Surroundings) -> Iterator[Unlike]:
    inset = MARGIN + CORNER * max(*pair.design.paint.radii, *pair.page.paint.radii)
    rects = [rect.grown(-min(inset, min(rect[2:]) / 4)) for rect in (pair.expected, pair.actual)]
    covered = [
        rect.moved(-own.x, -own.y) for side, own in enumerate(rects) for rect in surroundings.intruders(pair, side, own)
    ]
    ratio = detail_ratio(sides.expected, rects[0], sides.actual, rects[1], covered)
    ratio = min(1, ratio) if sides.expected.noisy else ratio  # saving may have blurred the design
    if DRAWN.differs(pair, 1.0, times(ratio), PICTURE_BLUR - 1):
        yield Unlike.BLURRED if ratio < 1 else Unlike.SHARPER
