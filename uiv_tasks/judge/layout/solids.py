"""Which edges of a pair can be compared, and how far each is off."""

from collections import Counter

from uiv_tasks.judge.checks.type import line_height_differs
from uiv_tasks.judge.layout.blocks import Block
from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y

INK_NOISE = 0.5
"""What measuring ink in two differently rendered pictures adds to the tolerance."""


def solids(sides: Sides, pairs: list[Pair], wrong: set[int]) -> list[Block]:
    """`wrong` are the elements that show another icon than the design's."""
    dom = sides.dom
    held: Counter[int] = Counter()
    for pair in pairs:
        for up in dom.upward(pair.page.owner):
            held[up] += up != pair.page.owner or pair.page.kind == "text"
            if dom.out_of_flow(up):
                break
    return [_solid(sides, pair, held, wrong=pair.page.owner in wrong) for pair in pairs]


def _solid(sides: Sides, pair: Pair, held: Counter[int], *, wrong: bool) -> Block:
    dom, tolerance = sides.dom, sides.tolerances.length
    page = pair.page
    block = Block(page.owner, "inner", pair.actual, pair, pair.actual, pair.expected, vague=wrong)
    box = dom.painted_box(page.owner)
    if isinstance(page, Text) and isinstance(pair.design, Text):
        _text(dom, block, pair.design, page, alone=held[dom.holder(page.owner)] == 1)
        if pair.design.unseen:
            block.cut_off = {(X, 1), (Y, 1)}
        return block
    if page.side and not page.parts:
        block.role = "edge"
    elif box and (dom.elements[page.owner].picture or box.distance(page.rect) <= 4):
        block.role, block.box, block.element = "box", box, _backdrop_of(dom, page.owner)
    if pair.by_ink:
        _ink(sides.layers, block, pair, tolerance)
    else:
        _clipped(block, pair, sides.design.bounds, tolerance)
    return block


def _backdrop_of(dom: Dom, element: int) -> int:
    """An empty element that is stretched over its parent is the parent's paint. A legend only makes a notch."""
    parent = dom.parents[element]
    box, around = dom.painted_box(element), dom.elements[parent].box
    stretched = element != dom.root and dom.out_of_flow(element) and box and around and box.distance(around) <= 1
    empty = all(dom.elements[child].tag == "legend" for child in dom.children[element])
    return parent if stretched and empty else element


def _text(dom: Dom, block: Block, design: Text, page: Text, *, alone: bool) -> None:
    actual, expected = block.actual, block.expected
    if design.lines == page.lines == 1 and line_height_differs(design.type, page.type):
        # A single line shows only where its middle is; its line height is judged by what it displaces.
        expected = expected.with_span(Y, expected.centre(Y) - actual.h / 2, actual.h)
    slot = dom.content_box(dom.holder(block.element))
    if slot and (page.lines > 1 or design.lines > 1 or (alone and slot.w - actual.w > 1)):
        # Its width pushes nothing, so only the anchored point counts.
        share = design.align
        if design.lines == 1 and not (design.frame and design.frame.w > design.rect.w):
            fits = [at for at in (0, 1, 0.5) if abs(slot.x + (slot.w - actual.w) * at - actual.x) <= 1]
            share = fits[0] if fits and (not design.frame or design.frame.w < 1.1 * actual.w + 4) else share
        expected = expected.with_span(X, expected.x + (expected.w - actual.w) * share, actual.w)
    block.expected = expected
    block.give = [abs(actual.w - expected.w), abs(actual.h - expected.h)]
    block.vague = design.paint.irregular or page.paint.irregular


def _ink(layers: Layers, block: Block, pair: Pair, tolerance: float) -> None:
    """Carry the ink's shift and scale over to the element round it."""
    ours, theirs, box = pair.expected, pair.actual, block.box
    scales = [ours.size(axis) / max(theirs.size(axis), 0.5) for axis in (X, Y)]
    long = int(max(ours.h, theirs.h) > max(ours.w, theirs.w))
    off = [
        abs(ours.size(a) - theirs.size(a))
        > max(3 * INK_NOISE, (tolerance + INK_NOISE) * min(1, theirs.size(a) / max(box.size(a), 1)))
        for a in (X, Y)
    ]
    if block.vague or not (off[long] or abs(ours.size(1 - long) - theirs.size(1 - long)) > tolerance + INK_NOISE):
        scales = [1, 1]
    elif abs(ours.size(1 - long) - theirs.size(1 - long) * scales[long]) <= 3 * INK_NOISE:
        scales = [scales[long]] * 2
    x, y = (ours.centre(a) - (theirs.centre(a) - box.start(a)) * scales[a] for a in (X, Y))
    block.actual, block.expected = box, Rect(x, y, box.w * scales[X], box.h * scales[Y])
    if scales != [1, 1]:
        _reframe(layers, block, pair, scales[long])


def _reframe(layers: Layers, block: Block, pair: Pair, scale: float) -> None:
    """Ink gives a size only roughly. The frame round the vector gives it exactly, if it fits on one axis at least."""
    box, rough = block.box, block.expected
    frames = [frame for up in layers.upward(pair.design.owner) if (frame := layers.boxes[up])]
    fitting = [
        frame
        for frame in frames
        if frame.area <= 1.4 * rough.area
        and any(abs(frame.size(axis) / rough.size(axis) - 1) < 0.14 for axis in (X, Y))
        and min(frame.w / box.w, frame.h / box.h) >= 0.86 * min(1, scale)
    ]
    unscaled = [frame for frame in frames if abs(frame.w - box.w) <= 1 and abs(frame.h - box.h) <= 1]
    if unscaled and not fitting:
        block.expected, block.drawn_at = unscaled[0], 1 / scale
    else:
        block.expected, block.vague = fitting[-1] if fitting else rough, True


def _clipped(block: Block, pair: Pair, frame: Rect, tolerance: float) -> None:
    """An edge that is out of view may be anywhere: a design's backdrop often runs on past the frame."""
    design, page = pair.design, pair.page
    expected, actual = list(pair.expected.edges), list(pair.actual.edges)
    unknown = []
    for edge in range(4):
        hidden = [abs(thing.shown.edges[edge] - thing.rect.edges[edge]) > 0.6 for thing in (design, page)]
        if design.unseen and edge >= 2:
            block.cut_off.add((edge % 2, 1))
        if not any(hidden) or design.unseen or page.unseen:
            continue
        if not all(hidden) and abs(design.shown.size(edge % 2) - page.shown.size(edge % 2)) <= tolerance:
            expected[edge], actual[edge] = design.shown.edges[edge], page.shown.edges[edge]
            continue
        same_size = abs(design.rect.size(edge % 2) - page.rect.size(edge % 2)) <= tolerance
        if same_size and frame.contains(design.rect, 0.6):
            continue
        block.cut_off.add((edge % 2, edge // 2))
        if all(hidden):
            unknown.append(edge)
    for edge in unknown:
        opposite = (edge + 2) % 4
        expected[edge] = actual[edge] - (0 if opposite in unknown else actual[opposite] - expected[opposite])
    block.expected, block.actual = Rect.between(*expected), Rect.between(*actual)
