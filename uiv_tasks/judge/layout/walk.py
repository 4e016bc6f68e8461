"""Measuring every span along one axis, from the outside in."""

from dataclasses import dataclass, field

from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.layout.alignment import Run, check_alignment
from uiv_tasks.judge.layout.blocks import Block, Group, Node, members
from uiv_tasks.judge.layout.spans import Anchor, Gap, fixed_size
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X

TUNED = 1.0
"""Spacing beside text is also right if it puts the next edge within this of its place, whatever the text's width."""


@dataclass
class NeighbourEdges:
    """The edges on both sides of a block. One is None where there is nothing sound to measure from."""

    before: Anchor | None
    after: Anchor | None
    slack: float = 0


@dataclass
class Misalignment:
    finding: Finding
    container: int
    spans: list[Gap]
    """Those that it would account for."""
    certain: bool
    """Something else in the same container is in place, so the container itself has not moved."""


@dataclass
class Walk:
    sides: Sides
    axis: int
    spans: list[Gap] = field(default_factory=list)
    misalignments: list[Misalignment] = field(default_factory=list)

    def visit(self, block: Block, berth: NeighbourEdges) -> None:
        axis = self.axis
        if block.role != "wrapper":
            start, end = (Anchor(block, side, block.delta(axis, side)) for side in (0, 1))
            self._place(block, start, end, berth)
            grown = abs(end.delta - start.delta)
            before, after = (
                outer if (axis, own.end) in block.cut_off else own
                for own, outer in ((start, berth.before), (end, None))
            )
            self._contents(block, NeighbourEdges(before, after, min(grown, berth.slack)))
            if block.role != "inner" or not (block.pair and isinstance(block.pair.page, Text)):
                slack = 0 if fixed_size(self.sides.dom, block, axis) else max(berth.slack, block.give[axis])
                self.spans.append(Gap(axis, start, end, block, end.delta - start.delta, slack, is_size=True))
        else:
            self._contents(block, berth)

    def _place(self, block: Block, start: Anchor, end: Anchor, berth: NeighbourEdges) -> None:
        axis, slack = self.axis, max(berth.slack, block.give[self.axis])
        made = []
        if berth.before and (axis, 0) not in block.cut_off:
            made.append(Gap(axis, berth.before, start, block, self._error(berth.before, start), slack))
        if berth.after and (axis, 1) not in block.cut_off:
            made.append(Gap(axis, end, berth.after, block, self._error(end, berth.after), slack, leads=False))
        if len(made) == 2 and made[0].error * made[1].error < 0:
            made[0].displaced = min(abs(span.error) for span in made) > self.sides.tolerances.length
        self.spans += made

    def _error(self, before: Anchor, after: Anchor) -> float:
        error = after.delta - before.delta
        if self.axis != X or abs(error) <= TUNED:
            return error
        tolerance = self.sides.tolerances.length
        others = [
            (error + theirs - ours, max(our_limit, their_limit))
            for ours, our_limit in _stand_ins(before, tolerance)
            for theirs, their_limit in _stand_ins(after, tolerance)
        ]
        return min([error, *(other for other, limit in others if abs(other) <= limit)], key=abs)

    def _contents(self, block: Block, berth: NeighbourEdges) -> None:
        berths: dict[Block, NeighbourEdges] = {}
        runs: list[Run] = []
        if block.content and block.vague:
            berths = {child: NeighbourEdges(None, None) for child in block.children}
        elif block.content:
            inline = self.sides.dom.style(block.element).get("display") == "inline"
            self._share(
                block.content, berth, None if inline else self.sides.dom.content_box(block.element), berths, runs
            )
        finding, astray = check_alignment(self.sides, block, self.axis, runs) or (None, [])
        moved = {child for run in astray for part in run.parts for child in members(part)}
        crossing: list[Gap] = []
        for child, own in berths.items():
            first = len(self.spans)
            self.visit(child, own)
            if child in moved:
                crossing += [s for s in self.spans[first:] if s.before is own.before or s.after is own.after]
        if finding:
            self.misalignments.append(Misalignment(finding, block.element, crossing, len(astray) < len(runs)))
        for child in block.floating:
            self.visit(child, berth)

    def _share(
        self, node: Node, berth: NeighbourEdges, slot: Rect | None, berths: dict[Block, NeighbourEdges], runs: list[Run]
    ) -> None:
        """Give each block in a group the edges on both sides of it."""
        axis = self.axis
        if isinstance(node, Group) and node.axis != axis:
            grown = abs(node.actual.size(axis) - node.expected.size(axis))
            wider = NeighbourEdges(berth.before, berth.after, max(berth.slack, min(grown, node.give[axis])))
            for part in node.parts:
                self._share(part, wider, slot, berths, runs)
            return
        parts: list[Node] = [node] if isinstance(node, Block) else node.parts
        flowing = [part for part in parts if not (isinstance(part, Block) and part.role == "edge")]
        if slot and berth.before and flowing:
            first = parts.index(flowing[0])
            runs.append(Run(flowing, slot, (self._anchor(parts[first - 1], 1) if first else berth.before).delta))
        if isinstance(node, Block):
            berths[node] = berth
            return
        # Rounded line heights add up down a page, but no one space should have to absorb them all.
        slack = max(berth.slack, node.give[axis] if axis == X else min(node.give[axis], self.sides.tolerances.length))
        for n, part in enumerate(parts):
            before = self._anchor(parts[n - 1], 1) if n else berth.before
            after = self._anchor(parts[n + 1], 0) if n + 1 < len(parts) else berth.after
            band = part.box if isinstance(part, Group) and slot else None
            self._share(part, NeighbourEdges(before, after, slack), band, berths, runs)

    def _anchor(self, node: Node, end: int) -> Anchor:
        """A group's outermost visible edge."""
        edge, sign = self.axis + 2 * end, 1 if end else -1
        delta = node.actual.edges[edge] - node.expected.edges[edge]
        vague = False
        while isinstance(node, Group) or node.role == "wrapper":
            vague = vague or (isinstance(node, Block) and node.vague)
            inside = node.parts if isinstance(node, Group) else [node.content] if node.content else node.floating
            node = max(
                inside, key=lambda part: (round(sign * part.actual.edges[edge]), sign * part.expected.edges[edge])
            )
        # Where another member is outermost in the design, this edge's error is that member's.
        return Anchor(node, end, delta, vague or abs(delta - node.delta(self.axis, end)) > self.sides.tolerances.length)


def _stand_ins(anchor: Anchor, tolerance: float) -> list[tuple[float, float]]:
    """How the anchor's delta would change if another point of its text stood for it, and how exact that must be."""
    block = anchor.block
    options = [(0.0, 0.0)]
    grown = block.actual.w - block.expected.w
    if not block.give[X] or abs(grown) > block.give[X] + TUNED:
        return options
    design = block.pair.design if block.pair else None
    align = design.align if isinstance(design, Text) else 0
    if anchor.end:
        return [*options, (-grown, TUNED), (-grown / 2, TUNED)]
    return [*options, (grown / 2, tolerance if align == 0.5 else TUNED * 0.75), (grown, tolerance if align == 1 else 0)]
