"""Seeded wrong values in a stylesheet. Whether one shows is decided from the page alone, never by the judge."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from random import Random

from PIL import Image, ImageChops

from benchmarks.accuracy.bench import Trial
from uiv_tasks.model.color import Color

_DECLARATION = re.compile(r"(?<![\w-])([a-z-]+):\s*([^;{}]+);")
_SPACING = re.compile(r"(margin|padding|(row-|column-)?gap|(min-|max-)?(width|height)|\w+-size$)")
_KEYWORDS = {
    "align-items": ("flex-start", "center", "flex-end"),
    "justify-content": ("flex-start", "center", "flex-end", "space-between"),
    "text-align": ("left", "center", "right"),
    "flex-direction": ("row", "column"),
    "font-weight": ("400", "600", "700"),
    "text-transform": ("none", "uppercase"),
}
_PLACING = ("align-items", "justify-content", "text-align", "flex-direction")
MOVED = 3.5
"""Safely past the tolerance, from a page that may itself be a pixel off."""


@dataclass(frozen=True)
class Mistake:
    start: int
    end: int
    property: str
    right: str
    wrong: str

    def __str__(self) -> str:
        return f"{self.property}@{self.start} {self.right} > {self.wrong}"


def made_in(css: str, mistakes: list[Mistake]) -> str:
    for mistake in sorted(mistakes, key=lambda mistake: -mistake.start):
        css = css[: mistake.start] + mistake.wrong + css[mistake.end :]
    return css


def candidates(css: str, random: Random) -> Iterator[Mistake]:
    """One for each declaration that has a value to get wrong, in random order."""
    faces = [found.span() for found in re.finditer(r"@font-face\s*{[^}]*}", css)]
    declarations = [d for d in _DECLARATION.finditer(css) if not any(a < d.start() < b for a, b in faces)]
    random.shuffle(declarations)
    for declaration in declarations:
        name, value = declaration.groups()
        if "url(" not in value and (change := _change(name, value, random)):
            start, end, wrong = change
            yield Mistake(declaration.start(2) + start, declaration.start(2) + end, name, value[start:end], wrong)


def _change(name: str, value: str, random: Random) -> tuple[int, int, str] | None:
    if name in _KEYWORDS:
        return 0, len(value), random.choice([word for word in _KEYWORDS[name] if word != value])
    if color := re.search(r"#[0-9a-f]{6}\b", value):
        channels = list(Color.from_hex(color[0])[:3])
        channel, step = random.randrange(3), random.choice((6, 12, 40))
        channels[channel] += step if channels[channel] < 128 else -step
        return *color.span(), Color(*channels).hex
    lengths = list(re.finditer(r"(?<![\w.-])([\d.]+)(px|rem)", value))
    steps = {"font-size": (1, 2), "line-height": (4, 6), "border-radius": (5, 8)}.get(name)
    if not lengths or not (steps or _SPACING.match(name)):
        return None
    length = random.choice(lengths)
    unit = 16 if length[2] == "rem" else 1
    now, step = float(length[1]) * unit, random.choice(steps or (5, 6, 8, 12, 16))
    return (
        *length.span(),
        f"{(now - step if now >= 2 * step and random.random() < 0.5 else now + step) / unit:g}{length[2]}",
    )


def at_fault(mistake: Mistake, faithful: Trial, changed: Trial) -> set[int]:
    """The elements whose style the mistake changes; none if it does not plainly show."""
    before, after = faithful.page, changed.page
    if len(before.elements) != len(after.elements) or len(before.texts) != len(after.texts):
        return set()
    if same_picture(faithful, changed):
        return set()
    runs = list(zip(before.texts, after.texts, strict=True))
    elements = list(zip(before.elements, after.elements, strict=True))
    if mistake.property in (*_PLACING, "line-height") or (
        _SPACING.match(mistake.property) and mistake.property != "font-size"
    ):
        seen = [(a.lines[0], b.lines[0]) for a, b in runs if a.lines and b.lines]
        seen += [
            (a.box, b.box) for a, b in elements if a.box and b.box and (a.picture or _painted(before.styles[a.style]))
        ]
        if all(a.distance(b) < MOVED for a, b in seen):
            return set()
    restyled = {
        n for n, (a, b) in enumerate(elements) if before.styles[a.style] != after.styles[b.style] or a.ink != b.ink
    }
    return restyled | {a.element for a, b in runs if before.styles[a.style] != after.styles[b.style]}


def _painted(style: dict[str, str]) -> bool:
    return any(name.startswith(("background-", "box-shadow")) or name.endswith("-color") for name in style)


def same_picture(one: Trial, other: Trial) -> bool:
    a, b = (Image.open(BytesIO(trial.png)).convert("RGB") for trial in (one, other))
    return a.size == b.size and ImageChops.difference(a, b).point(lambda step: 255 * (step > 2)).getbbox() is None
