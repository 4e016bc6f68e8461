"""The paint of a box that was found: its fill, border and corners."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

import numpy as np

from uiv_tasks.judge.checks.about import about
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.match.by_pixels.edges import straight_part
from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.measure.ink import LUMA
from uiv_tasks.judge.measure.pixels import Array, strongest
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Stroke
from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import Rect, X, Y, px

CORNER_AREA = 1 - np.pi / 4
"""What a corner of radius 1 cuts off."""
MAX_CORNER = 64
MIN_DASHES = 3
SHARES = np.linspace(0, 1, 9)


def check_surfaces(survey: Survey, canvas: Pair, pairs: list[Pair]) -> Iterator[Finding]:
    over: Grid[Pair] = Grid(survey.sides.expected.bounds)
    for pair in pairs:
        if pair.page.paint.fill.a or pair.page.art or pair.page.paint.textured:
            over.add(pair.expected, pair)
    told: set[Color] = set()
    for pair in [canvas, *sorted((p for p in pairs if p.page in survey.outlines), key=lambda p: p.page.order)]:
        paint = pair.page.paint
        if pair.page.kind != "line" and not paint.textured and (colors := _fills(survey, pair, over)):
            # A see-through box shows the wrong colour of what is behind it.
            if paint.fill.a >= 1 or not any(colors[0].distance(other) <= 4 for other in told):
                changes: list[Change] | None = None if paint.fill.a in (0, 1) and pair.page.opacity == 1 else []
                colors = next((other for other in told if colors[0].distance(other) <= 2), colors[0]), colors[1]
                yield about(survey.sides, pair, "visual", "background-color", *(c.hex for c in colors), changes=changes)
                told.add(colors[0])
        elif pair is not canvas and not paint.irregular and (finding := _border(survey, pair)):
            yield finding
        if pair is not canvas and pair.page.kind != "line" and not paint.irregular:
            yield from _radius(survey, pair)


def _fills(survey: Survey, pair: Pair, over: Grid[Pair]) -> tuple[Color, Color] | None:
    """The design's fill and the page's, where they differ."""
    sides, paint = survey.sides, pair.page.paint
    inset = 3 + (paint.border.width if paint.border else 0)
    ours, theirs = pair.design.shown.grown(-inset), pair.page.shown.grown(-inset)
    if not ours.area or not theirs.area:
        return None
    lids = [o.expected.grown(2) for o in over.touching(ours) if o.page.order > pair.page.order]
    across, down = (shares.ravel() for shares in np.meshgrid(SHARES, SHARES))
    x, y = ours.x + across * ours.w, ours.y + down * ours.h
    clear = np.ones(len(x), bool)
    for lid in lids:
        clear &= (x < lid.x) | (x > lid.right) | (y < lid.y) | (y > lid.bottom)
    expected, actual = (
        picture.pixels[
            (rect.y + down * rect.h).astype(int).clip(0, picture.image.height - 1),
            (rect.x + across * rect.w).astype(int).clip(0, picture.image.width - 1),
        ][clear].astype(np.int16)
        for picture, rect in ((sides.expected, ours), (sides.actual, theirs))
    )
    if len(actual) < 8:
        return None
    shown = Counter(map(tuple, actual.tolist())).most_common(1)[0][0]
    if paint.fill.a >= 1 and paint.fill.distance(Color(*shown)) > 1:
        return None
    expected = expected[strongest(np.abs(actual - shown)) == 0]
    wanted = np.median(expected, axis=0)
    tolerance = survey.color_tolerance + (2 if survey.reference.lossy and min(ours[2:]) < 48 else 0)
    right, plain = ((strongest(np.abs(expected - color)) <= tolerance).mean() for color in (shown, wanted))
    return (Color(*map(float, wanted)), Color(*shown)) if len(expected) >= 6 and right < 0.15 and plain > 0.55 else None


def _profiles(survey: Survey, pair: Pair, edge: int, width: float) -> list[Array]:
    """Colours across an edge from the outside in, in the design's own pixels and on the page."""
    return [np.median(strip, axis=edge % 2)[:: -1 if edge > 1 else 1] for strip in _strips(survey, pair, edge, width)]


def _strips(survey: Survey, pair: Pair, edge: int, width: float) -> list[Array]:
    axis, strips = edge % 2, []
    for view, rect in ((survey.reference.view, pair.design.shown), (survey.sides.actual.view, pair.page.shown)):
        start, end = straight_part(rect, axis, max(pair.page.paint.radii))
        at = rect.edges[edge] - (width if edge > 1 else 0)
        strip = rect.with_span(axis, at - 2.5, width + 5).with_span(1 - axis, start, min(120, max(1, end - start)))
        strips.append(view(strip))
    return strips


def _border(survey: Survey, pair: Pair) -> Finding | None:
    page, line = pair.page, pair.page.kind == "line"
    stroke = Stroke(min(page.rect[2:]), page.paint.fill) if line else page.paint.border
    edges = survey.outlines[page].found
    edges = [int(page.rect.w >= page.rect.h)] if line else edges
    if stroke and (style := _other_style(survey, pair, edges, stroke)):
        return about(survey.sides, pair, "visual", "border-style", *style, changes=[])
    if (stroke and stroke.style != "solid") or (line and page.paint.border) or (page.art and not stroke):
        return None
    found = [
        _other_stroke(survey, _profiles(survey, pair, edge, stroke.width if stroke else 1), stroke) for edge in edges
    ]
    wrong = [other for other in found if other]
    if len(wrong) <= len(found) / 2:
        return None
    wanted = wrong[0]
    name = "border-color" if page.drawn_by == "border" or not stroke else page.drawn_by
    if stroke and wanted.width and wanted.color.a and name.endswith("color"):
        if wanted.color == stroke.color:
            name = name.replace("background-color", ("width", "height")[edges[0]]).replace("color", "width")
            return about(survey.sides, pair, "visual", name, px(wanted.width), px(stroke.width))
        return about(survey.sides, pair, "visual", name, wanted.color.hex, stroke.color.hex)
    values = (str(one) if one and one.width else "none" for one in (wanted, stroke))
    return about(survey.sides, pair, "visual", "border", *values, changes=[])


def _other_style(survey: Survey, pair: Pair, edges: list[int], stroke: Stroke) -> tuple[str, str] | None:
    """The design's style of line and the page's, where just one is broken into dashes."""
    edge = next(
        (edge for edge in edges if pair.page.shown.size(1 - edge % 2) > 40 + 2 * max(pair.page.paint.radii)), None
    )
    if edge is None:
        return None
    strips = _strips(survey, pair, edge, stroke.width)
    gaps = [_gaps(strip.swapaxes(0, 1) if edge % 2 else strip) for strip in strips]
    if min(gaps) > 0 or max(gaps) < MIN_DASHES or (gaps[1] > 0) != (stroke.style != "solid"):
        return None
    return ("dashed", "solid") if gaps[0] else ("solid", "dashed")


def _gaps(strip: Array) -> int:
    """How often a line that runs down a strip is broken."""
    drawn = strongest(np.abs(strip.astype(np.int16) - strip[:, :1])).max(axis=1)
    return int(np.count_nonzero(np.diff(drawn > drawn.max() / 2))) // 2 * bool(drawn.max() > 24)


def _other_stroke(survey: Survey, profiles: list[Array], stroke: Stroke | None) -> Stroke | None:
    """What the design draws along an edge, if that is not what the page does. No stroke there has no width."""
    ours, theirs = profiles
    reference, tolerance = survey.reference, survey.color_tolerance
    color = ours[np.minimum(*(strongest(np.abs(ours - end)) for end in ours[[0, -1]])).argmax()]
    wanted = Color(*map(float, color))
    width, present = (int((strongest(np.abs(one - color)) <= tolerance).sum()) for one in (ours, theirs))
    sharp = reference.scale >= 2 and not reference.lossy and _crisp(ours) and _crisp(theirs)
    if stroke and stroke.width % 1 == 0 and sharp and reference.scale <= width <= len(ours) - 3 * reference.scale:
        width = round(width / reference.scale)
        if min(np.abs(color - other).max() for other in (*theirs, stroke.color[:3])) > tolerance + 2 * (
            stroke.color.a < 1
        ):
            return Stroke(stroke.width, wanted)
        if present <= stroke.width + 1 and width not in (present, stroke.width):
            return Stroke(width, stroke.color)
    if reference.lossy:
        ours, theirs = (np.repeat(profile @ LUMA[:, None], 3, axis=1) for profile in (ours, theirs))
    expected, actual = _ridge(ours) / reference.scale, _ridge(theirs)
    contrast = max(np.abs(profile[0] - profile[-1]).max() for profile in (ours, theirs))
    strength, noise = [float(np.abs(ridge).max()) for ridge in (expected, actual)], 4 * reference.faint
    if np.abs(expected - actual).max() <= 0.62 * max(strength) + 0.2 * contrast + noise:
        return None
    return Stroke((stroke.width if stroke else 1) * (strength[0] > noise), wanted)


def _crisp(profile: Array) -> bool:
    """It holds no blend: only the colours outside, of the stroke, and inside."""
    return int((strongest(np.abs(np.diff(profile, axis=0))) > 2).sum()) <= 2


def _ridge(profile: Array) -> Array:
    """How far the colours stray beyond those at both ends, in all."""
    ends = profile[[0, -1]]
    return np.asarray((profile - profile.clip(ends.min(axis=0), ends.max(axis=0))).sum(axis=0))


def _radius(survey: Survey, pair: Pair) -> Iterator[Finding]:
    ours, theirs, found = pair.design.shown, pair.page.shown, set(survey.outlines[pair.page].found)
    size = min(MAX_CORNER, min(*ours[2:], *theirs[2:]) / 2)
    measured = []
    for radius, corner in zip(pair.page.paint.radii, ((0, 1), (2, 1), (2, 3), (0, 3)), strict=True):
        if found.issuperset(corner) and size >= 6:
            squares = [_corner_square(rect, corner, size) for rect in (ours, theirs)]
            flips = slice(None, None, 2 - corner[Y]), slice(None, None, 1 - corner[X])
            expected = _corner(survey.reference.view(squares[0])[flips], survey.reference.faint)
            actual = _corner(survey.sides.actual.view(squares[1])[flips], survey.reference.faint)
            if expected is not None and actual is not None and abs(actual - radius) <= 2 + 0.1 * radius:
                measured.append((expected / survey.reference.scale, actual, radius))
    tolerance = survey.sides.tolerances.length + 0.75 + 2 * survey.reference.lossy / survey.reference.scale
    wrong = [(e, r) for e, a, r in measured if min(abs(e - a), abs(e - r)) > tolerance + 0.08 * r]
    if len(wrong) < 2 or len(wrong) < len(measured) / 2 or np.ptp([e for e, _ in wrong]) > tolerance:
        return
    wanted, present = median(e for e, _ in wrong), wrong[0][1]
    pills = wanted > min(ours[2:]) / 2 - tolerance and present > min(theirs[2:]) / 2 - 1
    if not pills:
        even = len(set(pair.page.paint.radii)) == 1 and len(wrong) == len(measured)
        values = px(round(wanted) if wanted > 2 else 0), px(present)
        yield about(survey.sides, pair, "visual", "border-radius", *values, changes=None if even else [])


def _corner_square(rect: Rect, corner: tuple[int, int], size: float) -> Rect:
    x, y = (rect.edges[edge] - (size if edge > 1 else 2) for edge in corner)
    return Rect(x, y, size + 2, size + 2)


def _corner(pixels: Array, faint: float) -> float | None:
    """The radius of a top left corner, from the area that it leaves to the ground."""
    contrast = strongest(np.abs(pixels.astype(np.int16) - pixels[0, 0]))
    margin = max(5, len(contrast) // 4)
    full = min(int(contrast[-1, : margin + 2].max()), int(contrast[: margin + 2, -1].max()))
    if full <= 2 * faint or max(contrast[0].max(), contrast[:, 0].max()) > 0.3 * full:
        return None
    # A thin border spreads over two pixels on a curve, so it counts as reached well before its full colour.
    reached = np.maximum.accumulate((contrast / (0.6 * full) - 0.25).clip(0, 1), axis=1)
    cover = np.maximum.accumulate(reached, axis=0)
    area = float(cover[-1].sum() * cover[:, -1].sum() - cover.sum())
    return float(np.sqrt(max(0, area) / CORNER_AREA))
