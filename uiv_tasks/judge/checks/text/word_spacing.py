"""The space between a text's words. Figma has no such setting, so a layer's is always 0."""

import numpy as np

from uiv_tasks.judge.check import Check, Threshold
from uiv_tasks.judge.checks.text.font import REWIDENS
from uiv_tasks.judge.checks.text.property import RunPair, TextProperty
from uiv_tasks.judge.measure.measured import CannotTell, Measured
from uiv_tasks.judge.measure.pixels import Array
from uiv_tasks.judge.scene.page.values import length
from uiv_tasks.judge.scene.pair import InkSample
from uiv_tasks.judge.scene.things import TextStyle
from uiv_tasks.judge.sides import Sides

SHOWS = Threshold(2, "A space that is off by less passes for another build of the font.")
INKED = 0.3  # of the strongest contrast: a column with less is blank
SPACE = 0.25  # of the font size: a wider blank stands between two words
SAME_WORDS = 0.06  # the share by which one word's width may differ between builds of a font


class WordSpacing(TextProperty):
    check = Check("text.word-spacing", "visual", "word-spacing", REWIDENS, (SHOWS,))
    rank, rounding, needs_same_letters = 4, SHOWS, False

    def stated(self, style: TextStyle) -> float:
        return length(dict(style.css).get("word-spacing")) or 0

    def excuse(self, runs: RunPair) -> str:
        return "" if " " in runs.page.text.strip() else "It is one word."

    def from_ink(self, sides: Sides, sample: InkSample) -> Measured[float] | CannotTell:
        style = sample.run.type
        inks = [
            picture.ink(rect, 1) for picture, rect in zip((sides.expected, sides.actual), sample.rects, strict=True)
        ]
        columns = [np.flatnonzero(ink[0].max(axis=0) > INKED * ink[0].max()) for ink in inks if ink]
        spaces = max((np.count_nonzero(np.diff(inked) > SPACE * style.size) for inked in columns), default=0)
        if len(columns) < 2 or not 0 < spaces < min(map(len, columns)) or ("text-align", "justify") in style.css:
            return CannotTell("It is one word, is justified, or lies on no plain ground.")
        (design_words, design_gaps), (page_words, page_gaps) = (_words(inked, int(spaces)) for inked in columns)
        if (abs(design_words - page_words) > SHOWS + SAME_WORDS * page_words).any():
            return CannotTell("The words themselves are of another width.")
        return Measured(self.stated(style) + float(np.median(design_gaps - page_gaps)), SHOWS + SAME_WORDS * style.size)


def _words(inked: Array, spaces: int) -> tuple[Array, Array]:
    """Return the widths of the words and of the spaces, which are taken to be the widest blanks."""
    ends = np.sort(np.argsort(np.diff(inked))[-spaces:])
    return inked[np.append(ends, -1)] - inked[np.append(0, ends + 1)], np.diff(inked)[ends]
