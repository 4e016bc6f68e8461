"""Structure, against a design that is only a picture: what was not found in it, and what it paints besides."""

from collections import defaultdict
from collections.abc import Iterator

from uiv_tasks.judge.check import Check
from uiv_tasks.judge.checks.presence import EXTRA, MISSING
from uiv_tasks.judge.checks.visibility import HIDDEN
from uiv_tasks.judge.finding import Finding, shortened
from uiv_tasks.judge.match.matching import Matching, SparePaint, UnmatchedArea
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.model.geometry import Rect

EDGE = Check("presence.edge", "visual", "edge", inferred=True)
MAX_MISSING = 6  # more places than this that lack something are one row
SIZE_STEP = 6  # pixels: like elements that lack patches of about one size share a row


def check_spare_paint(matching: Matching) -> Iterator[Finding]:
    for doubtful in (True, False):
        yield from _extra(matching, [t for t in matching.extra if (t in matching.out_of_view) == doubtful], doubtful)
    yield from (_absent(patch.host, patch.unseen, [patch]) for patch in matching.spare if patch.doubtful)
    dom, certain = matching.sides.dom, [patch for patch in matching.spare if not patch.doubtful]
    matching.unmatched_areas += [UnmatchedArea(patch.design, patch.page, patch.host) for patch in certain]
    hosts: dict[tuple[int, str], list[SparePaint]] = defaultdict(list)
    for patch in certain:
        hosts[patch.host, patch.unseen].append(patch)
    findings = [_absent(*host, patches) for host, patches in hosts.items()]
    alike: dict[object, Finding] = {}
    for finding in findings:
        size = [n // SIZE_STEP for n in finding.design_boxes[0][2:] if finding.check is MISSING]
        kind = dom.style_group(finding.elements[0]), finding.actual, *size
        finding.expected = alike.setdefault(kind, finding).expected
    if len(alike) > MAX_MISSING:
        findings = [_absent(dom.common(host for host, _ in hosts), "", [p for held in hosts.values() for p in held])]
    yield from findings


def _extra(matching: Matching, things: list[Thing], doubtful: bool) -> Iterator[Finding]:
    """Report each branch of the page in which nothing was found."""
    dom = matching.sides.dom
    alive = {up for pair in matching.pairs for up in dom.upward(pair.page.owner)} | {dom.root}
    branches: dict[int, list[Thing]] = defaultdict(list)
    for thing in things:
        branches[next(up for up in dom.upward(thing.owner) if {up, dom.parents[up]} & alive)].append(thing)
    for element, held in branches.items():
        rect, first = Rect.around(thing.shown for thing in held), held[0]
        words = " ".join(thing.text for thing in held if isinstance(thing, Text))
        matching.unmatched_areas.append(UnmatchedArea(None, rect, element))
        finding = Finding(EXTRA, "nothing", shortened(words) or f"{first.kind} of {_size(rect)}", [element], changes=[])
        finding.fix = "Remove {}, or make it look as in the design: nothing like it was found there."
        if first.side and not words:
            finding.fix = f"Remove the {first.side} border of {{}}."
        finding.design_boxes, finding.page_boxes = [rect.moved(*matching.shift(first, on_page=True))], [rect]
        finding.doubtful, finding.inferred = doubtful, True
        yield finding


def _absent(host: int, unseen: str, patches: list[SparePaint]) -> Finding:
    rect = Rect.around(patch.design for patch in patches)
    if unseen == SparePaint.UNEDGED:
        finding = Finding(EDGE, "a visible edge", unseen, [host], fix="Give {} the design's fill, border or shadow.")
    else:
        what, place = f"something of {_size(rect)}", f"{round(rect.x)}, {round(rect.y)}"
        fix = f"{'Show' if unseen else 'Complete'} {{}}: the design has {what} at {place}."
        finding = Finding(HIDDEN if unseen else MISSING, what, unseen or "nothing", [host], fix=fix)
    finding.design_boxes, finding.page_boxes = [p.design for p in patches], [p.page for p in patches]
    finding.changes, finding.doubtful, finding.inferred = [], patches[0].doubtful, True
    return finding


def _size(rect: Rect) -> str:
    return f"{round(rect.w)}x{round(rect.h)}px"
