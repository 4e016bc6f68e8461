"""Measuring what the design's picture draws along the edges of a box or a line."""

import numpy as np

from uiv_tasks.judge.match.by_pixels.edges import straight_part
from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.measure.ink import LUMA
from uiv_tasks.judge.measure.measured import CannotTell, Measured
from uiv_tasks.judge.measure.pixels import Array, strongest
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Stroke
from uiv_tasks.model.color import Color

MARGIN, LONGEST = 2.5, 120  # a strip takes in this many pixels on each side of the stroke, and runs this far at most
MIN_DASHES, DASHED_EDGE, DASH_CONTRAST = 3, 40, 24  # dashes are counted on an edge this long, if this plain to see
BLEND = 2  # steps of 255
SAME_RIDGE, OF_CONTRAST = 0.62, 0.2  # two strokes are one within this share of their ink, and of the edge's contrast


def read_stroke(survey: Survey, pair: Pair) -> Measured[Stroke | None] | CannotTell:
    page, line = pair.page, pair.page.kind == "line"
    stroke = page.paint.border
    if line:
        stroke = Stroke(min(page.rect[2:]), page.paint.fill, stroke.style if stroke else "solid")
    if survey.reference.scale < 1:
        return CannotTell("The design's picture is too coarse to show it.")
    edges = [int(page.rect.w >= page.rect.h)] if line else survey.outlines[page].found
    if stroke and _other_style(survey, pair, edges, stroke):
        return Measured(stroke._replace(style="dashed" if stroke.style == "solid" else "solid"))
    if (stroke and stroke.style != "solid") or (page.art and not stroke):
        return CannotTell("It is dashed, or a picture's own edge.")
    wrong = [other for edge in edges if (other := _other_stroke(survey, pair, edge, stroke))]
    if len(wrong) <= len(edges) / 2:
        return Measured(stroke)
    return Measured(wrong[0] if wrong[0].width else None)


def _strips(survey: Survey, pair: Pair, edge: int, width: float) -> list[Array]:
    """Return the pixels along an edge, in the design's own resolution and on the page."""
    axis, strips = edge % 2, []
    for view, rect in ((survey.reference.view, pair.design.shown), (survey.sides.actual.view, pair.page.shown)):
        start, end = straight_part(rect, axis, max(pair.page.paint.radii))
        across = rect.with_span(axis, rect.edges[edge] - (width if edge > 1 else 0) - MARGIN, width + 2 * MARGIN)
        strips.append(view(across.with_span(1 - axis, start, min(LONGEST, max(1, end - start)))))
    return strips


def _other_style(survey: Survey, pair: Pair, edges: list[int], stroke: Stroke) -> bool:
    """Return whether just one side breaks its line into dashes."""
    least = DASHED_EDGE + 2 * max(pair.page.paint.radii)
    for edge in (edge for edge in edges if pair.page.shown.size(1 - edge % 2) > least):
        gaps = [_gaps(s.swapaxes(0, 1) if edge % 2 else s) for s in _strips(survey, pair, edge, stroke.width)]
        return min(gaps) == 0 and max(gaps) >= MIN_DASHES and (gaps[1] > 0) == (stroke.style != "solid")
    return False


def _gaps(strip: Array) -> int:
    """Count how often a line that runs down a strip is broken."""
    drawn = strongest(np.abs(strip.astype(np.int16) - strip[:, :1])).max(axis=1)
    return int(np.count_nonzero(np.diff(drawn > drawn.max() / 2))) // 2 * bool(drawn.max() > DASH_CONTRAST)


def _other_stroke(survey: Survey, pair: Pair, edge: int, stroke: Stroke | None) -> Stroke | None:
    """Return what the design draws along an edge, if that is not what the page does. No stroke there has no width."""
    reference, tolerance = survey.reference, survey.color_tolerance
    strips = _strips(survey, pair, edge, stroke.width if stroke else 1)
    design, page = (np.median(strip, axis=edge % 2)[:: -1 if edge > 1 else 1] for strip in strips)  # from outside in
    color = design[np.minimum(*(strongest(np.abs(design - end)) for end in design[[0, -1]])).argmax()]
    wanted = Color(*map(float, color))
    width, present = (int((strongest(np.abs(one - color)) <= tolerance).sum()) for one in (design, page))
    sharp = reference.scale >= 2 and not reference.lossy and _crisp(design) and _crisp(page)
    if stroke and stroke.width % 1 == 0 and sharp and reference.scale <= width <= len(design) - 3 * reference.scale:
        width, apart = round(width / reference.scale), min(np.abs(color - c).max() for c in (*page, stroke.color[:3]))
        if apart > tolerance + BLEND * (stroke.color.a < 1):
            return Stroke(stroke.width, wanted)
        if present <= stroke.width + 1 and width not in (present, stroke.width):
            return Stroke(width, stroke.color)
    if reference.lossy:
        design, page = (np.repeat(profile @ LUMA[:, None], 3, axis=1) for profile in (design, page))
    expected, actual = _ridge(design) / reference.scale, _ridge(page)
    contrast = max(np.abs(profile[0] - profile[-1]).max() for profile in (design, page))
    strength, noise = [float(np.abs(ridge).max()) for ridge in (expected, actual)], 2 * BLEND * reference.faint
    if np.abs(expected - actual).max() <= SAME_RIDGE * max(strength) + OF_CONTRAST * contrast + noise:
        return None
    return Stroke((stroke.width if stroke else 1) * (strength[0] > noise), wanted)


def _crisp(profile: Array) -> bool:
    """Return whether it holds no blend: only the colours outside, of the stroke, and inside."""
    return int((strongest(np.abs(np.diff(profile, axis=0))) > BLEND).sum()) <= 2


def _ridge(profile: Array) -> Array:
    """Return how far the colours stray beyond those at both ends, in all."""
    ends = profile[[0, -1]]
    return np.asarray((profile - profile.clip(ends.min(axis=0), ends.max(axis=0))).sum(axis=0))
