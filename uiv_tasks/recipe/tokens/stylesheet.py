"""The custom properties that stylesheets define, in any rule and in Tailwind's `@theme`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

from uiv_tasks.model.errors import UsageError
from uiv_tasks.model.limits import MAX_TOKENS_DEPTH

_LINE_COMMENT = re.compile(r"(?m)(^|(?<=[\s;{}]))//.*")
_USE = re.compile(r"var\(\s*(--[^\s,)]+)", re.I)


@dataclass(frozen=True)
class CustomProperty:
    name: str
    value: str
    path: str
    line: int
    within: tuple[str, ...]
    """The selectors and at-rules round it, outermost first."""

    @property
    def source(self) -> str:
        return f"{self.path}:{self.line}"

    @property
    def in_theme(self) -> bool:
        """Tailwind serves it for the whole page, but only once something uses it."""
        return any(prelude.startswith("@theme") for prelude in self.within)


def custom_properties(sheets: Sequence[tuple[str, str]]) -> list[CustomProperty]:
    """Read each path's text. Raises `UsageError`."""
    found = [one for path, text in sheets for one in _of_sheet(path, text)]
    rules: dict[tuple[str, ...], dict[str, CustomProperty]] = defaultdict(dict)
    for one in found:
        rules[one.within][one.name] = one
    for defined in rules.values():
        _check_cycles(defined)
    return found


def _of_sheet(path: str, text: str) -> list[CustomProperty]:
    import tinycss2

    text = _LINE_COMMENT.sub("", text) if _is_compiled(path) else text
    try:
        found = list(_of_block(path, tinycss2.parse_component_value_list(text, skip_comments=True), ()))
    except RecursionError as error:
        raise _too_deep(path) from error
    if not found:
        raise UsageError(
            f"{path}: defines no custom property, such as `--color-brand: #2563eb`. Name a file that does."
        )
    return found


def _of_block(path: str, pieces: list[Any], within: tuple[str, ...]) -> Iterator[CustomProperty]:
    from tinycss2 import serialize
    from tinycss2.ast import LiteralToken

    if len(within) > MAX_TOKENS_DEPTH:
        raise _too_deep(path)
    statement: list[Any] = []
    for piece in (*pieces, LiteralToken(0, 0, ";")):
        head = statement[0] if statement else None
        name = head.value if head and head.type == "ident" and head.value.startswith("--") else ""
        if piece.type == "error" and (name or not _is_compiled(path)):
            problem = f"is not valid CSS: {piece.message.lower()}. Check its quotes and brackets."
            raise UsageError(f"{path}:{piece.source_line}: {name + ': ' if name else ''}{problem}")
        if piece == ";":
            said = [one for one in statement if one.type != "whitespace"]
            if head and name and said[1:2] == [":"]:  # Not Tailwind's `--color-*: initial`.
                value = serialize(statement[statement.index(":") + 1 :]).strip().removesuffix("!important")
                yield CustomProperty(name, value.strip(), path, head.source_line, within)
            statement = []
        elif piece.type == "{} block" and not name:
            yield from _of_block(path, piece.content, (*within, " ".join(serialize(statement).split())))
            statement = []
        elif statement or piece.type != "whitespace":
            statement.append(piece)


def _is_compiled(path: str) -> bool:
    """Sass and Less have line comments, and much else that is no valid CSS."""
    return path.lower().endswith((".scss", ".less"))


def _too_deep(path: str) -> UsageError:
    return UsageError(f"{path}: is deeper than the limit of {MAX_TOKENS_DEPTH} levels. Flatten its rules.")


def _check_cycles(defined: dict[str, CustomProperty]) -> None:
    """A `var()` that leads nowhere is no error: a library or a script may define it."""
    try:
        TopologicalSorter({name: _USE.findall(one.value) for name, one in defined.items()}).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        problem = f"its aliases form a cycle: {' -> '.join(cycle)}. Give one of them a value."
        raise UsageError(f"{defined[cycle[0]].source}: {cycle[0]}: {problem}") from error
