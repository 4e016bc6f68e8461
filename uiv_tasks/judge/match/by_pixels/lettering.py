"""Measuring the texts that were found: their ink, colour and line height, and where their letters are others."""

from collections import defaultdict
from dataclasses import replace
from statistics import median

from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.match.by_pixels.reading import TextTrail
from uiv_tasks.judge.measure.ink import Ink, brightness_gap, measure_ink, other_color
from uiv_tasks.judge.measure.measured import CannotTell, Measured
from uiv_tasks.judge.scene.pair import UNREAD, InkSample, Pair
from uiv_tasks.judge.scene.things import TextRun
from uiv_tasks.model.geometry import Rect, Y

MISREAD, DIP = 0.84, 0.12  # a few letters are others if they score under this, and this far under the rest
LEAST_PIECE = 0.4  # in font sizes: a narrower piece matches nothing well
LEAST_CONTRAST = 24  # steps of brightness, under which the amount of ink tells nothing
USUAL_HEFT, LIGHT_HEFT = (0.8, 1.05), 0.94  # how browsers differ from Figma in ink: the range, and for light text
EXACT_COLOR, ROUGH_COLOR = 2, 42  # steps of 255 within which two readings are of one colour
LEADING_PLAY = 0.6  # half of what a line grows lies on each side, and lines do not grow quite as their letters do
LEAST_LEAD, MOST_LEAD = 0.9, 0.45  # a line height is read if it is off by this many pixels, up to this share


def measure_lettering(survey: Survey) -> None:
    styles: dict[object, list[InkSample]] = defaultdict(list)
    for pair, pixels in ((pair, pair.pixels) for pair in survey.pairs if pair.page in survey.readings):
        assert pixels
        trail = survey.readings[pair.page]
        pixels.other_drawing = _misread(trail)
        pixels.leading = abs(trail.scale - 1) * trail.pieces[0].span.type.line_height * LEADING_PLAY
        for part in trail.stretches():
            if sample := sample_ink(survey, part.pieces[0].span, part.extents(), not pixels.other_drawing):
                pixels.samples.append(sample)
                styles[sample.run.type._replace(css=()), sample.light] += [sample] if sample.same_letters else []
        pixels.line_height = UNREAD if pixels.other_drawing else _line_height(pair, trail)
    groups = list(filter(None, styles.values()))
    hefts = [(group[0].light, median(sample.heft for sample in group)) for group in groups]
    for group in groups:
        peers = [heft for light, heft in hefts if light == group[0].light]
        usual = sorted((*USUAL_HEFT, median(peers)))[1] if len(peers) > 2 else LIGHT_HEFT if group[0].light else 1
        for sample in group:
            sample.usual_heft = usual
        _read_colors(survey, group)


def sample_ink(survey: Survey, run: TextRun, rects: tuple[Rect, Rect], same_letters: bool) -> InkSample | None:
    design, page = survey.reference.ink(rects[0].grown(1)), measure_ink(survey.sides.actual.view(rects[1].grown(1)))
    if design and page and survey.reference.scale < 1:
        design = replace(design, slant=page.slant)  # its strokes are too blurred to show a lean
    return InkSample(run, design, page, rects, same_letters, _heft(run, design, page)) if design and page else None


def _heft(run: TextRun, design: Ink, page: Ink) -> float:
    """Return the design's ink over the page's, each as a share of its own colour's contrast."""
    shown = run.type.color.over(page.ground) if run.type.color else page.color
    gaps = brightness_gap(design.color if design.exact else shown, design.ground), brightness_gap(shown, page.ground)
    return design.mass * gaps[1] / (page.mass * gaps[0]) if min(gaps) > LEAST_CONTRAST else 1


def _read_colors(survey: Survey, samples: list[InkSample]) -> None:
    """What the samples with the widest strokes show stands for those that show something near it."""
    known = [sample.design.color for sample in samples if sample.design.exact]
    for sample, color in ((sample, sample.run.type.color) for sample in samples if sample.run.type.color):
        shown = color.over(sample.page.ground)
        if wanted := other_color(sample.design, sample.page, shown, survey.color_tolerance):
            near = EXACT_COLOR if sample.design.exact else ROUGH_COLOR
            known.append(wanted := next((other for other in known if other.distance(wanted) <= near), wanted))
        sample.color = Measured(wanted or shown, survey.color_tolerance * (not wanted), shown)


def _misread(trail: TextTrail) -> tuple[Rect, Rect] | None:
    scores = [hit.score for hit in trail.hits]
    worst = scores.index(min(scores))
    piece, rest = trail.pieces[worst], median(scores[:worst] + scores[worst + 1 :] or [0])
    other = scores[worst] <= min(MISREAD, rest - DIP) and piece.rect.w >= LEAST_PIECE * piece.span.type.size
    return (trail.places[worst], piece.rect) if other else None


def _line_height(pair: Pair, trail: TextTrail) -> Measured[float] | CannotTell:
    parts = trail.stretches()
    lines, height = parts[-1].pieces[0].line - parts[0].pieces[0].line, parts[0].pieces[0].span.type.line_height
    grown = median(hit.dy for hit in parts[-1].hits) - median(hit.dy for hit in parts[0].hits)
    if not lines or len(parts) != lines + 1 or abs(lead := grown / lines) >= MOST_LEAD * height:
        return CannotTell("It has one line, or its lines break elsewhere.")
    if abs(lead) < LEAST_LEAD or abs(grown) <= 2:
        return Measured(height, LEAST_LEAD, height)
    # The first and last lines also have half of the difference above and below them.
    pair.expected = pair.expected.with_span(Y, pair.expected.y - lead / 2, pair.expected.h + lead)
    if abs(height + lead - height * trail.scale) < 2 * LEAST_LEAD and trail.scale != 1:
        return CannotTell("It may follow from the font size.")
    return Measured(round(height + lead), 0, height)
