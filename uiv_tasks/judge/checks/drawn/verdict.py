"""The ways in which a thing can be drawn differently, and the limits from which each is plain to see."""

from enum import Enum

from uiv_tasks.judge.check import Check, LookOf, Threshold

OTHER_GLYPH = Threshold(0.15, "A piece of a word is this unlike; right pages reach 0.08.")
OTHER_FACE = Threshold(0.055, "Half of a text's pieces are this unlike; right pages reach 0.03.")
OTHER_FILE = Threshold(0.05, "This unlike is enough where the font's file has another name, and another width too.")
STRAY_INK = Threshold(0.01, "Square font sizes of ink with none near it on the other side; right pages reach 0.004.")
OTHER_HUE = Threshold(32, "Steps of 255 by which a piece of a word has another hue; right pages reach 2.")
UNEVEN_INK = Threshold(1.7, "One side has this many times the ink in a piece of a word; right pages reach 1.25.")
TEXT_INK = Threshold(1.3, "One side has this many times a text's ink; right pages reach 1.1.")
TEXT_BLUR = Threshold(1.7, "One side's glyphs have edges this many times as steep; right pages reach 1.2.")
TEXT_SIZE = Threshold(1.07, "One side's glyphs are this many times as high and as wide; right pages reach 1.04.")
UNDERLINE_INK = Threshold(2.4, "One side's underline has this many times the ink; right pages reach 1.4.")
UNDERLINE_SHAPE = Threshold(0.5, "One side's underline varies by this share more along its length; right ones by 0.")
OTHER_DRAWING = Threshold(10, "So many pixels have a colour that the other side has nowhere near; right pages have 0.")
DRAWING_INK = Threshold(1.4, "One side has this many times an icon's ink; right pages reach 1.1.")
PICTURE_BLUR = Threshold(1.6, "One side's picture has edges this many times as steep; right pages reach 1.01.")
_ON_TEXT = OTHER_GLYPH, OTHER_FACE, OTHER_FILE, STRAY_INK, OTHER_HUE, UNEVEN_INK, TEXT_INK, TEXT_BLUR, TEXT_SIZE
_OTHERS = UNDERLINE_INK, UNDERLINE_SHAPE, OTHER_DRAWING, DRAWING_INK, PICTURE_BLUR
DRAWN = Check("drawn.differently", "visual", "drawn differently", thresholds=(*_ON_TEXT, *_OTHERS), look=LookOf.SHAPE)


class Unlike(Enum):
    """How the page's drawing differs from the design's, in the row's words."""

    SHAPE = "other shapes"
    TYPEFACE = "another typeface"
    PART = "a part is missing, added or cut off"
    HUE = "other colours"
    UNEVEN = "a part is paler or darker"
    HEAVIER = "heavier strokes"
    LIGHTER = "thinner or paler strokes"
    BLURRED = "blurred"
    SHARPER = "sharper"
    LARGER = "larger"
    SMALLER = "smaller"
    UNDERLINE = "another underline"

    @property
    def follows_color(self) -> bool:
        """Whether a wrong colour, of the thing or of its ground, would give this too."""
        return self.name in ("HUE", "UNEVEN", "HEAVIER", "LIGHTER", "BLURRED", "SHARPER", "UNDERLINE")


def times(ratio: float) -> float:
    """Return a ratio as how many times the larger is the smaller."""
    return max(ratio, 1 / max(ratio, 1e-6))
