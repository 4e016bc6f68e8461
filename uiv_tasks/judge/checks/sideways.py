"""Layout: a page that scrolls sideways, which no picture of its viewport shows."""

from uiv_tasks.judge.check import Check
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.model.geometry import Rect, X, px

SCROLLS = Check("page.scrolls-sideways", "layout", "page width")


def check_sideways_scroll(matching: Matching, known: list[Finding]) -> list[Finding]:
    sides, dom = matching.sides, matching.sides.dom
    width, scrolled = dom.page.viewport[0], dom.page.scroll_width
    if dom.root or not SCROLLS.decided(
        matching.canvas,
        scrolled - width > sides.tolerances.length,
        width,
        scrolled,
        sides.tolerances.length,
        key="length",
    ):
        return []
    if "HORIZONTAL" in sides.layers.nodes[0].overflow_direction or _viewport_clips(dom):
        SCROLLS.excused(matching.canvas, "The design scrolls sideways too, or the page hides what sticks out.")
        return []
    beyond = _sticking_out(dom, width + sides.tolerances.length)
    kept = [
        e
        for e, box in beyond.items()
        if not any(area.contains(box.clipped(sides.page.bounds), 1) for area in matching.ignored_areas)
    ]
    if beyond and not kept:
        SCROLLS.excused(matching.canvas, "Only what is ruled out sticks out.")
        return []
    element = next(iter(kept), dom.root)
    finding = Finding.for_pair(sides, matching.canvas, SCROLLS, px(width), px(scrolled), elements=[element], changes=[])
    finding.fix = f"Keep {{}} within the page, which now scrolls {px(scrolled - width)} sideways."
    if sized := dom.set_size(element, X):
        name, value = sized
        finding.changes = [Change((element,), name, px(value), "none" if name == "max-width" else "auto")]
    # A wrong width, gap or direction is the likelier cause, and mending it ends the scrolling too.
    causes = [other for other in known if X in other.moves and not other.minor and _related(dom, other, element)]
    if causes:
        SCROLLS.excused(matching.canvas, f"The row for {causes[0].label} explains it.")
    return [] if causes else [finding]


def _viewport_clips(dom: Dom) -> bool:
    """The root's overflow, or else the body's, is the viewport's."""
    bodies = [child for child in dom.children[0] if dom.elements[child].tag == "body"]
    stated = (overflow for element in (0, *bodies) if (overflow := dom.style(element).get("overflow-x")))
    return next(stated, "") in ("hidden", "clip")


def _sticking_out(dom: Dom, limit: float) -> dict[int, Rect]:
    """Return the outermost elements that reach past the page's end, or else those whose text does."""
    right_to_left = any(dom.style(element).get("direction") == "rtl" for element in (0, *dom.children[0]))
    boxes = [(element, entry.box) for element, entry in enumerate(dom.elements) if entry.box]
    boxes += [(run.element, line) for run in dom.page.texts for line in run.lines]
    found: dict[int, Rect] = {}
    for element, box in boxes:
        shown = box.clipped(dom.elements[element].clip or box)
        if shown.w and (shown.x < -1 if right_to_left else shown.right > limit):
            around = list(dom.upward(element))
            if not any(up in found or dom.style(up).get("position") == "fixed" for up in around):
                found[element] = box
    return found


def _related(dom: Dom, finding: Finding, element: int) -> bool:
    return any(
        dom.holds(dom.parents[other], element) or dom.holds(element, other) for other in finding.elements if other
    )
