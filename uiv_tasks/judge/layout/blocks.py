"""The matched things as a tree of the elements that hold them, cut into rows and columns."""

from dataclasses import dataclass, field
from typing import Literal

from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.model.geometry import Rect, X, Y

SNAP = 1.0  # edges are drawn on whole pixels, so two that are this close are one
SAME_LENGTH = 0.6  # what rounding to a pixel can change a length by
HAIRLINE = 4  # what borders and line boxes take without making another row, column or box
OVERLAP = 2.1  # neighbours may overlap this much, as collapsed borders do, and still follow each other
SAME_START = 0.4  # things that start this close are abreast, however thin they are
MAX_STACKED = 50  # taking more overlapping siblings apart one by one would be slow


@dataclass(eq=False)
class Block:
    element: int
    role: Literal["wrapper", "box", "inner", "edge"]
    """`box` is its element's own paint; `inner` lies in its content, as text does; `edge` is one of its borders."""
    box: Rect
    """The room it takes in the page's flow."""
    pair: Pair | None = None
    actual: Rect = Rect(0, 0, 0, 0)
    expected: Rect = Rect(0, 0, 0, 0)
    """Its visible extent on the page, and the same edges in the design."""
    font_slack: list[float] = field(default_factory=lambda: [0.0, 0.0])
    """By axis, how much of its size may differ only because fonts are measured differently."""
    children: list["Block"] = field(default_factory=list)
    floating: list["Block"] = field(default_factory=list)
    content: "Node | None" = None
    cut_off: set[tuple[int, int]] = field(default_factory=set)
    """The edges (axis, end) that clipping hides."""
    vague: bool = False
    """It is the wrong thing, or wrongly arranged, so its edges say little."""
    drawn_at: float = 1
    """For an icon whose element has the right size: the scale at which it is drawn in there."""

    def delta(self, axis: int, end: int) -> float:
        return self.actual.edges[axis + 2 * end] - self.expected.edges[axis + 2 * end]

    def in_words(self, dom: Dom) -> str:
        part = {"inner": "the content of ", "edge": "a border of "}.get(self.role, "")
        return part + dom.selector(self.element)

    def growth(self, axis: int) -> float:
        return self.actual.size(axis) - self.expected.size(axis)


@dataclass(eq=False)
class Group:
    axis: int | None
    """Its parts follow each other along this axis; None where they lie over each other."""
    parts: list["Node"]

    def __post_init__(self) -> None:
        self.box: Rect = Rect.around(part.box for part in self.parts)
        self.actual: Rect = Rect.around(part.actual for part in self.parts)
        self.expected: Rect = Rect.around(part.expected for part in self.parts)
        self.font_slack: list[float] = [self._font_slack(axis) for axis in (X, Y)]

    def _font_slack(self, axis: int) -> float:
        if axis == self.axis:
            return sum(part.font_slack[axis] for part in self.parts)
        full = self.actual.size(axis) - SNAP
        sizing = [part for part in self.parts if part.actual.size(axis) + part.font_slack[axis] >= full]
        return max((part.font_slack[axis] for part in sizing), default=0)


Node = Block | Group


def members(node: Node) -> list[Block]:
    """Return the sibling blocks in a group, in reading order."""
    return [node] if isinstance(node, Block) else [block for part in node.parts for block in members(part)]


def build_tree(dom: Dom, root: Block, paired: list[Block]) -> list[Block]:
    """Join the blocks into a tree under `root`. Return every block that stands for an element, innermost first."""
    blocks = {root.element: root}
    for one in paired:
        if one.role == "box" and blocks.setdefault(one.element, one) is not one:
            one.role = "inner"
    for one in paired:
        for up in dom.upward(one.element):
            if up not in blocks:
                blocks[up] = Block(up, "wrapper", one.box)
            elif up != one.element:
                break
            if up == root.element:
                break
        if one.role != "box":
            blocks[one.element].children.append(one)
    ordered = []
    for element in sorted(blocks, reverse=True):
        block = blocks[element]
        if block.role == "wrapper" and not block.children and not block.floating:
            continue
        _arrange_children(dom, block)
        ordered.append(block)
        if block is not root:
            parent = blocks[_container(dom, element, root.element)]
            adrift = dom.out_of_flow(element) or (block.role == "wrapper" and not block.children)
            (parent.floating if adrift else parent.children).append(block)
    return ordered


def _container(dom: Dom, element: int, root: int) -> int:
    """Return the element that this one is positioned in."""
    position, parent = dom.style(element).get("position"), dom.parents[element]
    if position not in ("absolute", "fixed"):
        return parent
    holds = ("transform",) if position == "fixed" else ("position", "transform")
    return next(up for up in dom.upward(parent) if up == root or any(name in dom.style(up) for name in holds))


def _arrange_children(dom: Dom, block: Block) -> None:
    """Arrange a block's children, and give it their extent if it has none of its own."""
    if block.children:
        single_row = dom.flex_axis(block.element) == X and "flex-wrap" not in dom.style(block.element)
        block.content = cut(sorted(block.children, key=lambda child: child.element), X if single_row else Y)
    inside = block.content or (Group(None, list(block.floating)) if block.floating else None)
    if inside is None:
        return
    block.font_slack = [0 if dom.set_size(block.element, axis) else inside.font_slack[axis] for axis in (X, Y)]
    if block.role == "box":
        block.font_slack = [min(block.font_slack[axis], abs(block.growth(axis))) for axis in (X, Y)]
    if block.role == "wrapper":
        block.actual, block.expected = inside.actual, inside.expected
        box = dom.elements[block.element].box
        block.box = box if box and box.area and dom.style(block.element).get("display") != "inline" else inside.box


def cut(blocks: list[Block], first: int) -> Node:
    """Split at every clear line across, then down each piece, and so on."""
    if len(blocks) == 1:
        return blocks[0]
    for axis in (first, 1 - first):
        pieces = bands(blocks, [block.box for block in blocks], axis)
        if len(pieces) > 1:
            return Group(axis, [cut(piece, 1 - axis) for piece in pieces])
    # A side border or a backdrop spans all its siblings, and must not keep them from being cut.
    largest = max(blocks, key=lambda block: (block.role == "edge", block.box.area))
    rest = [block for block in blocks if block is not largest]
    return Group(None, [largest, cut(rest, first)] if len(blocks) < MAX_STACKED else list(blocks))


def bands(blocks: list[Block], rects: list[Rect], axis: int) -> list[list[Block]]:
    """Return the blocks in bands along an axis, with a clear line between each band and the next."""
    found: list[list[Block]] = []
    reach = last = -float("inf")
    for rect, block in sorted(zip(rects, blocks, strict=True), key=lambda one: (one[0].start(axis), one[0].end(axis))):
        if rect.start(axis) >= reach - OVERLAP and rect.start(axis) > last + SAME_START and rect.end(axis) > reach:
            found.append([])
        found[-1].append(block)
        reach, last = max(reach, rect.end(axis)), rect.start(axis)
    return found
