"""From a design's parts to its spec."""

import json
from itertools import pairwise

from msgspec.structs import replace

from uiv_tasks.formats.spec import Flow, Sides, Sizing, Spec, SpecAsset, SpecNode, SpecText, Swatch, TypeStyle
from uiv_tasks.judge.scene.design.paint import shown
from uiv_tasks.judge.scene.things import Text, TextStyle
from uiv_tasks.model.geometry import Rect, X, Y
from uiv_tasks.spec.art import Asset, opacity_of
from uiv_tasks.spec.choosing import chosen
from uiv_tasks.spec.flow import SAME_PLACE, content_box, insets, main_axis
from uiv_tasks.spec.part import Part
from uiv_tasks.spec.styles import box_css, text_css, type_css
from uiv_tasks.spec.subject import Subject
from uiv_tasks.spec.tokens import TokenNames

ONLY_AN_IMAGE = (
    "This design is only an image, so its layers, text, fonts, colours, spacing and assets cannot be told. "
    "Look at the image, or give the design with its layers: a Figma link, or a file from `uiv plugin`."
)
PARTIAL = (
    "This design came from Figma's desktop app, which does not give every layer or value. "
    "What is not listed is unknown: take it from the image."
)
NO_FILL = "The outermost box has no fill of its own. Its background lies behind it, so an ancestor may paint it."
_NOT_THE_PAGES = ("border-radius", "box-shadow")


def describe(subject: Subject, node: str | None = None) -> Spec:
    """`node` is a layer's id or link, or `FIRST..LAST` for a run of siblings. Raises `UsageError`."""
    item, source = subject.item, subject.source
    spec = Spec(
        item=item.name,
        name=source.name,
        width=source.width,
        height=source.height,
        image=item.shown(subject.image),
        notes=list(source.notes),
    )
    if not subject.frame:
        return replace(spec, notes=[ONLY_AN_IMAGE, *spec.notes])
    describer = _Describer(subject)
    frame = describer.node(subject.frame, None)
    if not item.recipe.selector and frame.css.keys() & _NOT_THE_PAGES:
        spec.notes.append("The frame's own rounded corners and shadow are not part of the page.")
        frame.css = {name: value for name, value in frame.css.items() if name not in _NOT_THE_PAGES}
    if _has_no_fill(subject):
        spec.notes.append(NO_FILL)
    spec.tree = chosen(subject, describer.nodes, node) if node else [frame]
    spec.notes += [PARTIAL] if subject.layers.design.detail == "partial" else []
    spec.type_styles = list(describer.styles.values())
    spec.palette, spec.lengths = describer.tokens.swatches(frame)
    spec.assets = [
        SpecAsset(
            name=asset_name(subject, asset),
            kind=asset.kind,
            width=_short(asset.best.box.w),
            height=_short(asset.best.box.h),
            uses=len(asset.uses),
        )
        for asset in subject.assets
    ]
    return narrowed(spec, spec.tree)


def _has_no_fill(subject: Subject) -> bool:
    layers, ground = subject.layers, subject.scene.canvas
    return layers.design.detail != "partial" and not ground.parts and not shown(layers.nodes[0].fills)


def narrowed(spec: Spec, tree: list[SpecNode]) -> Spec:
    """Return the spec of some of its nodes, with only the styles, values and assets that they use."""
    nodes = [node for top in tree for node in top.walk()]
    styles = {run.style for node in nodes for run in node.text}
    kept = [style for style in spec.type_styles if style.name in styles]
    values = " ".join(
        value for css in [*(one.css for one in nodes), *(one.css for one in kept)] for value in css.values()
    )
    words = {*values.replace(",", " ").replace(")", " ").split(), *(run.color for node in nodes for run in node.text)}
    tokens, assets = {name for node in nodes for name in node.tokens.values()}, {node.asset for node in nodes}

    def used(swatches: list[Swatch]) -> list[Swatch]:
        named = (Swatch(value=one.value, tokens=[name for name in one.tokens if name in tokens]) for one in swatches)
        return [one for one in named if one.tokens or (one.value.startswith("#") and one.value in words)]

    return replace(
        spec,
        tree=tree,
        type_styles=kept,
        palette=used(spec.palette),
        lengths=used(spec.lengths),
        assets=[asset for asset in spec.assets if asset.name in assets],
    )


def asset_name(subject: Subject, asset: Asset) -> str:
    return asset.stem if subject.has_originals else f"{asset.stem}.png"


class _Describer:
    def __init__(self, subject: Subject) -> None:
        self._layers = subject.layers
        self._assets = {part: asset_name(subject, asset) for asset in subject.assets for part in asset.uses}
        self.tokens = TokenNames(subject.item, subject.layers)
        self.styles: dict[tuple[tuple[str, str], ...], TypeStyle] = {}
        self.nodes: dict[Part, SpecNode] = {}

    def node(self, part: Part, parent: Part | None) -> SpecNode:
        layers, box, thing = self._layers, part.box, part.thing
        layer, label = layers.nodes[part.layer], layers.label(part.outermost)
        node = SpecNode(
            id=label.id,
            name=label.name,
            kind="text" if isinstance(thing, Text) else "box",
            x=_short(box.x),
            y=_short(box.y),
            width=_short(box.w),
            height=_short(box.h),
            sizing=(self._sizing(part, parent, X), self._sizing(part, parent, Y)),
            layout=part.flow and _rounded(part.flow),
            role=part.role,
            component=part.component,
            selector=part.selector,
            note=part.note,
        )
        self.nodes[part] = node
        if parent and part.free:
            node.at = _short(box.x - parent.box.x), _short(box.y - parent.box.y)
        elif part.slot.distance(box) > SAME_PLACE / 2:
            top, right, bottom, left = (round(2 * side) / 2 + 0.0 for side in insets(part.slot, box))
            node.margin = top, right, bottom, left
        if isinstance(thing, Text):
            node.text, node.lines, node.css = self._runs(thing), thing.lines, text_css(thing, layer)
        else:
            node.css = box_css(part, layer)
        if thing and part.is_art:
            node.kind, node.asset = "picture" if thing.paint.image else "icon", self._assets[part]
            if (opacity := _short(opacity_of(layers, part))) < 1:
                node.css["opacity"] = f"{opacity:g}"
        node.tokens = self.tokens.of_part(part, node)
        node.children = [self.node(child, part) for child in part.children]
        if node.role == "textbox" and not node.note:
            node.note = _as_one_value(node)
        return node

    def _runs(self, text: Text) -> list[SpecText]:
        """The words are as they were typed, since the style has their case."""
        typed, start, runs = self._layers.nodes[text.owner].characters, 0, list[SpecText]()
        for span in text.spans:
            words, start = typed[start : start + len(span.text)], start + len(span.text)
            color = span.type.color.hex if span.type.color else span.type.gradient or "an image"
            style = self._style(span.type, text.owner)
            if runs and runs[-1].style == style and (runs[-1].color == color or words.isspace()):
                color = runs[-1].color
                words = runs.pop().text + words
            runs.append(SpecText(text=words, style=style, color=color))
        # The box starts at the first line that has words.
        runs[0] = replace(runs[0], text=runs[0].text.lstrip("\r\n\u2028\u2029"))
        runs[-1] = replace(runs[-1], text=runs[-1].text.rstrip("\r\n\u2028\u2029"))
        return [run for run in runs if run.text]

    def _style(self, type: TextStyle, layer: int) -> str:
        css = type_css(type) if type.size else {}
        style = self.styles.setdefault(tuple(css.items()), TypeStyle(name=f"t{len(self.styles) + 1}", css=css))
        style.tokens = list(dict.fromkeys([*style.tokens, *self.tokens.of_type(layer, css)]))
        return style.name

    def _sizing(self, part: Part, parent: Part | None, axis: int) -> Sizing:
        """Return what the layer declares, if its size does follow from that."""
        node, thing = self._layers.nodes[part.outermost], part.thing
        if isinstance(thing, Text) and (axis == Y or thing.frame is None):
            return "hug"
        declared = (node.layout_sizing_horizontal, node.layout_sizing_vertical)[axis]
        if declared == "HUG" and part.flow and part.flow.wrap_gap is None and _is_full(part, axis, None):
            return "hug"
        if declared == "FILL" and parent and parent.flow and not part.free and _is_full(parent, axis, part):
            return "fill"
        return "fixed"


def _as_one_value(field: SpecNode) -> str:
    """A field holds one text, though a design may draw a date as five."""
    texts = [node for node in field.walk() if node.text]
    touching = all(abs(b.x - a.x - a.width) <= a.height / 4 and a.y == b.y for a, b in pairwise(texts))
    value = "".join(run.text for node in texts for run in node.text)
    return f"its texts are one value: {json.dumps(value, ensure_ascii=False)}" if texts[1:] and touching else ""


def _is_full(part: Part, axis: int, child: Part | None) -> bool:
    """Return whether the children, or across the flow this one, leave none of the part's content box free."""
    assert part.flow
    flowing = [child] if child and axis != main_axis(part.flow) else [one for one in part.children if not one.free]
    room, taken = content_box(part.flow, part.box), Rect.around(one.slot for one in flowing)
    spread = part.flow.justify == "space-between" and axis == main_axis(part.flow)
    return abs(room.size(axis) - taken.size(axis)) <= SAME_PLACE and not spread and part.flow.wrap_gap is None


def _short(length: float) -> float:
    return round(length, 2) + 0.0


def _sides(sides: Sides) -> Sides:
    top, right, bottom, left = map(_short, sides)
    return top, right, bottom, left


def _rounded(flow: Flow) -> Flow:
    wrap_gap = None if flow.wrap_gap is None else _short(flow.wrap_gap)
    return replace(flow, gap=_short(flow.gap), padding=_sides(flow.padding), wrap_gap=wrap_gap)
