"""Icons and pictures that were found: whether they look as the design's do."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from uiv_tasks.judge.checks.about import about
from uiv_tasks.judge.checks.sweep import element_under
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.measure.ink import measure_ink, other_color
from uiv_tasks.judge.measure.pixels import blot, excess, softened, spread, window
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.model.geometry import Rect

OFF, OFF_SHARE = 24, 0.04
"""A picture differs where this share of it is off by so many steps of 255."""
PLAIN, MIN_PIXELS = 56, 8
"""A detail differs where this many steps of brightness do, in so many pixels."""


def check_art(survey: Survey, pairs: list[Pair]) -> Iterator[Finding]:
    placed: Grid[Pair] = Grid(survey.sides.actual.bounds)
    for pair in pairs:
        placed.add(pair.actual, pair)
    for pair in pairs:
        if pair.by_ink and pair.page.kind != "picture":
            found = list(_color(survey, pair))
            yield from found if found or not _recolored(survey, pair) else [other_art(survey, pair)]
        elif pair.page.kind == "picture" or pair.page.paint.gradient:
            over = [other for other in placed.touching(pair.actual) if other.page.order >= pair.page.order]
            over.remove(pair)
            if _differs(survey, pair, over):
                yield other_art(survey, pair)
            elif pair.page.art and not pair.by_ink:
                yield from _detail(survey, pair, over)


def other_art(survey: Survey, pair: Pair) -> Finding:
    name = "icon" if pair.page.kind == "icon" else "picture" if pair.page.art else "paint"
    place = f"{round(pair.expected.x)}, {round(pair.expected.y)}"
    fix = f"Compare {{}} with the design at {place}, and use the same {name}."
    return about(survey.sides, pair, "visual", name, f"the design's {name}", "another one", fix=fix, changes=[])


def _color(survey: Survey, pair: Pair) -> Iterator[Finding]:
    page = pair.page
    expected = survey.reference.ink(pair.expected.grown(1.5))
    actual = measure_ink(survey.sides.actual.view(pair.actual.grown(1.5)))
    colors = set(page.ink) if page.kind == "icon" else {page.paint.fill} if not page.paint.border else set()
    if expected and actual and len(colors) == 1:
        shown = colors.pop().over(actual.ground)
        drawn_with_it = not other_color(actual, actual, shown, survey.color_tolerance)
        if drawn_with_it and (wanted := other_color(expected, actual, shown, survey.color_tolerance)):
            name = "icon color" if page.kind == "icon" else "background-color"
            fix = f"Paint {{}} {wanted.hex}."
            yield about(survey.sides, pair, "visual", name, wanted.hex, shown.hex, fix=fix, changes=[])


def _recolored(survey: Survey, pair: Pair) -> bool:
    """Some part of an icon with the right shape has another colour."""
    box = window(pair.actual.grown(1))
    there = Rect.between(*box).moved(*(-round(move) for move in pair.shift()))
    expected, actual = softened(survey.sides.expected.crop(window(there))), softened(survey.sides.actual.crop(box))
    limit = (OFF + 0.15 * max(int(np.ptp(expected)), int(np.ptp(actual)))) * (1 + survey.reference.lossy)
    return bool(np.count_nonzero(excess(expected, actual, 1) > limit) >= MIN_PIXELS)


def _detail(survey: Survey, pair: Pair, over: list[Pair]) -> Iterator[Finding]:
    """Something small and plain to see that only one side has on a picture."""
    ours, theirs = (rect.grown(-3 - 0.3 * max(pair.page.paint.radii)) for rect in (pair.design.shown, pair.page.shown))
    if not theirs.area or max(abs(ours.w - theirs.w), abs(ours.h - theirs.h)) > 1:
        return
    box, (dx, dy) = window(theirs), (round(ours.x - theirs.x), round(ours.y - theirs.y))
    expected = survey.tones.design.crop(window(Rect.between(*box).moved(dx, dy))).astype(np.int16)
    actual = survey.tones.page.crop(box).astype(np.int16)
    off = np.zeros(actual.shape, bool)
    for one, other in ((expected, actual), (actual, expected)):
        off |= (one > spread(other, 3) + PLAIN) | (one < spread(other, 3, np.minimum) - PLAIN)
    blot(off, box, (rect.grown(4) for other in over for rect in (other.actual, other.expected.moved(-dx, -dy))))
    rows, columns = np.nonzero(off)
    if len(rows) >= MIN_PIXELS:
        near = (abs(rows - rows[0]) < 32) & (abs(columns - columns[0]) < 32)
        area = Rect.between(*map(float, (columns[near].min(), rows[0], columns[near].max() + 1, rows[near].max() + 1)))
        area = area.moved(*box[:2])
        finding = other_art(survey, Pair(pair.design, pair.page, area.moved(dx, dy), area))
        finding.elements = [element_under(survey.sides.dom, area)]
        finding.label, finding.expected, finding.actual = "paint", "the design's detail on a picture", "another"
        finding.fix = f"Compare {{}} with the design at {round(area.x + dx)}, {round(area.y + dy)}."
        yield finding


def _differs(survey: Survey, pair: Pair, over: list[Pair]) -> bool:
    ours, theirs = (pair.expected, pair.actual) if pair.by_ink else (pair.design.shown, pair.page.shown)
    resized = max(abs(ours.w - theirs.w), abs(ours.h - theirs.h)) > survey.sides.tolerances.length
    if min(*ours[2:], *theirs[2:]) < 10 or resized:
        return False  # another size crops it otherwise, and has a row of its own
    inset = 2 + 0.3 * max(pair.page.paint.radii)
    ours, theirs = ours.grown(-inset), theirs.grown(-inset)
    factor = max(1.0, max(theirs[2:]) / 160)
    size = max(1, round(theirs.w / factor)), max(1, round(theirs.h / factor))
    expected, actual = (
        softened(np.asarray(picture.image.crop(window(rect)).resize(size, Image.Resampling.BOX)))
        for picture, rect in ((survey.sides.expected, ours), (survey.sides.actual, theirs))
    )
    off = excess(expected, actual, 1 + (factor < 2))
    if survey.reference.lossy and factor < 4:
        off //= 2  # compression smears fine colour
    lids = [rect.moved(-at.x, -at.y) for other in over for rect, at in ((other.expected, ours), (other.actual, theirs))]
    blot(off, (0, 0, *size), (Rect(*(value / factor for value in lid)).grown(2) for lid in lids))
    return bool((off > OFF).mean() > OFF_SHARE or (off > 3 * survey.reference.faint).mean() > 0.4)
