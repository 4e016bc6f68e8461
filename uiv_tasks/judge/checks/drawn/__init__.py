"""Every matched thing is also compared as drawn, on its own place, since no list of CSS properties is complete."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from uiv_tasks.judge.check import Effect
from uiv_tasks.judge.checks.colors import OPACITY
from uiv_tasks.judge.checks.displacement import Displacement
from uiv_tasks.judge.checks.drawn.culprit import Culprits
from uiv_tasks.judge.checks.drawn.shapes import shape_as_drawn
from uiv_tasks.judge.checks.drawn.surroundings import Surroundings
from uiv_tasks.judge.checks.drawn.text import text_as_drawn
from uiv_tasks.judge.checks.drawn.verdict import DRAWN, Unlike
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.model.geometry import X, Y

_EXPLAINED = "A row on it already says why it looks different."


def check_as_drawn(matching: Matching, known: list[Finding], displacement: Displacement) -> Iterator[Finding]:
    """Report what plainly looks different, where no row in `known` says why."""
    rows: dict[Pair | None, list[Finding]] = defaultdict(list)
    for finding in (finding for finding in known if not finding.minor and _changes_look(finding)):
        rows[finding.pair].append(finding)
    surroundings, unlike, alike = Surroundings(matching, known), dict[Pair, Unlike](), []
    for pair in (pair for pair in matching.shown if not (pair.pixels and pair.pixels.doubtful)):
        recolored = bool(rows[pair]) or surroundings.recolored(pair)
        if any(not (finding.has(Effect.RECOLORS) or finding.check is OPACITY) for finding in rows[pair]):
            DRAWN.excused(pair, _EXPLAINED)
            continue
        if surroundings.ruled_out(pair):
            DRAWN.cannot_tell(pair, "It reaches into what is ruled out.")
            continue
        compared = matching.sides, _in_own_place(matching, pair), surroundings, displacement.explains(pair)
        if isinstance(pair.page, Text):
            found: Iterator[Unlike] = (one for one in text_as_drawn(*compared) if not (recolored and one.follows_color))
        else:
            found = shape_as_drawn(*compared, recolored)
        if difference := next(found, None):
            unlike[pair] = difference
        else:
            alike.append(pair)
    culprits = Culprits(matching.sides, alike)
    yield from (culprits.finding(pair, difference) for pair, difference in unlike.items())


def _in_own_place(matching: Matching, pair: Pair) -> Pair:
    """A swapped thing is measured against the place that it has taken, where the design draws the other one."""
    if not any(pair in swap for swap in matching.swaps):
        return pair
    dx, dy = (pair.design.rect.centre(axis) - pair.expected.centre(axis) for axis in (X, Y))
    return replace(pair, expected=pair.expected.moved(dx, dy))


def _changes_look(finding: Finding) -> bool:
    """A wrong margin or role leaves a thing's look as it is. Lines that break elsewhere are followed by the words."""
    on_text = finding.check.id.startswith("text.") and finding.check.category == "dimensions"
    return finding.check.category in ("visual", "structure") or on_text or finding.has(Effect.CHANGES_DRAWING)
