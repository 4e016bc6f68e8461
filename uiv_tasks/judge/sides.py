"""The design and the page, each as a tree, a scene and a picture."""

from dataclasses import dataclass

from PIL.Image import Image

from uiv_tasks.imaging.load import design_picture, page_picture
from uiv_tasks.judge.design.layers import Layers
from uiv_tasks.judge.design.scene import design_scene
from uiv_tasks.judge.page.dom import Dom
from uiv_tasks.judge.page.scene import page_scene
from uiv_tasks.judge.pixels import Picture
from uiv_tasks.judge.scene.resolve import Scene
from uiv_tasks.judge.scene.things import Pair
from uiv_tasks.model.evidence import Evidence
from uiv_tasks.model.rules import Tolerances

_kept: list[Picture] = []


def _reference(image: Image) -> Picture:
    """The design's picture, with what was read from it in the pass before if that had the same one."""
    picture = next((kept for kept in _kept if kept.image is image), None) or Picture(image)
    _kept[:] = [picture]
    return picture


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
        expected = _reference(design_picture(evidence.expected_png, evidence.source))
        layers = Layers(evidence.nodes)
        design = design_scene(layers, expected.bounds, expected)
        actual = Picture(page_picture(evidence.actual_png))
        return cls(layers, design, expected, dom, page_scene(dom), actual, tolerances)
