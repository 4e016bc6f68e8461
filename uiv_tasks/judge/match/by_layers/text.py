"""Matching text: equal strings first, the rarest leading, then what is alike or stands in the same place."""

from collections import defaultdict

import numpy as np

from uiv_tasks.judge.match.assign import assign
from uiv_tasks.judge.match.by_layers.regroup import MAX_PIECES, join_page_texts, key, regroup
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.measure.pixels import Array
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text

STRAY = 80
"""A text that is out of view counts as a counterpart only within this many pixels of where one is expected."""


def match_text(matching: Matching) -> tuple[list[Text], list[Text]]:
    """Returns the shown texts left over, of the design and of the page."""
    sides = matching.sides
    design, page = regroup(sides.design.texts, sides.page.texts, sides.dom)
    _equal(matching, *([text for text in texts if text.drawn] for texts in (design, page)))
    missing, extra = ([text for text in matching.free(texts) if not text.unseen] for texts in (design, page))
    if missing and extra:
        extra = _alike(matching, missing, extra)
    _equal(matching, matching.free(missing), [text for text in matching.free(page) if text.unseen], hidden=True)
    return matching.free(missing), matching.free(extra)


def _pair(design: Text, page: Text, *, sure: bool = True) -> Pair:
    return Pair(design, page, design.rect, page.rect, sure=sure)


def _equal(matching: Matching, design: list[Text], page: list[Text], *, hidden: bool = False) -> None:
    groups: dict[str, tuple[list[Text], list[Text]]] = defaultdict(lambda: ([], []))
    for side, texts in enumerate((design, page)):
        for text in texts:
            groups[key(text)][side].append(text)
    for ours, theirs in sorted(groups.values(), key=lambda group: (len(group[0]) != len(group[1]), len(group[0]))):
        theirs = [text for text in theirs if text.rect.right > -STRAY * 10]  # not what is parked far off the page
        if not ours or not theirs:
            continue
        distances = _distances(matching, ours, theirs)
        sizes, unseen = ([np.array([get(t) for t in texts]) for texts in (ours, theirs)] for get in (_size, _is_unseen))
        # Squared distances keep repeats in order, however far they have moved together.
        costs = distances**2 + 400 * np.abs(sizes[0][:, None] - sizes[1]) + 2500 * (unseen[0][:, None] != unseen[1])
        for row, column in assign(costs):
            doubtful = ours[row].unseen or theirs[column].unseen
            leeway = (
                4
                if hidden
                else 16
                if len(ours) == len(theirs) > 1 and not (ours[row].unseen and theirs[column].unseen)
                else 1
            )
            if not doubtful or distances[row, column] < STRAY * leeway:
                matching.add(_pair(ours[row], theirs[column]))


def _size(text: Text) -> float:
    return text.type.size


def _is_unseen(text: Text) -> bool:
    return bool(text.unseen)


def _distances(matching: Matching, design: list[Text], page: list[Text]) -> Array:
    """From each design text's anchor to where each page text's is expected."""
    ours = np.array([text.rect for text in design])
    theirs = np.array([matching.across(text, on_page=True) for text in page])
    share = np.array([text.align for text in design])[:, None]
    dx = theirs[:, 0] - ours[:, 0, None] + (theirs[:, 2] - ours[:, 2, None]) * share
    return np.asarray(np.hypot(dx, theirs[:, 1] - ours[:, 1, None]))


def _alike(matching: Matching, design: list[Text], page: list[Text]) -> list[Text]:
    from rapidfuzz import fuzz, process

    page = _join_paragraphs(matching, design, page)
    likeness = process.cdist([key(text) for text in design], [key(text) for text in page], scorer=fuzz.ratio) / 100
    distances = _distances(matching, design, page)
    ours, theirs = (np.array([_size(text) or 1 for text in texts]) for texts in (design, page))
    same_size = np.abs(ours[:, None] - theirs) <= 0.2 * ours[:, None]
    reach = np.where(likeness >= 0.6, 200 * likeness, np.where(same_size, 1.5 * ours[:, None] + 8, 6))
    costs = np.where(distances <= reach, distances / 100 + 1 - likeness, np.inf)
    for row, column in assign(costs, limit=10):
        matching.add(
            _pair(design[row], page[column], sure=bool(likeness[row, column] >= 0.6 or distances[row, column] < 4))
        )
    return page


def _join_paragraphs(matching: Matching, design: list[Text], page: list[Text]) -> list[Text]:
    """Join the paragraphs of one layer although a word in them is wrong."""
    from rapidfuzz import fuzz

    for layer in (text for text in design if text.lines > 1):
        wanted = key(layer)
        best, found = 0.0, (0, 1)
        for start, first in enumerate(page):
            if fuzz.ratio(key(first)[:40], wanted[: min(40, len(key(first)))]) < 60:
                continue
            said = ""
            for end, text in enumerate(page[start : start + MAX_PIECES], start=start + 1):
                said += key(text)
                if len(said) > 1.5 * len(wanted):
                    break
                best, found = max((best, found), (fuzz.ratio(said, wanted), (start, end)))
        start, end = found
        if best >= 75 and end - start > 1:
            page = [*page[:start], join_page_texts(page[start:end], matching.sides.dom), *page[end:]]
    return page
