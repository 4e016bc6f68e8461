"""Values that a theme holds in a script, and many styles use: in Tailwind 3's config, or in MUI's palette."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.sources import values
from uiv_tasks.sources.cascade import Applied
from uiv_tasks.sources.editing.spelling import spell
from uiv_tasks.sources.editing.splices import Splice
from uiv_tasks.sources.files import File
from uiv_tasks.sources.markup.syntax import Code
from uiv_tasks.sources.slots.slot import EditContext, Holding
from uiv_tasks.sources.values import Span


@dataclass(frozen=True, eq=False)
class ThemeValue:
    """A slot that is one string. It holds no declaration of its own, and takes no further one."""

    file: File
    span: Span
    cost: float = 0

    @classmethod
    def of(cls, string: Code) -> "ThemeValue":
        return cls(string.file, (string.span[0] + 1, string.span[1] - 1))

    @property
    def key(self) -> str:
        return f"theme:{self.file.path}:{self.span[0]}"

    def gives(self, applied: Applied, name: str) -> str | None:
        return None

    def sets(self, name: str) -> bool:
        return False

    def overrides(self, applied: Applied, holder: Holding | None, name: str) -> str | None:
        return None

    def offset(self, name: str, variant: str) -> int:
        return self.span[0]

    def splices(self, edits: Sequence[StyleEdit], around: EditContext) -> list[Splice]:
        edit, present = edits[0], self.file.text[slice(*self.span)]
        text = spell(present, "", edit.actual, edit.expected, around.styles.rem)
        return [Splice(self.file, self.span, text, words=f"Change the theme's {present} to {text}.")]


def config_strings(config: Code) -> Iterator[tuple[str, Code]]:
    """Yield each colour and length in a config, with the keys above it joined as a class joins them."""
    for string in config.find("string"):
        if string.string and (values.color(string.string) or values.number(string.string)):
            keys = (key.string or key.text for up in string.ancestors() if (key := up.field("key")))
            yield "-".join(reversed([key for key in keys if key != "DEFAULT"])), string


def class_uses(files: Sequence[File], key: str) -> Iterator[tuple[File, int, str]]:
    """Yield each word in these files that may be a class with a key of the theme, and where it is."""
    word = re.compile(rf"(?<![^\s\"'`])(?!--)[\w:@*\[\]&!-]*[a-z]-{re.escape(key)}(/[\w.\[\]]+)?!?(?![^\s\"'`;])")
    for file in (file for file in files if key in file.text):
        yield from ((file, found.start(), found[0]) for found in word.finditer(file.text))
