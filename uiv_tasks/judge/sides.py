"""The design and the page, each as a tree, a scene and a picture."""

from dataclasses import dataclass

from uiv_tasks.formats.rules import Tolerances
from uiv_tasks.judge.measure.pixels import Picture
from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.scene.design.reading import reading_of
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.scene.page.scene import page_scene
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.resolve import Scene
from uiv_tasks.model.evidence import Evidence
from uiv_tasks.system.images import page_picture


@dataclass(frozen=True)
class Sides:
    layers: Layers
    design: Scene
    expected: Picture
    dom: Dom
    page: Scene
    actual: Picture
    tolerances: Tolerances

    def canvases(self) -> Pair:
        """The frame and the page, as wholes."""
        return Pair(self.design.canvas, self.page.canvas, self.design.bounds, self.page.bounds)

    @classmethod
    def read(cls, evidence: Evidence, dom: Dom, tolerances: Tolerances) -> "Sides":
        design = reading_of(evidence)
        actual = Picture(page_picture(evidence.actual_png))
        return cls(design.layers, design.scene(), design.picture, dom, page_scene(dom), actual, tolerances)
