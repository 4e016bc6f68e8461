"""A block for each pair: which of its edges can be compared, and where each side has them."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from uiv_tasks.judge.check import Check, Threshold
from uiv_tasks.judge.checks.text.line_height import line_height_differs
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.layout.blocks import HAIRLINE, SAME_LENGTH, SNAP, Block
from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y, px

INK_NOISE = Threshold(0.5, "what measuring ink in two differently rendered pictures adds to the tolerance")
INK_SIZE_NOISE = Threshold(1.5, "both ends of the ink are blurred, so a smaller change of size cannot be seen")
SNUG_TEXT_BOX = 1.1  # a text box up to this many times as wide as its text does not show how that is aligned
FRAME_AREA = 1.4  # a frame with more than this many times an icon's area holds more than the icon
FRAME_FIT = 0.14  # the share by which a size that is worked out from ink may be off
ICON_SIZE = Check("layout.icon-size", "dimensions", "icon size", thresholds=(INK_NOISE, INK_SIZE_NOISE), inferred=True)


def check_icon_sizes(sides: Sides, blocks: list[Block]) -> Iterator[Finding]:
    """Yield the icons that are drawn too large or too small in an element of the right size."""
    for block in blocks:
        if block.pair and block.drawn_at != 1:
            size = max(block.box.w, block.box.h)
            expected, actual = px(round(size)), px(round(size * block.drawn_at))
            ICON_SIZE.decided(
                block.pair, True, expected, actual, sides.tolerances.length, uncertainty=INK_NOISE, key="length"
            )
            changes = _icon_changes(sides.dom, block)
            fix = f"Draw the icon in {{}} at {expected}: see its viewBox, padding, and background or mask size."
            yield Finding.for_pair(sides, block.pair, ICON_SIZE, expected, actual, fix=fix, changes=changes)


def _icon_changes(dom: Dom, block: Block) -> list[Change]:
    """Return the values that would scale the drawing: padding keeps the element's room, so it comes first."""
    element, box = block.element, block.box
    if not dom.elements[element].picture or abs(box.w - box.h) > SNAP:
        return []
    padding = dom.length(element, "padding-left")
    wanted = round((box.w - (box.w - 2 * padding) / block.drawn_at) / 2)
    padded = wanted >= 0 and wanted != padding and dom.style(element).get("box-sizing") == "border-box"
    resized = [Change((element,), name, px(box.w), px(round(box.w / block.drawn_at))) for name in ("width", "height")]
    return [Change((element,), "padding", px(padding), px(wanted))] if padded else resized


def page_block(sides: Sides) -> Block:
    expected, actual = sides.design.bounds, sides.page.bounds
    if sides.dom.root == 0 and expected.h <= actual.h == sides.dom.page.viewport[1]:
        actual = actual._replace(h=expected.h)  # no page can be shorter than its viewport
    pair = Pair(sides.design.canvas, sides.page.canvas, expected, actual)
    return Block(sides.dom.root, "box", sides.page.bounds, pair, actual, expected)


def pair_blocks(sides: Sides, pairs: list[Pair], redrawn: set[int]) -> list[Block]:
    """`redrawn` are the elements that show another icon than the design's."""
    dom = sides.dom
    held: Counter[int] = Counter()
    for pair in pairs:
        for up in dom.upward(pair.page.owner):
            held[up] += up != pair.page.owner or pair.page.kind == "text"
            if dom.out_of_flow(up):
                break
    blocks = [_block(sides, pair, held, redrawn=pair.page.owner in redrawn) for pair in pairs]
    paired = {thing for pair in pairs for thing in (pair.design, pair.page)}
    spare = [[t for t in scene.shapes if t not in paired and _is_flat(t)] for scene in (sides.design, sides.page)]
    for block, pair in zip(blocks, pairs, strict=True):
        resized = max(abs(block.growth(axis)) for axis in (X, Y)) > sides.tolerances.length
        if resized and _is_flat(pair.design) and _is_flat(pair.page) and not block.cut_off:
            _fit_to_seams(block, _joined(pair.design, spare[0]), _joined(pair.page, spare[1]))
    return blocks


def _is_flat(thing: Thing) -> bool:
    paint = thing.paint
    return thing.kind == "box" and not (thing.unseen or paint.textured or paint.border or any(paint.radii))


def _joined(thing: Thing, spare: list[Thing]) -> Rect:
    """Return a box together with the unmatched boxes of its colour that continue it, since no seam shows."""
    rect, like = thing.rect, [other.rect for other in spare if other.paint.fill == thing.paint.fill]
    for other in sorted(like, key=thing.rect.distance):
        both = Rect.around([rect, other])
        abutting = (axis for axis in (X, Y) if abs(rect.overlap(other, axis)) <= SNAP / 2)
        if any(both.size(1 - axis) - rect.overlap(other, 1 - axis) <= SNAP for axis in abutting):
            rect = both
    return rect


def _fit_to_seams(block: Block, design: Rect, page: Rect) -> None:
    """Compare the joined boxes, if they agree better: one side may draw in two pieces what the other draws in one."""
    if all(abs(design.size(axis) - page.size(axis)) >= abs(block.growth(axis)) - SNAP for axis in (X, Y)):
        return
    edges = zip(design.edges, page.edges, block.actual.edges, strict=True)
    block.expected = Rect.between(*(wanted - (joined - own) for wanted, joined, own in edges))


def _block(sides: Sides, pair: Pair, held: Counter[int], *, redrawn: bool) -> Block:
    dom, tolerance = sides.dom, sides.tolerances.length
    page = pair.page
    block = Block(page.owner, "inner", pair.actual, pair, pair.actual, pair.expected, vague=redrawn)
    box = dom.painted_box(page.owner)
    if isinstance(page, Text) and isinstance(pair.design, Text):
        _fit_text(dom, block, pair.design, page, alone=held[dom.holder(page.owner)] == 1)
        if pair.design.unseen:
            block.cut_off = {(X, 1), (Y, 1)}
        return block
    if page.side and not page.parts:
        block.role = "edge"
    elif box and (dom.elements[page.owner].picture or box.distance(page.rect) <= HAIRLINE):
        block.role, block.box, block.element = "box", box, _backdrop_of(dom, page.owner)
    if pair.by_ink:
        _fit_to_ink(sides.layers, block, pair, tolerance)
    else:
        _fit_to_clipping(block, pair, sides.design.bounds, tolerance)
    return block


def _backdrop_of(dom: Dom, element: int) -> int:
    """Return the element whose paint this is: its parent, if it is empty but for a legend and stretched over that."""
    parent = dom.parents[element]
    box, around = dom.painted_box(element), dom.elements[parent].box
    stretched = element != dom.root and dom.out_of_flow(element) and box and around and box.distance(around) <= SNAP
    empty = all(dom.elements[child].tag == "legend" for child in dom.children[element])
    return parent if stretched and empty else element


def _fit_text(dom: Dom, block: Block, design: Text, page: Text, *, alone: bool) -> None:
    actual, expected = block.actual, block.expected
    if design.lines == page.lines == 1 and line_height_differs(design.type, page.type):
        # A single line shows only where its middle is; its line height is judged by what it displaces.
        expected = expected.with_span(Y, expected.centre(Y) - actual.h / 2, actual.h)
    slot = dom.content_box(dom.holder(block.element))
    if slot and (page.lines > 1 or design.lines > 1 or (alone and slot.w - actual.w > SNAP)):
        # Its width pushes nothing, so only the anchored point counts.
        share = design.align
        if design.lines == 1 and not (design.frame and design.frame.w > design.rect.w):
            fits = [at for at in (0, 1, 0.5) if abs(slot.x + (slot.w - actual.w) * at - actual.x) <= SNAP]
            snug = not design.frame or design.frame.w < SNUG_TEXT_BOX * actual.w + HAIRLINE
            share = fits[0] if fits and snug else share
        expected = expected.with_span(X, expected.x + (expected.w - actual.w) * share, actual.w)
    block.expected = expected
    block.font_slack = [abs(actual.w - expected.w), abs(actual.h - expected.h)]
    block.vague = design.paint.irregular or page.paint.irregular


def _fit_to_ink(layers: Layers, block: Block, pair: Pair, tolerance: float) -> None:
    """Carry the ink's shift and scale over to the element round it."""
    design, page, box = pair.expected, pair.actual, block.box
    scales = [design.size(axis) / max(page.size(axis), INK_NOISE) for axis in (X, Y)]
    long, short = (Y, X) if max(design.h, page.h) > max(design.w, page.w) else (X, Y)
    off, limit = [abs(design.size(axis) - page.size(axis)) for axis in (X, Y)], tolerance + INK_NOISE
    inked = min(1, page.size(long) / max(box.size(long), 1))
    if block.vague or (off[long] <= max(INK_SIZE_NOISE, limit * inked) and off[short] <= limit):
        scales = [1, 1]
    elif abs(design.size(short) - page.size(short) * scales[long]) <= INK_SIZE_NOISE:
        scales = [scales[long]] * 2
    x, y = (design.centre(a) - (page.centre(a) - box.start(a)) * scales[a] for a in (X, Y))
    block.actual, block.expected = box, Rect(x, y, box.w * scales[X], box.h * scales[Y])
    if scales != [1, 1]:
        _fit_to_frame(layers, block, pair, scales[long])


def _fit_to_frame(layers: Layers, block: Block, pair: Pair, scale: float) -> None:
    """Take an icon's size from the frame round its vector, if one fits, since ink gives it only roughly."""
    box, rough = block.box, block.expected
    frames = [frame for up in layers.upward(pair.design.owner) if (frame := layers.boxes[up])]
    fitting = [
        frame
        for frame in frames
        if frame.area <= FRAME_AREA * rough.area
        and any(abs(frame.size(axis) / rough.size(axis) - 1) < FRAME_FIT for axis in (X, Y))
        and min(frame.w / box.w, frame.h / box.h) >= (1 - FRAME_FIT) * min(1, scale)
    ]
    unscaled = [frame for frame in frames if abs(frame.w - box.w) <= SNAP and abs(frame.h - box.h) <= SNAP]
    if unscaled and not fitting:
        block.expected, block.drawn_at = unscaled[0], 1 / scale
    else:
        block.expected, block.vague = fitting[-1] if fitting else rough, True


def _fit_to_clipping(block: Block, pair: Pair, frame: Rect, tolerance: float) -> None:
    """Leave out the edges that are out of view, since a design's backdrop often runs on past the frame."""
    design, page = pair.design, pair.page
    expected, actual = list(pair.expected.edges), list(pair.actual.edges)
    unknown = []
    for edge, (end, axis) in enumerate(product((0, 1), (X, Y))):
        hidden = [abs(thing.shown.edges[edge] - thing.rect.edges[edge]) > SAME_LENGTH for thing in (design, page)]
        if design.unseen and end:
            block.cut_off.add((axis, end))
        if not any(hidden) or design.unseen or page.unseen:
            continue
        if not all(hidden) and abs(design.shown.size(axis) - page.shown.size(axis)) <= tolerance:
            expected[edge], actual[edge] = design.shown.edges[edge], page.shown.edges[edge]
            continue
        same_size = abs(design.rect.size(axis) - page.rect.size(axis)) <= tolerance
        if same_size and frame.contains(design.rect, SAME_LENGTH):
            continue
        block.cut_off.add((axis, end))
        if all(hidden):
            unknown.append(edge)
    for edge in unknown:
        opposite = (edge + 2) % len(actual)
        expected[edge] = actual[edge] - (0 if opposite in unknown else actual[opposite] - expected[opposite])
    block.expected, block.actual = Rect.between(*expected), Rect.between(*actual)
