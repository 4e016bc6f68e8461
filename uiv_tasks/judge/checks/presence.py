"""Structure: what is missing or extra."""

from collections import defaultdict

from uiv_tasks.judge.check import Check, Effect, LookOf
from uiv_tasks.judge.checks.icons import icon_name
from uiv_tasks.judge.finding import Finding, shortened
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.scene.design.roles import device_chrome
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.judge.scene.tree import Tree
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect

MISSING = Check("presence.missing", "structure", "missing", Effect.ABSENT_FROM_PAGE | Effect.MOVES, look=LookOf.ART)
EXTRA = Check("presence.extra", "structure", "extra", Effect.ABSENT_FROM_DESIGN | Effect.MOVES, look=LookOf.ART)
_ONE_MORE = "The {} has one more of these than the {}: {}. Does their number depend on data?"
MAX_ROWS = 12
"""More missing or extra parts than this are one row: the page is half built, or has much else on it."""


def check_missing(matching: Matching, things: list[Thing]) -> list[Finding]:
    sides = matching.sides
    layers, found = sides.layers, []
    kept = {up for pair in matching.pairs for up in layers.upward(pair.design.owner)}
    for layer, group in _parts(layers, sides.design.bounds, things, kept):
        box, what = Rect.around(thing.shown for thing in group), describe(sides, group, layer)
        host = host_of(matching, group[0], box)
        finding = Finding(MISSING, what, "absent", [host], fix=f"Add {what.replace('{}', '')} to {{}}.", changes=[])
        finding.layer, finding.design_boxes = layers.label(layer), [box]
        finding.page_boxes = [box.moved(*matching.shift(group[0], on_page=False))]
        finding.inferred = not any(isinstance(thing, Text) for thing in group)
        if (chrome := device_chrome(layers, sides.design.bounds, layer, box)) is not None:
            finding.layer = label = layers.label(chrome)
            finding.expected, finding.moves = f'"{label.name}"', ()
            finding.question = f'"{label.name}" looks like a part of the phone, which no page has. Rule it out?'
            finding.fix = (
                f'Rule it out in the recipe: rulings: [{{node: "{label.id}", ruling: "This is drawn by the phone."}}]'
            )
        elif len(group) > 1 and _has_like_siblings(sides, layer, kept):
            finding.question = _ONE_MORE.format("design", "page", what)
        found.append(finding)
    return _capped(found, "Build the parts of the design that are marked in annotated.png.")


def check_extra(matching: Matching) -> list[Finding]:
    dom, found = matching.sides.dom, []
    kept = {up for pair in matching.pairs for up in dom.upward(pair.page.owner)}
    for element, group in _parts(dom, matching.sides.page.bounds, matching.extra, kept):
        box, what = Rect.around(thing.shown for thing in group), describe(matching.sides, group, None)
        finding = Finding(EXTRA, "absent", what, [element], fix="Remove {}: the design does not have it.", changes=[])
        first, kind = group[0], dom.style_group(element)
        finding.design_boxes, finding.page_boxes = [box.moved(*matching.shift(first, on_page=True))], [box]
        finding.inferred = not any(isinstance(thing, Text) for thing in group)
        twins = sum(other in kept and dom.style_group(other) == kind for other in dom.children[dom.parents[element]])
        if element in kept and not isinstance(first, Text):
            name = first.drawn_by.removesuffix("-color") if first.side else "background or border"
            finding.fix = f"Remove the {name} of {{}}: the design does not have it."
        elif twins >= 2:
            finding.question, finding.group = _ONE_MORE.format("page", "design", what), kind
        found.append(finding)
    return _capped(found, "Remove what is marked in annotated.png, or rule it out.")


def host_of(matching: Matching, thing: Thing, box: Rect) -> int:
    """Return the element where something that is missing belongs."""
    dom, layers = matching.sides.dom, matching.sides.layers
    near = matching.neighbour(thing, on_page=False)
    if near is None:
        return dom.root or next((child for child in dom.children[0] if dom.elements[child].tag == "body"), 0)
    place = box.moved(*near.shift())
    branch = layers.common([thing.owner, near.design.owner])
    fellows = [pair.page.owner for pair in matching.pairs if layers.holds(branch, pair.design.owner)]
    widest = dom.common(fellows) if len(fellows) > 1 else dom.root
    core = place.grown(-min(place.w, place.h) / 4)

    def has_room(element: int) -> bool:
        return (room := dom.elements[element].box) is not None and room.contains(core, 1)

    host = next((up for up in dom.upward(near.page.owner) if up == widest or has_room(up)), dom.root)
    # An empty element that waits at the very place is a closer answer than what holds them all.
    filled = {up for pair in matching.pairs if dom.holds(host, pair.page.owner) for up in dom.upward(pair.page.owner)}
    for inner in dom.within(host)[1:]:
        if has_room(inner) and dom.holds(host, inner) and inner not in filled:
            host = inner
    return host


def _parts(tree: Tree, bounds: Rect, things: list[Thing], kept: set[int]) -> list[tuple[int, list[Thing]]]:
    """Gather things under the outermost branch that has nothing matched in it, or the box that holds them."""
    groups: dict[tuple[int, object], list[Thing]] = defaultdict(list)
    boxes: Grid[tuple[Rect, tuple[int, object]]] = Grid(bounds)
    for thing in sorted(things, key=lambda thing: -thing.shown.area):
        bare = [up for up in tree.upward(thing.owner) if up not in kept and up != 0]
        key: tuple[int, object] = (bare[-1], None) if bare else (thing.owner, thing.kind)
        key = next((held for rect, held in boxes.touching(thing.shown) if rect.contains(thing.shown, 1)), key)
        if bare and thing.kind in ("box", "picture"):
            boxes.add(thing.shown, (thing.shown, key))
        groups[key].append(thing)
    ordered = sorted(groups.items(), key=lambda entry: entry[0][0])
    return [(owner, sorted(group, key=lambda thing: thing.owner)) for (owner, _), group in ordered]


def describe(sides: Sides, group: list[Thing], layer: int | None) -> str:
    first = group[0]
    words = shortened(" ".join(thing.text for thing in group if isinstance(thing, Text)).replace("\u200b", " ").strip())
    if words:
        return f'"{words}"' if layer is None or len(group) == 1 else f'{sides.layers.label(layer).name} ("{words}")'
    box = Rect.around(thing.rect for thing in group)
    size = f"{round(box.w)}x{max(1, round(box.h))}"
    if first.art or len(group) > 1:
        name = "" if layer is None else f' "{icon_name(sides, layer)}"'
        return f"the {size} {first.kind if first.art else 'shape'}{name}"
    color = first.paint.fill if first.paint.fill.a or not first.paint.border else first.paint.border.color
    return f"a {size} {color.hex} {first.kind}"


def _has_like_siblings(sides: Sides, layer: int, kept: set[int]) -> bool:
    layers = sides.layers
    box, siblings = layers.boxes[layer], layers.children[layers.parents[layer]]
    sizes = [layers.boxes[other] for other in siblings if other in kept]
    return box is not None and sum(1 for size in sizes if size and abs(size.w - box.w) + abs(size.h - box.h) < 2) >= 2


def _capped(findings: list[Finding], fix: str) -> list[Finding]:
    if len({(finding.expected, finding.actual) for finding in findings}) <= MAX_ROWS:
        return findings
    findings.sort(key=lambda finding: -finding.design_boxes[0].area)
    rest, missing = findings[MAX_ROWS - 1 :], findings[0].check is MISSING
    summary = f"{len(rest)} more parts: " + shortened(", ".join(f.expected if missing else f.actual for f in rest))
    for finding in rest:
        finding.fix, finding.question, finding.group = fix, "", None
        finding.expected, finding.actual = (summary, "absent") if missing else ("absent", summary)
    return findings
