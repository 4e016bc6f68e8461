"""The strings that may give a tag its classes, wherever they are written: in the tag, a constant, `cn` or `cva`."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from uiv_tasks.sources.files import File
from uiv_tasks.sources.markup.modules import FUNCTIONS, Modules, arguments, entries, results
from uiv_tasks.sources.markup.syntax import Code
from uiv_tasks.sources.markup.tags import Attribute, Tag
from uiv_tasks.sources.values import Span

CLASS_ATTRIBUTES = ("class", "className")
MOST_DEPTH = 12
"""How deep an expression is followed, through its parts and the constants that it names."""
_PASSED_ON = re.compile(r"\b(class|className|classes|klass)\b")
_MERGING = re.compile(r"\b(twMerge|extendTailwindMerge|tv)\b")


@dataclass(frozen=True)
class ClassText:
    """A run of classes in a file, with only white space between them."""

    file: File
    span: Span
    choice: object = field(default=None, compare=False)
    """The same for strings of which only one is used, as in a `?:`. None for one that is always used."""
    missing_quote: str = field(default="", compare=False)
    """A bare key or attribute value needs this round it before it can take another class."""

    @cached_property
    def classes(self) -> list[str]:
        return self.file.text[slice(*self.span)].split()


@dataclass
class TagClasses:
    texts: list[ClassText] = field(default_factory=list)
    """In the order in which they are joined."""
    passes_on: bool = False
    """The classes that a caller gives the component end up here."""
    merges: bool = False
    """tailwind-merge drops a class for a later one that sets the same."""

    def used(self, present: Collection[str]) -> list[ClassText]:
        """Return the strings that an element with these classes has. Of each choice, that is the one that fits best."""
        best: dict[object, tuple[tuple[int, int], ClassText]] = {}
        for text in self.texts:
            found = sum(name in present for name in text.classes)
            lacking = [name for name in text.classes if name not in present]
            replaced = self.merges and all(_stem(name) in map(_stem, present) for name in lacking)
            if text.choice is None or (found and (not lacking or replaced)):
                key, fit = text.choice or text, (-len(lacking), found)
                if key not in best or fit > best[key][0]:
                    best[key] = fit, text
        chosen = {text for _, text in best.values()}
        return [text for text in dict.fromkeys(self.texts) if text in chosen]


def _stem(name: str) -> str:
    """Return what classes that replace each other share. `px-2` gives way to `p-4`, so it is short."""
    prefix, _, base = name.partition("[")[0].rpartition(":")
    return prefix + base.lstrip("-")[:1]


def tag_classes(tag: Tag, modules: Modules) -> TagClasses:
    found, attributes = TagClasses(), tag.named(*CLASS_ATTRIBUTES)
    for attribute in attributes:
        found.texts += _plain_parts(tag.file, attribute)
        for code in attribute.code:
            found.texts += _ClassReader(modules, found).texts(code, None, MOST_DEPTH)
    found.passes_on |= tag.spreads and not attributes
    if tag.file.path.endswith(".vue"):  # A component's root takes its caller's classes.
        found.passes_on |= tag.parent is not None and tag.parent.parent is None
    return found


def loose_classes(scripts: list[Code], lacking: Collection[str]) -> list[ClassText]:
    """Return the strings, such as those in a list of data, that alone can have given an element its other classes."""
    strings = (code for script in scripts for code in script.find("string") if code.string)
    texts = [ClassText(code.file, (code.span[0] + 1, code.span[1] - 1), code) for code in strings]
    fitting = [text for text in texts if text.classes and all(name in lacking for name in text.classes)]
    return [text for text in fitting if sum(bool({*text.classes} & {*other.classes}) for other in fitting) == 1]


def _plain_parts(file: File, attribute: Attribute) -> Iterator[ClassText]:
    if attribute.value and not attribute.quote:
        yield ClassText(file, attribute.value, missing_quote='"')
    elif attribute.value:
        holes = re.finditer(r"\{[{%].*?[}%]\}|<[?%].*?[?%]>", file.text[slice(*attribute.value)], re.S)
        start = attribute.value[0]
        of_server = [(start + hole.start(), start + hole.end()) for hole in holes]
        of_svelte = [(code.span[0] - 1, file.text.index("}", code.span[1]) + 1) for code in attribute.code]
        of_svelte = [(file.text.rindex("{", 0, left + 1), right) for left, right in of_svelte]
        yield from _between(file, attribute.value, of_svelte or of_server, None)


def _between(file: File, span: Span, holes: list[Span], choice: object) -> Iterator[ClassText]:
    """Yield the text round the expressions in a string. A word that touches one, as in `bg-${x}`, is no class yet."""
    starts, ends = [span[0], *(end for _, end in holes)], [*(start for start, _ in holes), span[1]]
    for n, (start, end) in enumerate(zip(starts, ends, strict=True)):
        text = file.text[start:end]
        left = len(re.split(r"\s", text)[0]) if n else 0
        right = len(re.split(r"\s", text)[-1]) if n < len(holes) else 0
        if not holes or (text[left : len(text) - right].strip() and "\\" not in text):
            yield ClassText(file, (start + left, end - right), choice and (choice, n))


@dataclass
class _ClassReader:
    modules: Modules
    found: TagClasses
    seen: set[Code] = field(default_factory=set)

    def texts(self, code: Code, choice: object, depth: int) -> Iterator[ClassText]:
        if (code := code.bare) in self.seen:
            return
        self.seen.add(code)
        if code.kind in ("string", "template_string") and "\\" not in code.text:
            holes = [one.span for one in code.children if one.kind == "template_substitution"]
            yield from _between(code.file, (code.span[0] + 1, code.span[1] - 1), holes, choice)
        if code.kind == "object":
            yield from self._keys(code)
        for part, its_choice in self._parts(code, choice) if depth else ():
            yield from self.texts(part, its_choice, depth - 1)

    def _keys(self, code: Code) -> Iterator[ClassText]:
        """In `{"font-bold": active}` the keys are the classes."""
        for _, value, whole in entries(code):
            if (key := whole.field("key")) and value.kind not in ("string", "template_string", "object", "array"):
                quoted = key.kind == "string"
                span = key.span[0] + quoted, key.span[1] - quoted
                yield ClassText(code.file, span, key, "" if quoted else "'")

    def _parts(self, code: Code, choice: object) -> Iterator[tuple[Code, object]]:
        """Yield the expressions whose strings this one may be made of, each with its choice."""

        def each(parts: list[Code], shared: object) -> Iterator[tuple[Code, object]]:
            return ((part, shared and (shared, n)) for n, part in enumerate(parts))

        match code.kind:
            case "template_string":
                yield from each([one for hole in code.children for one in hole.children], choice)
            case "array" | "spread_element":
                yield from each(code.children, choice)
            case "ternary_expression":
                yield from ((branch, choice or code) for branch in code.children[1:])
            case "binary_expression" if (operator := code.field_text("operator")) in ("+", "&&", "||", "??"):
                sides = code.children[operator == "&&" :]
                yield from each(sides, choice) if operator == "+" else ((side, choice or code) for side in sides)
            case "object":
                yield from ((value, code) for _, value, _ in entries(code))
            case "subscript_expression":
                yield code.children[0], code
            case "call_expression" if callee := code.field("function"):
                called = self.modules.value(callee)
                self.found.merges |= bool(_MERGING.search(called.text))
                if called.kind == "member_expression":  # As in `[a, b].join(" ")`.
                    yield called.children[0], choice
                elif called.kind in ("call_expression", *FUNCTIONS):  # What `cva` has made, or a helper.
                    yield called, choice
                yield from each(arguments(code), choice)
            case kind if kind in FUNCTIONS:
                returned = results(code)
                yield from ((one, code if len(returned) > 1 else choice) for one in returned)
            case "identifier" | "member_expression" | "shorthand_property_identifier":
                if (value := self.modules.value(code)) != code:
                    yield value, choice
                elif _PASSED_ON.search(code.text):
                    self.found.passes_on = True
                elif code.kind == "member_expression":
                    yield code.children[0], code
