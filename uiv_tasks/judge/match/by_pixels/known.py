"""What partly known layers add to the picture: each pair's layer, and exact words and type."""

from collections import defaultdict
from dataclasses import replace
from math import prod

from uiv_tasks.judge.match.by_layers.regroup import letters
from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.scene.design.text import text_thing
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, TextRun

_STATES = {
    "fontFamily": ("family", "text.font-family"),
    "fontSize": ("size", "text.font-size"),
    "fontWeight": ("weight", "text.font-weight"),
    "letterSpacing": ("letter_spacing", "text.letter-spacing"),
    "lineHeightPx": ("line_height", "text.line-height"),
    "fills": ("color", "text.color"),
}
"""For each of Figma's keys: the field of a text's style that it states, and the check that reads that."""
_WHITE = [{"type": "SOLID", "color": dict.fromkeys("rgba", 1)}]


def add_known_layers(survey: Survey) -> None:
    layers, texts = survey.sides.layers, defaultdict(list)
    for pair in (*survey.pairs, *survey.changed) if layers.design.detail == "partial" else ():
        pair.design.owner = layers.at(pair.expected, text=pair.page.kind == "text")
        if pair.page.kind == "text" and layers.nodes[pair.design.owner].type == "TEXT":
            texts[pair.design.owner].append(pair)
    for pairs in texts.values():
        for pair in pairs:
            _state_text(survey, pair, alone=len(pairs) == 1)


def _state_text(survey: Survey, pair: Pair, *, alone: bool) -> None:
    """Give the pair the page's text, with what its layer states in place of the page's own values."""
    layers, layer, page, pixels = survey.sides.layers, pair.design.owner, pair.page, pair.pixels
    box, keys = layers.boxes[layer], layers.stated(layer)
    assert isinstance(page, Text) and box and pixels
    if layers.nodes[layer].style.font_weight % 100 and "fontPostScriptName" not in keys:
        keys.discard("fontWeight")  # Figma gives some faces a number that is not their weight
    node = layers.assuming(layer, characters=page.text, fills=_WHITE)
    opacity = prod(layers.nodes[up].opacity for up in layers.upward(layer))
    if (stated := text_thing(node, layer, box, pair.expected, opacity, survey.sides.expected)) is None:
        return
    fields = dict(told for key, told in _STATES.items() if key in keys)
    styles = (page.type._replace(**{name: getattr(run.type, name) for name in fields}) for run in stated.spans)
    runs = [TextRun(run.text, style, layer) for run, style in zip(stated.spans, styles, strict=True)]
    pixels.stated, pixels.known = replace(page, owner=layer, spans=runs), set(fields.values())
    # One layer may be several texts on the page, or the other way round: the picture tells those apart.
    recased = letters(stated.text.lower()) == letters(page.text.lower()) and page in survey.readings
    if "characters" in keys and alone and box.grown(page.type.size / 2).contains(pair.expected) and not recased:
        pixels.known.add("text.words")
    if "characters" in keys and alone and "fontFamily" in keys:
        pixels.known.add("text.letters")
