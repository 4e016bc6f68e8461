"""How text is set. Every `TextProperty` in this folder is asked of layers where there are any, and of ink where not."""

import pkgutil
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from statistics import median

from uiv_tasks.judge.check import Effect
from uiv_tasks.judge.checks.text.direction import check_direction
from uiv_tasks.judge.checks.text.line_height import LINE_HEIGHT, line_height_differs, line_height_finding
from uiv_tasks.judge.checks.text.paragraphs import check_paragraphs
from uiv_tasks.judge.checks.text.position import check_position
from uiv_tasks.judge.checks.text.property import RunPair, TextProperty
from uiv_tasks.judge.checks.text.truncation import check_truncation
from uiv_tasks.judge.checks.words import WORDS, check_words, other_letters
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.by_layers.regroup import letters
from uiv_tasks.judge.measure.measured import Measured
from uiv_tasks.judge.scene.pair import InkSample, Pair
from uiv_tasks.judge.scene.things import Text, TextRun
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import px

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
PROPERTIES = sorted((kind() for kind in TextProperty.__subclasses__()), key=lambda one: one.rank)
# These read a text's lines, and need layers.
WHOLE_TEXT_CHECKS = (check_position, check_truncation, check_paragraphs, check_direction)
LEAST_INK = 1.05  # in font sizes: a narrower text tells too little of its font
Sampled = tuple[Pair, InkSample]


def check_texts(sides: Sides, pairs: list[Pair]) -> Iterator[Finding]:
    """Check the words and styles of the pairs that are texts. What a layer states counts before what ink shows."""
    stated = {pair: list(_as_stated(sides, pair, pair.page)) for pair in pairs if isinstance(pair.page, Text)}
    for finding in _as_drawn(sides, list(stated)):
        assert finding.pair and finding.pair.pixels
        reshaped = any(other.moves for other in stated[finding.pair]) and finding.moves
        if finding.check.id not in finding.pair.pixels.known and not reshaped:
            yield finding
    for finding in (finding for found in stated.values() for finding in found):
        finding.stated, finding.doubtful = not sides.layered, False
        yield finding


def _as_stated(sides: Sides, pair: Pair, page: Text) -> Iterator[Finding]:
    design = pair.pixels.stated if pair.pixels else pair.design
    if not isinstance(design, Text):
        return
    if not pair.pixels or WORDS.id in pair.pixels.known:
        yield from check_words(sides, pair, design, page)
    known = [one for one in PROPERTIES if not pair.pixels or one.check.id in pair.pixels.known]
    styles = {(one.type, other.type, other.owner): (one, other) for one, other in _side_by_side(design, page)}
    for runs in styles.values():
        yield from filter(None, (one.compare(RunPair(sides, pair, *runs)) for one in known))
    if not pair.pixels:
        yield from (finding for check in WHOLE_TEXT_CHECKS for finding in check(sides, pair, design, page))
    if (design.lines > 1 or design.live) and page.lines > 1:
        heights, wrong = (design.type.line_height, page.type.line_height), line_height_differs(design.type, page.type)
        if LINE_HEIGHT.decided(pair, wrong, *heights, LINE_HEIGHT.thresholds[0]):
            yield line_height_finding(sides, pair, design, page)


def _side_by_side(design: Text, page: Text) -> Iterator[tuple[TextRun, TextRun]]:
    """Yield the runs that set the same characters. Where the words differ, the main run of each."""
    by_letter = [[run for run in text.spans for _ in letters(run.text)] for text in (design, page)]
    if len(by_letter[0]) != len(by_letter[1]):
        by_letter = [[max(text.spans, key=lambda run: len(run.text.strip()))] for text in (design, page)]
    yield from {(id(one), id(other)): (one, other) for one, other in zip(*by_letter, strict=True)}.values()


def _as_drawn(sides: Sides, pairs: list[Pair]) -> Iterator[Finding]:
    """Samples in one style are judged together, as one rule most likely sets them all."""
    styles: dict[object, list[Sampled]] = defaultdict(list)
    for pair, pixels in ((pair, pair.pixels) for pair in pairs if pair.pixels):
        if pixels.other_drawing:
            explained = list(_metrics(sides, [(pair, sample) for sample in pixels.samples]))
            yield from explained or [other_letters(sides, pair, *pixels.other_drawing)]
            continue
        for sample in pixels.samples:
            styles[sample.run.type._replace(css=()), sample.light].append((pair, sample))
        if heights := LINE_HEIGHT.mismatch(pair, pixels.line_height, 0):
            yield Finding.for_pair(sides, pair, LINE_HEIGHT, *map(px, heights))
    for samples in styles.values():
        yield from _paints(sides, samples)
        yield from _metrics(sides, samples)


def _paints(sides: Sides, samples: list[Sampled]) -> Iterator[Finding]:
    for one in (one for one in PROPERTIES if Effect.CHANGES_GLYPH_WIDTHS not in one.check.effects):
        for pair, sample in samples:
            run, stated = sample.run, one.stated(sample.run.type)
            if values := one.check.mismatch(pair, one.from_ink(sides, sample), stated):
                finding = one.finding(RunPair(sides, pair, run, run), *map(one.written, values))
                finding.confidence = "MEDIUM" if sample.design.exact else "LOW"
                finding.changes = None if sample.design.exact and values[1] == stated else []
                yield finding


def _metrics(sides: Sides, samples: list[Sampled]) -> Iterator[Finding]:
    """Report the one property that most samples have wrong, since a wrong size or weight throws the others off."""
    wrong: dict[tuple[TextProperty, bool], list[tuple[Sampled, float]]] = defaultdict(list)
    for pair, sample in (both for both in samples if both[1].rects[1].w >= LEAST_INK * both[1].run.type.size):
        for one in (one for one in PROPERTIES if Effect.CHANGES_GLYPH_WIDTHS in one.check.effects):
            read = one.from_ink(sides, sample) if sample.same_letters or not one.needs_same_letters else None
            if read and one.check.differs(pair, read, stated := one.stated(sample.run.type)):
                assert isinstance(read, Measured)
                wrong[one, read.value > stated].append(((pair, sample), read.value - stated))
                break
    commonest = max(wrong, key=lambda key: len(wrong[key]))[0] if wrong else None
    for one, found in ((one, found) for (one, _), found in wrong.items() if one is commonest):
        off = median(off for _, off in found)
        for (pair, sample), _ in found:
            stated = one.stated(sample.run.type)
            expected, actual = one.written(round((stated + off) / one.ink_step) * one.ink_step), one.written(stated)
            if expected != actual:
                yield one.finding(RunPair(sides, pair, sample.run, sample.run), expected, actual)
