"""What people have ruled out: layers and selectors with their counterparts, and single differences."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from uiv_tasks.formats.difference import Difference, Exclusion
from uiv_tasks.formats.rules import Ruling
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.matching import Matching, UnmatchedArea
from uiv_tasks.judge.scene.page.query import select
from uiv_tasks.judge.scene.things import Thing
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect

Row = tuple[Finding, Difference]


@dataclass
class RuledOut:
    exclusions: list[Exclusion] = field(default_factory=list)
    voids: list[UnmatchedArea] = field(default_factory=list)
    areas: list[Rect] = field(default_factory=list)
    """On either side, where pixels are not to be compared."""


def rule_out(matching: Matching, rulings: list[Ruling]) -> RuledOut:
    """Take what the rulings on layers and selectors cover out of the matching."""
    layers, dom, ruled = matching.sides.layers, matching.sides.dom, RuledOut()
    for exclusion, owners, on_page in covered(matching.sides, rulings):
        ruled.exclusions.append(exclusion)
        for owner in owners:
            _take(matching, owner, dom.elements[owner].box if on_page else layers.boxes[owner], ruled, on_page=on_page)
    return ruled


def covered(sides: Sides, rulings: list[Ruling]) -> Iterator[tuple[Exclusion, list[int], bool]]:
    """For each ruling on a layer or a selector: the layers or elements that it names, and whether they are elements."""
    for ruling in rulings:
        if ruling.node:
            wanted = ruling.node.replace("-", ":")
            owners = [layer for layer, node in enumerate(sides.layers.nodes) if node.id == wanted]
            covers = f'layer "{sides.layers.label(owners[0]).name}" ({wanted})' if owners else f"layer {wanted}"
            yield Exclusion(ruling=ruling, covers=covers, matched=bool(owners)), owners, False
        if ruling.selector:
            owners = sorted(select(sides.dom, ruling.selector))
            yield Exclusion(ruling=ruling, covers=f"selector {ruling.selector}", matched=bool(owners)), owners, True


def _take(matching: Matching, owner: int, box: Rect | None, ruled: RuledOut, *, on_page: bool) -> None:
    dom = matching.sides.dom
    tree, other_tree = (dom, matching.sides.layers) if on_page else (matching.sides.layers, dom)
    own, others = (matching.extra, matching.missing) if on_page else (matching.missing, matching.extra)
    pairs = [pair for pair in matching.pairs if tree.holds(owner, (pair.page if on_page else pair.design).owner)]
    taken = set(pairs)
    matching.pairs[:] = [pair for pair in matching.pairs if pair not in taken]
    inside = [thing for thing in own if tree.holds(owner, thing.owner)]
    own[:] = [thing for thing in own if not tree.holds(owner, thing.owner)]
    rects = [*([box] if box else []), *(thing.shown for thing in inside)]
    if not rects:
        return
    here = Rect.around(rects)
    shift = matching.shift(Thing("box", owner, here, here, ()), on_page=on_page)
    there = here.moved(*shift)
    mates = [pair.design if on_page else pair.page for pair in pairs]
    # The counterpart is the branch that holds what was matched, if it holds nothing else that is.
    branch = other_tree.common(mate.owner for mate in mates) if mates else None
    if branch is not None and any(
        other_tree.holds(branch, (p.design if on_page else p.page).owner) for p in matching.pairs
    ):
        branch = None

    def opposite(thing: Thing) -> bool:
        shared = thing.shown.clipped(there).area
        return shared > 0.6 * thing.shown.area or (branch is not None and other_tree.holds(branch, thing.owner))

    mates += filter(opposite, others)
    others[:] = [thing for thing in others if not opposite(thing)]
    there = Rect.around(mate.shown for mate in mates) if mates else there
    ruled.areas += [here, there]
    if on_page:
        ruled.voids += [UnmatchedArea(None, here, owner), *([UnmatchedArea(there, here, owner)] if mates else [])]
    else:
        host = dom.common(mate.owner for mate in mates) if mates else dom.root
        ruled.voids += [
            UnmatchedArea(here, there, host, optional=not mates),
            *([UnmatchedArea(None, there, host)] if mates else []),
        ]


def rule_on_rows(rows: list[Row], rulings: list[Ruling]) -> tuple[list[Row], list[Exclusion]]:
    """A ruling on one difference holds only while the page has the value that was ruled on."""
    exclusions, kept = [], list(rows)
    for ruling in (ruling for ruling in rulings if ruling.difference):
        named = [row for row in rows if row[1].id == ruling.difference and ruling.actual in (None, row[1].actual)]
        kept = [row for row in kept if not any(row is other for other in named)]
        told = "".join(f": {row[1].property} is {row[1].actual}, not {row[1].expected}" for row in named)
        exclusions.append(Exclusion(ruling=ruling, covers=f"difference {ruling.difference}{told}", matched=bool(named)))
    return kept, exclusions
