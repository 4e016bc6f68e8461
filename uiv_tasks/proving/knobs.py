"""What could be changed to mend one wrong gap, size or line break."""

from collections.abc import Iterator
from dataclasses import dataclass

from uiv_tasks.judge.layout.blocks import Block
from uiv_tasks.judge.layout.gaps import Gap
from uiv_tasks.judge.scene.page.dom import EDGES, SIZES
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import X, Y
from uiv_tasks.proving.distance import Term

WHOLE = -0.05  # the cost of changing sides that are equal together, which keeps a shorthand as short as it is
NEW_SIZE, KEYWORD = 0.3, 0.1  # the costs of a size that was not set, and of another keyword
ROOM = 0.1  # the cost of mending a gap by the size of an unpainted box, and not by spacing
UNSET = -0.6  # the cost of taking a size off what hugs, which is better even than the size that the design states
MOST_ANCESTORS = 3
_PLACES = ("flex-start", "center", "flex-end")


@dataclass(frozen=True)
class Knob:
    """Longhands of one element that take one length."""

    element: int
    names: tuple[str, ...]
    gain: float
    """How far the term is expected to grow for each pixel added. The browser then tells how far it does."""
    cost: float = 0
    value: float | None = None
    """Its present value, where that is not the first longhand's computed one."""
    wanted: float | None = None
    """A value that the design states, in place of one worked out from the error."""
    also: tuple[tuple[int, str, str], ...] = ()
    """Other elements, properties and values that go with it."""


@dataclass(frozen=True)
class Switch:
    """Values that are tried together, as they are."""

    changes: tuple[tuple[int, str, str], ...]
    cost: float = KEYWORD
    actual: str | None = None
    """Of a change that the judge advises: the value that it would replace, which may be one of a list."""


def knobs_for(sides: Sides, term: Term) -> Iterator[Knob | Switch]:
    if term.gap is None:
        yield from _wrapping(sides, term.before[0]) if term.before[0] is term.after[0] else ()
        return
    gap, dom = term.gap, sides.dom
    for spacer in gap.parts.spacers:
        track = spacer.value if spacer.property.startswith("grid-") else None
        cost = ROOM * (not gap.is_size and spacer.property.endswith(SIZES))
        yield Knob(spacer.element, (spacer.property,), spacer.gain, cost, track)
        yield from (
            Knob(spacer.element, names, spacer.gain, cost + WHOLE) for names in _with_equals(sides, *spacer[:2])
        )
    if gap.is_size:
        yield from _size(sides, gap)
        return
    for anchor in gap.anchors:
        yield from line_height(anchor.block) if gap.axis == Y else ()
        for up in dom.upward(anchor.block.element):
            if up == gap.parts.top:
                break
            if gap.axis == X and dom.style(up).get("margin-left") == "auto" and (box := dom.elements[up].box):
                yield Knob(up, ("max-width",), -0.5, NEW_SIZE, box.w)  # a centred column that has lost its width
    if gap.parts.roomy and gap.leads and gap.subject.role == "box" and not dom.out_of_flow(gap.subject.element):
        # What is centred moves back by a margin on its far side, and an `auto` margin can be given a length.
        near, far = (f"margin-{side}" for side in EDGES[gap.axis])
        auto = dom.style(gap.subject.element).get(near) == "auto"
        yield Knob(gap.subject.element, (near if auto else far,), 1 if auto else -0.5, NEW_SIZE)
    for container in dict.fromkeys(gap.parts.roomy):
        yield from _alignments(sides, container, gap)


def line_height(block: Block, least: float = 0.5) -> Iterator[Knob]:
    """Yield the design's line height for a text that has another, by more than `least` pixels."""
    design, page = (block.pair.design, block.pair.page) if block.pair else (None, None)
    if isinstance(design, Text) and isinstance(page, Text):
        wanted = round(design.type.line_height)
        if abs(wanted - page.type.line_height) > least:
            yield Knob(page.owner, ("line-height",), 0.5, value=page.type.line_height, wanted=wanted)


def _with_equals(sides: Sides, element: int, name: str) -> Iterator[tuple[str, ...]]:
    """Yield the sets of longhands that have this one's value, and that one shorthand or one square would set."""
    style, kind = sides.dom.style(element), name.partition("-")[0]
    axes = [tuple(f"{kind}-{side}" for side in EDGES[axis]) for axis in (X, Y)] if kind in ("padding", "margin") else []
    for names in (*axes, sum(axes, ()), ("row-gap", "column-gap"), SIZES):
        if name in names and name in style and len({style.get(other) for other in names}) == 1:
            yield name, *(other for other in names if other != name)


def _size(sides: Sides, gap: Gap) -> Iterator[Knob | Switch]:
    dom, block, axis = sides.dom, gap.subject, gap.axis
    element, size, style = block.element, SIZES[axis], sides.dom.style(block.element)
    if block.role != "box" or element == dom.root or not block.pair:
        return
    layer, picture = sides.layers.nodes[block.pair.design.owner], dom.elements[element].picture
    hugs = (layer.layout_sizing_horizontal, layer.layout_sizing_vertical)[axis] == "HUG"
    if gap.fixed_size:
        if not (hugs and block.children and axis == Y and len(block.children) > 1):
            yield Knob(element, (gap.fixed_size[0],), 1)
            yield from (Knob(element, names, 1, WHOLE) for names in _with_equals(sides, element, gap.fixed_size[0]))
        if hugs and block.children:
            yield Switch(((element, gap.fixed_size[0], "none" if "max" in gap.fixed_size[0] else "auto"),), UNSET)
        return
    along = dom.flex_axis(dom.parents[element]) == axis
    if along:
        yield from (Switch(((element, name, value),)) for name, value in (("flex-shrink", "0"), ("flex-grow", "1")))
    elif dom.display(dom.parents[element]) in ("flex", "grid"):
        name = "justify-self" if dom.display(dom.parents[element]) == "grid" and axis == X else "align-self"
        yield from (Switch(((element, name, value),)) for value in ("stretch", "start", "center"))
    paddings = tuple(f"padding-{side}" for side in EDGES[axis])
    if not picture and len({style.get(name) for name in paddings}) == 1 and paddings[0] in style:
        yield Knob(element, paddings, 2, KEYWORD)
    one_line = len(block.children) <= 1 or dom.flex_axis(element) == X
    if axis == X or not block.children or (one_line and not hugs):
        rigid = ((element, "flex-shrink", "0"), (element, "flex-grow", "0"), (element, "flex-basis", "auto"))
        yield Knob(element, (size,), 1, NEW_SIZE)
        yield from [Knob(element, (size,), 1, NEW_SIZE + KEYWORD, also=rigid)] if along and axis == X else ()
    if gap.error < 0 and axis == Y and not hugs and block.children:
        yield Knob(element, ("min-height",), 1, NEW_SIZE, block.box.h)
    if gap.error > 0 and axis == X:
        yield Knob(element, ("max-width",), 1, NEW_SIZE + WHOLE, block.box.w)


def _alignments(sides: Sides, container: int, gap: Gap) -> Iterator[Switch]:
    dom = sides.dom
    if dom.flex_axis(container) == gap.axis:
        yield from (Switch(((container, "justify-content", word),)) for word in (*_PLACES, "space-between"))
    elif dom.flex_axis(container) is not None or (dom.display(container) == "grid" and gap.axis == Y):
        yield from (Switch(((container, "align-items", word),)) for word in _PLACES)
    elif gap.axis == X and dom.holder(gap.subject.element) == container:
        yield from (Switch(((container, "text-align", word),)) for word in ("left", "center", "right"))


def _wrapping(sides: Sides, block: Block) -> Iterator[Knob | Switch]:
    """Yield the ways to give a text the width that it has in the design, or to keep it on one line."""
    assert block.pair
    dom, design = sides.dom, block.pair.design
    holder, frame = dom.holder(block.element), getattr(design, "frame", None)
    ancestors = list(dom.upward(holder))[:MOST_ANCESTORS]
    if block.pair.expected.h < block.pair.actual.h:
        nowrap = holder, "white-space", "nowrap"
        yield Switch((nowrap,))
        for item in (up for up in ancestors if up != dom.root and dom.flex_axis(dom.parents[up]) == X):
            yield Switch((nowrap, (item, "flex-shrink", "0")), 2 * KEYWORD)
    if (room := dom.content_box(holder)) is None:
        return
    # A browser may set the same words a little wider or narrower, so the widths round the design's are tried too.
    width = frame.w if frame else block.pair.expected.w
    for cost, wanted in (
        (0, width),
        (KEYWORD, block.pair.expected.w + 2),
        (KEYWORD, 1.02 * width),
        (KEYWORD, 0.98 * width),
    ):
        for up in ancestors:
            if size := dom.set_size(up, X):
                yield Knob(up, (size[0],), 1, cost, wanted=round(size[1] + wanted - room.w))
        if box := dom.elements[holder].box:
            outer = box.w - room.w if dom.style(holder).get("box-sizing") == "border-box" else 0
            name = "max-width" if wanted < room.w else "width"
            yield Knob(holder, (name,), 1, cost + NEW_SIZE, room.w + outer, round(wanted + outer))


def design_values(sides: Sides, term: Term, name: str) -> set[float]:
    """Return the lengths that the layers round a term's two ends state for this kind of property."""
    layers, found = sides.layers, set[float]()
    owners = [block.pair.design.owner for block, _ in (term.before, term.after) if block.pair]
    top = layers.common(owners)
    for layer in {up for owner in owners for up in layers.upward(owner) if layers.holds(top, up)}:
        node, box = layers.nodes[layer], layers.boxes[layer]
        if name.startswith("padding"):
            found |= {getattr(node, name.replace("-", "_"))}
        elif name.endswith(SIZES) or name.startswith(("grid", "flex")):
            found |= {round(box.size(term.axis), 2)} if box else set()
        else:
            found |= {node.item_spacing, node.counter_axis_spacing}
    return {round(2 * value) / 2 for value in found if value}
