"""The pieces of text that change in a file."""

from collections.abc import Sequence
from dataclasses import dataclass

from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.files import File
from uiv_tasks.sources.values import Span


@dataclass(frozen=True)
class Splice:
    file: File
    span: Span
    text: str
    sheet: str = ""
    """The served sheet that must change with it, if it is in one."""
    elements: tuple[int, ...] = ()
    """Otherwise, the elements whose classes or rules must change with it, where that is certain."""
    classes: tuple[str, ...] = ()
    """Those that it brings in, for which a build must make rules."""
    words: str = ""
    """What it does, in the project's own idiom."""


def spliced(splices: Sequence[Splice]) -> list[tuple[File, File]]:
    """Return each file that the splices change, before and after. Raises `Unfixable` where two overlap."""
    files = []
    for file in sorted({splice.file for splice in splices}, key=lambda file: file.path):
        text, limit = file.text, len(file.text)
        own = dict.fromkeys((splice.span, splice.text) for splice in splices if splice.file == file)
        for (start, end), new in sorted(own, key=lambda one: one[0])[::-1]:
            if end > limit:
                raise Unfixable(f"one declaration in {file.path} would need two values")
            text, limit = text[:start] + new + text[end:], start
        files.append((file, file.with_text(text)))
    return [(old, new) for old, new in files if old != new]
