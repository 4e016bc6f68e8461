"""The design's picture as it was exported, where thin strokes still have their true colour."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from uiv_tasks.judge.measure.ink import Ink, measure_ink
from uiv_tasks.judge.measure.pixels import Array, strongest, window
from uiv_tasks.model.evidence import Evidence
from uiv_tasks.model.geometry import Rect
from uiv_tasks.system.images import on_white

RINGING = 0.45  # where a larger share of sharp edges ring, the picture was compressed with loss, or resampled
SHARP, RIPPLE = 40, 12  # steps of 255: an edge changes by more than the first, and its ringing by less than the second
APPROACH, PLAIN, RINGS = 22, 6, 5  # pixels read before an edge: the first must be plain, and the last may ring
ROWS = 400  # enough rows of the picture to tell
FAINT_STEPS, LOSSY_FAINT_STEPS = 2, 4  # steps of 255 by which rounding, or compression, moves a flat colour
BLURRED_EDGE = 5  # a compressed picture at 1x needs this many times that to place an edge


@dataclass(frozen=True)
class Reference:
    image: Image.Image
    scale: float
    origin: tuple[float, float]
    lossy: bool

    @classmethod
    def read(cls, evidence: Evidence) -> "Reference":
        with Image.open(evidence.expected_png) as image:
            image.load()
        source = evidence.source
        return cls(image, source.scale, source.origin, source.lossy or _is_lossy(image))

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


def _is_lossy(image: Image.Image) -> bool:
    """Compression rings round edges: beside a sharp one, a plain ground is no longer plain."""
    rows = np.asarray(image.resize((image.width, min(image.height, ROWS)), Image.Resampling.NEAREST).convert("RGB"))
    change = strongest(np.abs(np.diff(rows.astype(np.int16), axis=1)))
    lines, at = np.nonzero(change[:, APPROACH + 2 :] > SHARP)
    before = change[lines[:, None], at[:, None] + np.arange(APPROACH)]
    # A photograph is not plain anywhere, and says nothing either way.
    plain = (before[:, :PLAIN].max(axis=1, initial=0) == 0) & (before.max(axis=1, initial=0) <= RIPPLE)
    return bool(plain.any() and before[plain, -RINGS:].any(axis=1).mean() > RINGING)
