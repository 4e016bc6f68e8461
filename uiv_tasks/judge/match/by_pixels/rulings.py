"""Rulings on selectors and layers, where the other side is known only by its place."""

from uiv_tasks.formats.rules import Ruling
from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.match.matching import UnmatchedArea
from uiv_tasks.judge.match.rulings import covered
from uiv_tasks.judge.scene.things import Thing
from uiv_tasks.model.geometry import Rect

MARGIN, OVERHANG = 2, 3  # pixels round a ruled-out place that go with it, and by which a thing in it may stick out


class RuledPlaces:
    def __init__(self, survey: Survey, rulings: list[Ruling]) -> None:
        self.survey, found = survey, list(covered(survey.sides, rulings))
        survey.exclusions += [exclusion for exclusion, _, _ in found]
        self._elements = [owner for _, owners, on_page in found if on_page for owner in owners]
        self._layers = [owner for _, owners, on_page in found if not on_page for owner in owners]
        self._inside = {inner for element in self._elements for inner in survey.sides.dom.within(element)}

    def covers(self, thing: Thing) -> bool:
        return thing.owner in self._inside

    def take_counterparts(self) -> None:
        """Leave out whatever lies, on the other side, at the place of what is ruled out."""
        survey, sides, dom = self.survey, self.survey.sides, self.survey.sides.dom
        for element in self._elements:
            if boxes := [box for inner in dom.within(element) if (box := dom.elements[inner].box) and box.area]:
                here = Rect.around(boxes).clipped(sides.page.bounds)
                there = here.moved(*survey.shift(Thing("box", element, here, here, ())))
                survey.ignored_areas.append(there.grown(MARGIN))
                survey.unmatched_areas += [UnmatchedArea(None, here, element), UnmatchedArea(there, here, element)]
        for box in filter(None, (sides.layers.boxes[layer] for layer in self._layers)):
            survey.pairs[:] = [pair for pair in survey.pairs if not box.contains(pair.design.shown, OVERHANG)]
            survey.lost[:] = [t for t in survey.lost if (at := survey.likely(t)).clipped(box).area <= at.area / 2]
            survey.ignored_areas.append(box.grown(MARGIN))
            survey.unmatched_areas.append(UnmatchedArea(box, box, dom.root, optional=True))
