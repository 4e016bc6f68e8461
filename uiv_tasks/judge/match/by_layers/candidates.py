"""What the matchers choose from: each side's texts, cut alike, and its shapes with their looks."""

from dataclasses import dataclass
from functools import cached_property

from uiv_tasks.judge.match.by_layers.regroup import regroup
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.measure.pixels import Array, Picture
from uiv_tasks.judge.measure.shapes import glance
from uiv_tasks.judge.scene.resolve import Scene
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.model.geometry import Rect

ICON_LIMIT = 320  # larger art is placed by its frame, not by its ink


@dataclass(eq=False)
class ShapeFeatures:
    thing: Thing
    ink: Rect | None
    """For art, the box round what it really draws."""
    glance: Array | None

    @property
    def rect(self) -> Rect:
        return self.ink or (self.thing.shown if self.thing.shown.area else self.thing.rect)

    @property
    def uncut(self) -> Rect:
        return self.ink or self.thing.rect


def is_bare_art(thing: Thing) -> bool:
    """Art on a fill or in a border has a box's edges."""
    return thing.art and not (thing.paint.fill.a or thing.paint.border)


def look_at(thing: Thing, picture: Picture) -> ShapeFeatures:
    if not is_bare_art(thing) or max(thing.rect[2:]) > ICON_LIMIT or not thing.whole:
        return ShapeFeatures(thing, None, None)
    ink = picture.ink_box(thing.rect)
    return ShapeFeatures(thing, ink, glance(picture, ink) if ink else None)


class LayerMatching(Matching):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.design_texts, self.page_texts = regroup(self.sides.design.texts, self.sides.page.texts, self.sides.dom)

    def free_texts(self) -> list[list[Text]]:
        """Return the texts that show and have no pair yet: the design's, then the page's."""
        return [[t for t in self.free(texts) if not t.unseen] for texts in (self.design_texts, self.page_texts)]

    def free_shapes(self) -> list[list[ShapeFeatures]]:
        return [[shape for shape in shapes if shape.thing not in self._mates] for shapes in self._shapes]

    @cached_property
    def _shapes(self) -> tuple[list[ShapeFeatures], ...]:
        """First asked for once the texts are paired. The signs among those left over count as icons."""
        sides, (design, page) = self.sides, self.free_texts()
        return _features(sides.design, design, sides.expected), _features(sides.page, page, sides.actual)


def _features(scene: Scene, texts: list[Text], picture: Picture) -> list[ShapeFeatures]:
    signs = [text.as_icon() for text in texts if text.is_sign]
    return [look_at(thing, picture) for thing in (*scene.shapes, *signs) if thing.drawn]
