"""Whether siblings follow each other as they do in the design: order, direction, columns and wrapping."""

from collections.abc import Iterator

from uiv_tasks.formats.difference import RowSetting
from uiv_tasks.judge.check import Check, Effect, Threshold
from uiv_tasks.judge.checks.icons import thing_name
from uiv_tasks.judge.finding import Change, Finding, shortened
from uiv_tasks.judge.layout.blocks import HAIRLINE, Block, Group, Node, bands, members
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y, px

ROW_DROP = Threshold(0.9, "a neighbour that is lower by this share of its height may be in another row")
ROW_RETURN = Threshold(8, "what starts another row also moves sideways, by more pixels than this")
ROW_TRIM = 1 / 8  # rows may overlap by this share of their height, at the top and at the bottom
_REARRANGES = Effect.MOVES | Effect.REARRANGES
ORDER = Check("layout.order", "structure", "order", Effect.MOVES)
FLEX_DIRECTION = Check("layout.flex-direction", "layout", "flex-direction", _REARRANGES)
COLUMNS = Check("layout.columns", "layout", "grid-template-columns", _REARRANGES)
DIRECTION = Check("layout.direction", "layout", "direction", _REARRANGES)
FLEX_WRAP = Check("layout.flex-wrap", "layout", "flex-wrap", Effect.MOVES, (ROW_DROP, ROW_RETURN))
WRAPPING = Check("layout.wrapping", "layout", "wrapping", Effect.MOVES | Effect.REWRAPS, (ROW_DROP, ROW_RETURN))


def check_arrangement(sides: Sides, block: Block) -> Finding | None:
    """Return a finding if a block's children are in another order, or in other rows, than the design's."""
    if block.content is None or not any(_out_of_line(*neighbours) for neighbours in _neighbours(block.content)):
        return None
    children = [child for child in members(block.content) if child.role != "edge"] or block.children
    design, page = (_rows(children, [getattr(child, side) for child in children]) for side in ("expected", "actual"))
    wanted, found = ([child for row in rows for child in row] for rows in (design, page))
    direction = sides.dom.style(block.element).get("flex-direction", "row")
    alike = all(a is b or _content(a) == _content(b) != () for a, b in zip(wanted, found, strict=True))
    if not alike and not ("reverse" in direction and wanted == found[::-1]):
        finding = _order(sides, wanted, found)
    else:
        finding = _flow(sides, block.element, design, page)
    pairs = [pair for child in children for pair in _pairs(child)]
    finding.pair = block.pair or pairs[0]
    finding.layer = sides.layers.label(sides.layers.common(pair.design.owner for pair in pairs))
    finding.check.decided(finding, True, finding.expected, finding.actual, 0)
    finding.design_boxes = finding.design_boxes or [block.content.expected]
    finding.page_boxes = finding.page_boxes or [block.content.actual]
    return finding


def _neighbours(node: Node) -> Iterator[tuple[Block, Block, int]]:
    if isinstance(node, Group):
        for part in node.parts:
            yield from _neighbours(part)
        if node.axis is not None:
            for one, other in zip(node.parts, node.parts[1:], strict=False):
                yield members(one)[-1], members(other)[0], node.axis


def _relation(one: Rect, other: Rect, axis: int) -> int:
    """Return 1 where `other` comes after `one`, -1 before, 0 abreast."""
    if one.overlap(other, axis) > min(one.size(axis), other.size(axis)) / 2:
        return 0
    return 1 if other.centre(axis) > one.centre(axis) else -1


def _out_of_line(one: Block, other: Block, axis: int) -> bool:
    """Return whether two blocks that follow each other on the page do not do so in the design."""
    if "edge" in (one.role, other.role) and min(one.actual.size(axis), other.actual.size(axis)) <= HAIRLINE:
        return _relation(one.expected.grown(HAIRLINE / 2), other.expected.grown(HAIRLINE / 2), axis) < 0
    moved = [abs(other.delta(a, 0) - one.delta(a, 0)) for a in (X, Y)]
    if _relation(one.actual, other.actual, axis) != 1 or max(moved) <= HAIRLINE:
        return False
    along = _relation(one.expected, other.expected, axis)
    across = [_relation(a, b, 1 - axis) for a, b in ((one.expected, other.expected), (one.actual, other.actual))]
    if axis == X and along == 1:
        return (
            across[0] != across[1] and moved[Y] > max(one.actual.h, other.actual.h) * ROW_DROP and moved[X] > ROW_RETURN
        )
    return along < 0 or (along == 0 and across[0] != 0 and across[0] != across[1])


def _rows(children: list[Block], rects: list[Rect]) -> list[list[Block]]:
    places = {child: (rect.x // HAIRLINE, rect.y) for child, rect in zip(children, rects, strict=True)}
    cores = [
        rect.with_span(Y, rect.y + rect.h * ROW_TRIM, rect.h * (1 - 2 * ROW_TRIM) + HAIRLINE / 2) for rect in rects
    ]
    return [sorted(row, key=places.__getitem__) for row in bands(children, cores, Y)]


def _pairs(block: Block) -> Iterator[Pair]:
    if block.pair:
        yield block.pair
    for child in (*sorted(block.children, key=lambda child: child.element), *block.floating):
        yield from _pairs(child)


def _content(block: Block) -> tuple[str, ...]:
    """Return a key that is equal for repeats, whose order among themselves means nothing."""
    things = [pair.design for pair in _pairs(block)]
    bare_art = len(things) == 1 and things[0].art
    return () if bare_art else tuple(t.text if isinstance(t, Text) else f"{t.kind} {t.paint.fill.hex}" for t in things)


def _name(sides: Sides, block: Block) -> str:
    things = [pair.design for pair in _pairs(block)]
    return thing_name(sides, next((thing for thing in things if isinstance(thing, Text)), things[0]))


def _order(sides: Sides, wanted: list[Block], found: list[Block]) -> Finding:
    places = [n for n, (design, page) in enumerate(zip(wanted, found, strict=True)) if design is not page]
    stretch = slice(places[0], places[-1] + 1)
    expected, actual = (shortened(", ".join(_name(sides, child) for child in row[stretch])) for row in (wanted, found))
    moved = [found[place] for place in places]
    fix = f"Reorder {{}} to read: {expected.replace('{}', '')}."
    finding = Finding(ORDER, expected, actual, [child.element for child in moved], fix=fix, changes=[])
    finding.design_boxes, finding.page_boxes = [child.expected for child in moved], [child.actual for child in moved]
    finding.setting = RowSetting(Rect.around(finding.design_boxes), Rect.around(finding.page_boxes))
    return finding


def _flow(sides: Sides, element: int, design: list[list[Block]], page: list[list[Block]]) -> Finding:
    dom, style = sides.dom, sides.dom.style(element)
    columns = [max(map(len, rows)) for rows in (design, page)]
    direction = "row" if len(design) == 1 else "column" if columns[0] == 1 else ""
    present = style.get("flex-direction", "row")
    if dom.display(element) == "flex" and direction not in ("", present) and (direction == "row" or len(page) == 1):
        return Finding(FLEX_DIRECTION, direction, present, [element])
    if dom.display(element) == "grid" and columns[0] != columns[1]:
        room = dom.content_box(element)
        tracks = _tracks(max(design, key=len), dom.length(element, "column-gap"), room.w if room else 0)
        change = Change((element,), "grid-template-columns", style.get("grid-template-columns", "none"), tracks)
        fix = f"Give {{}} {columns[0]} columns: grid-template-columns: {tracks}."
        return Finding(COLUMNS, f"{columns[0]} columns", f"{columns[1]} columns", [element], fix=fix, changes=[change])
    if direction and (len(page) == 1 or columns[1] == 1) and "flex-wrap" not in style:
        fix = f"Lay the children of {{}} out in a {direction}: display: flex; flex-direction: {direction}."
        changes = [Change((element,), "display", style.get("display", ""), "flex" if direction == "row" else "block")]
        return Finding(DIRECTION, direction, "row" if len(page) == 1 else "column", [element], fix=fix, changes=changes)
    expected, actual = (shortened(" + ".join(str(len(row)) for row in rows)) + " a row" for rows in (design, page))
    wrap = style.get("flex-wrap", "nowrap")
    if dom.display(element) == "flex" and wrap == "nowrap":
        return Finding(FLEX_WRAP, "wrap", wrap, [element])
    changes = [Change((element,), "flex-wrap", wrap, "nowrap")] if len(design) == 1 and wrap != "nowrap" else []
    fix = f"Make the children of {{}} wrap as in the design: {_first_break(sides, design, page) or expected}."
    return Finding(WRAPPING, expected, actual, [element], fix=fix, changes=changes)


def _first_break(sides: Sides, design: list[list[Block]], page: list[list[Block]]) -> str:
    """Return in words the first place where one side starts a row and the other does not."""
    for wanted, found in zip(design, page, strict=False):
        if len(wanted) != len(found):
            name = _name(sides, max(wanted, found, key=len)[min(len(wanted), len(found))]).replace("{}", "")
            return f"{name} starts a new row" if len(wanted) < len(found) else f"{name} stays in the row before"
    return ""


def _tracks(row: list[Block], gap: float, room: float) -> str:
    """Return equal columns, or else columns that start where the design's do, the widest taking what is left."""
    pitches = [b.expected.x - a.expected.x for a, b in zip(row, row[1:], strict=False)]
    even = max(pitches, default=0) - min(pitches, default=0) <= HAIRLINE
    if even and (len(row) != 2 or abs(2 * pitches[0] - gap - room) <= HAIRLINE):
        return f"repeat({len(row)}, 1fr)"
    widths = [*(pitch - gap for pitch in pitches), room - sum(pitches)]
    return " ".join("1fr" if n == widths.index(max(widths)) else px(round(width)) for n, width in enumerate(widths))
