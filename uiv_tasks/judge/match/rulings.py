"""What people have ruled out: layers and selectors with their counterparts."""

from collections.abc import Iterator

from uiv_tasks.formats.difference import Exclusion
from uiv_tasks.formats.rules import Ruling
from uiv_tasks.judge.match.matching import Matching, UnmatchedArea
from uiv_tasks.judge.scene.page.lists import branches, why_no_data
from uiv_tasks.judge.scene.page.query import select
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect

COUNTERPART = 0.6  # the share of a thing that must lie at a ruled-out place to go with it


def rule_out(matching: Matching, rulings: list[Ruling]) -> Matching:
    """Take what the rulings on layers and selectors cover out of the matching, and count what is left."""
    layers, dom = matching.sides.layers, matching.sides.dom
    for exclusion, owners, on_page in covered(matching.sides, rulings):
        matching.exclusions.append(exclusion)
        for owner in owners:
            _take(matching, owner, dom.elements[owner].box if on_page else layers.boxes[owner], on_page=on_page)
    matching.count(len(matching.missing), len(matching.extra))
    pictured = sum(thing.kind == "text" for thing in matching.by_pixels)
    unread = sum(isinstance(p.page, Text) and not p.page.unseen and not p.page.type.family for p in matching.pairs)
    notes = {
        "The type of {} texts that one side draws as a picture: only their pixels were compared.": pictured,
        "The font really drawn for {} texts: the browser did not tell it.": unread,
    }
    matching.unchecked += [note.format(count) for note, count in notes.items() if count]
    return matching


def covered(sides: Sides, rulings: list[Ruling]) -> Iterator[tuple[Exclusion, list[int], bool]]:
    """Yield the layers or elements that each ruling names, and whether they are elements."""
    for ruling in rulings:
        if ruling.node:
            wanted = ruling.node.replace("-", ":")
            owners = [layer for layer, node in enumerate(sides.layers.nodes) if node.id == wanted]
            covers = f'layer "{sides.layers.label(owners[0]).name}" ({wanted})' if owners else f"layer {wanted}"
            yield Exclusion(ruling=ruling, covers=covers, matched=bool(owners)), owners, False
        if ruling.selector and ruling.only:
            yield *_content_of(sides, ruling, sorted(select(sides.dom, ruling.selector))), True
        elif ruling.selector:
            owners = sorted(select(sides.dom, ruling.selector))
            yield Exclusion(ruling=ruling, covers=f"selector {ruling.selector}", matched=bool(owners)), owners, True


def _content_of(sides: Sides, ruling: Ruling, lists: list[int]) -> tuple[Exclusion, list[int]]:
    """Layers have been given the page's content. A picture cannot be, so there the texts and pictures are left out."""
    dom, drawn = sides.dom, branches(sides.page)
    reasons = {element: why_no_data(dom, drawn, element) for element in lists}
    live = [drawn[element] for element in lists if not reasons[element]]
    covers = f"the words, pictures and number of rows in {ruling.selector}"
    if not sides.layered:
        covers = f"the texts and pictures in {ruling.selector}"
    exclusion = Exclusion(ruling=ruling, covers=covers, matched=bool(live))
    if lists and not live:
        exclusion.covers, exclusion.lapsed = f"selector {ruling.selector}", reasons[lists[0]]
    owners = {dom.holder(text.owner) for one in live for text in one.texts}
    owners |= {picture.owner for one in live for picture in one.pictures}
    return exclusion, [] if sides.layered else sorted(owners)


def _take(matching: Matching, owner: int, box: Rect | None, *, on_page: bool) -> None:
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
        return shared > COUNTERPART * thing.shown.area or (branch is not None and other_tree.holds(branch, thing.owner))

    mates += filter(opposite, others)
    others[:] = [thing for thing in others if not opposite(thing)]
    there = Rect.around(mate.shown for mate in mates) if mates else there
    matching.ignored_areas += [here, there]
    if on_page:
        matching.unmatched_areas += [
            UnmatchedArea(None, here, owner),
            *([UnmatchedArea(there, here, owner)] if mates else []),
        ]
    else:
        host = dom.common(mate.owner for mate in mates) if mates else dom.root
        matching.unmatched_areas += [
            UnmatchedArea(here, there, host, optional=not mates),
            *([UnmatchedArea(None, there, host)] if mates else []),
        ]
