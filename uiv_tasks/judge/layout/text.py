"""Layout within a text: wrapping, alignment of its lines, and the room that its line height takes."""

from collections.abc import Iterator
from functools import partial

from uiv_tasks.judge.check import Check, Effect, Threshold
from uiv_tasks.judge.checks.text.line_height import line_height_differs, line_height_finding
from uiv_tasks.judge.checks.text.paragraphs import wrong_spaces
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.layout.blocks import SAME_LENGTH, SNAP
from uiv_tasks.judge.layout.gaps import Gap
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.scene.page.text import line_boxes
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import X, px

_ALIGNS = {0: "left", 0.5: "center", 1: "right"}
FONT_DRIFT = Threshold(0.15, "no two builds of one font differ in width by more than this share")
LINE_DRIFT = Threshold(0.03, "the longest line varies by this share, and a letter, without breaking elsewhere")
ANOTHER_LINE = Threshold(0.6, "a text that is taller or shorter by this share of a line has another count of lines")
VISIBLE_LEADING = 0.9  # a line height that moves its neighbours by less than about a pixel does not show
LEADING_FIT = 1 / 3  # the share of what a line height adds by which a gap may miss it
TEXT_ALIGN = Check("text.align", "layout", "text-align", Effect.MOVES_X)
TEXT_WRAPPING = Check("text.wrapping", "layout", "wrapping", Effect.MOVES, (ANOTHER_LINE,))
TEXT_BOX_WIDTH = Check("text.box-width", "dimensions", "width", Effect.MOVES, (ANOTHER_LINE, LINE_DRIFT))
TEXT_WIDTH = Check("text.width", "dimensions", "text width", Effect.MOVES_X, (FONT_DRIFT,))


def check_text_align(sides: Sides, pair: Pair, design: Text, page: Text) -> Iterator[Finding]:
    """Yield a finding if a paragraph's lines line up at another point than the design's."""
    lines = line_boxes(page.spans)
    if finding := _justification(sides, pair, design, page):
        yield finding
    elif design.lines > 1 and len(lines) > 1:
        points = {share: [line.x + share * line.w for line in lines] for share in _ALIGNS}
        spreads = {share: max(places) - min(places) for share, places in points.items()}
        present, limit = min(spreads, key=lambda share: spreads[share]), 2 * sides.tolerances.length
        words = _ALIGNS[design.align], _ALIGNS[present]
        if TEXT_ALIGN.decided(
            pair, spreads[design.align] > limit and spreads[present] <= SNAP, *words, limit, key="length"
        ):
            yield Finding.for_pair(sides, pair, TEXT_ALIGN, *words)


def _justification(sides: Sides, pair: Pair, design: Text, page: Text) -> Finding | None:
    """Return a finding if only one side is justified, where that shows: in lines that wrap, and so are stretched."""
    holder, figma, lines = sides.dom.holder(page.spans[0].owner), design.type.figma, line_boxes(page.spans)
    slot, stated = sides.dom.content_box(holder), sides.dom.style(holder).get("text-align")
    if not figma or not slot or design.lines <= len(design.paragraphs) or len(lines) <= len(design.paragraphs):
        return None
    full = sum(slot.w - line.w <= sides.tolerances.length for line in lines)
    if figma.text_align_horizontal == "JUSTIFIED":
        words, shows = (
            ("justify", _ALIGNS[page.align]),
            stated != "justify" and full < len(lines) - len(design.paragraphs),
        )
    else:
        words, shows = (_ALIGNS[design.align], "justify"), stated == "justify" and full > 0
    if not shows:
        return None
    TEXT_ALIGN.decided(pair, shows, *words, 0)
    return Finding.for_pair(
        sides, pair, TEXT_ALIGN, *words, elements=[sides.dom.holder(run.owner) for run in page.spans]
    )


def check_wrapping(sides: Sides, pair: Pair, design: Text, page: Text) -> Finding | None:
    """Return a finding if a text takes other room than the design's. A wrong width or font elsewhere may explain it."""
    if design.paint.irregular or page.paint.irregular or design.live:
        return None
    dom, tolerance, line = sides.dom, sides.tolerances.length, page.type.line_height
    finding = partial(Finding.for_pair, sides, pair)
    taller = pair.actual.h - pair.expected.h - design.lines * (line - round(design.type.line_height))
    taller -= sum(error for _, _, error in wrong_spaces(design, page))
    slot = dom.content_box(dom.holder(page.owner))
    room, wider = design.frame.w if design.frame else 0, abs(pair.actual.w - pair.expected.w)
    room -= design.rect.x - design.markers.x if room and design.markers and not design.align else 0  # a list's indent
    lacking = room - slot.w if room and slot and abs(room - slot.w) > tolerance else 0
    own_font = not any(run.type.stand_in for run in design.spans)  # a stand-in's width says nothing of its breaks
    other_width = own_font and wider > LINE_DRIFT * pair.expected.w + design.type.size
    rebroken = design.lines > 1 and design.whole and lacking and other_width
    limit = ANOTHER_LINE * line
    if TEXT_WRAPPING.decided(pair, abs(taller) > limit or bool(rebroken), pair.actual.h - taller, pair.actual.h, limit):
        sized = next(((up, size) for up in dom.upward(page.owner) if (size := dom.set_size(up, X))), None)
        if lacking and sized:
            element, (name, value) = sized
            return finding(TEXT_BOX_WIDTH, px(round(value + lacking)), px(value), label=name, elements=[element])
        expected, actual = _lines(design.lines), _lines(design.lines + round(taller / line))
        advice = f"{px(round(room))} wide, so that it wraps as in the design" if lacking else f"wrap onto {expected}"
        if expected == actual and room and slot:
            return finding(TEXT_BOX_WIDTH, px(round(room)), px(round(slot.w)), fix=f"Make {{}} {advice}.")
        fix = "Keep {} on one line: white-space: nowrap." if design.lines == 1 else f"Make {{}} {advice}."
        return finding(TEXT_WRAPPING, expected, actual, fix=fix, changes=_wrapping_changes(dom, design, page, lacking))
    widths, limit = (px(round(pair.expected.w)), px(round(pair.actual.w))), FONT_DRIFT * pair.expected.w + 2 * tolerance
    if design.lines == 1 and not design.frame and own_font and TEXT_WIDTH.decided(pair, wider > limit, *widths, limit):
        fix = "Check word-spacing, font-stretch and transforms on {}: its type is right, but not its width."
        return finding(TEXT_WIDTH, *widths, fix=fix, changes=[], confidence="MEDIUM")
    return None


def _wrapping_changes(dom: Dom, design: Text, page: Text, lacking: float) -> list[Change]:
    """Return the values that may make a text wrap as the design's does, the likeliest first."""
    holder = dom.holder(page.owner)
    if design.lines == 1:
        items = [up for up in dom.upward(holder) if up != dom.root and dom.flex_axis(dom.parents[up]) == X]
        unshrunk = [Change((item,), "flex-shrink", "1", "0") for item in items[:1]]
        return [Change((page.owner,), "white-space", "normal", "nowrap"), *unshrunk]
    slot, style = dom.content_box(holder), dom.style(holder)
    if page.lines == 1 and slot and page.rect.w > slot.w + SNAP:
        return [Change((page.owner,), "white-space", "nowrap", "normal")]
    if not slot or lacking * (page.lines - design.lines) < 0 or not lacking:
        return []
    edges = dom.inner(holder, X, 0) + dom.inner(holder, X, 1) if style.get("box-sizing") == "border-box" else 0
    name, initial = ("max-width", "none") if lacking < 0 else ("width", "auto")
    return [Change((holder,), name, style.get(name, initial), px(round(slot.w + lacking + edges)))]


def _lines(count: int) -> str:
    return f"{count} line{'s' * (count != 1)}"


def line_heights_behind(sides: Sides, gap: Gap) -> list[Finding]:
    """Return the wrong line heights that add up to a gap's error. That of a single line shows in no other way."""
    found, leading = [], 0.0
    for pair in (anchor.block.pair for anchor in gap.anchors):
        if pair and isinstance(pair.design, Text) and isinstance(pair.page, Text) and pair.page.lines == 1:
            design, page = pair.design, pair.page
            if line_height_differs(design.type, page.type):
                leading += (page.type.line_height - pair.expected.h) / 2
                found.append(line_height_finding(sides, pair, design, page))
    fits = abs(gap.error - leading) <= min(SAME_LENGTH, abs(leading) * LEADING_FIT)
    return found if fits and abs(leading) >= VISIBLE_LEADING else []
