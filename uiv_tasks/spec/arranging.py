"""Giving each box its children and their flow, with no box that only wraps another."""

from dataclasses import replace

from msgspec import structs

from uiv_tasks.formats.spec import Flow
from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.model.geometry import Rect, X, Y
from uiv_tasks.spec.flow import SAME_PLACE, declared_flow, find_flow, main_axis
from uiv_tasks.spec.part import Part

ICON_FRAME = 48
"""Up to this size, a frame round one drawing is that icon's own box."""
MOST_SORTED = 500
"""More siblings than this stay in the order of their layers."""


def frames_icon(frame: Rect, thing: Thing) -> bool:
    return thing.kind == "icon" and max(frame.w, frame.h) <= ICON_FRAME and frame.contains(thing.rect, SAME_PLACE)


class Arranger:
    def __init__(self, layers: Layers, bounds: Rect) -> None:
        self._layers, self._bounds = layers, bounds

    def simplified(self, part: Part) -> Part:
        """Return the part with its flow, or its only child if it adds nothing to that but room."""
        if not self._declared(part):
            part.children = self._nested(part.children)
        return self._unwrapped(part) or self._laid_out(part)

    def arranged(self, part: Part) -> Part:
        if not self._declared(part):
            part.children = self._nested(part.children)
        return self._laid_out(part)

    def _declared(self, part: Part) -> Flow | None:
        return declared_flow(self._layers.nodes[part.layer])

    def _unwrapped(self, part: Part) -> Part | None:
        if part.draws or len(part.children) != 1:
            return None
        child, declared = part.children[0], self._declared(part)
        same_box = part.box.distance(child.slot) <= SAME_PLACE
        # The first frame round a drawing is the icon's own. A further one is a button or a cell.
        bare = child.thing and child.outermost == child.layer and child.box == child.thing.rect
        if child.thing and bare and frames_icon(part.box, child.thing) and not part.role:
            child, same_box = replace(child, box=part.box), True
        padded = declared and any(declared.padding)
        if not same_box and (part.role or part.selector or padded or (child.children and not child.draws)):
            return None
        if (part.role and child.role) or (part.selector and child.selector):
            return None
        names = {key: getattr(part, key) or getattr(child, key) for key in ("role", "selector", "note", "component")}
        return replace(child, slot=part.slot, outermost=part.layer, free=part.free, **names)

    def _laid_out(self, part: Part) -> Part:
        """Give the part the flow of its children, or else make them free."""
        if merged := self._merged(part):
            return merged
        declared = self._declared(part)
        for child in () if declared else part.children:
            child.free, child.slot = False, child.box
        flowing = [child for child in part.children if not child.free]
        by_place = (sorted(flowing, key=lambda one: (round(one.slot[axis]), one.slot[1 - axis])) for axis in (X, Y))
        for order in [flowing] if declared else by_place:
            if flow := find_flow(part.box, [child.slot for child in order], declared):
                places = iter(order)
                part.flow, part.children = flow, [child if child.free else next(places) for child in part.children]
                return part
        part.flow, part.children = None, _in_reading_order([one for child in part.children for one in _freed(child)])
        return part

    def _merged(self, part: Part) -> Part | None:
        """Return the part with the children of its only child, where that child merely lays them out."""
        if len(part.children) != 1:
            return None
        inner, outer = part.children[0], self._declared(part)
        if inner.draws or inner.role or inner.selector or inner.note or not inner.flow:
            return None
        slots = [child.slot for child in inner.children if not child.free]
        flow = find_flow(part.box, slots, _within(inner.flow, outer) if outer else inner.flow)
        return replace(part, children=inner.children, flow=flow) if flow else None

    def _nested(self, siblings: list[Part]) -> list[Part]:
        """Put what lies on a painted box inside it. Placed by hand, a button is a rectangle with a text beside it."""
        kept: list[Part] = []
        below: Grid[Part] = Grid(self._bounds)
        grown: set[Part] = set()
        for child in siblings:
            # A label's text box may be wider than its button.
            drawn = child.thing.rect if isinstance(child.thing, Text) and child.thing.lines == 1 else child.box
            host = next(reversed(below.touching(drawn)), None)
            if host and self._is_ground(host) and host.box.contains(drawn, SAME_PLACE):
                child.box = child.box if host.box.contains(child.box, SAME_PLACE) else drawn
                host.children.append(child)
                grown.add(host)
                if host.thing and child.is_art and host.box.distance(child.box) <= 1:
                    host.clip = host.thing.paint.radii
            else:
                below.add(child.box, child)
                kept.append(child)
        return [self.arranged(one) if one in grown else one for one in kept]

    def _is_ground(self, part: Part) -> bool:
        plain = part.thing and part.thing.kind in ("box", "picture") and not part.thing.paint.irregular
        return bool(plain) and not self._declared(part)


def _within(inner: Flow, outer: Flow) -> Flow:
    """Return the inner flow with the outer one's padding added, and aligned as the outer one aligns it."""
    top, right, bottom, left = (a + b for a, b in zip(inner.padding, outer.padding, strict=True))
    along = outer.justify if main_axis(inner) == main_axis(outer) else outer.align
    justify = inner.justify if along in ("start", "space-between") else along
    return structs.replace(inner, padding=(top, right, bottom, left), justify=justify)


def _freed(part: Part) -> list[Part]:
    """Return what stands for a part where there is no flow. A small group with no flow of its own adds nothing."""
    part.free, part.slot = True, part.box
    plain = not (part.draws or part.flow or part.role or part.selector or part.note or part.component)
    return part.children if plain and len(part.children) <= 2 else [part]


def _in_reading_order(parts: list[Part]) -> list[Part]:
    """Sort down the page, but keep the order of those that overlap: it is the order in which they paint."""
    if len(parts) > MOST_SORTED:
        return parts
    ordered: list[Part] = []
    for part in parts:
        place = len(ordered)
        while place and _may_precede(part.box, ordered[place - 1].box):
            place -= 1
        ordered.insert(place, part)
    return ordered


def _may_precede(box: Rect, other: Rect) -> bool:
    side_by_side = box.overlap(other, Y) > min(box.h, other.h) / 2
    return not box.clipped(other).area and (box.x < other.x if side_by_side else box.y < other.y)
