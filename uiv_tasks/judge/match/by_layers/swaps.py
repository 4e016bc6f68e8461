"""Two things in different containers that have changed places."""

from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Kind

MOVED = 12  # pixels from its place, beyond what drift explains
OPPOSITE = 4  # two moves that cancel to within so many pixels are one swap


def swapped_texts(matching: Matching) -> None:
    _unswap(matching, "text")


def swapped_icons(matching: Matching) -> None:
    _unswap(matching, "icon")


def _unswap(matching: Matching, kind: Kind) -> None:
    """Note each swap, and let each of the two be measured against the place that it has taken."""
    dom = matching.sides.dom
    moved = {pair: max(map(abs, pair.shift())) > MOVED for pair in matching.pairs}
    astray = [pair for pair in matching.pairs if moved[pair] and pair.design.kind == kind]
    if len(astray) < 2:
        return
    settled = {up for pair in matching.pairs if not moved[pair] for up in dom.upward(pair.page.owner)}
    homes: Grid[Pair] = Grid(matching.sides.design.bounds)
    for pair in astray:
        homes.add(pair.expected, pair)
    for one in astray:
        for other in homes.touching(one.actual):
            opposite = all(abs(a + b) <= OPPOSITE for a, b in zip(one.shift(), other.shift(), strict=True))
            if one.page.owner < other.page.owner and opposite and _in_other_containers(dom, one, other, settled):
                matching.swaps.append((one, other))
                for pair in (one, other):
                    pair.expected = pair.expected.moved(*pair.shift())


def _in_other_containers(dom: Dom, one: Pair, other: Pair, settled: set[int]) -> bool:
    """Swapped siblings are a matter of their parent's order; these each have neighbours that stayed."""
    top = dom.common([one.page.owner, other.page.owner])
    return all(
        any(up in settled and not dom.holds(up, top) for up in dom.upward(dom.parents[pair.page.owner]))
        for pair in (one, other)
    )
