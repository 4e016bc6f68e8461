"""Choosing the declaration behind wrong spans: the one that most of them share and no right span does."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from uiv_tasks.judge.checks.about import check_for, legacy
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.layout.alignment import stretching
from uiv_tasks.judge.layout.blocks import Block
from uiv_tasks.judge.layout.spans import Gap, Spacer, fixed_size, makeup
from uiv_tasks.judge.scene.page.dom import EDGES, SIZES, Dom
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y, px

AGREE = 1.1
"""Spans whose errors are this close may have one cause."""
CLOSE_CALL = 0.3
MAX_EDITS = 4
_SHORTHANDS = {
    "padding": ("padding-top", "padding-right", "padding-bottom", "padding-left"),
    "padding-inline": ("padding-left", "padding-right"),
    "padding-block": ("padding-top", "padding-bottom"),
    "gap": ("row-gap", "column-gap"),
}
_SPACES = (("space to the left", "space to the right"), ("space above", "space below"))
_WAYS = (("left", "right"), ("up", "down"))
Key = tuple[object, str, float]


@dataclass
class Suspect:
    property: str
    value: float
    expected: float
    spans: list[Gap]
    elements: list[int]
    layer: int | None
    """The layer that declares the expected value."""
    score: float = 0


def _likelihood(suspect: Suspect, innocent: int) -> float:
    """`innocent` counts the elements of its kind that have the same value and are right."""
    places = len({(span.before.block, span.after.block, span.axis) for span in suspect.spans})
    signs = (
        min(places, 3) + 0.1 * min(places, 40),
        -0.6 * min(innocent, 3),
        2.5 * (suspect.value != 0),  # a wrong value is far commoner than a forgotten one
        -4 * (suspect.expected < 0 <= suspect.value),
        0.6 * (suspect.layer is not None),
        0.15 * (suspect.expected % 4 == 0),
    )
    return sum(signs)


def _sides_of_prose(dom: Dom, pair: Pair) -> Iterator[tuple[int, str]]:
    """A paragraph that wraps at the design's width clears the paddings and margins that leave it that width."""
    design, holder = pair.design, dom.holder(pair.page.owner)
    if not isinstance(design, Text) or design.lines < 2 or not design.frame:
        return
    if not (room := dom.content_box(holder)) or abs(room.w - design.frame.w) > 0.5:
        return
    for element in dom.upward(holder):
        fixed = dom.set_size(element, X)
        if not fixed or dom.style(element).get("box-sizing") == "border-box":
            yield from ((element, f"padding-{side}") for side in EDGES[X])
        box, around = dom.elements[element].box, dom.content_box(max(0, dom.parents[element]))
        fills = box and around and abs(box.w - around.w) <= 0.5
        if fixed or not (fills or dom.style(element).get("width", "").endswith("%")):
            return
        yield from ((element, f"margin-{side}") for side in EDGES[X])


class Blame:
    def __init__(self, sides: Sides, spans: list[Gap]) -> None:
        self.sides, self.dom = sides, sides.dom
        self.settled: set[Gap] = set()
        self._wrong: dict[Key, list[tuple[Gap, Spacer]]] = defaultdict(list)
        self._cleared: set[tuple[int, str]] = set()
        self._right: dict[Key, set[int]] = defaultdict(set)
        for span in spans:
            parts = makeup(self.dom, span)
            for spacer in parts.spacers:
                if abs(span.error) >= 0.45:
                    self._wrong[self._key(spacer)].append((span, spacer))
                elif not parts.roomy or span.is_size:
                    self._cleared.add(spacer[:2])
                    self._right[self._key(spacer)].add(spacer.element)
        for pair in {span.subject.pair for span in spans if span.subject.pair}:
            self._cleared.update(_sides_of_prose(self.dom, pair))

    def _key(self, spacer: Spacer) -> Key:
        return self.dom.style_group(spacer.element), spacer.property, spacer.value

    def charge(self, span: Gap) -> Finding:
        """The finding for this span, and for all others that the same declaration explains."""
        if span.is_size and (size := fixed_size(self.dom, span.subject, span.axis)):
            self.settled.add(span)
            return self._finding([span], size[0], size[1] - span.error, size[1], [span.subject.element])
        suspects = [s for spacer in makeup(self.dom, span).spacers for s in self._suspects(span, spacer)]
        suspects.sort(key=lambda suspect: -suspect.score)
        if not suspects or (suspects[0].value == 0 and makeup(self.dom, span).roomy and suspects[0].expected < 0):
            return self._unexplained(span)
        best, *rest = suspects
        self.settled.update(best.spans)
        finding = self._finding(best.spans, best.property, best.expected, best.value, best.elements, best.layer)
        rest = [
            other
            for other in rest
            if other.elements != best.elements or other.property not in _SHORTHANDS.get(best.property, ())
        ]
        finding.changes = [
            Change(tuple(s.elements), s.property, px(s.value), px(s.expected)) for s in [best, *rest][:MAX_EDITS]
        ]
        if rivals := [other for other in rest[:2] if best.score - other.score < CLOSE_CALL]:
            options = [f"{s.property} to {px(s.expected)} on {self.dom.describe(s.elements)}" for s in (best, *rivals)]
            finding.fix = f"Set {', or else '.join(options)}."
            finding.elements += [element for rival in rivals for element in rival.elements]
        return finding

    def _suspects(self, span: Gap, spacer: Spacer) -> list[Suspect]:
        style = self.dom.style(spacer.element)
        found = [self._suspect(span, spacer, spacer.property, (spacer.property,))]
        for name, parts in _SHORTHANDS.items():
            if spacer.property in parts and spacer.value and len({style.get(part) for part in parts}) == 1:
                found.append(self._suspect(span, spacer, name, parts))
        return [suspect for suspect in found if suspect]

    def _suspect(self, span: Gap, spacer: Spacer, name: str, parts: tuple[str, ...]) -> Suspect | None:
        keys = [(self.dom.style_group(spacer.element), part, spacer.value) for part in parts]
        sharing: dict[Gap, list[Spacer]] = defaultdict(list)
        for other, its in (entry for key in keys for entry in self._wrong.get(key, ())):
            sharing[other].append(its)
        # One rule can count twice in a span, as the padding of both neighbours does.
        gains = {other: sum(its.gain for its in spacers) for other, spacers in sharing.items()}
        off = span.error / (gains.get(span) or spacer.gain)
        if spacer.value - off < -0.6 and not name.startswith(("margin", *EDGES[X], *EDGES[Y])):
            return None
        agreeing = [other for other, gain in gains.items() if gain and self._agrees(other, off * gain)]
        backing = [(other, its) for other in agreeing for its in sharing[other]] or [(span, spacer)]
        seen = {its.property for _, its in backing}
        if len(parts) > 1 and (len(seen) < 2 or (len(parts) == 4 and len({other.axis for other, _ in backing}) < 2)):
            return None
        exact = [other for other in agreeing if not makeup(self.dom, other).roomy] or agreeing
        expected = spacer.value - fmean([other.error / gains[other] for other in exact] or [off])
        layer, declared = self._declared(span, spacer, expected)
        rounded = round(expected) if declared is None else declared
        suspect = Suspect(
            property=name,
            value=spacer.value,
            expected=rounded if abs(rounded - spacer.value) > 0.2 else round(expected, 1),
            spans=[span, *(other for other, _ in backing)],
            elements=list(dict.fromkeys(its.element for _, its in backing)),
            layer=layer,
        )
        cleared = any((spacer.element, part) in self._cleared for part in parts)
        innocent = {element for key in keys for element in self._right.get(key, ())}.difference(suspect.elements)
        outermost = spacer.element in (*makeup(self.dom, span).sides, makeup(self.dom, span).top)
        suspect.score = _likelihood(suspect, len(innocent)) - 9 * cleared + 0.2 * len(seen) + 0.1 * outermost
        return suspect

    def _agrees(self, span: Gap, error: float) -> bool:
        leeway = AGREE + (span.slack / 2 if makeup(self.dom, span).roomy else 0)
        return span not in self.settled and abs(span.error - error) <= leeway

    def _declared(self, span: Gap, spacer: Spacer, expected: float) -> tuple[int | None, float | None]:
        """A layer between the span's ends whose own padding, spacing or size is the expected value."""
        layers, axis = self.sides.layers, span.axis
        ends = [(a.block.pair.design.owner, a.end) for a in (span.before, span.after) if a.block.pair]
        top = layers.common(owner for owner, _ in ends)
        border = self.dom.length(spacer.element, spacer.property.replace("padding", "border") + "-width")
        for owner, end in ends:
            for layer in layers.upward(owner):
                node, box = layers.nodes[layer], layers.boxes[layer]
                padding = getattr(node, f"padding_{EDGES[axis][end]}")
                gaps = [node.item_spacing, node.counter_axis_spacing] if layer == top else []
                if spacer.property.startswith("padding"):
                    options = [padding, padding and padding - border]
                elif spacer.property.endswith(("gap", *EDGES[axis])):
                    options = gaps
                else:
                    options = [box and box.size(axis)]
                near = [value for value in options if value and abs(value - expected) <= 0.8]
                if near:
                    return layer, round(min(near, key=lambda value: abs(value - expected)), 2)
                if layer == top:
                    break
        return None, None

    def _unexplained(self, span: Gap) -> Finding:
        self.settled.add(span)
        start, end = span.edges(on_page=True)
        actual, element = round(end - start, 1), span.subject.element
        expected = round(actual - span.error, 1)
        if not span.is_size:
            finding = self._finding([span], _SPACES[span.axis][not span.leads], expected, actual, [element])
            towards = _WAYS[span.axis][(span.error < 0) == span.leads]
            finding.fix, finding.changes = f"Move {{}} {px(round(abs(span.error)))} {towards}.", []
        elif element == self.dom.root == 0:
            finding = self._finding([span], f"page {SIZES[span.axis]}", expected, actual, [element])
            finding.fix, finding.changes = f"Make the page {px(expected)} tall.", []
        else:
            finding = self._finding([span], SIZES[span.axis], expected, actual, [element])
            if alignment := stretching(self.dom, span):
                parent = self.dom.parents[element]
                finding.check, finding.elements = check_for("layout", "align-items"), [parent]
                finding.label, finding.expected, finding.actual = "align-items", *alignment
        return finding

    def _finding(
        self,
        spans: list[Gap],
        name: str,
        expected: float,
        actual: float,
        elements: list[int],
        layer: int | None = None,
    ) -> Finding:
        layers, pair = self.sides.layers, spans[0].subject.pair
        assert pair is not None
        layer = pair.design.owner if layer is None else layer
        if spans[0].is_size and (pair.by_ink or abs(expected - round(expected)) < 0.26):
            expected = round(expected)
        design_boxes, page_boxes = (self._areas(spans[:200], on_page=on_page) for on_page in (False, True))
        return legacy(
            category="dimensions",
            property=name,
            expected=px(expected),
            actual=px(actual),
            elements=list(elements),
            layer=layers.label(layer),
            token=layers.token(layer, name, ""),
            design_boxes=design_boxes,
            page_boxes=page_boxes,
            moves=(X, Y)
            if spans[0].is_size and self.dom.keeps_shape(elements[0])
            else tuple({span.axis for span in spans}),
            confidence="HIGH" if pair.sure else "MEDIUM",
        )

    def _areas(self, spans: list[Gap], *, on_page: bool) -> list[Rect]:
        """The strips that the spans cover: one for all that start from the same edge of one element."""
        strips: dict[tuple[int, Block, int], list[Rect]] = defaultdict(list)
        for span in spans:
            start, end = sorted(span.edges(on_page=on_page))
            across = span.subject.actual if on_page else span.subject.expected
            origin = span.before if span.leads or not span.after.end else span.after
            strips[span.axis, origin.block, origin.end].append(across.with_span(span.axis, start, max(1, end - start)))
        # Where several things start at different depths, the space is as deep as the nearest is far.
        nearest = {key: min(rects, key=lambda rect: rect.size(key[0])) for key, rects in strips.items()}
        return [
            Rect.around(strips[key]).with_span(key[0], rect[key[0]], rect.size(key[0])) for key, rect in nearest.items()
        ]
