"""Cutting and joining text so that both sides have the same pieces: one layer may be three paragraphs."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace
from functools import lru_cache

from uiv_tasks.judge.scene.page.text import with_spans
from uiv_tasks.judge.scene.things import Text, TextRun
from uiv_tasks.judge.scene.tree import Tree
from uiv_tasks.model.geometry import Rect, X, Y

_UNSEEN = re.compile("[\\s\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]+")
MAX_PIECES = 60  # more pieces than one layer is ever cut into; it bounds the search
WIDER, TALLER, SPARE = 1.5, 2, 40  # a layer's pieces lie within these multiples of its box, plus so many pixels


@lru_cache(maxsize=20_000)
def letters(text: str) -> str:
    """The characters that show."""
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", text))


def key(thing: Text) -> str:
    return "".join(letters(span.text) for span in thing.spans).lower()


def regroup(design: list[Text], page: list[Text], dom: Tree) -> tuple[list[Text], list[Text]]:
    wanted = Counter(key(text) for text in design if not text.unseen)
    wanted.subtract(key(text) for text in page if not text.unseen)
    page = [piece for text in page for piece in _split(text, wanted, dom)]
    page = _join_page(page, design, wanted, dom)
    return _join_design(design, page, wanted), page


def _split(text: Text, wanted: Counter[str], dom: Tree) -> list[Text]:
    """Cut a paragraph where its elements meet, if the design has those pieces as layers."""
    if text.unseen or not 1 < len(text.spans) <= MAX_PIECES or wanted[key(text)] >= 0:
        return [text]
    keys = [letters(span.text).lower() for span in text.spans]
    cuts, start = {0, len(keys)}, 0
    while start < len(keys):
        end = next((end for end in range(len(keys), start, -1) if wanted["".join(keys[start:end])] > 0), None)
        if end:
            cuts |= {start, end}
        start = end or start + 1
    bounds = sorted(cuts)
    pieces = [with_spans(text, text.spans[a:b], dom) for a, b in zip(bounds, bounds[1:], strict=False)]
    wanted[key(text)] += 1
    wanted.subtract(key(piece) for piece in pieces)
    return pieces


def join_page_texts(parts: list[Text], dom: Tree) -> Text:
    joined = with_spans(parts[0], _seamed(parts), dom)
    joined.shown = joined.rect.clipped(Rect.around(part.shown for part in parts))
    return joined


def _seamed(parts: list[Text]) -> list[TextRun]:
    """Return their runs with a zero-width space at each seam, where it is not known whether a space shows."""
    ends = [part.spans[-1]._replace(text=part.spans[-1].text + "\u200b") for part in parts]
    return [span for part, end in zip(parts, ends, strict=True) for span in (*part.spans[:-1], end)]


def _join_page(page: list[Text], design: list[Text], wanted: Counter[str], dom: Tree) -> list[Text]:
    models = {key(text): text for text in design if wanted[key(text)] > 0}
    shown = [text for text in page if not text.unseen]
    result = [text for text in page if text.unseen]
    start = 0
    while start < len(shown):
        parts = _run_of(shown[start : start + MAX_PIECES], models, wanted) if models else []
        if parts:
            wanted.update(key(part) for part in parts)
            wanted["".join(map(key, parts))] -= 1
        result.append(join_page_texts(parts, dom) if parts else shown[start])
        start += len(parts) or 1
    return result


def _run_of(texts: list[Text], models: dict[str, Text], wanted: Counter[str]) -> list[Text]:
    """The leading texts that together say what one layer says, and lie together as it does."""
    said = key(texts[0])
    if wanted[said] >= 0:
        return []
    for count, text in enumerate(texts[1:], start=2):
        said += key(text)
        if (model := models.get(said)) and wanted[said] > 0:
            whole = Rect.around(part.rect for part in texts[:count])
            room = model.frame or model.rect
            return texts[:count] if whole.w < WIDER * room.w + SPARE and whole.h < TALLER * room.h + SPARE else []
    return []


def _join_design(design: list[Text], page: list[Text], wanted: Counter[str]) -> list[Text]:
    """Join neighbouring layers that the page writes as one string."""
    spare = [text for text in design if not text.unseen and wanted[key(text)] > 0 and key(text)]
    used: set[Text] = set()
    joined = []
    for target in sorted({key(text) for text in page if wanted[key(text)] < 0}):
        for first in spare:
            if first in used or wanted[target] >= 0 or not target.startswith(key(first)):
                continue
            if chain := _chain(first, target, [text for text in spare if text not in used]):
                used.update(chain)
                wanted[target] += 1
                rect, shown = (Rect.around(getattr(part, name) for part in chain) for name in ("rect", "shown"))
                lines = max(1, round(rect.h / max(1, *(part.type.line_height for part in chain))))
                joined.append(replace(first, rect=rect, shown=shown, spans=_seamed(chain), lines=lines, frame=None))
    return [*(text for text in design if text not in used), *joined]


def _chain(first: Text, target: str, spare: list[Text]) -> list[Text]:
    chain, rest = [first], target.removeprefix(key(first))
    while rest:
        last = chain[-1]
        fitting = [text for text in spare if text not in chain and rest.startswith(key(text))]
        following = min(fitting, key=lambda text: _gap(last.rect, text.rect), default=None)
        if following is None or _gap(last.rect, following.rect) > 2 * last.type.size:
            return []
        chain.append(following)
        rest = rest.removeprefix(key(following))
    return chain if len(chain) > 1 else []


def _gap(one: Rect, other: Rect) -> float:
    return max(0, -one.overlap(other, X)) + max(0, -one.overlap(other, Y))
