"""Visual: how text is set. It is compared by its properties, since no two renderers draw it alike."""

from collections.abc import Iterator

from uiv_tasks.judge.checks.about import about
from uiv_tasks.judge.checks.colors import opacity_finding, same_color
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.by_layers.regroup import letters
from uiv_tasks.judge.scene.design.paint import shadows_of, shown
from uiv_tasks.judge.scene.faces import family_key
from uiv_tasks.judge.scene.page import values
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, TextRun, TextStyle
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import X, Y, px

SIZE_ROUNDING = 0.26
SPACING_ROUNDING = 0.06
LINE_ROUNDING = 0.76
"""Figma lays lines out at whole pixels, and a page may use either the rounded or the stated height."""
PLAINLY_OTHER = 48
"""Ink colours read from pixels are rough: only this many steps of 255 tell them apart."""


def check_type(sides: Sides, pair: Pair, design: Text, page: Text) -> Iterator[Finding]:
    seen = set()
    for ours, theirs in _side_by_side(design, page):
        if (ours.type, theirs.type, theirs.owner) not in seen:
            seen.add((ours.type, theirs.type, theirs.owner))
            for name, expected, actual, more in _differences(sides, pair, ours.type, theirs.type):
                yield about(sides, pair, "visual", name, expected, actual, elements=[theirs.owner], **more)
            yield from _color(sides, pair, ours, theirs)
    if design.lines > 1 and page.lines > 1 and line_height_differs(design.type, page.type):
        yield line_height_finding(sides, pair, design, page)


def line_height_differs(ours: TextStyle, theirs: TextStyle) -> bool:
    """Not where a wrong font size or family is what makes it differ."""
    if abs(ours.line_height - theirs.line_height) < LINE_ROUNDING or not _same_family(ours, theirs):
        return False
    return abs(ours.line_height * theirs.size / (ours.size or 1) - theirs.line_height) >= LINE_ROUNDING


def line_height_finding(sides: Sides, pair: Pair, design: Text, page: Text) -> Finding:
    heights = px(design.type.line_height), px(page.type.line_height)
    return about(sides, pair, "visual", "line-height", *heights, elements=[s.owner for s in page.spans], moves=(Y,))


def _side_by_side(design: Text, page: Text) -> Iterator[tuple[TextRun, TextRun]]:
    """The spans that set the same characters. Where the words differ, the main span of each."""
    ours, theirs = ([span for span in text.spans for _ in letters(span.text)] for text in (design, page))
    if len(ours) != len(theirs):
        ours, theirs = ([max(text.spans, key=lambda span: len(span.text.strip()))] for text in (design, page))
    last = None
    for both in zip(ours, theirs, strict=True):
        if last is None or both[0] is not last[0] or both[1] is not last[1]:
            yield both
        last = both


def _same_family(ours: TextStyle, theirs: TextStyle) -> bool:
    return not (ours.family and theirs.family) or family_key(ours.family) in map(
        family_key, (theirs.family, *theirs.aliases)
    )


def _differences(
    sides: Sides, pair: Pair, ours: TextStyle, theirs: TextStyle
) -> Iterator[tuple[str, str, str, dict[str, object]]]:
    if not _same_family(ours, theirs) and any(map(str.isalnum, getattr(pair.design, "text", ""))):
        yield "font-family", ours.family, theirs.family, _family_fix(ours, theirs)
    resized = abs(ours.size - theirs.size) > SIZE_ROUNDING
    if resized:
        yield "font-size", px(ours.size), px(theirs.size), {"moves": (X, Y)}
    if theirs.weight not in (ours.weight, ours.face_weight if ours.weight == 400 else None):
        yield "font-weight", str(ours.weight), str(theirs.weight), {"moves": (X,)}
    elif theirs.face_weight and abs(theirs.face_weight - theirs.weight) >= 100 and _same_family(ours, theirs):
        drawn = theirs.face_weight
        fix = f"Load the {ours.weight} face of {ours.family}: {{}} asks for it but is drawn with the {drawn} face."
        yield (
            "font-weight",
            str(ours.weight),
            f"{theirs.face_weight} (rendered)",
            {"fix": fix, "changes": [], "moves": (X,)},
        )
    if ours.italic != theirs.italic:
        styles = ["italic" if type.italic else "normal" for type in (ours, theirs)]
        yield "font-style", styles[0], styles[1], {"moves": (X,)}
    scaled = ours.letter_spacing * theirs.size / (ours.size or 1) if resized else ours.letter_spacing
    if min(abs(spacing - theirs.letter_spacing) for spacing in (ours.letter_spacing, scaled)) > SPACING_ROUNDING:
        yield "letter-spacing", px(ours.letter_spacing), px(theirs.letter_spacing), {"moves": (X,)}
    if ours.decoration != theirs.decoration and not _underlined_by_border(sides, pair, ours):
        yield "text-decoration-line", ours.decoration, theirs.decoration, {}
    if not _same_shadow(ours.shadow, theirs.shadow, sides.tolerances.length) and not _shadowed_from_above(sides, pair):
        yield "text-shadow", ours.shadow, theirs.shadow, {}


def _family_fix(ours: TextStyle, theirs: TextStyle) -> dict[str, object]:
    if family_key(theirs.asked) != family_key(ours.family):
        return {"moves": (X, Y)}
    fix = f"Load {ours.family} {ours.weight}: {{}} asks for it in vain. Check its @font-face rule and file."
    return {"moves": (X, Y), "fix": fix, "changes": []}


def _underlined_by_border(sides: Sides, pair: Pair, ours: TextStyle) -> bool:
    return ours.decoration == "underline" and "border-bottom-width" in sides.dom.style(pair.page.owner)


def _shadowed_from_above(sides: Sides, pair: Pair) -> bool:
    """A frame with no fill casts the shadows of what is in it, and so does a filter."""
    frames = (sides.layers.nodes[up] for up in sides.layers.upward(sides.layers.parents[pair.design.owner]))
    filters = (sides.dom.style(up).get("filter", "") for up in sides.dom.upward(pair.page.owner))
    return any(shadows_of(node, 1) and not shown(node.fills) for node in frames) or "drop-shadow" in "".join(filters)


def _same_shadow(ours: str, theirs: str, tolerance: float) -> bool:
    a, b = values.shadows(ours, 1), values.shadows(theirs, 1)
    return len(a) == len(b) and all(one.near(other, tolerance, 1) for one, other in zip(a, b, strict=True))


def _color(sides: Sides, pair: Pair, ours: TextRun, theirs: TextRun) -> Iterator[Finding]:
    expected, actual = ours.type.color, theirs.type.color
    if expected and actual and same_color(expected, pair.design, actual, pair.page, sides.tolerances.color):
        return
    drawn, seen = sides.expected.ink_color(pair.design.shown), sides.actual.ink_color(pair.page.shown)
    apart = drawn.distance(seen) if drawn and seen else None
    if expected is None or actual is None:
        if apart and apart > PLAINLY_OTHER * (0.5 if expected or actual else 2):
            described = [color.hex if color else "a gradient" for color in (expected, actual)]
            yield about(sides, pair, "visual", "color", *described, changes=[], confidence="MEDIUM")
        return
    # Some saved node data leaves out opacity and blending; the design's own picture then overrules it.
    if drawn and (behind := pair.design.backdrop) and apart is not None and apart < PLAINLY_OTHER / 3:
        misstated = drawn.distance(expected.over(behind)) - drawn.distance(actual.over(behind)) > PLAINLY_OTHER
        if misstated and len(letters(ours.text)) == len(letters(getattr(pair.design, "text", ""))):
            return
    # Both are given as the page would have to write them, under the opacity that it has.
    opacity = max(pair.page.opacity, expected.a, actual.a)
    written = [color.faded(1 / opacity).hex for color in (expected, actual)]
    faded = opacity_finding(sides, pair, expected, actual)
    yield faded or about(sides, pair, "visual", "color", *written, elements=[theirs.owner])
