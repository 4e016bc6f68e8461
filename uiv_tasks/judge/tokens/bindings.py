"""Which of the design's tokens each element's properties may stand for.

A frame that only lays things out has no pair, so its element is known only roughly. That is enough, since a token is
used only where its value is the one in question.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import SIDES, Text
from uiv_tasks.judge.scene.tree import Tree
from uiv_tasks.judge.tokens.slots import FILL, STROKE, slots
from uiv_tasks.model.tokens import DesignToken, ProjectTokens

_SPACING = re.compile(r"padding-.*|.*-gap|width|height")
_BORDER_COLORS = tuple(f"border-{side}-color" for side in SIDES)
_MARGINS = {"row-gap": ("margin-top", "margin-bottom"), "column-gap": ("margin-left", "margin-right")}
_SHORTHANDS = {
    r"border-(width|color)": r"border-\\w+-\1",
    r"border-radius": r"border-.*-radius",
    r"(padding|margin)": r"\1-.*",
    r"(padding|margin)-inline": r"\1-(left|right)",
    r"(padding|margin)-block": r"\1-(top|bottom)",
    r"gap": r".*-gap",
}
"""What a finding may call several longhands, with a pattern for them."""


class Bindings:
    def __init__(self, matching: Matching, project: ProjectTokens) -> None:
        self.project, self._sides = project, matching.sides
        layers = self._sides.layers
        self._of_layer = [
            {
                slot.property: DesignToken(slot.id, name, slot.value)
                for slot in (slots(node) if node.bound_variables else ())
                if (name := project.name(slot.id) or layers.design.variables.get(slot.id))
            }
            for node in layers.nodes
        ]
        self.design = list(dict.fromkeys(token for bound in self._of_layer for token in bound.values()))
        """Every token that the frame binds, once for each value that it has."""
        self.of_element: dict[int, dict[tuple[str, DesignToken], int]] = defaultdict(dict)
        """For each element, its longhands and their tokens, each with the layer that binds it."""
        if self.design:
            pairs = [matching.canvas, *matching.placed]
            for pair in pairs:
                self._add_paint(pair)
            self._add_spacing(pairs)

    def tokens(self, element: int, name: str, value: str) -> Iterator[DesignToken]:
        """Yield the tokens with this value that the element's property, or a longhand of it, may stand for."""
        shorthands = (
            found.expand(parts) for whole, parts in _SHORTHANDS.items() if (found := re.fullmatch(whole, name))
        )
        longhands = next(shorthands, re.escape(name))
        for longhand, token in self.of_element.get(element, ()):
            if re.fullmatch(longhands, longhand) and self.project.same(token.value, value):
                yield token

    def _add(self, element: int, name: str, token: DesignToken, layer: int) -> None:
        self.of_element[element].setdefault((name, token), layer)

    def _add_paint(self, pair: Pair) -> None:
        design, page = pair.design, pair.page
        elements = [run.owner for run in page.spans] if isinstance(page, Text) else [page.owner, *page.parts]
        paints: dict[str, tuple[str, ...]] = {FILL: ("background-color",), STROKE: _BORDER_COLORS}
        layers = [design.owner, *design.parts]
        if isinstance(page, Text):
            paints = {FILL: ("color",), STROKE: ()}
        elif "icon" in (design.kind, page.kind):
            paints = dict.fromkeys(paints, ("color", "fill", "stroke"))
            layers = [inner for layer in layers for inner in self._sides.layers.within(layer)]
        elif "line" in (design.kind, page.kind):
            paints = dict.fromkeys([STROKE] if design.side else paints, (page.drawn_by,))
        for layer in layers:
            for slot, token in self._of_layer[layer].items():
                for name in paints.get(slot, () if _SPACING.fullmatch(slot) or slot == FILL else (slot,)):
                    for element in elements:
                        self._add(element, name, token, layer)

    def _add_spacing(self, pairs: list[Pair]) -> None:
        """A layer's spacing is that of the elements which hold just the things that it holds."""
        layers, dom = self._sides.layers, self._sides.dom
        elements: dict[frozenset[int], list[int]] = defaultdict(list)
        for element, held in _holdings(dom, [pair.page.owner for pair in pairs]).items():
            elements[held].append(element)
        own = {pair.design.owner: pair.page.owner for pair in pairs if pair.page.kind == "box"}
        for layer, held in _holdings(layers, [pair.design.owner for pair in pairs]).items():
            spacing = [(slot, token) for slot, token in self._of_layer[layer].items() if _SPACING.fullmatch(slot)]
            # The page may have grouped things otherwise, and the frame may be the body or what fills it.
            around = [dom.common(pairs[n].page.owner for n in held - {0} or held)] if spacing else []
            for element in {*elements.get(held, ()), *around, *([own[layer]] if layer in own else ())}:
                for slot, token in spacing:
                    self._add(element, slot, token, layer)
                    for child, margin in ((c, m) for m in _MARGINS.get(slot, ()) for c in dom.children[element]):
                        self._add(child, margin, token, layer)


def _holdings(tree: Tree, owners: list[int]) -> dict[int, frozenset[int]]:
    """Return, for each node that is or holds an owner, the indexes of those owners."""
    held: dict[int, set[int]] = defaultdict(set)
    for number, owner in enumerate(owners):
        for node in tree.upward(owner):
            held[node].add(number)
    return {node: frozenset(numbers) for node, numbers in held.items()}
