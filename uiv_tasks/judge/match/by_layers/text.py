"""Matching text: equal strings first, the rarest leading, then what is alike or stands in the same place."""

from collections import defaultdict

import numpy as np

from uiv_tasks.judge.match.assign import Costs, assign
from uiv_tasks.judge.match.by_layers.candidates import LayerMatching
from uiv_tasks.judge.match.by_layers.regroup import MAX_PIECES, join_page_texts, key
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.measure.pixels import Array
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text

STRAY = 80  # a text that is out of view is a counterpart only within this many pixels of its place
HIDDEN_STRAY = 4 * STRAY  # a hidden text has no place of its own, only its container's
REPEAT_STRAY = 16 * STRAY  # repeats that are equally many on both sides correspond, however far they were pushed
PARKED = -800  # a text that ends left of this is kept off the page on purpose
SIZE_COST = 20**2  # a pixel of font size weighs as much as 20 of distance
UNSEEN_COST = 50**2  # and showing on one side only as much as 50
ALIKE = 0.6  # texts that share this much of their letters are one text with a slip in it
ALIKE_REACH = 200  # pixels from its place that such a text may be, at full likeness
SIMILAR_SIZE = 0.2  # other words in a font size within this share may be about a line away:
LINE_REACH, LINE_MARGIN = 1.5, 8  # so many font sizes, plus so many pixels
SAME_SPOT, SURE_SPOT = 6, 4  # any text within so many pixels stands in the other's place; or surely does
PIXELS_PER_UNLIKENESS = 100  # the distance that costs as much as sharing no letter
UNPAIRED_COST = 10  # more than any pair within reach costs
OPENING = 40  # the letters that tell whether a paragraph starts a layer's text
LONGEST_JOIN, JOINED_ALIKE = 1.5, 0.75  # paragraphs are one layer's up to this much of its length, if this alike


def equal_texts(matching: LayerMatching) -> None:
    """Pairs texts with the same letters, the rarest first, and repeats in their order."""
    _equal(matching, *([t for t in texts if t.drawn] for texts in (matching.design_texts, matching.page_texts)))


def hidden_texts(matching: LayerMatching) -> None:
    """Pairs a text that the page does not show with a hidden one that has the same letters."""
    hidden = [text for text in matching.free(matching.page_texts) if text.unseen]
    _equal(matching, matching.free_texts()[0], hidden, hidden=True)


def _equal(matching: Matching, design: list[Text], page: list[Text], *, hidden: bool = False) -> None:
    groups: dict[str, tuple[list[Text], list[Text]]] = defaultdict(lambda: ([], []))
    for side, texts in enumerate((design, page)):
        for text in texts:
            groups[key(text)][side].append(text)
    for wanted, found in sorted(groups.values(), key=lambda group: (len(group[0]) != len(group[1]), len(group[0]))):
        found = [text for text in found if text.rect.right > PARKED]
        if not wanted or not found:
            continue
        distances = _distances(matching, wanted, found)
        sizes = [[text.type.size for text in texts] for texts in (wanted, found)]
        unseen = [[bool(text.unseen) for text in texts] for texts in (wanted, found)]
        # Squared distances keep repeats in order, however far they have moved together.
        costs = Costs("distance, squared", distances**2)
        costs.add("another font size", SIZE_COST * np.abs(np.subtract.outer(*sizes)))
        costs.add("shows on one side only", UNSEEN_COST * np.not_equal.outer(*unseen))
        for row, column in assign(costs.total):
            one, other = wanted[row], found[column]
            repeats = len(wanted) == len(found) > 1 and not (one.unseen and other.unseen)
            reach = HIDDEN_STRAY if hidden else REPEAT_STRAY if repeats else STRAY
            if not (one.unseen or other.unseen) or distances[row, column] < reach:
                matching.add(costs.traced(Pair(one, other, one.rect, other.rect), row, column))


def _distances(matching: Matching, design: list[Text], page: list[Text]) -> Array:
    """From each design text's anchor to where each page text's is expected."""
    wanted = np.array([text.rect for text in design])
    found = np.array([matching.across(text, on_page=True) for text in page])
    share = np.array([text.align for text in design])[:, None]
    dx = found[:, 0] - wanted[:, 0, None] + (found[:, 2] - wanted[:, 2, None]) * share
    return np.asarray(np.hypot(dx, found[:, 1] - wanted[:, 1, None]))


def similar_texts(matching: LayerMatching) -> None:
    """Pairs the texts left over that have mostly the same letters, or stand in the same place."""
    design, page = matching.free_texts()
    if not design or not page:
        return
    from rapidfuzz import fuzz, process

    page = _join_paragraphs(matching, design, page)
    matching.page_texts = [*page, *(text for text in matching.page_texts if text.unseen)]
    likeness = process.cdist([key(text) for text in design], [key(text) for text in page], scorer=fuzz.ratio) / 100
    distances = _distances(matching, design, page)
    size = np.array([[text.type.size or 1] for text in design])
    same_size = np.abs(size - [text.type.size or 1 for text in page]) <= SIMILAR_SIZE * size
    unlike_reach = np.where(same_size, LINE_REACH * size + LINE_MARGIN, SAME_SPOT)
    reach = np.where(likeness >= ALIKE, ALIKE_REACH * likeness, unlike_reach)
    costs = Costs("distance", np.where(distances <= reach, distances / PIXELS_PER_UNLIKENESS, np.inf))
    costs.add("other letters", 1 - likeness)
    for row, column in assign(costs.total, UNPAIRED_COST):
        sure = bool(likeness[row, column] >= ALIKE or distances[row, column] < SURE_SPOT)
        pair = Pair(design[row], page[column], design[row].rect, page[column].rect, sure=sure)
        matching.add(costs.traced(pair, row, column))


def _join_paragraphs(matching: Matching, design: list[Text], page: list[Text]) -> list[Text]:
    """Join the paragraphs of one layer although a word in them is wrong."""
    from rapidfuzz import fuzz

    for layer in (text for text in design if text.lines > 1):
        wanted = key(layer)
        best, found = 0.0, (0, 1)
        for start, first in enumerate(page):
            if fuzz.ratio(key(first)[:OPENING], wanted[: min(OPENING, len(key(first)))]) < 100 * ALIKE:
                continue
            said = ""
            for end, text in enumerate(page[start : start + MAX_PIECES], start=start + 1):
                said += key(text)
                if len(said) > LONGEST_JOIN * len(wanted):
                    break
                best, found = max((best, found), (fuzz.ratio(said, wanted), (start, end)))
        start, end = found
        if best >= 100 * JOINED_ALIKE and end - start > 1:
            page = [*page[:start], join_page_texts(page[start:end], matching.sides.dom), *page[end:]]
    return page
