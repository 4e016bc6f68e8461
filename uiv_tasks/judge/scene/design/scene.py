"""Walking the layers in paint order, with the clipping, masks and opacity that they inherit."""

from dataclasses import dataclass, replace
from itertools import combinations

from uiv_tasks.formats.design import Node
from uiv_tasks.judge.measure.pixels import Picture
from uiv_tasks.judge.scene.boxes import THIN, Rounding, box_things, outline
from uiv_tasks.judge.scene.design import paint as paints
from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.scene.design.text import text_thing
from uiv_tasks.judge.scene.resolve import Scene, resolve
from uiv_tasks.judge.scene.things import Kind, Paint, Thing
from uiv_tasks.model.geometry import Rect

VECTORS = {"VECTOR", "BOOLEAN_OPERATION", "STAR", "REGULAR_POLYGON", "POLYGON", "TEXT_PATH"}
ICON_SIZE = 48
"""Up to this size, a group with vectors in it and no fill of its own is one icon even if it holds plain shapes."""


@dataclass(frozen=True)
class LayerContext:
    clip: Rect
    opacity: float = 1
    rounding: Rounding | None = None
    irregular: bool = False


def design_scene(layers: Layers, bounds: Rect, picture: Picture) -> Scene:
    reader = _Reader(layers, picture)
    root = layers.nodes[0]
    reader.visit(0, LayerContext(bounds))
    ground = paints.paint_of(root, bounds, 1) if root.get("type") not in (*VECTORS, "TEXT") else Paint()
    canvas = Thing("box", 0, bounds, bounds, (), paint=ground)
    outline(canvas, paints.strokes_of(root, 1))
    return resolve(bounds, layers, canvas, [t for t in reader.things if t.owner or t.kind not in ("box", "picture")])


class _Reader:
    def __init__(self, layers: Layers, picture: Picture) -> None:
        self.layers, self.picture = layers, picture
        self.things: list[Thing] = []
        self.prose = {up for n, node in enumerate(layers.nodes) if _is_content(node) for up in layers.upward(n)}

    def visit(self, layer: int, outer: LayerContext) -> None:
        node, box = self.layers.nodes[layer], self.layers.boxes[layer]
        state = replace(outer, opacity=outer.opacity * node["opacity"]) if "opacity" in node else outer
        if state.opacity < 0.004 or node.get("type") == "SLICE":
            return
        if box and node.get("type") == "TEXT":
            self._text(layer, box, state)
        elif box and _is_rule(node, box):
            self._rule(layer, box, state)
        elif box and (node.get("type") in VECTORS or node.get("type") == "LINE" or self._is_icon(layer, box)):
            self._icon(layer, state)
        else:
            self._children(layer, self._box(layer, box, state) if box else state)

    def _children(self, layer: int, state: LayerContext) -> None:
        unmasked = state
        for child in self.layers.children[layer]:
            node, box = self.layers.nodes[child], self.layers.boxes[child]
            if node.get("isMask") and box:
                plain = node.get("type") in ("RECTANGLE", "ELLIPSE", "FRAME")
                rounding = (box, paints.paint_of(node, box, 1).radii)
                state = LayerContext(
                    unmasked.clip.clipped(box), state.opacity, rounding, unmasked.irregular or not plain
                )
            else:
                self.visit(child, state)

    def _box(self, layer: int, box: Rect, state: LayerContext) -> LayerContext:
        node = self.layers.nodes[layer]
        paint, sides = paints.paint_of(node, box, state.opacity), paints.strokes_of(node, state.opacity)
        radii = paint.radii
        paint.irregular |= state.irregular or (node.get("type") == "ELLIPSE" and not _is_disc(node, box))
        # A centred hairline is built, and thought of, as an inside one.
        reach = {"OUTSIDE": 1.0, "CENTER": 0.5 * (node.get("strokeWeight", 1) > 1)}.get(node.get("strokeAlign", ""), 0)
        top, right, bottom, left = (reach * side.width if side else 0 for side in sides)
        rect = Rect.between(box.x - left, box.y - top, box.right + right, box.bottom + bottom)
        a, b, c, d = (radius + top if radius else 0 for radius in radii)
        paint.radii = (a, b, c, d)
        if not paint.blank or any(sides):
            thing = Thing("picture" if paint.image else "box", layer, rect, rect, (layer,), state.opacity, paint)
            self.things += box_things(thing, sides, state.clip, self.picture.bounds, state.rounding)
        if paints.is_tilted(node):
            state = replace(state, irregular=True)
        if not node.get("clipsContent") or layer == 0:
            return state
        return replace(state, clip=state.clip.clipped(box), rounding=(box, radii) if any(radii) else state.rounding)

    def _text(self, layer: int, box: Rect, state: LayerContext) -> None:
        node = self.layers.nodes[layer]
        ink = self.layers.bounds(node, "absoluteRenderBounds")
        whole = ink and not paints.shown(node.get("effects")) and state.clip.grown(-0.1).contains(ink)
        if thing := text_thing(node, layer, box, ink if whole else None, state.opacity, self.picture):
            thing.paint.irregular = state.irregular or abs(node.get("rotation") or 0) > 0.02
            if thing.paint.irregular:
                thing.rect, thing.frame = box, None
            thing.shown = thing.rect.clipped(state.clip)
            self.things.append(thing)

    def _rule(self, layer: int, box: Rect, state: LayerContext) -> None:
        node = self.layers.nodes[layer]
        stroke = paints.strokes_of(node, state.opacity)[0]
        across = int(box.h < box.w)
        width = stroke.width if stroke else box.size(across)
        drawn = self.layers.bounds(node, "absoluteRenderBounds")
        exact = drawn and abs(drawn.size(across) - width) < 0.5
        rect = box.with_span(across, (drawn if drawn and exact else box).centre(across) - width / 2, width)
        paint = paints.paint_of(node, rect, state.opacity)
        if stroke:
            paint = Paint(stroke.color, border=stroke if stroke.style != "solid" else None, irregular=paint.irregular)
        if not paint.blank:
            kind: Kind = "line" if width <= THIN else "box"
            self.things.append(Thing(kind, layer, rect, rect.clipped(state.clip), (layer,), state.opacity, paint))

    def _is_icon(self, layer: int, box: Rect) -> bool:
        """A group that holds only vector art, in one piece: a row of icons is several."""
        layers = self.layers
        if layer == 0 or layer in self.prose or not layers.children[layer] or _paints(layers.nodes[layer]):
            return False
        inside = [layers.nodes[part] for part in layers.within(layer)[1:]]
        if not any(node.get("type") in VECTORS for node in inside):
            return False
        if any(node.get("isMask") for node in (layers.nodes[child] for child in layers.children[layer])):
            return True
        groups = [child for child in layers.children[layer] if layers.children[child]]
        if len(layers.children[layer]) == len(groups) == 1:
            return False
        if layers.nodes[layer].get("layoutMode", "NONE") != "NONE" and len(layers.children[layer]) > 1:
            return False
        if any(node.get("type") == "INSTANCE" for node in inside) and max(box.w, box.h) > ICON_SIZE / 1.5:
            return False
        if max(box.w, box.h) > ICON_SIZE and _scattered(
            [layers.boxes[child] or box for child in layers.children[layer]]
        ):
            return False
        plain = [part for part in layers.within(layer)[1:] if _is_plain_shape(layers.nodes[part])]
        return not any((layers.boxes[part] or box).distance(box) < 1 for part in plain) and (
            not plain or max(box.w, box.h) <= ICON_SIZE
        )

    def _icon(self, layer: int, state: LayerContext) -> None:
        rects, ink = [], []
        parts = self.layers.within(layer)
        masks = [self.layers.boxes[part] for part in parts if self.layers.nodes[part].get("isMask")]
        for part in parts:
            node, box = self.layers.nodes[part], self.layers.boxes[part]
            operand = part != layer and self.layers.nodes[self.layers.parents[part]].get("type") == "BOOLEAN_OPERATION"
            if box and _paints(node) and not node.get("isMask") and not operand:
                rects.append(box.grown(node.get("strokeWeight", 1) / 2 if paints.shown(node.get("strokes")) else 0))
                colors = (paints.blended(node.get(key)) for key in ("fills", "strokes"))
                opacity = state.opacity * (node.get("opacity", 1) if part != layer else 1)
                ink += [color.faded(opacity) for color in colors if color and color.a]
        if not rects:
            return
        rect = Rect.around(rects)
        if known := [mask for mask in masks if mask]:
            rect = rect.clipped(Rect.around(known)) if len(known) == 1 and rect.clipped(known[0]).area else rect
        thing = Thing("icon", layer, rect, rect.clipped(state.clip), (layer,), state.opacity)
        thing.ink = list(dict.fromkeys(ink))
        node = self.layers.nodes[layer]
        if len(rects) == 1 and not masks and paints.shown(node.get("fills")):
            plain = Thing("box", layer, rect, rect, (), paint=paints.paint_of(node, rect, state.opacity))
            outline(plain, paints.strokes_of(node, state.opacity))
            thing.as_box = plain.paint
        self.things.append(thing)


def _scattered(boxes: list[Rect]) -> bool:
    """Whether a few parts stand well apart from each other, as the icons of a toolbar do."""
    pairs = combinations(boxes, 2)
    return 1 < len(boxes) <= 12 and all(
        min(a.overlap(b, 0), a.overlap(b, 1)) < -0.4 * min(a.w, b.w, 24) for a, b in pairs
    )


def _paints(node: Node) -> bool:
    return bool(paints.shown(node.get("fills")) or paints.shown(node.get("strokes")))


def _is_content(node: Node) -> bool:
    return node.get("type") == "TEXT" or any(fill.get("type") == "IMAGE" for fill in paints.shown(node.get("fills")))


def _is_plain_shape(node: Node) -> bool:
    return node.get("type") not in (*VECTORS, "LINE") and not node.get("isMask") and _paints(node)


def _is_rule(node: Node, box: Rect) -> bool:
    """A straight horizontal or vertical stroke, or a vector as thin as one."""
    short, long = sorted((box.w, box.h))
    stroked = bool(paints.shown(node.get("strokes")))
    return node.get("type") in ("LINE", "VECTOR") and long >= 8 and short <= (1.01 if stroked else min(2, long / 12))


def _is_disc(node: Node, box: Rect) -> bool:
    arc = node.get("arcData") or {}
    sweep = abs(arc.get("endingAngle", 7) - arc.get("startingAngle", 0))
    return sweep > 6.28 and not arc.get("innerRadius") and abs(box.w - box.h) <= 1
