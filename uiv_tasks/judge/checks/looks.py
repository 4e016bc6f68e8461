"""Asking the two pictures whether paint whose data differs looks the same."""

from itertools import product

import numpy as np

from uiv_tasks.judge.measure.pixels import excess, softened, strongest, window
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.resolve import CORNER_CUT, Scene
from uiv_tasks.judge.scene.things import Shadow, Stroke
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.color import WHITE, Color
from uiv_tasks.model.geometry import Rect, X, Y

MORE_OF_IT, TRACE = 1.5, 0.01  # one picture has more of a colour if it has this many times the share, and a trace
EDGE_SPOT = 4  # pixels on each side of an edge, and along it
SLIGHT = 0.13  # of a patch's own contrast
CORNER_NOISE = 3  # steps of 255
SHADE_AT, SHADE_LENGTH = 2.5, 8  # a shadow is sampled this far from the edge, and this far along it
SHADE_NOISE, SAME_SHADE = 1.6, 0.4  # steps of 255, and a share of the shade itself


def fills_alike(sides: Sides, pair: Pair, expected: Color, actual: Color) -> bool:
    """Return whether each picture has about as much of both colours as the other."""
    design, page = pair.design, pair.page
    if design.backdrop is None and expected.a < 1 or page.backdrop is None and actual.a < 1 or page.kind == "line":
        return False
    colors = expected.over(design.backdrop or WHITE), actual.over(page.backdrop or WHITE)
    within = min(1 + sides.expected.flat_noise, (colors[0].distance(colors[1]) - 1) // 2)
    shares = (
        (sides.expected.share_of(design.shown, color, within), sides.actual.share_of(page.shown, color, within))
        for color in colors
    )
    return all(max(both) <= MORE_OF_IT * min(both) + TRACE for both in shares)


def edges_alike(sides: Sides, pair: Pair) -> bool:
    """Return whether the middle of every edge looks the same, as when neighbours' borders draw the outline."""

    def spot(rect: Rect, edge: int) -> Rect:
        axis = edge % 2
        across = rect.with_span(axis, round(rect.edges[edge]) - EDGE_SPOT, 2 * EDGE_SPOT)
        return across.with_span(1 - axis, round(rect.centre(1 - axis)) - EDGE_SPOT / 2, EDGE_SPOT)

    spots = ((spot(pair.design.shown, edge), spot(pair.page.shown, edge)) for edge in range(4))
    return all(_spots_alike(sides, *both, reach=2, noise=1) for both in spots)


def is_ringed_outside(sides: Sides, pair: Pair, ring: Stroke) -> bool:
    """Return whether the one border of a component lies round its box, where neither picture shows it."""
    if pair.design is not sides.design.canvas or pair.pixels:
        return False
    picture, rect = (sides.expected, pair.design.rect) if pair.design.paint.border else (sides.actual, pair.page.rect)
    edge = Rect(round(rect.centre(X)) - EDGE_SPOT / 2, round(rect.y), EDGE_SPOT, 1)
    rim, inside = (picture.crop(window(edge.moved(0, down))).mean(axis=(0, 1)) for down in (0, round(ring.width) + 1))
    return bool(np.abs(rim - inside).max() <= CORNER_NOISE)


def corners_alike(sides: Sides, pair: Pair, corner: int, size: float) -> bool:
    design, page = (_corner(thing.rect, corner, size) for thing in (pair.design, pair.page))
    return _spots_alike(sides, design, page, reach=1, noise=CORNER_NOISE)


def corner_shows(pair: Pair, corner: int) -> bool:
    return all(thing.shown.contains(_corner(thing.rect, corner, 1), 2) for thing in (pair.design, pair.page))


def corner_is_filled(scene: Scene, corner: int, radius: float) -> bool:
    """Return whether a shape lies where the frame's own rounding would cut it."""
    cut = _corner(scene.bounds, corner, radius * CORNER_CUT)
    squarer = (shape for shape in scene.shapes if not shape.unseen and shape.paint.radii[corner] < radius)
    return any(shape.shown.clipped(cut).area for shape in squarer)


def _corner(rect: Rect, corner: int, size: float) -> Rect:
    x, y = rect.right - size if corner in (1, 2) else rect.x, rect.bottom - size if corner > 1 else rect.y
    return Rect(round(x), round(y), size, size)


def _spots_alike(sides: Sides, design: Rect, page: Rect, *, reach: int, noise: float) -> bool:
    """Return whether two small patches differ by little, for the contrast that they have."""
    b = softened(sides.actual.crop(window(page)))
    a = sides.expected.denoised(softened(sides.expected.crop(window(design))), b)
    contrast = max(int(strongest(np.ptp(pixels, axis=(0, 1)))) for pixels in (a, b))
    return bool(excess(a, b, reach).max() <= max(noise, SLIGHT * contrast))


def surroundings_alike(sides: Sides, pair: Pair, shadows: list[Shadow]) -> bool:
    """Return whether a shadow that one side lacks shows all the same (a wrapper casts it), or does not show at all."""
    if pair.design is sides.design.canvas:
        return False  # what is round a component is in neither picture
    offset, backdrop = -SHADE_AT if all(shadow.inset for shadow in shadows) else SHADE_AT, pair.design.backdrop
    for axis, sign in product((X, Y), (-1, 1)):
        means = []
        for picture, rect in ((sides.expected, pair.design.rect), (sides.actual, pair.page.rect)):
            edge = (rect.end(axis) if sign > 0 else rect.start(axis)) + sign * offset
            strip = rect.with_span(axis, round(edge) - 1, 2)
            strip = strip.with_span(1 - axis, rect.centre(1 - axis) - SHADE_LENGTH / 2, SHADE_LENGTH)
            means.append(picture.crop(window(strip)).mean(axis=(0, 1)))
        # Where both are shaded, one of them by other means, the shades need only be of a kind.
        shade = min(np.abs(mean - backdrop[:3]).max() for mean in means) if backdrop else 0
        if np.abs(means[0] - means[1]).max() > max(SHADE_NOISE, SAME_SHADE * shade) + sides.expected.flat_noise:
            return False
    return True
