"""Naming why a thing is drawn differently: a declaration that it has, and that nothing which looks right has."""

import re
from collections.abc import Iterator
from functools import cached_property

from uiv_tasks.judge.checks.drawn.verdict import DRAWN, Unlike
from uiv_tasks.judge.finding import Change, Finding, shortened
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides

_EFFECTS = dict.fromkeys(("filter", "clip-path", "mask-image", "transform", "scale", "rotate"), "none")
_EFFECTS["mix-blend-mode"] = "normal"
_ONLY_MOVES = re.compile(r"matrix\(1, 0, 0, 1, .*")
# These place the glyphs, or have a check of their own. Any other property of text may change how they are drawn.
_CLEARED = re.compile(
    r"color|font-(family|size|weight|style)|(letter|word|line|white)-.*|hyphens"
    r"|text-(align.*|indent|transform|wrap.*|shadow|rendering|size-adjust|decoration|decoration-line)"
)


class Culprits:
    def __init__(self, sides: Sides, alike: list[Pair]) -> None:
        self.sides, self.dom, self._alike = sides, sides.dom, alike

    def finding(self, pair: Pair, unlike: Unlike) -> Finding:
        """The row is named by a declaration if there is just one suspect. Either way all are offered as changes."""
        if unlike is Unlike.TYPEFACE:
            return self._other_file(pair)
        suspects = [one for one in self._declared(pair) if (one.property, one.actual) not in self._harmless]
        suspects = [one for one in suspects if (unlike is Unlike.UNDERLINE) == ("decoration" in one.property)]
        if unlike in (Unlike.PART, Unlike.SHAPE) and not suspects:
            suspects = list(self._clipping(pair))
        if len(suspects) == 1:
            (one,) = suspects
            fix = f"Set {one.property} to {one.expected} on {{}}: it is drawn differently ({unlike.value})."
            values = one.expected, shortened(one.actual)
            finding = Finding.for_pair(self.sides, pair, DRAWN, *values, label=one.property, fix=fix)
            finding.elements = list(one.elements)
        else:
            fix = f"Draw {{}} as the design does: compare the two crops. {_hint(pair, suspects)}".strip()
            finding = Finding.for_pair(self.sides, pair, DRAWN, "as in the design", unlike.value, fix=fix)
            finding.group = pair.page.kind
        finding.changes, finding.confidence = suspects, "MEDIUM"
        return finding

    def _other_file(self, pair: Pair) -> Finding:
        assert isinstance(pair.design, Text) and isinstance(pair.page, Text)
        wanted, drawn = pair.design.type, pair.page.type.family
        fix = f"Point the @font-face rule of {wanted.family} {wanted.weight} at its own file: {{}} is drawn in {drawn}."
        more = {"label": "font-family", "fix": fix, "changes": [], "confidence": "MEDIUM"}
        return Finding.for_pair(self.sides, pair, DRAWN, wanted.family, drawn, **more)

    @cached_property
    def _harmless(self) -> set[tuple[str, str]]:
        """What things that look right have too. A filter may well spare some of what it covers."""
        declared = (one for pair in self._alike for one in self._declared(pair))
        return {(one.property, one.actual) for one in declared if one.property not in _EFFECTS}

    def _declared(self, pair: Pair) -> Iterator[Change]:
        page, dom = pair.page, self.dom
        for up in dom.upward(page.owner):
            for name in sorted(_EFFECTS.keys() & dom.style(up).keys()):
                if not _ONLY_MOVES.fullmatch(value := dom.style(up)[name]):
                    yield Change((up,), name, value, _EFFECTS[name])
        runs = page.spans if isinstance(page, Text) else []
        css = {(name, value): run.owner for run in runs for name, value in run.type.css}
        yield from (Change((at,), *one, "initial") for one, at in css.items() if not _CLEARED.fullmatch(one[0]))

    def _clipping(self, pair: Pair) -> Iterator[Change]:
        """Yield the nearest element that clips it, if it reaches that element's edge."""
        for up in self.dom.upward(pair.page.owner):
            box, value = self.dom.elements[up].box, self.dom.style(up).get("overflow-x")
            if value and box and isinstance(pair.page, Text) and not box.grown(-0.5).contains(pair.page.rect):
                yield Change((up,), "overflow", value, "visible")
                return


def _hint(pair: Pair, suspects: list[Change]) -> str:
    if suspects:
        return f"Look at its {', '.join(dict.fromkeys(one.property for one in suspects))}."
    if isinstance(pair.page, Text):
        return "Look at its font's file, its pseudo-elements and what lies over it."
    return "Look at its file, its stroke-width and the styles of its parts."
