"""What two pictures of a design tell of its changes: where they are, and what became taller or shorter.

Rows of pixels are aligned as the lines of two texts are, so what has only moved up or down is no change.
"""

from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import NamedTuple
from zlib import crc32

from PIL import Image, ImageChops
from rapidfuzz.distance import Indel

from uiv_tasks.figma.store import Design
from uiv_tasks.formats.design_changes import DesignChange
from uiv_tasks.model.geometry import Rect, px
from uiv_tasks.system.images import frame_picture

NEAR = 12
"""Pixels. Changed rows that lie closer than this are one change, as those of a line of text are."""
NOISE, LOSSY_NOISE = 2, 48
"""Steps of 255 by which two exports of one design differ; and where one is compressed, or at another scale."""


class ChangedRows(NamedTuple):
    old_top: int
    old_end: int
    top: int
    end: int
    plain: bool
    """All its rows are the same, as in the space between two things."""


def picture_changes(old: Design, new: Design) -> Iterator[DesignChange]:
    before, after = frame_picture(old.png, old.source), frame_picture(new.png, new.source)
    if before.width != after.width:
        whole, old_whole = Rect(0, 0, *after.size), Rect(0, 0, *before.size)
        yield _change("width", whole, old_whole, px(before.width), px(after.width))
        return
    exact = not (old.source.lossy or new.source.lossy) and old.source.scale == new.source.scale
    for rows in _joined(_changed_rows(before, after)):
        box = Rect.between(0, rows.top, after.width, rows.end)
        old_box = Rect.between(0, rows.old_top, after.width, rows.old_end)
        if box.h != old_box.h:
            yield _change("space" if rows.plain else "height", box, old_box, px(old_box.h), px(box.h))
            continue
        noise = NOISE if exact else LOSSY_NOISE
        apart = ImageChops.difference(before.crop(old_box.edges), after.crop(box.edges))
        if found := apart.point(([0] * (noise + 1) + [255] * (255 - noise)) * 3).getbbox():
            spot = Rect.between(*found)
            yield _change("", spot.moved(0, box.y), spot.moved(0, old_box.y))


def _change(property: str, box: Rect, old_box: Rect, before: str = "", after: str = "") -> DesignChange:
    return DesignChange(kind="area", property=property, before=before, after=after, boxes=[box], old_boxes=[old_box])


def _runs(picture: Image.Image) -> tuple[list[int], list[int]]:
    """Return a hash for each run of equal rows, and where the runs start and end."""
    rows = (crc32(picture.crop((0, y, picture.width, y + 1)).tobytes()) for y in range(picture.height))
    runs = [(row, len(list(equal))) for row, equal in groupby(rows)]
    return [row for row, _ in runs], [0, *accumulate(length for _, length in runs)]


def _changed_rows(before: Image.Image, after: Image.Image) -> Iterator[ChangedRows]:
    (old_rows, old_at), (rows, at) = _runs(before), _runs(after)
    for part in Indel.opcodes(old_rows, rows):
        if part.tag != "equal":
            yield ChangedRows(
                old_at[part.src_start], old_at[part.src_end], at[part.dest_start], at[part.dest_end], False
            )
            continue
        for then, now in enumerate(range(part.dest_start, part.dest_end), part.src_start):
            if old_at[then + 1] - old_at[then] != at[now + 1] - at[now]:
                yield ChangedRows(old_at[then], old_at[then + 1], at[now], at[now + 1], True)


def _joined(parts: Iterator[ChangedRows]) -> list[ChangedRows]:
    joined: list[ChangedRows] = []
    for part in parts:
        if joined and part.top - joined[-1].end < NEAR:
            joined[-1] = joined[-1]._replace(old_end=part.old_end, end=part.end, plain=False)
        else:
            joined.append(part)
    return joined
