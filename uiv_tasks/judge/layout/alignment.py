"""Telling a wrong alignment from a wrong margin: would another keyword put everything where the design has it?"""

from dataclasses import dataclass

from uiv_tasks.formats.difference import RowSetting
from uiv_tasks.judge.check import Check, Threshold
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.layout.blocks import Block, Node, members
from uiv_tasks.judge.layout.gaps import Gap
from uiv_tasks.judge.scene.page.dom import EDGES, SIZES, Dom
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y

FIT = Threshold(1.3, "a keyword fits if it puts everything this close to its place, as centring rounds")
ALIGNMENT = Check("layout.alignment", "layout", "alignment", thresholds=(FIT,))
_SIDES = {"start": "left", "end": "right"}


@dataclass
class Run:
    """Siblings that follow each other along an axis in one slot, or one sibling alone in its slot."""

    parts: list[Node]
    slot: Rect
    base: float
    """How far the slot's start is from where the design has it."""


def check_alignment(
    sides: Sides, block: Block, axis: int, runs: list[Run], slack: float
) -> tuple[Finding, list[Run]] | None:
    """Return a finding if one keyword would put the misplaced runs right, with those runs.

    `slack` is how much texts beside the block may have stretched it.
    """
    tolerance = sides.tolerances.length
    if block.role == "box" and (axis == X or sides.dom.set_size(block.element, Y)):
        tolerance += abs(block.growth(axis))  # whatever is centred or at the end is off by up to that much
    elif axis == Y and any(sides.dom.holds(element, block.element) for element, _ in sides.live_lists):
        tolerance += max(abs(block.growth(Y)), block.font_slack[Y], slack)  # the same in a row whose words wrap
    astray = [run for run in runs if _worst(run, axis) > tolerance + sum(part.font_slack[axis] for part in run.parts)]
    # Where an icon is drawn at another size, its place is known only roughly.
    astray = [run for run in astray if not any(isinstance(part, Block) and _is_rough(part) for part in run.parts)]
    if not astray or (axis == Y and _is_as_tall_as_padded(sides.dom, block, runs)):
        return None
    fits = {id(run): _fitting_keywords(sides.dom, block, run, axis) for run in runs}
    shared = [word for word in fits[id(astray[0])] if all(word in fits[id(run)] for run in astray)]
    if not shared or (shared[0].startswith("space-") and _is_spaced_by_a_gap(sides, block, axis, astray[0])):
        return None
    blocks = [member for run in astray for part in run.parts for member in members(part)]
    everyone = all(shared[0] in fits[id(run)] for run in runs)
    name, expected, actual, elements = _in_css(sides.dom, block.element, axis, shared[0], blocks, everyone)
    if expected == actual:
        return None
    pairs = [member.pair for member in blocks if member.pair] or [_first_pair(blocks[0])]
    changes = [Change(tuple(elements), name, actual, expected)]
    if name == "margin-inline":
        margins = zip(EDGES[X], f"{expected} auto".split(), strict=False)
        changes = [Change(tuple(elements), f"margin-{side}", "", value) for side, value in margins]
    finding = Finding(ALIGNMENT, expected, actual, elements, name, changes=changes, pair=pairs[0], moves=(axis,))
    finding.layer = sides.layers.label(sides.layers.common(pair.design.owner for pair in pairs))
    finding.design_boxes, finding.page_boxes = [one.expected for one in blocks], [one.actual for one in blocks]
    finding.setting = _setting(astray[0], axis)
    return finding, astray


def _is_as_tall_as_padded(dom: Dom, block: Block, runs: list[Run]) -> bool:
    """Return whether a box's padding makes its height, and leaves no room to align anything in."""
    element = block.element
    padded = all(dom.length(element, f"padding-{side}") for side in EDGES[Y])
    if block.role != "box" or not padded or dom.set_size(element, Y):
        return False
    return all(run.slot.h - Rect.around([part.box for part in run.parts]).h <= FIT for run in runs)


def _setting(run: Run, axis: int) -> RowSetting:
    """Return the run's slot on both sides. Across the axis it has moved as the run has."""
    first = run.parts[0]
    shift = [run.base if one == axis else first.actual.start(one) - first.expected.start(one) for one in (X, Y)]
    return RowSetting(run.slot.moved(-shift[X], -shift[Y]), run.slot)


def wrong_stretching(dom: Dom, size: Gap) -> tuple[str, str] | None:
    """Return the right and present `align-items`, if a box's size is wrong because it is stretched, or is not."""
    block = size.subject
    parent = dom.parents[block.element]
    slot = dom.content_box(parent) if block.element != dom.root else None
    crosswise = slot and dom.flex_axis(parent) == 1 - size.axis
    if not slot or not crosswise or not block.children or "align-self" in dom.style(block.element):
        return None
    present = dom.style(parent).get("align-items", "stretch")
    if present == "stretch":
        sized = SIZES[size.axis] in dom.style(block.element)
        return ("flex-start", present) if size.error > 0 and not sized else None
    return ("stretch", present) if abs(block.expected.size(size.axis) - slot.size(size.axis)) <= FIT else None


def _is_spaced_by_a_gap(sides: Sides, block: Block, axis: int, run: Run) -> bool:
    """Return whether both sides state a gap. Siblings that then fill their row do so by chance."""
    owners = (_first_pair(member).design.owner for part in run.parts for member in members(part))
    frame = sides.layers.nodes[sides.layers.common(owners)]
    stated = any(length for _, key, length in frame.gaps if key != "counterAxisSpacing")
    return bool(stated and sides.dom.length(block.element, ("column-gap", "row-gap")[axis]))


def _is_rough(block: Block) -> bool:
    return block.vague and block.pair is not None and block.pair.by_ink


def _first_pair(block: Block) -> Pair:
    return block.pair or _first_pair((block.children or block.floating)[0])


def _error(run: Run, part: Node, axis: int) -> float:
    return part.actual.start(axis) - part.expected.start(axis) - run.base


def _worst(run: Run, axis: int) -> float:
    return max(abs(_error(run, part, axis)) for part in run.parts)


def _outer_extent(dom: Dom, part: Node, axis: int) -> tuple[float, float]:
    """Return start and size with margins, and with the size that a box has in the design."""
    start, size = part.box.start(axis), part.box.size(axis)
    if not isinstance(part, Block) or part.role in ("inner", "edge"):
        return start, size
    before, after = (dom.length(part.element, f"margin-{side}") for side in EDGES[axis])
    if part.role == "box":
        size = part.expected.size(axis)
    return start - before, size + before + after


def _fitting_keywords(dom: Dom, block: Block, run: Run, axis: int) -> list[str]:
    """Return the keywords that would put a run where the design has it, the best first."""
    element = block.element
    extents = [_outer_extent(dom, part, axis) for part in run.parts]
    gap = dom.length(element, ("column-gap", "row-gap")[axis])
    distributes = dom.flex_axis(element) == axis
    packed, used = [], 0.0
    for (start, size), following in zip(extents, [*extents[1:], None], strict=True):
        packed.append(used)
        used += size + (0 if following is None else gap if distributes else following[0] - start - size)
    free, count = run.slot.size(axis) - used, len(extents)
    if block.role == "box" and run.slot == dom.content_box(element):
        free -= block.growth(axis)
    if free < -FIT:
        return []
    wanted = [
        start - _error(run, part, axis) - run.slot.start(axis) - at
        for (start, _), part, at in zip(extents, run.parts, packed, strict=True)
    ]
    shares = {"start": [0.0] * count, "center": [0.5] * count, "end": [1.0] * count}
    if distributes and count > 1:
        shares["space-between"] = [n / (count - 1) for n in range(count)]
        shares["space-around"] = [(n + 0.5) / count for n in range(count)]
        shares["space-evenly"] = [(n + 1) / (count + 1) for n in range(count)]
    limit = FIT + sum(part.font_slack[axis] + _text_width_slack(part, axis) for part in run.parts)
    misfits = {
        word: max(abs(free * share - at) for share, at in zip(row, wanted, strict=True)) for word, row in shares.items()
    }
    return sorted((word for word in misfits if misfits[word] <= limit), key=lambda word: round(misfits[word]))


def _text_width_slack(part: Node, axis: int) -> float:
    """Return a text's own difference in width, which is left out of its extent while it pushes nothing."""
    pair = part.pair if isinstance(part, Block) else None
    return abs(pair.actual.w - pair.expected.w) if pair and axis == X and isinstance(pair.page, Text) else 0


def _in_css(
    dom: Dom, element: int, axis: int, word: str, blocks: list[Block], everyone: bool
) -> tuple[str, str, str, list[int]]:
    """Return the property, its right and present values, and the elements that it belongs on."""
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
        stretched = element != dom.root and (dom.flex_axis(parent) == X or dom.display(parent) == "grid")
        if stretched and not dom.set_size(element, Y):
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
