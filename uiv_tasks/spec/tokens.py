"""The names of the variables and styles behind a spec's values."""

import re
from collections import defaultdict

from uiv_tasks.formats.spec import SpecNode, Swatch
from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.tokens.slots import FILL, STROKE, slots
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.tokens import JSON_SUFFIXES, read_tokens
from uiv_tasks.spec.part import Part

_COLOR = re.compile(r"#[0-9a-f]{6}(?:[0-9a-f]{2})?\b")
_TYPE = ("font-family", "font-size", "font-weight", "line-height", "letter-spacing")


class TokenNames:
    def __init__(self, item: Item, layers: Layers) -> None:
        files = [path for path in item.recipe.tokens if path.lower().endswith(JSON_SUFFIXES)]
        entries = read_tokens(item.root, [path for path in files if (item.root / path).is_file()]).entries
        self._layers = layers
        self._names = layers.design.variables | {entry.id: entry.name for entry in entries if entry.id}
        self._by_value: dict[str, dict[str, None]] = defaultdict(dict)

    def of_part(self, part: Part, node: SpecNode) -> dict[str, str]:
        """Return a node's tokens by CSS property, and note the value of each."""
        paints = {"text": ("color", "color"), "icon": ("fill", "stroke")}.get(node.kind)
        fill, stroke = paints or ("background-color", "border-color")
        found: dict[str, tuple[str, str]] = {}
        stated = {fill: node.css.get(fill, node.text[0].color if node.text else ""), stroke: ""} | node.css
        for name, value in stated.items():
            name, value = ("border-color", value.split()[-1]) if name == "border" else (name, value)
            if _COLOR.fullmatch(value) and (token := self._layers.token(part.layer, name, value)):
                found[name] = token, value
        for slot in slots(self._layers.nodes[part.layer]):
            if slot.property not in _TYPE and (token := self._names.get(slot.id)):
                found[{FILL: fill, STROKE: stroke}.get(slot.property, slot.property)] = token, slot.value
        for token, value in found.values():
            self._by_value[value][token] = None
        return {name: token for name, (token, _) in found.items()}

    def of_type(self, layer: int, css: dict[str, str]) -> list[str]:
        """Return the layer's text style and variables, for a run that is set as the layer is."""
        node = self._layers.nodes[layer]
        bound = [self._names.get(slot.id) for slot in slots(node) if css.get(slot.property) == slot.value]
        is_base = css.get("font-weight") == f"{node.style.font_weight:g}" or not node.style_override_table
        style = self._layers.design.styles.get(node.styles.get("text", "")) if is_base else None
        return list(filter(None, [style, *bound]))

    def swatches(self, frame: SpecNode) -> tuple[list[Swatch], list[Swatch]]:
        """Return every colour, and the lengths that have tokens."""
        written = (one for node in frame.walk() for one in (*node.css.values(), *(run.color for run in node.text)))
        values = dict.fromkeys([*(color for one in written for color in _COLOR.findall(one)), *self._by_value])
        swatches = [Swatch(value=value, tokens=list(self._by_value.get(value, ()))) for value in values]
        colors = [swatch for swatch in swatches if swatch.value.startswith("#")]
        lengths = [swatch for swatch in swatches if swatch not in colors]
        return colors, sorted(lengths, key=lambda swatch: float(swatch.value.removesuffix("px")))
