"""Structure: what the page has, but hides, cuts off or shows in another thing's place."""

from collections import defaultdict
from collections.abc import Iterator

from uiv_tasks.judge.check import Check, Effect
from uiv_tasks.judge.checks.displacement import Displacement
from uiv_tasks.judge.checks.icons import thing_name
from uiv_tasks.judge.checks.presence import describe
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.measure.pixels import FAINT
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y

HIDDEN = Check("visibility.hidden", "structure", "hidden", Effect.MOVES)
CUT_OFF = Check("visibility.cut-off", "structure", "visible part")
SWAPPED = Check("visibility.swapped", "structure", "order", Effect.MOVES)
PLAIN_TEXT = 4 * FAINT  # steps of 255 by which a text that plainly shows stands out
_REMEDIES = {"opacity: 0": ("opacity", "0", "1"), "visibility: hidden": ("visibility", "hidden", "visible")}


def is_hidden(sides: Sides, pair: Pair) -> bool:
    """Return whether the page has it without showing it. Text under a picture is known by its lack of ink."""
    if pair.design.unseen or not isinstance(pair.page, Text) or pair.page.unseen:
        return bool(pair.page.unseen)
    if pair.page.shown != pair.page.rect or pair.design.shown != pair.design.rect:
        return False
    if sides.actual.contrast(pair.actual) >= FAINT or sides.expected.contrast(pair.expected) <= PLAIN_TEXT:
        return False
    color, behind = pair.page.type.color, pair.page.backdrop
    return not (color and behind and color.over(behind).distance(behind) < FAINT)


def check_hidden(sides: Sides, pairs: list[Pair]) -> Iterator[Finding]:
    dom = sides.dom
    groups: dict[tuple[int, str], list[Pair]] = defaultdict(list)
    for pair in pairs:
        reason = pair.page.unseen or "covered"
        name, value, _ = _REMEDIES.get(reason, ("", "", ""))
        hiding = [up for up in dom.upward(pair.page.owner) if dom.style(up).get(name) == value]
        groups[hiding[-1] if hiding else pair.page.owner, reason].append(pair)
    for (element, reason), group in groups.items():
        what = describe(sides, [pair.design for pair in group], group[0].design.owner)
        finding = Finding.for_pair(sides, group[0], HIDDEN, what, f"hidden ({reason})", elements=[element], changes=[])
        finding.fix = f"Make {{}} visible: it is in the page, but hidden ({reason})."
        if remedy := _REMEDIES.get(reason):
            finding.fix, finding.changes = f"Set {remedy[0]} to {remedy[2]} on {{}}.", [Change((element,), *remedy)]
        yield finding


def fold_into_hidden(matching: Matching, hidden: list[Pair], findings: list[Finding]) -> list[Thing]:
    """Of what has `display: none` only the words are measured. The rest of its layer belongs to the same row.

    Returns what is still missing.
    """
    layers, gone = matching.sides.layers, [pair for pair in hidden if pair.page.unseen == "display: none"]
    if not gone:
        return matching.missing
    kept = {up for pair in set(matching.pairs).difference(gone) for up in layers.upward(pair.design.owner)}
    rows = {finding.elements[0]: finding for finding in findings}
    parts: dict[int, Finding] = {}
    for pair in gone:
        bare = [up for up in layers.upward(pair.design.owner) if up not in kept and up != 0]
        # With more words missing, the layer is more than what the page hides.
        more = bare and any(isinstance(t, Text) and layers.holds(bare[-1], t.owner) for t in matching.missing)
        if bare and not more and pair.page.owner in rows:
            parts[bare[-1]] = rows[pair.page.owner]
    left = []
    for thing in matching.missing:
        if row := next((parts[up] for up in layers.upward(thing.owner) if up in parts), None):
            row.design_boxes[0] = Rect.around([row.design_boxes[0], thing.shown])
            row.page_boxes[0] = Rect.around([row.page_boxes[0], matching.across(thing, on_page=False)])
        else:
            left.append(thing)
    return left


def check_clipping(matching: Matching, displacement: Displacement) -> Iterator[Finding]:
    """Report what the page covers or cuts off, beyond what its shift against the cutting edge explains."""
    sides = matching.sides
    if not sides.layered:
        return
    mostly_shown = (p for p in matching.placed if not p.design.unseen and p.design.shown.area > p.design.rect.area / 2)
    yield from check_hidden(
        sides, [pair for pair in mostly_shown if pair.page.unseen and not displacement.explains(pair)]
    )
    for pair in (pair for pair in matching.shown if "box" != pair.design.kind == pair.page.kind):
        for axis, size in ((X, "wide"), (Y, "high")):
            design, page = pair.design, pair.page
            lost = [thing.rect.size(axis) - thing.shown.size(axis) for thing in (design, page)]
            leeway = sides.tolerances.length + 1 + abs(design.rect.size(axis) - page.rect.size(axis))
            if isinstance(page, Text) and axis == Y:
                leeway += max(0, page.type.line_height - page.type.size)
            if any(lost) and CUT_OFF.differs(
                pair, lost[0], lost[1], leeway + displacement.of(pair, axis), key="length"
            ):
                values = [f"{round(thing.shown.size(axis))}px {size}" for thing in (design, page)]
                more = lost[1] > lost[0]
                fix = "Show all of {}: it is clipped or covered." if more else "Clip {} as the design does."
                yield Finding.for_pair(sides, pair, CUT_OFF, *values, fix=fix, changes=[])


def check_swaps(matching: Matching) -> Iterator[Finding]:
    for swap in (swap for swap in matching.swaps if all(pair in matching.pairs for pair in swap)):
        names = [thing_name(matching.sides, pair.design) for pair in swap]
        finding = Finding.for_pair(matching.sides, swap[0], SWAPPED, ", ".join(names[::-1]), ", ".join(names))
        finding.elements, finding.fix, finding.changes = [pair.page.owner for pair in swap], "Swap {}.", []
        finding.design_boxes, finding.page_boxes = [pair.design.rect for pair in swap], [pair.actual for pair in swap]
        yield finding
