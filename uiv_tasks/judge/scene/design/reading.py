"""What is read from a design alone. The last one is kept, as `watch` and the loops judge against it again and again."""

from copy import copy
from dataclasses import replace
from pathlib import Path

from PIL.Image import Image

from uiv_tasks.formats.design import DesignNodes, DesignSource
from uiv_tasks.judge.measure.noise import DesignPicture
from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.scene.design.scene import design_scene
from uiv_tasks.judge.scene.faces import family_key
from uiv_tasks.judge.scene.resolve import Scene
from uiv_tasks.judge.scene.things import TextRun, Thing
from uiv_tasks.system.images import design_picture, design_sample


class ParsedDesign:
    def __init__(self, nodes: DesignNodes, image: Image, source: DesignSource, sample: Image | None) -> None:
        self.layers, self.picture = Layers(nodes), DesignPicture(image, source.lossy, source.scale, sample)
        bounds = self.picture.bounds
        empty = Scene(bounds, self.layers, Thing("box", 0, bounds, bounds, ()), [], [])
        self._scene = design_scene(self.layers, bounds, self.picture) if nodes.detail == "full" else empty

    def scene(self, fonts: dict[str, str]) -> Scene:
        """With things of its own, since matching may settle what kind of thing one is. `fonts` are the stand-ins."""
        return with_stand_ins(self._scene, fonts)


def with_stand_ins(scene: Scene, fonts: dict[str, str]) -> Scene:
    stand_ins = {family_key(family): stand_in for family, stand_in in fonts.items()}
    texts = [replace(text, spans=[_standing_in(run, stand_ins) for run in text.spans]) for text in scene.texts]
    return replace(scene, canvas=copy(scene.canvas), texts=texts, shapes=[*map(copy, scene.shapes)])


def _standing_in(run: TextRun, stand_ins: dict[str, str]) -> TextRun:
    family = stand_ins.get(family_key(run.type.family)) if stand_ins else None
    return run._replace(type=run.type._replace(family=family, stand_in=True)) if family else run


_last: list[ParsedDesign] = []


def reading_of(nodes: DesignNodes, png: Path, source: DesignSource) -> ParsedDesign:
    image = design_picture(png, source)
    same = (last for last in _last if last.layers.design is nodes and last.picture.image is image)
    reading = next(same, None) or ParsedDesign(nodes, image, source, design_sample(png, source))
    _last[:] = [reading]
    return reading
