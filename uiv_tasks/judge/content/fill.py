"""Putting the page's words and pictures into the design's rows, in the design's styles and at its places."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
from PIL import Image

from uiv_tasks.judge.match.assign import assign
from uiv_tasks.judge.match.by_layers.regroup import letters
from uiv_tasks.judge.measure.pixels import Picture, window
from uiv_tasks.judge.scene.page.lists import ListRow
from uiv_tasks.judge.scene.things import Text, TextRun, Thing
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect

T = TypeVar("T", bound=Thing)
TYPE_COST = 12  # in pixels of distance: another size, weight or colour, which tells neighbouring texts apart
SAME_SIZE = 2  # pixels: a plain box of a picture's width or height stands in for it
_CASED = {"uppercase": str.upper, "lowercase": str.lower}


def fill_in(sides: Sides, rows: list[tuple[ListRow, ListRow]]) -> Sides:
    """`rows` are the design's, each with the page's. What has no counterpart stays, and so is missing or extra."""
    image, done = sides.expected.image.copy(), set[Thing]()
    for design, page in rows:
        for text, written in _counterparts(design, design.texts, page, page.texts, done):
            if letters(text.text) != letters(written.text):
                text.spans, text.paragraphs, text.live = list(_reworded(text, written)), [], True
        frames = design.pictures or [box for box in design.things if _stands_in(box, design, page)]
        for frame, picture in _counterparts(design, frames, page, page.pictures, done):
            if frame.kind == "box":
                frame.kind, frame.paint = "picture", replace(frame.paint, fill=picture.paint.fill, image=True)
            frame.live = True
            _paste(image, frame, sides.actual, picture)
    return replace(sides, expected=sides.expected.redrawn(image))


def _counterparts(
    design: ListRow, wanted: Sequence[T], page: ListRow, found: Sequence[T], done: set[Thing]
) -> Iterator[tuple[T, T]]:
    wanted, found = ([thing for thing in things if thing not in done] for things in (wanted, found))
    if wanted and found:
        origins = design.extent, page.extent
        costs = np.array([[_unlikeness(one, other, *origins) ** 2 for other in found] for one in wanted])
        for row, column in assign(costs):
            done.update((wanted[row], found[column]))
            yield wanted[row], found[column]


def _unlikeness(design: Thing, page: Thing, there: Rect, here: Rect) -> float:
    one, other = design.rect.moved(-there.x, -there.y), page.rect.moved(-here.x, -here.y)
    apart = min(abs(one.x - other.x + (one.w - other.w) * share) for share in (0, 0.5, 1)) + abs(one.y - other.y)
    if isinstance(design, Text) and isinstance(page, Text):
        return apart + TYPE_COST * _differences(design.spans[0], page.spans[0])
    return apart + abs(one.w - other.w)


def _differences(design: TextRun, page: TextRun) -> int:
    looks = [(run.type.size, run.type.weight, run.type.color and run.type.color.hex) for run in (design, page)]
    return sum(one != other for one, other in zip(*looks, strict=True))


def _reworded(design: Text, page: Text) -> Iterator[TextRun]:
    """Yield the page's runs in the design's styles, and in its case, so that a wrong `text-transform` still shows."""
    for at, run in enumerate(page.spans):
        in_step = len(design.spans) == len(page.spans)
        model = design.spans[at] if in_step else min(design.spans, key=lambda one: _differences(one, run))
        words, forced = run.text, _CASED.get(run.type.case)
        if wanted := _CASED.get(model.type.case):
            words = wanted(words)
        elif forced and forced(model.text) != model.text:
            words = words.title()
        yield model._replace(text=words)


def _stands_in(box: Thing, design: ListRow, page: ListRow) -> bool:
    sized = (min(abs(box.rect.w - one.rect.w), abs(box.rect.h - one.rect.h)) <= SAME_SIZE for one in page.pictures)
    return box.kind == "box" and any(sized) and not any(box.rect.contains(text.rect) for text in design.texts)


def _paste(image: Image.Image, frame: Thing, actual: Picture, picture: Thing) -> None:
    if not picture.shown.area:
        return
    there = (
        frame.rect
        if picture.whole
        else picture.shown.moved(frame.rect.x - picture.rect.x, frame.rect.y - picture.rect.y)
    )
    left, top, right, bottom = window(there)
    shown = Image.fromarray(actual.crop(window(picture.shown)))
    image.paste(shown.resize((right - left, bottom - top)), (left, top))
