"""The paragraphs and list items of one text layer: their markers, their indents and the space between them."""

from collections.abc import Iterator
from itertools import pairwise

from uiv_tasks.judge.check import Check, Effect, Threshold
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.by_layers.regroup import letters
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.scene.page.text import line_boxes
from uiv_tasks.judge.scene.page.values import length
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Paragraph, Text, TextRun
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y, px

LIST_SLACK = Threshold(0.5, "Figma does not state a list's indent, so it is known to this share of the font size.")
MARKER = Check("text.list-marker", "structure", "list-style-type", Effect.MOVES_X)
LIST_INDENT = Check("text.list-indent", "dimensions", "padding-left", Effect.MOVES_X, (LIST_SLACK,))
TEXT_INDENT = Check("text.indent", "dimensions", "text-indent", Effect.MOVES_X)
PARAGRAPH_SPACING = Check("text.paragraph-spacing", "dimensions", "paragraph spacing", Effect.MOVES_Y)
MARKER_REACH = 2.5  # in font sizes: a marker lies no further than this before its item's text
Written = tuple[Paragraph, list[TextRun], list[Rect]]
"""A paragraph of the design, with the page's runs and lines for it."""


def check_paragraphs(sides: Sides, pair: Pair, design: Text, page: Text) -> Iterator[Finding]:
    found = _on_page(design, page)
    yield from _markers(sides, pair, design, found)
    yield from _spacings(sides, pair, design, page)
    if found and not design.align and sides.dom.style(page.owner).get("direction") != "rtl":
        yield from _indents(sides, pair, found)


def _on_page(design: Text, page: Text) -> list[Written]:
    """Return nothing where the page has other letters, or writes two paragraphs as one run."""
    runs, found = [run for run in page.spans if letters(run.text)], []
    for paragraph in design.paragraphs:
        own, left = [], len(letters(paragraph.text))
        while runs and left > 0:
            own.append(runs.pop(0))
            left -= len(letters(own[-1].text))
        if left or not (lines := line_boxes(own)):
            return []
        found.append((paragraph, own, lines))
    return [] if runs else found


def _markers(sides: Sides, pair: Pair, design: Text, found: list[Written]) -> Iterator[Finding]:
    """A marker where the design has none is an extra thing, and has its row as one."""
    dom = sides.dom
    for paragraph, runs, lines in (written for written in found if written[0].marker != "none"):
        if MARKER.differs(pair, paragraph.marker, marker := _marker_before(sides, lines[0], runs[0].type.size)):
            item = next((up for up in dom.upward(runs[0].owner) if dom.display(up) == "list-item"), None)
            elements = [dom.holder(runs[0].owner) if item is None else item]
            finding = Finding.for_pair(sides, pair, MARKER, paragraph.marker, marker, elements=elements)
            finding.design_boxes += [design.markers] if design.markers else []
            if item is None:
                finding.changes, finding.fix = (
                    [],
                    f"Make {{}} an item of a list with list-style-type: {paragraph.marker}.",
                )
            yield finding


def _marker_before(sides: Sides, line: Rect, size: float) -> str:
    """Return what stands before a line: a number, a bullet however it is drawn, or nothing that shows."""
    strip = line.with_span(X, line.x - MARKER_REACH * size, MARKER_REACH * size)
    places = (strip, strip.moved(strip.w + line.w, 0))  # the second for text that runs from right to left

    def is_there(rect: Rect) -> bool:
        return any(place.contains(Rect(rect.centre(X), rect.centre(Y), 0, 0)) for place in places)

    signs = [run.text for run in sides.dom.page.texts if run.kind == "generated" and is_there(run.lines[0])]
    signs += [text.text for text in sides.page.texts if not text.unseen and is_there(text.rect)]
    if any(map(str.isalnum, "".join(signs))):
        return "decimal"
    drawn = any(not shape.unseen and shape.rect.h <= line.h and is_there(shape.rect) for shape in sides.page.shapes)
    return "disc" if signs or drawn else "none"


def _indents(sides: Sides, pair: Pair, found: list[Written]) -> Iterator[Finding]:
    """Indents count from the text's leftmost line, whose own place the layout checks."""
    dom, tolerance = sides.dom, sides.tolerances.length
    starts = [(paragraph.indent if paragraph.marker != "none" else 0, lines[-1].x) for paragraph, _, lines in found]
    least, edge = min(starts)
    for paragraph, runs, lines in found:
        holder, size = dom.holder(runs[0].owner), runs[0].type.size
        if paragraph.marker != "none":
            lacking = paragraph.indent - least - (lines[0].x - edge)
            if paragraph.indent > least and LIST_INDENT.differs(
                pair, 0, lacking, tolerance + LIST_SLACK * size, key="length"
            ):
                element = dom.parents[holder] if dom.display(holder) == "list-item" else holder
                padding = dom.length(element, LIST_INDENT.label)
                values = px(max(0, round(padding + lacking))), px(padding)
                yield Finding.for_pair(sides, pair, LIST_INDENT, *values, elements=[element])
        elif len(lines) > 1 and (paragraph.indent or length(dict(runs[0].type.css).get("text-indent"))):
            indent = round(lines[0].x - lines[1].x, 1)
            if TEXT_INDENT.differs(pair, paragraph.indent, indent, tolerance, key="length"):
                yield Finding.for_pair(sides, pair, TEXT_INDENT, px(paragraph.indent), px(indent), elements=[holder])


def wrong_spaces(design: Text, page: Text) -> list[tuple[TextRun, TextRun, float]]:
    """Return the page's runs on either side of each wrong space between paragraphs, and how much too large it is."""
    leeway = 1 + abs(page.type.line_height - round(design.type.line_height))
    spaces = [
        (above[-1], below[0], lower[0].y - upper[-1].bottom - paragraph.space_above)
        for (_, above, upper), (paragraph, below, lower) in pairwise(_on_page(design, page))
    ]
    return [space for space in spaces if abs(space[2]) > leeway]


def _spacings(sides: Sides, pair: Pair, design: Text, page: Text) -> Iterator[Finding]:
    dom, spaces = sides.dom, wrong_spaces(design, page)
    # A blank line may be set in another size than the text, so the text's whole height has to bear the errors out.
    leading = design.lines * (page.type.line_height - round(design.type.line_height))
    if not spaces or not PARAGRAPH_SPACING.differs(
        pair, pair.expected.h + leading, pair.actual.h, sides.tolerances.length, key="length"
    ):
        return
    for above, below, error in spaces:
        element, name = _spacer(dom, dom.holder(above.owner), dom.holder(below.owner))
        value = dom.length(element, name) if name else below.lines[0].y - above.lines[-1].bottom
        values = px(round(value - error)), px(round(value, 1))
        finding = Finding.for_pair(sides, pair, PARAGRAPH_SPACING, *values, label=name, elements=[element])
        if not name:
            finding.changes, finding.fix = (
                [],
                f"Move the paragraphs of {{}} {px(round(abs(error)))} {'closer' if error > 0 else 'apart'}.",
            )
        yield finding


def _spacer(dom: Dom, above: int, below: int) -> tuple[int, str]:
    """Return the element and property that make most of the space between two blocks; no property within one block."""
    if above == below:
        return above, ""
    both = dom.common([above, below])
    options = [(up, "margin-top") for up in dom.upward(below) if not dom.holds(up, above)]
    options += [(up, "margin-bottom") for up in dom.upward(above) if not dom.holds(up, below)]
    return max([*options, (both, "row-gap")], key=lambda option: dom.length(*option))
