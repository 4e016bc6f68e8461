"""Rulings on selectors and layers, where the other side is known only by its place."""

from uiv_tasks.formats.difference import Exclusion
from uiv_tasks.formats.rules import Ruling
from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.match.matching import UnmatchedArea
from uiv_tasks.judge.rulings import covered
from uiv_tasks.judge.scene.things import Thing
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect


class Ruled:
    def __init__(self, sides: Sides, rulings: list[Ruling]) -> None:
        self.sides, layers = sides, sides.layers
        self.exclusions: list[Exclusion] = []
        self.voids: list[UnmatchedArea] = []
        self.areas: list[Rect] = []
        """In the design, where nothing is to be compared."""
        self.elements: list[int] = []
        self._boxes: list[Rect] = []
        for exclusion, owners, on_page in covered(sides, rulings):
            self.exclusions.append(exclusion)
            if on_page:
                self.elements += owners
            else:
                self._boxes += [box for owner in owners if (box := layers.boxes[owner])]
        self._inside = {inner for element in self.elements for inner in sides.dom.within(element)}

    def covers(self, thing: Thing) -> bool:
        return thing.owner in self._inside

    def take_from(self, survey: Survey) -> None:
        """Leave out the counterparts of what is ruled out: whatever lies at its place on the other side."""
        dom, bounds = self.sides.dom, self.sides.page.bounds
        for element in self.elements:
            boxes = [box for inner in dom.within(element) if (box := dom.elements[inner].box) and box.area]
            if boxes:
                here = Rect.around(boxes).clipped(bounds)
                there = here.moved(*survey.shift(Thing("box", element, here, here, ())))
                self.areas += [there.grown(2)]
                self.voids += [UnmatchedArea(None, here, element), UnmatchedArea(there, here, element)]
        for box in self._boxes:
            survey.pairs[:] = [pair for pair in survey.pairs if not box.contains(pair.design.shown, 3)]
            survey.lost[:] = [t for t in survey.lost if not _mostly_in(survey.likely(t), box)]
            self.areas.append(box.grown(2))
            self.voids.append(UnmatchedArea(box, box, dom.root, optional=True))


def _mostly_in(rect: Rect, box: Rect) -> bool:
    return rect.clipped(box).area > 0.5 * rect.area
