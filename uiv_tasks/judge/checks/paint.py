"""Visual: fills, borders, corners, shadows and blur."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from uiv_tasks.judge.checks.about import about
from uiv_tasks.judge.checks.colors import opacity_finding, same_color
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.measure.pixels import excess, softened, strongest, window
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Corners, Shadow, Stroke
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.color import WHITE, Color
from uiv_tasks.model.geometry import Rect, X, Y, px


def check_paint(sides: Sides, pair: Pair) -> Iterator[Finding]:
    design, page = pair.design, pair.page
    if "icon" in (design.kind, page.kind) or pair.by_ink:
        return
    yield from check_fill(sides, pair)
    if "line" in (design.kind, page.kind):
        yield from _line(sides, pair)
        return
    yield from _border(sides, pair)
    yield from _corners(sides, pair)
    yield from _shadows(sides, pair)
    if not page.art:
        yield from _blur(sides, pair, "filter", design.paint.blur, page.paint.blur)
    if design.paint.fill.a < 1:
        yield from _blur(sides, pair, "backdrop-filter", design.paint.backdrop_blur, page.paint.backdrop_blur)


def _blur(sides: Sides, pair: Pair, name: str, ours: float, theirs: float) -> Iterator[Finding]:
    if abs(ours - theirs) > sides.tolerances.length:
        yield about(sides, pair, "visual", name, *(f"blur({px(blur)})" if blur else "none" for blur in (ours, theirs)))


def check_fill(sides: Sides, pair: Pair) -> Iterator[Finding]:
    design, page = pair.design, pair.page
    expected, actual = design.paint.fill, page.paint.fill
    if design.paint.gradient or page.paint.gradient:
        return
    if (design.art or page.art) and not (expected.a and actual.a):
        return
    if same_color(expected, design, actual, page, sides.tolerances.color) or _shows_alike(
        sides, pair, expected, actual
    ):
        return
    filled = [owner for owner in (page.owner, *page.parts) if "background-color" in sides.dom.style(owner)]
    name, elements = ("background-color", filled[-1:] or [page.owner])
    if page.kind == "line":
        name, elements = page.drawn_by, page.parts or [page.owner]
    written = [color.hex if color.a else "transparent" for color in (expected, actual)]
    fix = f"Set the colour in the box-shadow of {{}} to {written[0]}." if name == "box-shadow" else ""
    yield opacity_finding(sides, pair, expected, actual) or about(
        sides, pair, "visual", name, *written, elements=elements, fix=fix
    )


def _shows_alike(sides: Sides, pair: Pair, expected: Color, actual: Color) -> bool:
    """Whether each picture has about as much of both colours as the other, whatever their data says."""
    design, page = pair.design, pair.page
    if design.backdrop is None and expected.a < 1 or page.backdrop is None and actual.a < 1 or page.kind == "line":
        return False
    colors = expected.over(design.backdrop or WHITE), actual.over(page.backdrop or WHITE)
    within = min(1, (colors[0].distance(colors[1]) - 1) // 2)
    for color in colors:
        less, more = sorted(
            (sides.expected.share_of(design.shown, color, within), sides.actual.share_of(page.shown, color, within))
        )
        if more > 1.5 * less + 0.01:
            return False
    return True


def _same_width(expected: float, actual: float) -> bool:
    """Browsers draw borders in whole pixels, and at least one."""
    return abs(max(expected, 1) - max(actual, 1)) < 0.76


def _line(sides: Sides, pair: Pair) -> Iterator[Finding]:
    design, page = pair.design, pair.page
    axis = Y if design.rect.w >= design.rect.h else X
    expected, actual = design.rect.size(axis), page.rect.size(axis)
    elements = page.parts or [page.owner]
    if design.kind == page.kind and not _same_width(expected, actual):
        name = page.drawn_by.replace("color", "width") if page.side else ("width", "height")[axis]
        fix = f"Make the line that the box-shadow of {{}} draws {px(expected)} thick." if name == "box-shadow" else ""
        yield about(sides, pair, "visual", name, px(expected), px(actual), elements=elements, fix=fix, moves=(axis,))
    styles = [thing.paint.border.style if thing.paint.border else "solid" for thing in (design, page)]
    if styles[0] != styles[1] and not page.paint.textured:
        yield about(sides, pair, "visual", f"border-{page.side or 'top'}-style", *styles, elements=elements)


def _visible_border(pair: Pair, *, on_page: bool) -> Stroke | None:
    """A border in the colour of the fill, or of the backdrop round an unfilled box, is none."""
    thing = pair.page if on_page else pair.design
    border, fill = thing.paint.border, thing.paint.fill.over(thing.backdrop or WHITE)
    plain = not thing.paint.textured and (thing.backdrop or thing.paint.fill.a >= 1)
    return None if border and plain and border.color.over(fill).distance(fill) <= 1 else border


def _border(sides: Sides, pair: Pair) -> Iterator[Finding]:
    ours, theirs = _visible_border(pair, on_page=False), _visible_border(pair, on_page=True)
    if not ours and not theirs:
        return
    ours, theirs = (pair.design.paint.border, pair.page.paint.border)
    owners = (pair.page.owner, *pair.page.parts)
    elements = [owner for owner in owners if "border-top-width" in sides.dom.style(owner)][:1] or [pair.page.owner]
    if not ours or not theirs:
        if not _edges_alike(sides, pair):
            written = [str(border or "none") for border in (ours, theirs)]
            yield about(sides, pair, "visual", "border", *written, elements=elements, moves=(X, Y))
        return
    ring = pair.page.drawn_by == "box-shadow"
    fix = f"Make the ring that box-shadow or outline draws round {{}} {ours}." if ring else ""
    if not _same_width(ours.width, theirs.width):
        widths = px(ours.width), px(theirs.width)
        yield about(sides, pair, "visual", "border-width", *widths, elements=elements, fix=fix, moves=(X, Y))
    if ours.style != theirs.style:
        yield about(sides, pair, "visual", "border-style", ours.style, theirs.style, elements=elements, fix=fix)
    design, page = (
        replace(t, backdrop=t.paint.fill.over(t.backdrop) if t.backdrop else None) for t in (pair.design, pair.page)
    )
    irregular = design.paint.irregular or page.paint.irregular
    if not irregular and not same_color(ours.color, design, theirs.color, page, sides.tolerances.color):
        colors = ours.color.hex, theirs.color.hex
        changes = [Change(tuple(elements), "box-shadow" if ring else "border-color", colors[1], colors[0])]
        yield opacity_finding(sides, pair, ours.color, theirs.color) or about(
            sides, pair, "visual", "border-color", *colors, elements=elements, fix=fix, changes=changes
        )


def _edges_alike(sides: Sides, pair: Pair) -> bool:
    """Whether the middle of every edge looks the same, as when neighbours' borders or a picture draw the outline."""
    for axis in (X, Y):
        for end in (False, True):
            spots = []
            for rect in (pair.design.shown, pair.page.shown):
                edge = rect.end(axis) if end else rect.start(axis)
                spots.append(
                    rect.with_span(axis, round(edge) - 4, 8).with_span(1 - axis, round(rect.centre(1 - axis)) - 2, 4)
                )
            if not _spots_alike(sides, spots, reach=2, floor=1):
                return False
    return True


def _spots_alike(sides: Sides, spots: list[Rect], *, reach: int, floor: float) -> bool:
    """Whether a small patch of the design and one of the page differ by little, for the contrast that they have."""
    a, b = softened(sides.expected.crop(window(spots[0]))), softened(sides.actual.crop(window(spots[1])))
    contrast = max(int(strongest(np.ptp(pixels, axis=(0, 1)))) for pixels in (a, b))
    return bool(excess(a, b, reach).max() <= max(floor, 0.13 * contrast))


def _corners(sides: Sides, pair: Pair) -> Iterator[Finding]:
    design, page = pair.design, pair.page
    limit = min(design.rect.w, design.rect.h, page.rect.w, page.rect.h) / 2
    ours, theirs = ([min(radius, limit) for radius in thing.paint.radii] for thing in (design, page))
    off = [n for n in range(4) if abs(ours[n] - theirs[n]) > sides.tolerances.length + 0.01 and _corner_shows(pair, n)]
    if off and (design.paint.textured or page.paint.textured or not any(ours)):
        # A picture may bring its own corners, and some saved node data leaves out corners that differ from each other.
        size = round(max(*ours, *theirs))
        off = [
            n
            for n in off
            if not _spots_alike(sides, [_corner(t.rect, n, size) for t in (design, page)], reach=1, floor=3)
        ]
    if off:
        written = _radius(design.paint.radii), _radius(page.paint.radii)
        owners = (*reversed(page.parts), *sides.dom.upward(page.owner))
        rounded = [owner for owner in owners if "border-top-left-radius" in sides.dom.style(owner)]
        elements = rounded[:1] if page.paint.radii[0] else [page.owner]
        yield about(sides, pair, "visual", "border-radius", *written, elements=elements or [page.owner])


def _corner(rect: Rect, corner: int, size: float) -> Rect:
    x, y = rect.right - size if corner in (1, 2) else rect.x, rect.bottom - size if corner > 1 else rect.y
    return Rect(round(x), round(y), size, size)


def _corner_shows(pair: Pair, corner: int) -> bool:
    return all(thing.shown.contains(_corner(thing.rect, corner, 1), 2) for thing in (pair.design, pair.page))


def _radius(radii: Corners) -> str:
    return px(radii[0]) if max(radii) - min(radii) < 0.01 else " ".join(map(px, radii))


def _shadows(sides: Sides, pair: Pair) -> Iterator[Finding]:
    ours, theirs = pair.design.paint.shadows, pair.page.paint.shadows
    spare, tolerances = list(theirs), sides.tolerances
    for shadow in ours:
        found = next((other for other in spare if shadow.near(other, tolerances.length, tolerances.color)), None)
        if found is None:
            break
        spare.remove(found)
    else:
        if not spare:
            return
    if len(ours) != len(theirs) and _surroundings_alike(sides, pair, [*ours, *theirs]):
        return
    owners = (pair.page.owner, *pair.page.parts)
    elements = [owner for owner in owners if "box-shadow" in sides.dom.style(owner)][:1] or [pair.page.owner]
    written = [", ".join(map(str, shadows)) or "none" for shadows in (ours, theirs)]
    faded = opacity_finding(sides, pair) if len(ours) == len(theirs) else None
    yield faded or about(sides, pair, "visual", "box-shadow", *written, elements=elements)


def _surroundings_alike(sides: Sides, pair: Pair, shadows: list[Shadow]) -> bool:
    """Whether a shadow that one side lacks shows all the same (a wrapper casts it), or does not show at all."""
    if pair.design is sides.design.canvas:
        return False  # what is round a component is in neither picture
    inset = all(shadow.inset for shadow in shadows)
    for axis in (X, Y):
        for sign in (-1, 1):
            means = []
            for picture, rect in ((sides.expected, pair.design.rect), (sides.actual, pair.page.rect)):
                edge = (rect.end(axis) if sign > 0 else rect.start(axis)) + sign * (-2.5 if inset else 2.5)
                strip = rect.with_span(axis, round(edge) - 1, 2).with_span(1 - axis, rect.centre(1 - axis) - 4, 8)
                means.append(picture.crop(window(strip)).mean(axis=(0, 1)))
            # Where both are shaded, one of them by other means, the shades need only be of a kind.
            shade = min(np.abs(mean - (pair.design.backdrop or WHITE)[:3]).max() for mean in means)
            if np.abs(means[0] - means[1]).max() > max(1.6, 0.4 * shade if pair.design.backdrop else 0):
                return False
    return True
