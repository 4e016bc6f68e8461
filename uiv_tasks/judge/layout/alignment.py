"""Telling a wrong alignment from a wrong margin: would another keyword put everything where the design has it?"""

from dataclasses import dataclass

from uiv_tasks.judge.checks.about import legacy
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.layout.blocks import Block, Node, members
from uiv_tasks.judge.layout.spans import Gap
from uiv_tasks.judge.scene.page.dom import EDGES, SIZES, Dom
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y

FIT = 1.3
_SIDES = {"start": "left", "end": "right"}


@dataclass
class Run:
    """Siblings that follow each other along an axis in one slot, or one sibling alone in its slot."""

    parts: list[Node]
    slot: Rect
    base: float
    """How far the slot's start is from where the design has it."""


def check_alignment(sides: Sides, block: Block, axis: int, runs: list[Run]) -> tuple[Finding, list[Run]] | None:
    """The finding, and the runs that it accounts for."""
    tolerance = sides.tolerances.length
    # In a box of the wrong size, whatever is centred or at its end is off by up to that much.
    tolerance += (
        abs(block.actual.size(axis) - block.expected.size(axis))
        if block.role == "box" and (axis == X or sides.dom.set_size(block.element, Y))
        else 0
    )
    astray = [run for run in runs if _worst(run, axis) > tolerance + sum(part.give[axis] for part in run.parts)]
    if not astray:
        return None
    fits = {id(run): _fitting(sides.dom, block, run, axis) for run in runs}
    shared = [word for word in fits[id(astray[0])] if all(word in fits[id(run)] for run in astray)]
    if not shared:
        return None
    blocks = [member for run in astray for part in run.parts for member in members(part)]
    everyone = all(shared[0] in fits[id(run)] for run in runs)
    name, expected, actual, elements = _in_css(sides.dom, block.element, axis, shared[0], blocks, everyone)
    if expected == actual:
        return None
    owners = [member.pair.design.owner for member in blocks if member.pair] or [_first_layer(blocks[0])]
    changes = [Change(tuple(elements), name, actual, expected)]
    if name == "margin-inline":
        changes = [
            Change(tuple(elements), f"margin-{side}", "", value)
            for side, value in zip(EDGES[X], (expected + " auto").split(), strict=False)
        ]
    finding = legacy(
        category="layout",
        property=name,
        expected=expected,
        actual=actual,
        elements=elements,
        changes=changes,
        layer=sides.layers.label(sides.layers.common(owners)),
        moves=(axis,),
        design_boxes=[member.expected for member in blocks],
        page_boxes=[member.actual for member in blocks],
    )
    return finding, astray


def stretching(dom: Dom, span: Gap) -> tuple[str, str] | None:
    """The right and the present `align-items`, where a box's size is wrong because it is stretched, or is not."""
    block = span.subject
    parent = dom.parents[block.element]
    slot = dom.content_box(parent) if block.element != dom.root else None
    if (
        not slot
        or dom.flex_axis(parent) != 1 - span.axis
        or not block.children
        or "align-self" in dom.style(block.element)
    ):
        return None
    present = dom.style(parent).get("align-items", "stretch")
    if present == "stretch":
        sized = SIZES[span.axis] in dom.style(block.element)
        return ("flex-start", present) if span.error > 0 and not sized else None
    return ("stretch", present) if abs(block.expected.size(span.axis) - slot.size(span.axis)) <= FIT else None


def _first_layer(block: Block) -> int:
    return block.pair.design.owner if block.pair else _first_layer((block.children or block.floating)[0])


def _error(run: Run, part: Node, axis: int) -> float:
    return part.actual.start(axis) - part.expected.start(axis) - run.base


def _worst(run: Run, axis: int) -> float:
    return max(abs(_error(run, part, axis)) for part in run.parts)


def _outer(dom: Dom, part: Node, axis: int) -> tuple[float, float]:
    """Start and size with margins, and with the size that a box has in the design."""
    start, size = part.box.start(axis), part.box.size(axis)
    if not isinstance(part, Block) or part.role in ("inner", "edge"):
        return start, size
    before, after = (dom.length(part.element, f"margin-{side}") for side in EDGES[axis])
    if part.role == "box":
        size = part.expected.size(axis)
    return start - before, size + before + after


def _fitting(dom: Dom, block: Block, run: Run, axis: int) -> list[str]:
    element = block.element
    spans = [_outer(dom, part, axis) for part in run.parts]
    gap = dom.length(element, ("column-gap", "row-gap")[axis])
    distributes = dom.flex_axis(element) == axis
    packed, used = [], 0.0
    for (start, size), following in zip(spans, [*spans[1:], None], strict=True):
        packed.append(used)
        used += size + (0 if following is None else gap if distributes else following[0] - start - size)
    free, count = run.slot.size(axis) - used, len(spans)
    if block.role == "box" and run.slot == dom.content_box(element):
        free -= block.actual.size(axis) - block.expected.size(axis)
    if free < -FIT:
        return []
    wanted = [
        start - _error(run, part, axis) - run.slot.start(axis) - at
        for (start, _), part, at in zip(spans, run.parts, packed, strict=True)
    ]
    shares = {"start": [0.0] * count, "center": [0.5] * count, "end": [1.0] * count}
    if distributes and count > 1:
        shares["space-between"] = [n / (count - 1) for n in range(count)]
        shares["space-around"] = [(n + 0.5) / count for n in range(count)]
        shares["space-evenly"] = [(n + 1) / (count + 1) for n in range(count)]
    limit = FIT + sum(part.give[axis] + _hidden_give(part, axis) for part in run.parts)
    misfits = {
        word: max(abs(free * share - at) for share, at in zip(row, wanted, strict=True)) for word, row in shares.items()
    }
    return sorted((word for word in misfits if misfits[word] <= limit), key=lambda word: round(misfits[word]))


def _hidden_give(part: Node, axis: int) -> float:
    """A text's own difference in width, which is left out of its extent while it pushes nothing."""
    pair = part.pair if isinstance(part, Block) else None
    return abs(pair.actual.w - pair.expected.w) if pair and axis == X and isinstance(pair.page, Text) else 0


def _in_css(
    dom: Dom, element: int, axis: int, word: str, blocks: list[Block], everyone: bool
) -> tuple[str, str, str, list[int]]:
    """The property, its right and present values, and the elements that it belongs on."""
    style, display = dom.style(element), dom.display(element)
    flexed = f"flex-{word}" if word in _SIDES else word
    children = [block.element for block in blocks if block.element != element]
    if dom.flex_axis(element) == axis:
        return "justify-content", flexed, style.get("justify-content", "flex-start"), [element]
    if display in ("flex", "grid"):
        family = "justify" if display == "grid" and axis == X else "align"
        value, initial = (flexed if display == "flex" else word), "stretch"
        if children and (not everyone or f"{family}-self" in dom.style(children[0])):
            present = dom.style(children[0]).get(f"{family}-self") or style.get(f"{family}-items", initial)
            return f"{family}-self", value, present, children
        return f"{family}-items", value, style.get(f"{family}-items", initial), [element]
    if axis == Y:
        parent = dom.parents[element]
        if (
            element != dom.root
            and (dom.flex_axis(parent) == X or dom.display(parent) == "grid")
            and not dom.set_size(element, Y)
        ):
            return _in_css(dom, parent, axis, word, [], True)
        if display == "table-cell":
            places = {"start": "top", "center": "middle", "end": "bottom"}
            return "vertical-align", places[word], style.get("vertical-align", "baseline"), [element]
        return "align-content", word, "normal", [element]
    if children and word != "center" and "float" in dom.style(children[0]):
        return "float", _SIDES[word], dom.style(children[0])["float"], children
    if children and not dom.style(children[0]).get("display", "").startswith("inline"):
        margins = [dom.style(children[0]).get(f"margin-{side}", "0px") for side in EDGES[X]]
        wanted = {"start": "0px auto", "center": "auto", "end": "auto 0px"}[word]
        return "margin-inline", wanted, " ".join(dict.fromkeys(margins)), children
    present = style.get("text-align", "start")
    if style.get("direction") == "rtl":
        present = {"start": "end", "end": "start"}.get(present, present)
    return "text-align", _SIDES.get(word, word), _SIDES.get(present, present), [element]
