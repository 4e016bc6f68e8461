"""How a text is painted: its colour, decoration and shadow."""

import numpy as np

from uiv_tasks.judge.check import Check, Effect, Threshold
from uiv_tasks.judge.checks.colors import opacity_finding, same_color
from uiv_tasks.judge.checks.text.effects import outlined_by_shadows
from uiv_tasks.judge.checks.text.property import RunPair, TextProperty
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.by_layers.regroup import letters
from uiv_tasks.judge.measure.measured import CannotTell, Measured
from uiv_tasks.judge.measure.pixels import Array, off_blend, strongest
from uiv_tasks.judge.scene.design.paint import shadows_of, shown
from uiv_tasks.judge.scene.page import values
from uiv_tasks.judge.scene.pair import InkSample, Pair
from uiv_tasks.judge.scene.things import Text, TextStyle
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.color import Color

PLAINLY_OTHER = Threshold(48, "Ink colours read from pixels are rough: only this many steps of 255 tell them apart.")
SAME_INK = PLAINLY_OTHER / 3
LEFT_OUT = 0.05  # of a text's ink: less in a colour that its layer lacks may be a neighbour's


class TextDecoration(TextProperty):
    check = Check("text.decoration", "visual", "text-decoration-line")

    def stated(self, style: TextStyle) -> str:
        return style.decoration

    def excuse(self, runs: RunPair) -> str:
        bordered = "border-bottom-width" in runs.sides.dom.style(runs.pair.page.owner)
        return "A border draws the underline." if bordered and runs.design.type.decoration == "underline" else ""


class TextShadow(TextProperty):
    check = Check("text.shadow", "visual", "text-shadow", Effect.PAINTS_OUTSIDE)

    def stated(self, style: TextStyle) -> str:
        return style.shadow

    def excuse(self, runs: RunPair) -> str:
        sides, layers = runs.sides, runs.sides.layers
        design, page = (values.shadows(run.type.shadow, 1) for run in (runs.design, runs.page))
        near = (one.near(other, sides.tolerances.length, 1) for one, other in zip(design, page, strict=True))
        if len(design) == len(page) and all(near):
            return "The shadows are within the tolerances."
        if outlined_by_shadows(runs):
            return "The shadows draw the design's outline."
        frames = (layers.nodes[up] for up in layers.upward(layers.parents[runs.pair.design.owner]))
        if any(shadows_of(node, 1) and not shown(node.fills) for node in frames):
            return "A frame with no fill casts the shadows of what is in it."
        filters = (sides.dom.style(up).get("filter", "") for up in sides.dom.upward(runs.pair.page.owner))
        return "A filter casts its shadow." if "drop-shadow" in "".join(filters) else ""


class TextColor(TextProperty):
    check, rank = Check("text.color", "visual", "color", Effect.RECOLORS, (PLAINLY_OTHER,)), 10

    def stated(self, style: TextStyle) -> Color | None:
        return style.color

    def from_ink(self, sides: Sides, sample: InkSample) -> Measured[Color] | CannotTell:
        return sample.color

    def written(self, value: Color | None) -> str:
        return value.hex if value else "an image"

    def compare(self, runs: RunPair) -> Finding | None:
        sides, pair, expected, actual = runs.sides, runs.pair, runs.design.type.color, runs.page.type.color
        if runs.design.type.gradient or runs.page.type.gradient:
            return None  # `TextGradient` compares these
        if expected and actual:
            wrong = not same_color(expected, pair.design, actual, pair.page, sides.tolerances.color)
            if not self.check.decided(pair, wrong, expected, actual, sides.tolerances.color, key="color"):
                return None
            if _colors_left_out(sides, pair):
                self.check.excused(pair, "The saved layer leaves out colours that its picture shows, as the page does.")
                return None
        drawn, seen = sides.expected.ink_color(pair.design.shown), sides.actual.ink_color(pair.page.shown)
        if expected is None or actual is None:
            # An image has no one colour, so the inks are compared; of two images they tell the least.
            limit = PLAINLY_OTHER / 2 if expected or actual else PLAINLY_OTHER * 2
            if not (drawn and seen and self.check.differs(pair, drawn, seen, limit)):
                return None
            written = self.written(expected), self.written(actual)
            return Finding.for_pair(sides, pair, self.check, *written, changes=[], confidence="MEDIUM")
        if drawn and seen and (behind := pair.design.backdrop) and drawn.distance(seen) < SAME_INK:
            misstated = drawn.distance(expected.over(behind)) - drawn.distance(actual.over(behind)) > PLAINLY_OTHER
            if misstated and len(letters(runs.design.text)) == len(letters(getattr(pair.design, "text", ""))):
                self.check.excused(pair, "The saved layer leaves out an opacity or blend that its picture shows.")
                return None
        # Both are given as the page would have to write them, under the opacity that it has.
        opacity = max(pair.page.opacity, expected.a, actual.a)
        faded = opacity_finding(sides, pair, expected, actual)
        return faded or self.finding(runs, expected.faded(1 / opacity).hex, actual.faded(1 / opacity).hex)


def _colors_left_out(sides: Sides, pair: Pair) -> bool:
    """Return whether the design's picture has ink that no colour of the layer makes, and the page's colours do.

    Its stated colours then say nothing, and comparing it as drawn holds the page to the picture's.
    """
    design, page, behind = pair.design, pair.page, pair.design.backdrop
    if not (behind and isinstance(design, Text) and isinstance(page, Text)):
        return False
    pixels, ground = sides.expected.view(design.shown), np.array(behind[:3])
    ink = pixels[strongest(np.abs(pixels - ground)) > PLAINLY_OTHER]

    def unexplained(text: Text, within: float) -> Array:
        colors = {run.type.color.over(behind) for run in text.spans if run.type.color}
        return np.asarray(np.all([off_blend(ink, ground, np.array(one[:3])) > within for one in colors], axis=0))

    unstated = unexplained(design, PLAINLY_OTHER)
    return bool((unstated & ~unexplained(page, SAME_INK)).sum() > max(LEFT_OUT * len(ink), unstated.sum() / 2))
