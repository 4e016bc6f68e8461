"""Layout within a text: wrapping, alignment of its lines, and the room that its line height takes."""

from collections.abc import Iterator

from uiv_tasks.judge.checks.about import about
from uiv_tasks.judge.checks.type import line_height_differs, line_height_finding
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.layout.spans import Gap
from uiv_tasks.judge.scene.page.text import line_boxes
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import X, Y, px

_ALIGNS = {0: "left", 0.5: "center", 1: "right"}
FONT_DRIFT = 0.15
"""No two builds of one font differ in width by more than this share."""


def check_lines(sides: Sides, pair: Pair, design: Text, page: Text) -> Iterator[Finding]:
    """What is wrong whatever else is."""
    lines = line_boxes(page.spans)
    if design.lines > 1 and len(lines) > 1:
        spreads = {share: _spread([line.x + share * line.w for line in lines]) for share in _ALIGNS}
        present = min(spreads, key=lambda share: spreads[share])
        if spreads[design.align] > 2 * sides.tolerances.length and spreads[present] <= 1:
            yield about(sides, pair, "layout", "text-align", _ALIGNS[design.align], _ALIGNS[present], moves=(X,))


def _spread(places: list[float]) -> float:
    return max(places) - min(places)


def check_wrapping(sides: Sides, pair: Pair, design: Text, page: Text) -> Finding | None:
    """What a wrong width or font elsewhere would explain."""
    if design.paint.irregular or page.paint.irregular:
        return None
    dom, tolerance = sides.dom, sides.tolerances.length
    ours, theirs = design.type.line_height, page.type.line_height
    taller = pair.actual.h - pair.expected.h - design.lines * (theirs - round(ours))
    slot = dom.content_box(dom.holder(page.owner))
    room = design.frame.w if design.frame else None
    narrowed = room and slot and abs(room - slot.w) > tolerance
    blocks = sorted({span.owner for span in page.spans if dom.display(span.owner) != "inline"})
    if abs(taller) > tolerance and len(blocks) > 1 and abs(taller / theirs - round(taller / theirs)) * theirs > 1:
        return _paragraph_spacing(sides, pair, blocks, taller)
    rewrapped = (
        design.lines > 1
        and design.whole
        and narrowed
        and abs(pair.actual.w - pair.expected.w) > 0.03 * pair.expected.w + design.type.size
    )
    if abs(taller) > 0.6 * theirs or rewrapped:
        sized = next(((up, size) for up in dom.upward(page.owner) if (size := dom.set_size(up, X))), None)
        if room and slot and narrowed and sized:
            element, (name, value) = sized
            return about(
                sides,
                pair,
                "dimensions",
                name,
                px(round(value + room - slot.w)),
                px(value),
                elements=[element],
                moves=(X, Y),
            )
        counts = design.lines, design.lines + round(taller / theirs)
        fix = (
            f"Make {{}} {px(round(room))} wide, so that it wraps as in the design."
            if room and narrowed
            else f"Make {{}} wrap onto {_lines(counts[0])}."
        )
        if counts[0] == counts[1] and room and slot:
            return about(sides, pair, "dimensions", "width", px(round(room)), px(round(slot.w)), fix=fix, moves=(X, Y))
        return about(sides, pair, "layout", "wrapping", *map(_lines, counts), fix=fix, changes=[], moves=(X, Y))
    if (
        design.lines == 1
        and not design.frame
        and abs(pair.actual.w - pair.expected.w) > FONT_DRIFT * pair.expected.w + 2 * tolerance
    ):
        fix = "Check word-spacing, font-stretch and transforms on {}: its type is right, but not its width."
        widths = px(round(pair.expected.w)), px(round(pair.actual.w))
        return about(
            sides, pair, "dimensions", "text width", *widths, fix=fix, changes=[], moves=(X,), confidence="MEDIUM"
        )
    return None


def _lines(count: int) -> str:
    return f"{count} line{'s' * (count != 1)}"


def _paragraph_spacing(sides: Sides, pair: Pair, blocks: list[int], taller: float) -> Finding:
    dom, each = sides.dom, taller / (len(blocks) - 1)
    options = [(blocks[1:], "margin-top"), (blocks[:-1], "margin-bottom"), ([dom.common(blocks)], "row-gap")]
    elements, name = max(options, key=lambda option: dom.length(option[0][0], option[1]))
    value = dom.length(elements[0], name)
    change = Change(tuple(elements), name, px(value), px(round(value - each)))
    return about(
        sides, pair, "dimensions", name, change.expected, change.actual, elements=elements, changes=[change], moves=(Y,)
    )


def line_heights_behind(sides: Sides, span: Gap) -> list[Finding]:
    """A single line's height shows only in the spaces round it. These are the ones that this span's error comes to."""
    found, lead = [], 0.0
    for anchor in (span.before, span.after):
        pair = anchor.block.pair
        if pair and isinstance(pair.design, Text) and isinstance(pair.page, Text) and pair.page.lines == 1:
            ours, theirs = pair.design.type, pair.page.type
            if line_height_differs(ours, theirs):
                lead += (theirs.line_height - pair.expected.h) / 2
                found.append(line_height_finding(sides, pair, pair.design, pair.page))
    return found if abs(lead) >= 0.9 and abs(span.error - lead) <= min(0.6, abs(lead) / 3) else []
