"""How a text that was found is set: its colour, size, weight, spacing and letters, all read from its ink."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from uiv_tasks.judge.checks.about import about
from uiv_tasks.judge.finding import Finding, shortened
from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.match.by_pixels.reading import TextTrail
from uiv_tasks.judge.measure.ink import Ink, brightness_gap, measure_ink, other_color
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, TextRun
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y, px

RESIZED = 0.035
"""Width and height must both be off by this share."""
WIDER, NARROWER, FIGURES = 0.05, 0.09, 0.12
"""How much wider or narrower another build of a font may set words, and numbers. Optical sizing only ever narrows."""
HEAVIER, WEIGHT_STEP = 0.11, 0.15
"""Shares of a text's ink: what renderers may differ by, and what 100 of weight adds."""
LEAN = 0.07
MISREAD, DIP = 0.84, 0.12
"""A few letters are others if they score under this, and this far under the rest of their text."""
MIN_WIDTH = 1.5
"""In font sizes: less text than this tells too little."""


@dataclass
class Sample:
    """One line of a text in one style."""

    pair: Pair
    span: TextRun
    expected: Ink
    actual: Ink
    widths: tuple[float, float]

    @property
    def light(self) -> bool:
        return sum(self.actual.color[:3]) > sum(self.actual.ground[:3])

    @property
    def heft(self) -> float:
        """The design's ink over the page's, each as a share of its own colour's contrast."""
        color = self.span.type.color
        shown = color.over(self.actual.ground) if color else self.actual.color
        gap = brightness_gap(self.expected.color if self.expected.exact else shown, self.expected.ground)
        page_gap = brightness_gap(shown, self.actual.ground)
        return self.expected.mass * page_gap / (self.actual.mass * gap) if min(gap, page_gap) > 24 else 1


def check_lettering(survey: Survey, pairs: list[Pair]) -> Iterator[Finding]:
    styles: dict[object, list[Sample]] = defaultdict(list)
    for pair in pairs:
        if reading := survey.readings.get(pair.page):
            if misread := _misread(survey.sides, pair, reading):
                yield misread
                continue
            for sample in _samples(survey, pair, reading):
                styles[sample.span.type, sample.light].append(sample)
            yield from _line_height(survey.sides, pair, reading)
    # A browser draws all its light text a little bolder, or all its text, depending on the system.
    hefts = [(group[0].light, median(sample.heft for sample in group)) for group in styles.values()]
    for samples in styles.values():
        peers = [heft for light, heft in hefts if light == samples[0].light]
        usual = min(1.05, max(0.8, median(peers))) if len(peers) > 2 else 0.94 if samples[0].light else 1
        yield from _colors(survey, samples)
        yield from _metrics(survey.sides, samples, usual)


def _samples(survey: Survey, pair: Pair, reading: TextTrail) -> Iterator[Sample]:
    for part in reading.stretches():
        ours, theirs = part.extents()
        expected = survey.reference.ink(ours.grown(1))
        actual = measure_ink(survey.sides.actual.view(theirs.grown(1)))
        if expected and actual:
            yield Sample(pair, part.pieces[0].span, expected, actual, (ours.w, theirs.w))


def _colors(survey: Survey, samples: list[Sample]) -> Iterator[Finding]:
    """What the samples with the widest strokes show stands for those that show something near it."""
    known = [sample.expected.color for sample in samples if sample.expected.exact]
    for sample in samples:
        color = sample.span.type.color
        shown = color.over(sample.actual.ground) if color else None
        if shown and (wanted := other_color(sample.expected, sample.actual, shown, survey.color_tolerance)):
            wanted = next(
                (other for other in known if other.distance(wanted) <= 2 + 40 * (not sample.expected.exact)), wanted
            )
            known.append(wanted)
            plain = color is not None and color.a >= 1 and sample.expected.exact
            yield about(
                survey.sides, sample.pair, "visual", "color", wanted.hex, shown.hex, elements=[sample.span.owner],
                changes=None if plain else [], confidence="MEDIUM" if sample.expected.exact else "LOW",
            )  # fmt: skip


def _metrics(sides: Sides, samples: list[Sample], usual: float) -> Iterator[Finding]:
    wrong: dict[tuple[str, bool], list[tuple[Sample, float]]] = defaultdict(list)
    for sample in samples:
        if sample.widths[1] >= MIN_WIDTH * sample.span.type.size * 0.7 and (verdict := _verdict(sample, usual)):
            wrong[verdict[0], verdict[1] > (verdict[0] != "letter-spacing")].append((sample, verdict[1]))
    type = samples[0].span.type
    # One wrong size or weight also throws the other measures off.
    first = max(wrong, key=lambda key: len(wrong[key]), default=("", False))[0]
    for (name, _), found in wrong.items():
        amount = median(amount for _, amount in found)
        if name == "font-size":
            values = px(round(type.size * amount)), px(type.size)
        elif name == "font-style":
            values = "italic" if amount > 1 else "normal", "italic" if type.italic else "normal"
        elif name == "font-weight":
            values = str(weight_for(type.weight, amount)), str(type.weight)
        else:
            values = px(round(type.letter_spacing + amount, 1)), px(type.letter_spacing)
        if name == first and values[0] != values[1]:
            for sample, _ in found:
                moves = (X, Y) if name == "font-size" else (X,)
                yield about(sides, sample.pair, "visual", name, *values, elements=[sample.span.owner], moves=moves)


def weight_for(weight: int, heft: float) -> int:
    """The weight that has `heft` times the ink of this one."""
    step = round(math.log(heft) / WEIGHT_STEP)
    return min(900, max(100, weight + 100 * step))


def _verdict(sample: Sample, usual: float) -> tuple[str, float] | None:
    """The property that is off, with the design's over the page's, or for spacing the pixels to add."""
    ours, theirs = sample.widths
    wide, tall = ours / theirs - 1, sample.expected.girth / sample.actual.girth - 1
    taller = sample.expected.height / sample.actual.height - 1
    if (
        min(abs(wide), abs(tall)) > RESIZED * 0.9
        and wide * tall > 0
        and wide * taller > 0
        and abs(wide - tall) < 0.6 * abs(wide) + 0.01
    ):
        return "font-size", 1 + wide
    if abs(lean := sample.expected.slant - sample.actual.slant) > LEAN:
        return "font-style", 1 + lean
    heft, text = sample.heft, sample.span.text
    if min(abs(heft - 1), abs(heft / usual - 1)) > HEAVIER:
        return "font-weight", heft / usual
    limit = FIGURES if sum(map(str.isdigit, text)) > 0.3 * len(text) else NARROWER if wide > 0 else WIDER
    if abs(wide) > limit and abs(ours - theirs) > 2.5:
        letters = len(text.strip()) * theirs / sum(line.w for line in sample.span.lines)
        return "letter-spacing", (ours - theirs) / max(1, letters - 1)
    return None


def _misread(sides: Sides, pair: Pair, reading: TextTrail) -> Finding | None:
    scores = [hit.score for hit in reading.hits]
    worst = scores.index(min(scores))
    piece = reading.pieces[worst]
    if (
        scores[worst] > min(MISREAD, median(scores[:worst] + scores[worst + 1 :] or [0]) - DIP)
        or piece.rect.w < 0.4 * piece.span.type.size
    ):
        return None
    return other_words(sides, pair, reading.places[worst], piece.rect)


def other_words(sides: Sides, pair: Pair, expected: Rect, actual: Rect) -> Finding:
    assert isinstance(pair.page, Text)
    place = f"{round(expected.x)}, {round(expected.y)}"
    return about(
        sides, pair, "structure", "text", "other words or another font", shortened(pair.page.text), changes=[],
        fix=f"Compare the words and font of {{}} with the design's at {place}: the letters there have other shapes.",
        design_boxes=[expected], page_boxes=[actual], moves=(X, Y),
    )  # fmt: skip


def _line_height(sides: Sides, pair: Pair, reading: TextTrail) -> Iterator[Finding]:
    parts = reading.stretches()
    lines = parts[-1].pieces[0].line - parts[0].pieces[0].line
    grown = median(hit.dy for hit in parts[-1].hits) - median(hit.dy for hit in parts[0].hits)
    height = parts[0].pieces[0].span.type.line_height
    if lines and len(parts) == lines + 1 and 0.9 <= abs(grown) / lines < 0.45 * height and abs(grown) > 2:
        # The first and last lines also have half of the difference above and below them.
        half = grown / lines / 2
        pair.expected = pair.expected.with_span(Y, pair.expected.y - half, pair.expected.h + 2 * half)
        yield about(sides, pair, "visual", "line-height", px(round(height + grown / lines)), px(height), moves=(Y,))
