"""Choosing the declaration behind wrong gaps: the one that most of them share and no right gap does."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from uiv_tasks.formats.explanation import Ranking
from uiv_tasks.judge import trace
from uiv_tasks.judge.check import Check, Effect
from uiv_tasks.judge.finding import Change, Finding, SpacedGap
from uiv_tasks.judge.layout.alignment import ALIGNMENT, wrong_stretching
from uiv_tasks.judge.layout.blocks import SAME_LENGTH, SNAP, Block
from uiv_tasks.judge.layout.gaps import SLIP, Gap, Spacer
from uiv_tasks.judge.scene.page import values
from uiv_tasks.judge.scene.page.dom import EDGES, Dom
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y, px

WIDTH = Check("layout.width", "dimensions", "width", Effect.MOVES_X)
HEIGHT = Check("layout.height", "dimensions", "height", Effect.MOVES_Y)
AGREE = 1.1  # gaps whose errors are this close may have one cause
NEAR_DECLARED = 0.8  # a measured length this close to one that the design declares is that one
NEAR_WHOLE = 0.26  # a size within a quarter of a whole pixel is meant as that
UNCHANGED = 0.2  # a value that rounds to within this of the present one is given with a decimal
CLOSE_CALL = 0.3  # a suspect that scores within this of the best is named in the fix too
MAX_RIVALS, MAX_EDITS, MAX_AREAS = 2, 4, 200  # what one row can usefully name, try and outline
# The weights of a suspect's terms. One wrong gap that it explains counts 1, up to CONVINCING.
CONVINCING, MANY, EACH_GAP = 3, 40, 0.1  # beyond a few, further gaps only break ties
RIGHT_ELSEWHERE = -0.6  # like elements most likely share the rule
ALREADY_SET = 2.5  # a wrong value is far commoner than a forgotten one
TURNS_NEGATIVE = -4  # a negative margin hides a cause
DECLARED = 0.6  # the design itself has this value
GRID, ON_GRID = 4, 0.15  # designers space in steps of four pixels
CLEARED = -9  # changing it would break a gap that is right
EACH_SIDE, OUTERMOST = 0.2, 0.1  # tie-breakers: a shorthand before its parts, a container before its content
_SHORTHANDS = {
    "padding": ("padding-top", "padding-right", "padding-bottom", "padding-left"),
    "padding-inline": ("padding-left", "padding-right"),
    "padding-block": ("padding-top", "padding-bottom"),
    "gap": ("row-gap", "column-gap"),
}
_WAYS = (("left", "right"), ("up", "down"))
Key = tuple[object, str, float]


@dataclass
class Suspect:
    property: str
    value: float
    expected: float
    gaps: list[Gap]
    elements: list[int]
    layer: int | None
    """The layer that declares the expected value."""
    terms: dict[str, float]

    @cached_property
    def score(self) -> float:
        return sum(self.terms.values())


def merge_sizes(dom: Dom, findings: list[Finding]) -> Iterator[Finding]:
    """Yield the findings, with a width and a height as one where both have the same values, or scale a picture."""
    widths = {tuple(found.elements): found for found in findings if found.check is WIDTH}
    for height in findings:
        width = widths.get(tuple(height.elements)) if height.check is HEIGHT else None
        square = width and (width.expected, width.actual) == (height.expected, height.actual)
        if not width or not (square or (dom.keeps_shape(height.elements[0]) and _in_proportion(width, height))):
            yield height
            continue
        width.label, width.knock_on = "width and height", width.knock_on + height.knock_on
        if not square:
            width.fix = f"Set width to {width.expected} and height to {height.expected} on {{}}."
            width.expected, width.actual = f"{width.expected} {height.expected}", f"{width.actual} {height.actual}"
            width.changes = None
        trace.record(width, "The height is wrong in the same way, and was folded into it.")


def _in_proportion(width: Finding, height: Finding) -> bool:
    written = width.expected, width.actual, height.expected, height.actual
    design_width, page_width, design_height, page_height = (values.length(one) or 0 for one in written)
    return abs(design_width * page_height - design_height * page_width) <= SNAP * max(page_width, page_height)


def turns_negative(change: Change) -> bool:
    return change.expected.startswith("-") and not change.actual.startswith("-")


def _sides_of_prose(dom: Dom, pair: Pair) -> Iterator[tuple[int, str]]:
    """Yield the paddings and margins that leave a paragraph the design's width, since these are right."""
    design, holder = pair.design, dom.holder(pair.page.owner)
    if not isinstance(design, Text) or design.lines < 2 or not design.frame:
        return
    if not (room := dom.content_box(holder)) or abs(room.w - design.frame.w) > SNAP / 2:
        return
    for element in dom.upward(holder):
        fixed = dom.set_size(element, X)
        if not fixed or dom.style(element).get("box-sizing") == "border-box":
            yield from ((element, f"padding-{side}") for side in EDGES[X])
        box, around = dom.elements[element].box, dom.content_box(max(0, dom.parents[element]))
        fills = box and around and abs(box.w - around.w) <= SNAP / 2
        if fixed or not (fills or dom.style(element).get("width", "").endswith("%")):
            return
        yield from ((element, f"margin-{side}") for side in EDGES[X])


class Blame:
    def __init__(self, sides: Sides, gaps: list[Gap]) -> None:
        self.sides, self.dom = sides, sides.dom
        self.settled: set[Gap] = set()
        self.forced: set[Finding] = set()
        """The findings that only a negative margin would mend."""
        self._wrong: dict[Key, list[tuple[Gap, Spacer]]] = defaultdict(list)
        self._cleared: set[tuple[int, str]] = set()
        self._right: dict[Key, set[int]] = defaultdict(set)
        for gap in gaps:
            for spacer in gap.parts.spacers:
                if abs(gap.error) >= SLIP:
                    self._wrong[self._key(spacer)].append((gap, spacer))
                elif not gap.parts.roomy or gap.is_size:
                    self._cleared.add((spacer.element, spacer.property))
                    self._right[self._key(spacer)].add(spacer.element)
        for pair in {gap.subject.pair for gap in gaps if gap.subject.pair}:
            self._cleared.update(_sides_of_prose(self.dom, pair))

    def _key(self, spacer: Spacer) -> Key:
        return self.dom.style_group(spacer.element), spacer.property, spacer.value

    def settle(self, gaps: list[Gap], finding: Finding) -> None:
        """Note that a finding accounts for these gaps, and trace what was decided about them as its measurements."""
        self.settled.update(gaps)
        finding.gaps += [gap.key for gap in gaps]
        for gap in gaps:
            spacers = tuple((one.element, one.property, one.gain) for one in gap.parts.spacers)
            finding.spaced.append(SpacedGap(gap.error, spacers))
        for gap in dict.fromkeys(gaps) if trace.is_on() else ():
            trace.repeat(gap, finding)
            if gap.drift:
                trace.record(finding, f"With the small errors before it, this adds up to {px(gap.drift)}.")

    def charge(self, gap: Gap) -> Finding:
        """Return the finding for this gap, and for all others that the same declaration explains."""
        if size := gap.fixed_size:
            return self._finding([gap], size[0], size[1] - gap.error, size[1], [gap.subject.element])
        suspects = [suspect for spacer in gap.parts.spacers for suspect in self._suspects(gap, spacer)]
        suspects = list({(one.property, *one.elements): one for one in suspects}.values())
        suspects.sort(key=lambda suspect: -suspect.score)
        if not suspects or (suspects[0].value == 0 and gap.parts.roomy and suspects[0].expected < 0):
            return self._unexplained(gap)
        best, *rest = suspects
        finding = self._finding(best.gaps, best.property, best.expected, best.value, best.elements, best.layer)
        for suspect in suspects if trace.is_on() else ():
            trace.record(finding, Ranking(self._in_words(suspect), suspect.terms, trace.caller()))
        longhands = _SHORTHANDS.get(best.property, ())
        rest = [other for other in rest if other.elements != best.elements or other.property not in longhands]
        first, *others = (Change(tuple(s.elements), s.property, px(s.value), px(s.expected)) for s in (best, *rest))
        finding.changes = [first, *(change for change in others if not turns_negative(change))][:MAX_EDITS]
        rivals = [other for other in rest[:MAX_RIVALS] if best.score - other.score < CLOSE_CALL]
        if turns_negative(first) and first.property.startswith("margin") and best.layer is None:
            self._say_what_is_off(finding, best)
        elif rivals := [other for other in rivals if not other.expected < 0 <= other.value]:
            finding.fix = f"Set {', or else '.join(map(self._in_words, (best, *rivals)))}."
            finding.elements += [element for rival in rivals for element in rival.elements]
        return finding

    def _say_what_is_off(self, finding: Finding, margin: Suspect) -> None:
        """Reword a finding that only a negative margin would mend, since that hides the cause."""
        length, side = px(round(margin.value - margin.expected, 1)), margin.property.removeprefix("margin-")
        finding.expected, finding.changes = f"{length} less room", (finding.changes or [])[1:]
        finding.fix = (
            f"There is {length} too much room at the {side} of {self.dom.describe(margin.elements)}, more than "
            "its margin. Look for a clear edge in a picture's file, or a size or line height beside it."
        )
        self.forced.add(finding)

    def _in_words(self, suspect: Suspect) -> str:
        return f"{suspect.property} to {px(suspect.expected)} on {self.dom.describe(suspect.elements)}"

    def _suspects(self, gap: Gap, spacer: Spacer) -> list[Suspect]:
        style = self.dom.style(spacer.element)
        found = [self._suspect(gap, spacer, spacer.property, (spacer.property,))]
        for name, parts in _SHORTHANDS.items():
            if spacer.property in parts and spacer.value and len({style.get(part) for part in parts}) == 1:
                found.append(self._suspect(gap, spacer, name, parts))
        return [suspect for suspect in found if suspect]

    def _suspect(self, gap: Gap, spacer: Spacer, name: str, parts: tuple[str, ...]) -> Suspect | None:
        """Return the case against one property, or one shorthand of several `parts`, if a change to it could help."""
        keys = [(self.dom.style_group(spacer.element), part, spacer.value) for part in parts]
        sharing: dict[Gap, list[Spacer]] = defaultdict(list)
        for other, its in (entry for key in keys for entry in self._wrong.get(key, ())):
            sharing[other].append(its)
        # One rule can count twice in a gap, as the padding of both neighbours does.
        gains = {other: sum(its.gain for its in spacers) for other, spacers in sharing.items()}
        off = gap.error / (gains.get(gap) or spacer.gain)
        if spacer.value - off < -SAME_LENGTH and not name.startswith(("margin", *EDGES[X], *EDGES[Y])):
            return None
        agreeing = [other for other, gain in gains.items() if gain and self._agrees(other, off * gain)]
        right = self._right_on_a_side(sharing, parts, off) - {spacer.element} if len(parts) > 1 else set()
        agreeing = [other for other in agreeing if any(its.element not in right for its in sharing[other])]
        backing = [(other, its) for other in agreeing for its in sharing[other]] or [(gap, spacer)]
        seen = {its.property for _, its in backing}
        if len(parts) > 1 and (len(seen) < 2 or (name == "padding" and len({other.axis for other, _ in backing}) < 2)):
            return None
        exact = [other for other in agreeing if not other.parts.roomy] or agreeing
        expected = spacer.value - fmean([other.error / gains[other] for other in exact] or [off])
        layer, declared = self._declared(gap, spacer, expected)
        rounded = round(expected) if declared is None else declared
        expected = rounded if abs(rounded - spacer.value) > UNCHANGED else round(expected, 1)
        gaps = [gap, *(other for other, _ in backing)]
        elements = list(dict.fromkeys(its.element for _, its in backing))
        places = len({(one.before.block, one.after.block, one.axis) for one in gaps})
        innocent = {element for key in keys for element in self._right.get(key, ())}.difference(elements)
        terms = {
            "shared by wrong gaps": min(places, CONVINCING) + EACH_GAP * min(places, MANY),
            "right on like elements": RIGHT_ELSEWHERE * min(len(innocent), CONVINCING),
            "already set": ALREADY_SET * (spacer.value != 0),
            "would turn negative": TURNS_NEGATIVE * (expected < 0 <= spacer.value),
            "declared in the design": DECLARED * (layer is not None),
            "a round value": ON_GRID * (expected % GRID == 0),
            "also in a correct gap": CLEARED * self._is_cleared(spacer.element, parts),
            "sides that are wrong": EACH_SIDE * len(seen),
            "outermost in the gap": OUTERMOST * (spacer.element in (*gap.parts.sides, gap.parts.top)),
        }
        return Suspect(name, spacer.value, expected, gaps, elements, layer, terms)

    def _right_on_a_side(self, sharing: dict[Gap, list[Spacer]], parts: tuple[str, ...], off: float) -> set[int]:
        """Return the elements that cannot share a change to a shorthand, since one side of theirs is about right."""
        return {
            its.element
            for gap, spacers in sharing.items()
            for its in spacers
            if self._is_cleared(its.element, parts) or (gap.error * off < 0 and abs(gap.error) <= SNAP)
        }

    def _is_cleared(self, element: int, parts: tuple[str, ...]) -> bool:
        return any((element, part) in self._cleared for part in parts)

    def _agrees(self, gap: Gap, error: float) -> bool:
        leeway = AGREE + (gap.slack / 2 if gap.parts.roomy else 0)
        return gap not in self.settled and abs(gap.error - error) <= leeway

    def _declared(self, gap: Gap, spacer: Spacer, expected: float) -> tuple[int | None, float | None]:
        """Return a layer between the gap's ends whose own padding, spacing or size is the expected value."""
        layers, axis = self.sides.layers, gap.axis
        ends = [(a.block.pair.design.owner, a.end) for a in gap.anchors if a.block.pair]
        top = layers.common(owner for owner, _ in ends)
        border = self.dom.length(spacer.element, spacer.property.replace("padding", "border") + "-width")
        for owner, end in ends:
            for layer in layers.upward(owner):
                node, box = layers.nodes[layer], layers.boxes[layer]
                padding = getattr(node, f"padding_{EDGES[axis][end]}")
                spacings = [node.item_spacing, node.counter_axis_spacing] if layer == top else []
                if spacer.property.startswith("padding"):
                    options = [padding, padding and padding - border]
                elif spacer.property.endswith(("gap", *EDGES[axis])):
                    options = spacings
                else:
                    options = [box and box.size(axis)]
                near = [value for value in options if value and abs(value - expected) <= NEAR_DECLARED]
                if near:
                    return layer, round(min(near, key=lambda value: abs(value - expected)), 2)
                if layer == top:
                    break
        return None, None

    def _unexplained(self, gap: Gap) -> Finding:
        """Return a finding that names the gap itself, since no declaration accounts for it."""
        element, (expected, actual) = gap.subject.element, gap.lengths()
        whole_page = gap.is_size and element == self.dom.root == 0
        finding = self._finding([gap], f"page {gap.name}" if whole_page else gap.name, expected, actual, [element])
        if not gap.is_size:
            towards = _WAYS[gap.axis][(gap.error < 0) == gap.leads]
            finding.fix, finding.changes = f"Move {{}} {px(round(abs(gap.error)))} {towards}.", self._nudges(gap)
        elif whole_page:
            finding.fix, finding.changes = f"Make the page {px(expected)} tall.", []
        elif keywords := wrong_stretching(self.dom, gap):
            finding.check, finding.elements = ALIGNMENT, [self.dom.parents[element]]
            finding.label, finding.expected, finding.actual = "align-items", *keywords
        return finding

    def _nudges(self, gap: Gap) -> list[Change]:
        """Return the margins that would move a thing that is centred, or held at its far end, without pulling it."""
        loose = (up for up in self.dom.upward(gap.subject.element) if self.dom.parents[up] in gap.parts.roomy)
        element = next(loose, None)
        if element is None or not gap.displaced:
            return []
        name = f"margin-{EDGES[gap.axis][gap.error > 0]}"
        if (value := values.length(self.dom.style(element).get(name, "0px"))) is None:
            return []
        return [Change((element,), name, px(value), px(round(value + times * abs(gap.error)))) for times in (2, 1)]

    def _finding(
        self, gaps: list[Gap], name: str, expected: float, actual: float, elements: list[int], layer: int | None = None
    ) -> Finding:
        layers, pair = self.sides.layers, gaps[0].subject.pair
        assert pair is not None
        layer = pair.design.owner if layer is None else layer
        if gaps[0].is_size and (pair.by_ink or abs(expected - round(expected)) < NEAR_WHOLE):
            expected = round(expected)
        in_proportion = gaps[0].is_size and self.dom.keeps_shape(elements[0])
        finding = Finding(
            {"width": WIDTH, "height": HEIGHT}.get(name, gaps[0].check),
            px(expected),
            px(actual),
            list(elements),
            label=name,
            pair=pair,
            layer=layers.label(layer),
            token=layers.token(layer, name, ""),
            design_boxes=self._areas(gaps[:MAX_AREAS], on_page=False),
            page_boxes=self._areas(gaps[:MAX_AREAS], on_page=True),
            moves=(X, Y) if in_proportion else tuple({gap.axis for gap in gaps}),
            confidence="HIGH" if pair.sure else "MEDIUM",
        )
        self.settle(gaps, finding)
        return finding

    def _areas(self, gaps: list[Gap], *, on_page: bool) -> list[Rect]:
        """Return the strips that the gaps cover: one for all that start from the same edge of one element."""
        strips: dict[tuple[int, Block, int], list[Rect]] = defaultdict(list)
        for gap in gaps:
            start, end = sorted(gap.edges(on_page=on_page))
            across = gap.subject.actual if on_page else gap.subject.expected
            origin = gap.before if gap.leads or not gap.after.end else gap.after
            strips[gap.axis, origin.block, origin.end].append(across.with_span(gap.axis, start, max(1, end - start)))
        # Where several things start at different depths, the space is as deep as the nearest is far.
        nearest = {key: min(rects, key=lambda rect: rect.size(key[0])) for key, rects in strips.items()}
        return [
            Rect.around(strips[key]).with_span(key[0], rect[key[0]], rect.size(key[0])) for key, rect in nearest.items()
        ]
