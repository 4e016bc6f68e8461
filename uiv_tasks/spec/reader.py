"""The design's visible things as a tree of boxes to build."""

from collections import defaultdict
from dataclasses import replace

from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.scene.design.paint import paint_of
from uiv_tasks.judge.scene.design.roles import asked_role, device_chrome, mapped_names
from uiv_tasks.judge.scene.resolve import Scene
from uiv_tasks.judge.scene.things import SQUARE, Text, Thing
from uiv_tasks.model.geometry import Rect, X
from uiv_tasks.spec.arranging import Arranger, frames_icon
from uiv_tasks.spec.part import Part

PHONE = "drawn by the phone: build it as shown, or ask a person to rule it out"
PROGRESSIVE = "its blur grows to this from one side: see the picture"
RULED = "ruled out: it is not checked"


class PartReader:
    def __init__(self, layers: Layers, scene: Scene, components: dict[str, str], ruled: set[str]) -> None:
        self._layers, self._scene, self._components, self._ruled = layers, scene, components, ruled
        self._arranger = Arranger(layers, scene.bounds)
        self._own: dict[int, list[Thing]] = defaultdict(list)
        self._held: dict[int, list[Thing]] = defaultdict(list)
        self._with_role: set[tuple[Thing, str]] = set()
        for thing in _to_build(scene):
            self._own[thing.owner].append(thing)
            for up in layers.upward(thing.owner):
                self._held[up].append(thing)

    def frame(self) -> Part:
        canvas = self._scene.canvas
        # To the judge the frame is only the ground. Its image is still a file to get.
        canvas = replace(canvas, kind="picture") if canvas.paint.image else canvas
        return self._arranger.arranged(self._filled(Part(0, canvas.rect, canvas.rect, 0, canvas), self._own[0]))

    def _part(self, layer: int) -> Part:
        layers, things = self._layers, self._own[layer]
        slot = layers.boxes[layer] or Rect.around(thing.rect for thing in self._held[layer])
        # The borders of a row of cells are one line, which is not the row's own paint.
        thing = next((one for one in things if not one.side and not (one.kind == "line" and one.parts)), None)
        box = thing.rect if thing else slot
        if isinstance(thing, Text):
            box = box.with_span(X, slot.x, slot.w)
        elif thing and layers.children[layer] and frames_icon(slot, thing):
            box = slot
        part = self._filled(Part(layer, box, slot, layer, thing), [one for one in things if one is not thing])
        part.free = layers.nodes[layer].layout_positioning == "ABSOLUTE"
        self._name(part)
        return self._arranger.simplified(part)

    def _filled(self, part: Part, others: list[Thing]) -> Part:
        layers, layer = self._layers, part.layer
        shown = [child for child in layers.children[layer] if self._held.get(child)]
        part.children = [self._part(child) for child in shown]
        part.edges = [one for one in others if one.side and not one.parts and part.box.contains(one.rect, 0.01)]
        loose = (one for one in others if one not in part.edges)
        part.children += [Part(layer, one.rect, one.rect, layer, one, free=True) for one in loose]
        masks = [child for child in layers.children[layer] if layers.nodes[child].is_mask and layers.boxes[child]]
        cutter = (
            masks[0] if masks and not part.draws else layer if layers.nodes[layer].clips_content or not layer else -1
        )
        if cutter >= 0 and (box := layers.boxes[cutter]) and part.children:
            radii = paint_of(layers.nodes[cutter], box, 1).radii if layer else SQUARE
            inside = box.grown(-max(radii) / 4)
            if any(not inside.contains(one.rect, 1) for child in shown for one in self._held[child]):
                part.box, part.clip = (part.box if cutter == layer else box), radii
        return part

    def _name(self, part: Part) -> None:
        """Only the innermost layer that is named for a role needs it, as in the judge."""
        layers, layer, held = self._layers, part.layer, self._held[part.layer]
        role = asked_role(layers, layer, held)
        if role and not self._with_role.intersection((thing, role) for thing in held):
            part.role = role
            self._with_role.update((thing, role) for thing in held)
        part.component = layers.component(layer)
        part.selector = "".join(self._components[name] for name in mapped_names(layers, layer, self._components)[:1])
        shown = Rect.around(thing.shown for thing in held)
        # By its place alone, a header could pass for a status bar. The judge asks that only of what is missing.
        slim = not any(isinstance(thing, Text) for thing in held)
        chrome = device_chrome(layers, self._scene.bounds, layer, shown if slim else self._scene.bounds)
        uneven = PROGRESSIVE if part.thing and part.thing.paint.progressive else ""
        part.note = RULED if layers.nodes[layer].id in self._ruled else PHONE if chrome == layer else uneven


def _to_build(scene: Scene) -> list[Thing]:
    """Return what shows, and each box that cannot be told from its ground but hides a part of something."""
    shown = [thing for thing in (*scene.shapes, *scene.texts) if not thing.unseen]
    partly = [thing for thing in shown if not thing.whole]

    def hides(lid: Thing) -> bool:
        return any(one.order < lid.order and one.rect.clipped(lid.shown).area > 0 for one in partly)

    return shown + [thing for thing in scene.shapes if thing.unseen == "blends in" and hides(thing)]
