"""Reading a source map's `mappings`, for style sheets and for scripts."""

import string
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from uiv_tasks.formats.cascade import MapSection, SourceMap

_DIGITS = {digit: n for n, digit in enumerate(string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/")}
LONGEST_SEGMENT = 35
"""Five numbers of 32 bits."""
MAPS_KEPT = 16
SEGMENTS_KEPT = 8192
"""A map repeats a few thousand short segments, so most are decoded once."""


class SourcePlace(NamedTuple):
    """Lines and columns count from 0."""

    source: str
    line: int
    column: int


def original(source_map: SourceMap, line: int, column: int) -> tuple[str, int] | None:
    """The source and line behind a place in the served sheet. All count from 0."""
    place = original_place(source_map, line, column)
    return (place.source, place.line) if place else None


def original_place(source_map: SourceMap, line: int, column: int) -> SourcePlace | None:
    """The place behind one in the served file. Some tools map only a rule's first line, so the last known counts."""
    sections = source_map.sections or [MapSection(mappings=source_map.mappings)]
    if not (begun := bisect_right(sections, (line, column), key=lambda section: (section.line, section.column))):
        return None
    section = sections[begun - 1]
    served, written = _decoded(section.mappings)
    passed = bisect_right(served, (line - section.line, column - section.column if line == section.line else column))
    if not passed or not (found := written[passed - 1]):
        return None
    source = section.first_source + found[0]
    return SourcePlace(source_map.sources[source], *found[1:]) if 0 <= source < len(source_map.sources) else None


@lru_cache(MAPS_KEPT)
def _decoded(mappings: str) -> tuple[list[tuple[int, int]], list[tuple[int, int, int] | None]]:
    """Where each segment begins in the served file, and its source, line and column."""
    served: list[tuple[int, int]] = []
    written: list[tuple[int, int, int] | None] = []
    source = line = column = 0
    for number, group in enumerate(mappings.split(";")):
        at = 0
        for segment in filter(None, group.split(",")):
            steps = _numbers(segment[:LONGEST_SEGMENT])
            at += steps[0] if steps else 0
            served.append((number, at))
            if len(steps) < 4:
                written.append(None)
                continue
            source, line, column = source + steps[1], line + steps[2], column + steps[3]
            written.append((source, line, column))
    return served, written


@lru_cache(SEGMENTS_KEPT)
def _numbers(segment: str) -> tuple[int, ...]:
    numbers = []
    value = shift = 0
    for digit in (_DIGITS.get(letter, 0) for letter in segment):
        value, shift = value | (digit & 31) << shift, shift + 5
        if digit < 32:
            numbers.append(-(value >> 1) if value & 1 else value >> 1)
            value = shift = 0
    return tuple(numbers)
