"""What partly known layers add to the picture: names, exact words and type, and components."""

from collections.abc import Iterator
from dataclasses import replace

from uiv_tasks.judge.checks.components import check_components
from uiv_tasks.judge.checks.copy import check_copy
from uiv_tasks.judge.checks.type import check_type
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.by_layers.regroup import letters
from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.scene.design.text import text_thing
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, TextRun
from uiv_tasks.model.geometry import Rect

_TOLD_BY = {
    "font-family": "fontFamily", "font-size": "fontSize", "font-weight": "fontWeight",
    "letter-spacing": "letterSpacing", "line-height": "lineHeightPx", "color": "fills",
}  # fmt: skip
"""The key that a layer must have for a property to be known."""
_FIELDS = {name: name.removeprefix("font-").replace("-", "_") for name in _TOLD_BY}


class Known:
    def __init__(self, survey: Survey, partial: bool) -> None:
        self.sides, self.layers, self.survey, self.any = survey.sides, survey.sides.layers, survey, partial
        self._boxes: Grid[int] = Grid(self.sides.expected.bounds)
        for layer, box in enumerate(self.layers.boxes):
            if box:
                self._boxes.add(box.grown(1), layer)

    def layer_at(self, rect: Rect, *, text: bool = False) -> int:
        """The smallest layer that holds most of an area. Of equals, the innermost."""
        holding = [
            ((self.layers.nodes[layer].type == "TEXT") != text, round(box.area), -layer)
            for layer in self._boxes.touching(rect)
            if (box := self.layers.boxes[layer]) and box.grown(1).clipped(rect).area >= 0.6 * rect.area
        ]
        return -min(holding)[2] if holding else 0

    def label(self, finding: Finding) -> None:
        """Only what the layers state is sure, and a picture alone has no layer to name."""
        if finding.group is not Known:
            finding.confidence = "LOW" if finding.confidence == "LOW" else "MEDIUM"
        if not self.any:
            finding.layer = None
        elif finding.layer is None and finding.label != "extra":
            finding.layer = self.layers.label(self.layer_at(finding.design_boxes[0]))

    def sharpened(self, findings: list[Finding], changed: list[Pair], components: dict[str, str]) -> list[Finding]:
        """`findings`, with what the layers state in place of what was read from the picture."""
        if not self.any:
            return findings
        pairs, exact = [*self.survey.pairs, *changed], []
        held: dict[int, list[Pair]] = {}
        for pair in pairs:
            pair.design.owner = self.layer_at(pair.expected, text=isinstance(pair.page, Text))
            if isinstance(pair.page, Text) and self.layers.nodes[pair.design.owner].type == "TEXT":
                held.setdefault(pair.design.owner, []).append(pair)
        settled: set[tuple[int, str]] = set()
        for layer, texts in held.items():
            found = list(self._check_text(layer, texts))
            names = _known_properties(self.layers, layer)
            if any(finding.moves for finding in found):
                names |= {"text", "font-size", "font-weight", "letter-spacing"}
            elif len(texts) > 1 or "font-family" not in names:
                names -= {"text"}
            settled |= {(element, name) for pair in texts for element in _owners(pair) for name in names}
            exact += found
        exact += check_components(self.sides, pairs, components)
        for finding in exact:
            finding.group = Known
        kept = [finding for finding in findings if (finding.elements[0], finding.label) not in settled]
        for finding in kept:
            self._name(finding)
        return [*kept, *exact]

    def _name(self, finding: Finding) -> None:
        layer = self.layer_at(finding.design_boxes[0], text=finding.label in (*_TOLD_BY, "text", "missing", "hidden"))
        if finding.label != "extra":
            finding.layer = self.layers.label(layer)
            finding.token = self.layers.token(layer, finding.label, finding.expected)
        if finding.label in ("missing", "hidden") and (words := self.layers.nodes[layer].characters):
            finding.fix = finding.fix.replace(finding.expected, f'"{words[:80].replace("{}", "")}"')
            finding.expected = words[:120]

    def _check_text(self, layer: int, pairs: list[Pair]) -> Iterator[Finding]:
        box = self.layers.boxes[layer]
        names = _known_properties(self.layers, layer)
        for pair in pairs:
            page = pair.page
            assert isinstance(page, Text) and box
            white = [{"type": "SOLID", "color": dict.fromkeys("rgba", 1)}]
            filled = self.layers.assuming(layer, characters=page.text, fills=white)
            stated = text_thing(filled, layer, box, pair.expected, self._opacity(layer), self.sides.expected)
            if stated is None:
                continue
            told = [field for name, field in _FIELDS.items() if name in names]
            spans = [
                TextRun(span.text, page.type._replace(**{f: getattr(span.type, f) for f in told}), layer)
                for span in stated.spans
            ]
            design = replace(page, owner=layer, rect=pair.expected, shown=pair.expected, spans=spans)
            both = replace(pair, design=design)
            yield from (f for f in check_type(self.sides, both, design, page) if f.label in names)
            # One layer may be several texts on the page, or the other way round: the picture tells those apart.
            one_to_one = len(pairs) == 1 and box.grown(0.5 * page.type.size).contains(pair.expected)
            recased = letters(design.text.lower()) == letters(page.text.lower()) and page in self.survey.readings
            if "text" in names and one_to_one and not recased:
                yield from check_copy(self.sides, both, design, page)

    def _opacity(self, layer: int) -> float:
        opacity = 1.0
        for up in self.layers.upward(layer):
            opacity *= self.layers.nodes[up].opacity
        return opacity


def _known_properties(layers: Layers, layer: int) -> set[str]:
    keys = layers.stated(layer)
    if layers.nodes[layer].style.font_weight % 100 and "fontPostScriptName" not in keys:
        keys.discard("fontWeight")  # Figma gives some faces a number that is not their weight
    return {name for name, key in (*_TOLD_BY.items(), ("text", "characters")) if key in keys}


def _owners(pair: Pair) -> set[int]:
    return {pair.page.owner, *(span.owner for span in getattr(pair.page, "spans", ()))}
