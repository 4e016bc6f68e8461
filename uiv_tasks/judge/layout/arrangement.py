"""Whether siblings follow each other as they do in the design: order, direction, columns and wrapping."""

from collections.abc import Iterator

from uiv_tasks.judge.checks.about import legacy
from uiv_tasks.judge.checks.icons import thing_name
from uiv_tasks.judge.finding import Change, Finding, shortened
from uiv_tasks.judge.layout.blocks import Block, Group, Node, bands, members
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y, px


def check_arrangement(sides: Sides, block: Block) -> Finding | None:
    if block.content is None or not any(_out_of_line(*neighbours) for neighbours in _neighbours(block.content)):
        return None
    children = [child for child in members(block.content) if child.role != "edge"] or block.children
    ours, theirs = (_rows(children, [getattr(child, side) for child in children]) for side in ("expected", "actual"))
    wanted, found = ([child for row in rows for child in row] for rows in (ours, theirs))
    direction = sides.dom.style(block.element).get("flex-direction", "row")
    alike = all(a is b or _content(a) == _content(b) != () for a, b in zip(wanted, found, strict=True))
    if not alike and not ("reverse" in direction and wanted == found[::-1]):
        finding = _order(sides, wanted, found)
    else:
        finding = _flow(sides, block.element, ours, theirs)
    finding.layer = sides.layers.label(
        sides.layers.common(solid.design.owner for child in children for solid in _pairs(child))
    )
    finding.design_boxes = finding.design_boxes or [block.content.expected]
    finding.page_boxes = finding.page_boxes or [block.content.actual]
    finding.moves = (X, Y)
    return finding


def _neighbours(node: Node) -> Iterator[tuple[Block, Block, int]]:
    if isinstance(node, Group):
        for part in node.parts:
            yield from _neighbours(part)
        if node.axis is not None:
            for one, other in zip(node.parts, node.parts[1:], strict=False):
                yield members(one)[-1], members(other)[0], node.axis


def _relation(one: Rect, other: Rect, axis: int) -> int:
    """1 where `other` comes after `one`, -1 before, 0 abreast."""
    if one.overlap(other, axis) > min(one.size(axis), other.size(axis)) / 2:
        return 0
    return 1 if other.centre(axis) > one.centre(axis) else -1


def _out_of_line(one: Block, other: Block, axis: int) -> bool:
    if "edge" in (one.role, other.role) and min(one.actual.size(axis), other.actual.size(axis)) <= 4:
        return _relation(one.expected.grown(2), other.expected.grown(2), axis) < 0
    moved = [abs(other.delta(a, 0) - one.delta(a, 0)) for a in (X, Y)]
    if _relation(one.actual, other.actual, axis) != 1 or max(moved) <= 4:
        return False
    along = _relation(one.expected, other.expected, axis)
    across = [_relation(a, b, 1 - axis) for a, b in ((one.expected, other.expected), (one.actual, other.actual))]
    if axis == X and along == 1:
        return across[0] != across[1] and moved[Y] > max(one.actual.h, other.actual.h) * 0.9 and moved[X] > 8
    return along < 0 or (along == 0 and across[0] != 0 and across[0] != across[1])


def _rows(children: list[Block], rects: list[Rect]) -> list[list[Block]]:
    places = dict(zip(children, rects, strict=True))
    cores = [rect.with_span(Y, rect.y + rect.h / 8, rect.h * 0.75 + 2) for rect in rects]
    return [sorted(row, key=lambda child: (places[child].x // 4, places[child].y)) for row in bands(children, cores, Y)]


def _pairs(block: Block) -> Iterator[Pair]:
    if block.pair:
        yield block.pair
    for child in (*sorted(block.children, key=lambda child: child.element), *block.floating):
        yield from _pairs(child)


def _content(block: Block) -> tuple[str, ...]:
    """Equal for repeats, whose order among themselves means nothing."""
    things = [pair.design for pair in _pairs(block)]
    bare_art = len(things) == 1 and things[0].art
    return () if bare_art else tuple(t.text if isinstance(t, Text) else f"{t.kind} {t.paint.fill.hex}" for t in things)


def _name(sides: Sides, block: Block) -> str:
    things = [pair.design for pair in _pairs(block)]
    return thing_name(sides, next((thing for thing in things if isinstance(thing, Text)), things[0]))


def _order(sides: Sides, wanted: list[Block], found: list[Block]) -> Finding:
    places = [n for n, (ours, theirs) in enumerate(zip(wanted, found, strict=True)) if ours is not theirs]
    stretch = slice(places[0], places[-1] + 1)
    expected, actual = (shortened(", ".join(_name(sides, child) for child in row[stretch])) for row in (wanted, found))
    moved = [found[place] for place in places]
    return legacy(
        category="structure",
        property="order",
        expected=expected,
        actual=actual,
        changes=[],
        elements=[child.element for child in moved],
        fix=f"Reorder {{}} to read: {expected.replace('{}', '')}.",
        design_boxes=[child.expected for child in moved],
        page_boxes=[child.actual for child in moved],
    )


def _flow(sides: Sides, element: int, ours: list[list[Block]], theirs: list[list[Block]]) -> Finding:
    dom, style = sides.dom, sides.dom.style(element)
    columns = [max(map(len, rows)) for rows in (ours, theirs)]
    direction = "row" if len(ours) == 1 else "column" if columns[0] == 1 else ""
    present = style.get("flex-direction", "row")

    def finding(name: str, expected: str, actual: str, fix: str, changes: list[Change]) -> Finding:
        return legacy(
            category="layout",
            property=name,
            expected=expected,
            actual=actual,
            elements=[element],
            fix=fix,
            changes=changes,
        )

    if dom.display(element) == "flex" and direction not in ("", present) and (direction == "row" or len(theirs) == 1):
        return finding(
            "flex-direction", direction, present, "", [Change((element,), "flex-direction", present, direction)]
        )
    if dom.display(element) == "grid" and columns[0] != columns[1]:
        room = dom.content_box(element)
        tracks = _tracks(max(ours, key=len), dom.length(element, "column-gap"), room.w if room else 0)
        change = Change((element,), "grid-template-columns", style.get("grid-template-columns", "none"), tracks)
        fix = f"Give {{}} {columns[0]} columns: grid-template-columns: {tracks}."
        return finding("grid-template-columns", f"{columns[0]} columns", f"{columns[1]} columns", fix, [change])
    if direction and (len(theirs) == 1 or columns[1] == 1) and "flex-wrap" not in style:
        fix = f"Lay the children of {{}} out in a {direction}: display: flex; flex-direction: {direction}."
        changes = [Change((element,), "display", style.get("display", ""), "flex" if direction == "row" else "block")]
        return finding("direction", direction, "row" if len(theirs) == 1 else "column", fix, changes)
    expected, actual = (shortened(" + ".join(str(len(row)) for row in rows)) + " a row" for rows in (ours, theirs))
    wrap = style.get("flex-wrap", "nowrap")
    if dom.display(element) == "flex" and wrap == "nowrap":
        return finding("flex-wrap", "wrap", wrap, "", [Change((element,), "flex-wrap", wrap, "wrap")])
    changes = [Change((element,), "flex-wrap", wrap, "nowrap")] if len(ours) == 1 and wrap != "nowrap" else []
    fix = f"Make the children of {{}} wrap as in the design: {_first_break(sides, ours, theirs) or expected}."
    return finding("wrapping", expected, actual, fix, changes)


def _first_break(sides: Sides, ours: list[list[Block]], theirs: list[list[Block]]) -> str:
    """In words, the first place where one side starts a row and the other does not."""
    for wanted, found in zip(ours, theirs, strict=False):
        if len(wanted) != len(found):
            name = _name(sides, max(wanted, found, key=len)[min(len(wanted), len(found))]).replace("{}", "")
            return f"{name} starts a new row" if len(wanted) < len(found) else f"{name} stays in the row before"
    return ""


def _tracks(row: list[Block], gap: float, room: float) -> str:
    """Equal columns, or each as wide as puts the next where the design has it, with the widest taking what is left."""
    pitches = [b.expected.x - a.expected.x for a, b in zip(row, row[1:], strict=False)]
    if max(pitches, default=0) - min(pitches, default=0) <= 4 and (
        len(row) != 2 or abs(2 * pitches[0] - gap - room) <= 4
    ):
        return f"repeat({len(row)}, 1fr)"
    widths = [*(pitch - gap for pitch in pitches), room - sum(pitches)]
    return " ".join("1fr" if n == widths.index(max(widths)) else px(round(width)) for n, width in enumerate(widths))
