"""Utility classes, whose names say their values: the fix is another class, not another value under the same name."""

import re
from dataclasses import dataclass

from uiv_tasks.formats.difference import Edit
from uiv_tasks.sources import properties, values
from uiv_tasks.sources.cascade import Applied, Styles
from uiv_tasks.sources.tailwind import CLASSES, SIDE_LETTERS, STEP, TEXT_SIZES

_CLASS = re.compile(r"\.((?:\\.|[\w-])+)")
_SIZED = re.compile(
    r"-?(?P<stem>[pm][xytrblse]?|gap(-[xy])?|space-[xy]|(min-|max-)?[wh]|size|top|right|bottom|left|basis|leading"
    r"|tracking|opacity|text|bg|border(-[xytrblse])?|rounded(-[trblse]{1,2})?|shadow|fill|stroke|grid-cols)"
    r"-(?P<size>\[.+\]|[\d.]+|px|\d?x[sl]|sm|md|lg|base|full|none|white|black|[a-z]+-\d{2,3}(/\d+)?)"
)
_PREFIXED = re.compile(r"(text|bg|font|border|rounded|tracking|leading|flex|shrink|[wh])(-.*)?|relative|absolute")
_ON_THE_SCALE = re.compile(r"(padding|margin)-.*|.*(gap|width|height)|top|right|bottom|left|flex-basis")
_MOST_DECLARATIONS = 4


@dataclass(frozen=True)
class Utility:
    name: str
    replacement: str | None
    """None where its framework's scale is not known. It is `name` where the class does not do what it says."""

    def advice(self, edit: Edit) -> str:
        other = self.replacement or f"one that sets {edit.property} to {edit.expected}"
        return f"Replace the class {self.name} with {other}."


def _class_of(applied: Applied) -> tuple[str, str]:
    """The variants (`md:`) and the rest of the one class that a short rule is for; empty for any other rule."""
    found = set(_CLASS.findall(applied.match.selector))
    if len(found) != 1 or len(applied.rule.declarations) > _MOST_DECLARATIONS:
        return "", ""
    variants, colon, base = re.sub(r"\\(.)", r"\1", found.pop()).rpartition(":")
    return variants + colon, base


def is_utility_like(applied: Applied) -> bool:
    """A rule that is no element's own, though only one may use it here."""
    base = _class_of(applied)[1]
    known = _SIZED.fullmatch(base) or any(base in names.values() for names in CLASSES.values())
    return bool(known or _PREFIXED.fullmatch(base) and len(applied.rule.declarations) == 1)


def utility(styles: Styles, applied: Applied, edit: Edit) -> Utility | None:
    """Tailwind's naming, which most others follow."""
    variants, base = _class_of(applied)
    name = variants + base
    named = CLASSES.get(edit.property, {})
    if base in named.values():
        return Utility(name, variants + named[edit.expected] if edit.expected in named else None)
    if not (sized := _SIZED.fullmatch(base)):
        return None
    if applied.declaration.important:
        return Utility(name, None)  # Bootstrap's, whose scale is its own.
    stem, size = sized["stem"], _size(edit, sized["size"])
    sign = "-" if size.startswith("-") else ""
    narrower = _narrower(stem, edit) if len(properties.parts(edit.property)) < len(styles.longhands(applied)) else None
    replacement = f"{variants}{sign}{narrower or stem}-{size.removeprefix('-')}"
    return Utility(name, f"{name} {replacement}" if narrower else replacement)


def _narrower(stem: str, edit: Edit) -> str | None:
    """The class for just the sides that are wrong."""
    if stem == "gap":
        return "gap-y" if edit.property == "row-gap" else "gap-x"
    letter = SIDE_LETTERS.get(edit.property.partition("-")[2])
    return stem[0] + letter if letter and re.fullmatch("[pm][xy]?", stem) else None


def _size(edit: Edit, present: str) -> str:
    length, first = values.pixels(edit.expected), properties.parts(edit.property)[0]
    if present != f"[{edit.expected}]" and length is not None:
        steps = length / STEP
        on_scale = steps.is_integer() or (abs(steps) < 4 and (2 * steps).is_integer())
        if on_scale and _ON_THE_SCALE.fullmatch(first) and not first.startswith("border"):
            return f"{steps:g}"
        if edit.property == "font-size" and length in TEXT_SIZES:
            return TEXT_SIZES[int(length)]
    if columns := re.fullmatch(r"repeat\((\d+), 1fr\)", edit.expected):
        return columns[1]
    return "none" if edit.expected == "none" else f"[{edit.expected.replace(' ', '_')}]"
