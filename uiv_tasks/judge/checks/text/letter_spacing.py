"""The space between a text's letters."""

from uiv_tasks.judge.check import Check, Threshold
from uiv_tasks.judge.checks.text.font import REWIDENS, SIZE_ROUNDING
from uiv_tasks.judge.checks.text.property import RunPair, TextProperty
from uiv_tasks.judge.measure.measured import Measured
from uiv_tasks.judge.scene.pair import InkSample
from uiv_tasks.judge.scene.things import TextStyle
from uiv_tasks.judge.sides import Sides

ROUNDING = Threshold(0.06, "A spacing in em is rarely the design's to the last digit.")
WIDER = Threshold(0.05, "Another build of a font may set words wider by this share.")
NARROWER = Threshold(0.09, "Optical sizing may set words narrower by this share.")
FIGURES = Threshold(0.12, "Builds of a font differ by this share in the width of numbers.")
LEAST_WIDTH = 2.5  # pixels by which a width read from ink may be off
MOSTLY_FIGURES = 0.3  # of a text's characters


class LetterSpacing(TextProperty):
    check = Check("text.letter-spacing", "visual", "letter-spacing", REWIDENS, (ROUNDING, WIDER, NARROWER, FIGURES))
    rank, rounding, ink_step = 5, ROUNDING, 0.1

    def stated(self, style: TextStyle) -> float:
        return style.letter_spacing

    def from_ink(self, sides: Sides, sample: InkSample) -> Measured[float]:
        run, (design, page) = sample.run, (rect.w for rect in sample.rects)
        figures = sum(map(str.isdigit, run.text)) > MOSTLY_FIGURES * len(run.text)
        drift = max(LEAST_WIDTH, page * (FIGURES if figures else NARROWER if design > page else WIDER))
        gaps = max(1, len(run.text.strip()) * page / sum(line.w for line in run.lines) - 1)
        return Measured(run.type.letter_spacing + (design - page) / gaps, drift / gaps)

    def excuse(self, runs: RunPair) -> str:
        design, page = runs.design.type, runs.page.type
        scaled = design.letter_spacing * page.size / (design.size or 1)
        follows = abs(design.size - page.size) > SIZE_ROUNDING and abs(scaled - page.letter_spacing) <= ROUNDING
        return "It follows from the wrong font size." if follows else ""
