"""Structure: what is missing or extra."""

from collections import defaultdict

from uiv_tasks.judge.checks.about import legacy
from uiv_tasks.judge.checks.icons import icon_name
from uiv_tasks.judge.finding import Finding, shortened
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.scene.grid import Grid
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.judge.scene.tree import Tree
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect, X, Y

_DEVICE_CHROME = ("statusbar", "homeindicator", "homebar")
MAX_ROWS = 12
"""More missing or extra parts than this are one row: the page is half built, or has much else on it."""


def check_missing(matching: Matching, things: list[Thing]) -> list[Finding]:
    sides = matching.sides
    layers, found = sides.layers, []
    kept = {up for pair in matching.pairs for up in layers.upward(pair.design.owner)}
    for layer, group in _parts(layers, sides.design.bounds, things, kept):
        box, what = Rect.around(thing.shown for thing in group), describe(sides, group, layer)
        host = host_of(matching, group[0], box)
        finding = legacy(
            category="structure", property="missing", expected=what, actual="absent", elements=[host], changes=[],
            fix=f"Add {what.replace('{}', '')} to {{}}.", layer=layers.label(layer), moves=(X, Y), design_boxes=[box],
            page_boxes=[box.moved(*matching.shift(group[0], on_page=False))],
        )  # fmt: skip
        if (chrome := _device_chrome(sides, layer, box)) is not None:
            finding.layer = label = layers.label(chrome)
            finding.expected, finding.moves = f'"{label.name}"', ()
            finding.question = f'"{label.name}" looks like a part of the phone, which no page has. Rule it out?'
            finding.fix = (
                f'Rule it out in the recipe: rulings: [{{node: "{label.id}", ruling: "This is drawn by the phone."}}]'
            )
        elif len(group) > 1 and _has_like_siblings(sides, layer, kept):
            finding.question = (
                f"The design has one more of these than the page: {what}. Does their number depend on data?"
            )
        found.append(finding)
    return _capped(found, "missing", "Build the parts of the design that are marked in annotated.png.")


def check_extra(matching: Matching, things: list[Thing]) -> list[Finding]:
    dom, found = matching.sides.dom, []
    kept = {up for pair in matching.pairs for up in dom.upward(pair.page.owner)}
    for element, group in _parts(dom, matching.sides.page.bounds, things, kept):
        box, what = Rect.around(thing.shown for thing in group), describe(matching.sides, group, None)
        finding = legacy(
            category="structure", property="extra", expected="absent", actual=what, elements=[element], changes=[],
            fix="Remove {}: the design does not have it.", moves=(X, Y), page_boxes=[box],
            design_boxes=[box.moved(*matching.shift(group[0], on_page=True))],
        )  # fmt: skip
        twins = [
            other
            for other in dom.children[dom.parents[element]]
            if other in kept and dom.style_group(other) == dom.style_group(element)
        ]
        if element in kept and not isinstance(group[0], Text):
            name = (
                f"border-{group[0].side}"
                if group[0].drawn_by.startswith("border-") and group[0].side
                else group[0].drawn_by
            )
            finding.fix = (
                f"Remove the {name if group[0].side else 'background or border'} of {{}}: the design does not have it."
            )
        elif len(twins) >= 2:
            finding.question = (
                f"The page has one more of these than the design: {what}. Does their number depend on data?"
            )
            finding.group = dom.style_group(element)
        found.append(finding)
    return _capped(found, "extra", "Remove what is marked in annotated.png, or rule it out.")


def host_of(matching: Matching, thing: Thing, box: Rect) -> int:
    """The element where something that is missing belongs."""
    dom, layers = matching.sides.dom, matching.sides.layers
    near = matching.neighbour(thing, on_page=False)
    if near is None:
        return (
            next((child for child in dom.children[0] if dom.elements[child].tag == "body"), 0)
            if dom.root == 0
            else dom.root
        )
    place = box.moved(*near.shift())
    branch = layers.common([thing.owner, near.design.owner])
    fellows = [pair.page.owner for pair in matching.pairs if layers.holds(branch, pair.design.owner)]
    widest = dom.common(fellows) if len(fellows) > 1 else dom.root
    core = place.grown(-min(place.w, place.h) / 4)
    host = next(
        (
            up
            for up in dom.upward(near.page.owner)
            if up == widest or ((room := dom.elements[up].box) and room.contains(core, 1))
        ),
        dom.root,
    )
    # An empty element that waits at the very place is a closer answer than what holds them all.
    filled = {up for pair in matching.pairs if dom.holds(host, pair.page.owner) for up in dom.upward(pair.page.owner)}
    for inner in dom.within(host)[1:]:
        room = dom.elements[inner].box
        if room and room.contains(core, 1) and dom.holds(host, inner) and inner not in filled:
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
    return [
        (owner, sorted(group, key=lambda thing: thing.owner))
        for (owner, _), group in sorted(groups.items(), key=lambda entry: entry[0][0])
    ]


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


def _device_chrome(sides: Sides, layer: int, box: Rect) -> int | None:
    layers, frame = sides.layers, sides.design.bounds
    if frame.w > 1100:
        return None
    names = {
        up: "".join(filter(str.isalpha, (layers.label(up).name + layers.component(up)).lower()))
        for up in layers.upward(layer)
    }
    named = [up for up, name in names.items() if up and any(word in name for word in _DEVICE_CHROME)]
    bar = box.h <= 6 and 100 <= box.w <= 160 and box.bottom > frame.h - 24 and abs(box.centre(X) - frame.centre(X)) < 4
    return (
        named[-1]
        if named
        else layer
        if bar or (box.bottom <= 54 and box.w > 0.7 * frame.w and frame.w <= 480 < frame.h)
        else None
    )


def _has_like_siblings(sides: Sides, layer: int, kept: set[int]) -> bool:
    layers = sides.layers
    box, siblings = layers.boxes[layer], layers.children[layers.parents[layer]]
    sizes = [layers.boxes[other] for other in siblings if other in kept]
    return box is not None and sum(1 for size in sizes if size and abs(size.w - box.w) + abs(size.h - box.h) < 2) >= 2


def _capped(findings: list[Finding], name: str, fix: str) -> list[Finding]:
    if len({(finding.expected, finding.actual) for finding in findings}) <= MAX_ROWS:
        return findings
    findings.sort(key=lambda finding: -finding.design_boxes[0].area)
    rest = findings[MAX_ROWS - 1 :]
    summary = f"{len(rest)} more parts: " + shortened(
        ", ".join(f.expected if name == "missing" else f.actual for f in rest)
    )
    for finding in rest:
        finding.fix, finding.question, finding.group = fix, "", None
        finding.expected, finding.actual = (summary, "absent") if name == "missing" else ("absent", summary)
    return findings
