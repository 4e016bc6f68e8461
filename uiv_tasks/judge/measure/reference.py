"""The design's picture as it was exported, where thin strokes still have their true colour."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from uiv_tasks.judge.measure.ink import Ink, measure_ink
from uiv_tasks.judge.measure.noise import rings
from uiv_tasks.judge.measure.pixels import Array, window
from uiv_tasks.model.evidence import Evidence
from uiv_tasks.model.geometry import Rect
from uiv_tasks.system.images import on_white

FAINT_STEPS, LOSSY_FAINT_STEPS = 2, 4  # steps of 255 by which rounding, or compression, moves a flat colour
BLURRED_EDGE = 5  # a compressed picture at 1x needs this many times that to place an edge


@dataclass(frozen=True)
class Reference:
    image: Image.Image
    scale: float
    origin: tuple[float, float]
    lossy: bool

    @classmethod
    def read(cls, evidence: Evidence, lossy: bool) -> "Reference":
        with Image.open(evidence.expected_png) as image:
            image.load()
        lossy = lossy or rings(image)  # what enlarging did is gone again at one pixel per CSS pixel
        return cls(image, evidence.source.scale, evidence.source.origin, lossy)

    def view(self, rect: Rect) -> Array:
        pixels = Rect(*(value * self.scale for value in rect.moved(*self.origin)))
        box = window(pixels.clipped(Rect(0, 0, *self.image.size)))
        return np.asarray(on_white(self.image.crop(box).convert("RGBA")))

    def ink(self, rect: Rect) -> Ink | None:
        ink = measure_ink(self.view(rect), self.scale)
        if ink is None:
            return None
        # Scaling down sharpens strokes until they are cut off at pure black or white.
        burnt = self.scale < 2 and set(ink.color[:3]) <= {0, 255}
        return replace(ink, exact=ink.exact and not burnt and not self.lossy, smeared=self.lossy)

    @property
    def clear_edge(self) -> int:
        """The least contrast at which an edge can be placed. Compression blurs it the more, the fewer pixels it has."""
        return self.faint * (BLURRED_EDGE if self.lossy and self.scale < 2 else 2)

    @property
    def faint(self) -> int:
        """The least difference in a flat colour that means something, in steps of 255."""
        return LOSSY_FAINT_STEPS if self.lossy else FAINT_STEPS
