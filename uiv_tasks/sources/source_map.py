"""Reading a source map's `mappings`."""

import string
from collections.abc import Iterator

from uiv_tasks.formats.cascade import SourceMap

_DIGITS = {digit: n for n, digit in enumerate(string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/")}


def original(source_map: SourceMap, line: int, column: int) -> tuple[str, int] | None:
    """The source and line behind a place in the served sheet. All count from 0."""
    source = source_line = 0
    found = None
    for number, group in enumerate(source_map.mappings.split(";")[: line + 1]):
        at = 0
        for segment in filter(None, group.split(",")):
            steps = [*_numbers(segment), 0, 0, 0]
            at += steps[0]
            if number == line and at > column:
                break
            source, source_line = source + steps[1], source_line + steps[2]
            # Some tools map only a rule's first line, which is then the nearest that is known.
            found = (source, source_line) if len(steps) >= 7 else None
    return (source_map.sources[found[0]], found[1]) if found and 0 <= found[0] < len(source_map.sources) else None


def _numbers(segment: str) -> Iterator[int]:
    value = shift = 0
    for digit in (_DIGITS.get(letter, 0) for letter in segment):
        value, shift = value | (digit & 31) << shift, shift + 5
        if digit < 32:
            yield -(value >> 1) if value & 1 else value >> 1
            value = shift = 0
