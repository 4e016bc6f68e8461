"""The font of a text: its family, size, weight and style."""

import math
import re

from uiv_tasks.judge.check import Check, Effect, Threshold
from uiv_tasks.judge.checks.text.position import sets_script
from uiv_tasks.judge.checks.text.property import RunPair, TextProperty, set_all
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.measure.lettering import ink_amount
from uiv_tasks.judge.measure.measured import CannotTell, Measured
from uiv_tasks.judge.scene.faces import family_key
from uiv_tasks.judge.scene.page.values import settings
from uiv_tasks.judge.scene.pair import InkSample
from uiv_tasks.judge.scene.things import TextStyle
from uiv_tasks.judge.sides import Sides

SIZE_ROUNDING = Threshold(0.26, "A size in rem or em is often a quarter of a pixel off the design's.")
RESIZED = Threshold(0.0315, "In a picture, a text's width and height must both be off by this share.")
HEAVIER = Threshold(0.11, "Two renderers may differ by this share of a text's ink.")
LEAN = Threshold(0.07, "Upright strokes must lean this much more, as a share of their height.")
IN_PROPORTION = 0.6  # a text of another size is off in height by what it is in width, to within this share
INK_PER_100 = 0.15  # the share of ink that 100 of weight adds
SMALLEST_SCRIPT = 0.5  # of the font size, for a superscript
_UNSCALED = {"zoom": "1", "scale": "none", "transform": "none"}
LIGHTEST, REGULAR, HEAVIEST, WEIGHT_STEP = 100, 400, 900, 100
RESHAPES, REWIDENS = Effect.CHANGES_GLYPH_WIDTHS | Effect.MOVES, Effect.CHANGES_GLYPH_WIDTHS | Effect.MOVES_X


def same_family(design: TextStyle, page: TextStyle) -> bool:
    drawn = map(family_key, (page.family, *page.aliases))
    return not (design.family and page.family) or family_key(design.family) in drawn


class FontFamily(TextProperty):
    check, rank = Check("text.font-family", "visual", "font-family", RESHAPES), 0

    def stated(self, style: TextStyle) -> str:
        return style.family

    def excuse(self, runs: RunPair) -> str:
        if same_family(runs.design.type, runs.page.type):
            return "These are two names of one family."
        worded = any(map(str.isalnum, getattr(runs.pair.design, "text", runs.design.text)))
        return "" if worded else "Signs often come from another font."

    def compare(self, runs: RunPair) -> Finding | None:
        design, finding = runs.design.type, super().compare(runs)
        if finding and family_key(runs.page.type.asked) == family_key(design.family):
            fix = f"Load {design.family} {design.weight}: {{}} asks for it in vain. Check its @font-face rule and file."
            finding.fix, finding.changes = fix, []
        return finding


class FontSize(TextProperty):
    check, rank = Check("text.font-size", "visual", "font-size", RESHAPES, (SIZE_ROUNDING, RESIZED)), 1
    rounding = SIZE_ROUNDING

    def stated(self, style: TextStyle) -> float:
        return style.size

    def from_ink(self, sides: Sides, sample: InkSample) -> Measured[float] | CannotTell:
        size, wider = sample.run.type.size, sample.rects[0].w / sample.rects[1].w - 1
        girth, taller = sample.design.girth / sample.page.girth - 1, sample.design.height / sample.page.height - 1
        if abs(wider) > RESIZED:
            in_proportion = abs(wider - girth) < IN_PROPORTION * abs(wider) + 0.01
            if abs(girth) <= RESIZED or wider * girth <= 0 or wider * taller <= 0 or not in_proportion:
                return CannotTell("Its width is off, but not its height.")
        return Measured(size * (1 + wider), size * RESIZED)

    def excuse(self, runs: RunPair) -> str:
        smaller = SMALLEST_SCRIPT * runs.design.type.size <= runs.page.type.size < runs.design.type.size
        return "It is a superscript or subscript." if smaller and sets_script(runs) else ""

    def finding(self, runs: RunPair, expected: str, actual: str, **more: object) -> Finding:
        """Where the size is written rightly, name what scales it."""
        dom, element = runs.sides.dom, runs.page.owner
        finding, scale = super().finding(runs, expected, actual, **more), dom.scales[element]
        if scale != 1 and abs(runs.page.type.size / scale - runs.design.type.size) <= SIZE_ROUNDING:
            scaler = next(up for up in dom.upward(element) if not up or dom.scales[dom.parents[up]] != dom.scales[up])
            name = next((name for name in _UNSCALED if name in dom.style(scaler)), "transform")
            finding.elements = [scaler]
            set_all(finding, dom, {name: _UNSCALED[name]})
        return finding


class FontStyle(TextProperty):
    check, rank = Check("text.font-style", "visual", "font-style", REWIDENS, (LEAN,)), 2

    def stated(self, style: TextStyle) -> float:
        return float(style.italic)

    def from_ink(self, sides: Sides, sample: InkSample) -> Measured[float]:
        lean = sample.design.slant - sample.page.slant
        return Measured(self.stated(sample.run.type) + lean / LEAN, 1)

    def written(self, value: float) -> str:
        return "italic" if value > 0 else "normal"


class FontWeight(TextProperty):
    check, rank = Check("text.font-weight", "visual", "font-weight", REWIDENS, (HEAVIER,)), 3
    ink_step = WEIGHT_STEP

    def stated(self, style: TextStyle) -> int:
        return style.weight

    def from_ink(self, sides: Sides, sample: InkSample) -> Measured[float]:
        heft = sample.heft / sample.usual_heft
        within_reason = min(abs(sample.heft - 1), abs(heft - 1)) <= HEAVIER
        steps = 0 if within_reason else math.log(heft) / INK_PER_100
        return Measured(sample.run.type.weight + WEIGHT_STEP * steps, WEIGHT_STEP / 2)

    def written(self, value: float) -> str:
        return str(round(min(HEAVIEST, max(LIGHTEST, value))))

    def excuse(self, runs: RunPair) -> str:
        design, page = runs.design.type, runs.page.type
        if design.weight % WEIGHT_STEP and abs(design.weight - page.weight) <= WEIGHT_STEP / 2:
            return "" if _shows_weight(runs) else "The design's weight lies between two faces, and the page has one."
        named = design.weight == REGULAR and page.weight == design.face_weight
        return "It is the weight that the design's face is named for." if named else ""

    def compare(self, runs: RunPair) -> Finding | None:
        design, page, finding = runs.design.type, runs.page.type, super().compare(runs)
        drawn = page.face_weight
        if (
            finding
            and (axes := dict(page.css).get("font-variation-settings"))
            and settings(axes).get("wght") == page.weight
        ):
            # The axis overrides `font-weight`, so that setting that would change nothing.
            alone = len(settings(axes)) == 1 and dict(page.css).get("font-weight") == str(design.weight)
            wanted = "normal" if alone else re.sub(r'"wght" [\d.]+', f'"wght" {design.weight}', axes)
            return self.finding(runs, wanted, axes, label="font-variation-settings")
        if finding or not drawn or abs(drawn - page.weight) < WEIGHT_STEP or not same_family(design, page):
            return finding
        fix = f"Load the {design.weight} face of {design.family}: {{}} asks for it but is drawn with the {drawn} face."
        return self.finding(runs, str(design.weight), f"{drawn} (rendered)", fix=fix, changes=[])


def _shows_weight(runs: RunPair) -> bool:
    """Return whether the design's picture plainly has more ink than the page's, or less, as its weight says."""
    sides, pair, heavier = runs.sides, runs.pair, runs.design.type.weight - runs.page.type.weight
    design, page = ink_amount(sides.expected, pair.design.shown), ink_amount(sides.actual, pair.page.shown)
    if runs.design.type.stand_in or not design or not page or abs(heavier) < WEIGHT_STEP / 4:
        return False
    return math.copysign(1, heavier) * math.log(design / page) > HEAVIER
