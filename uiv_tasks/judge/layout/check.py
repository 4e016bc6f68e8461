"""From spans to findings: firm errors first, then the stretchy ones that nothing found so far explains."""

from collections import Counter
from collections.abc import Iterator

from uiv_tasks.judge.checks.about import about
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.layout.arrangement import check_arrangement
from uiv_tasks.judge.layout.blame import Blame
from uiv_tasks.judge.layout.blocks import Block, hang
from uiv_tasks.judge.layout.causes import Causes, void_in
from uiv_tasks.judge.layout.drift import drifting
from uiv_tasks.judge.layout.solids import solids
from uiv_tasks.judge.layout.spans import Gap, fixed_size, makeup
from uiv_tasks.judge.layout.tally import count_knock_ons, squares_merged
from uiv_tasks.judge.layout.text import check_lines, check_wrapping, line_heights_behind
from uiv_tasks.judge.layout.walk import Misalignment, NeighbourEdges, Walk
from uiv_tasks.judge.match.matching import UnmatchedArea
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import X, Y, px

NOTICEABLE = 0.95
"""From here up to the tolerance, a difference is listed as minor."""
MAX_MINOR = 8


def check_layout(sides: Sides, pairs: list[Pair], voids: list[UnmatchedArea], known: list[Finding]) -> list[Finding]:
    """`known` is what the other checks found; their knock-on counts are filled in here."""
    return _Layout(sides, pairs, voids, known).run()


class _Layout:
    def __init__(self, sides: Sides, pairs: list[Pair], voids: list[UnmatchedArea], known: list[Finding]) -> None:
        self.sides, self.dom, self.voids, self.known = sides, sides.dom, voids, known
        self.tolerance = sides.tolerances.length + 0.05
        self.findings: list[Finding] = []
        self.causes = Causes(sides.dom)
        wrong = {element for finding in known if finding.label == "icon" for element in finding.elements}
        self.solids = solids(sides, pairs, wrong)
        self.texts = [(p, p.design, p.page) for p in pairs if isinstance(p.design, Text) and isinstance(p.page, Text)]
        self.root = _root(sides)
        self._restyled = {e for f in known if f.label.startswith(("font-", "letter-")) for e in f.elements}
        self._blame: Blame | None = None
        self.spans: list[Gap] = []

    def run(self) -> list[Finding]:
        for finding in self.known:
            self.causes.add(finding.elements, finding.moves)
        reflows = self._arrange(hang(self.dom, self.root, self.solids))
        misalignments: list[Misalignment] = []
        for axis in (X, Y):
            walk = Walk(self.sides, axis)
            walk.visit(self.root, NeighbourEdges(None, None))
            self.spans += [span for span in walk.spans if not self._accounted_for(span)]
            misalignments += filter(self._astray, reversed(walk.misalignments))  # outermost first
        for text in self.texts:
            self._report(*check_lines(self.sides, *text))
        self._report(*self._rescaled_icons())
        wrong = [span for span in self.spans if abs(span.error) > self._tolerance(span)]
        claimed = {span for misalignment in misalignments for span in misalignment.spans}
        self._realign([misalignment for misalignment in misalignments if misalignment.certain])
        self._charge([span for span in wrong if span not in claimed and self._is_firm(span)])
        self._realign([misalignment for misalignment in misalignments if not misalignment.certain])
        # Small errors add up from a page's edge only while no large one lies among them.
        absent = [finding for finding in self.known if finding.label in ("missing", "extra")]
        disturbed = {axis for finding in (*absent, *self.findings, *reflows) for axis in finding.moves}
        disturbed |= {X} if self._restyled else set()
        self._charge(list(drifting(self.dom, [s for s in self.spans if s.axis not in disturbed], self.tolerance)))
        self._charge_unexplained(wrong, X)
        self._rewrap(reflows)
        self._charge_unexplained(wrong, Y)
        count_knock_ons([*self.known, *self.findings], self.solids, self.tolerance)
        return [*squares_merged(self.findings), *self._minor()]

    def _tolerance(self, span: Gap) -> float:
        """Beside text that is set wrongly, its side bearings and trailing spacing are wrong too."""
        restyled = span.axis == X and any(a.block.element in self._restyled for a in (span.before, span.after))
        return self.tolerance + 2 * restyled

    def _rescaled_icons(self) -> Iterator[Finding]:
        for block in self.solids:
            if block.pair and block.drawn_at != 1:
                size = max(block.box.w, block.box.h)
                sizes = px(round(size)), px(round(size * block.drawn_at))
                fix = f"Draw the icon in {{}} at {sizes[0]}: see its viewBox, padding, and background or mask size."
                yield about(self.sides, block.pair, "dimensions", "icon size", *sizes, fix=fix, changes=[])

    def _report(self, *findings: Finding) -> None:
        for finding in findings:
            self.findings.append(finding)
            self.causes.add(finding.elements, finding.moves)

    def _arrange(self, blocks: list[Block]) -> list[Finding]:
        """Report what is arranged otherwise. Returns the wrapping, which may yet turn out to have another cause."""
        reflows = []
        for block in blocks:
            if finding := check_arrangement(self.sides, block):
                block.vague = True
                if finding.label == "wrapping":
                    reflows.append(finding)
                else:
                    self._report(finding)
                    self.causes.add([block.element], (X, Y))
        return reflows

    def _astray(self, found: Misalignment) -> list[Gap]:
        return [span for span in found.spans if span.leads and abs(span.error) > self.tolerance]

    def _realign(self, misalignments: list[Misalignment]) -> None:
        """A keyword can fit by chance where the container itself has moved, for a reason that is already known."""
        votes = Counter((m.finding.label, m.finding.expected, m.finding.actual) for m in misalignments)

        def support(found: Misalignment) -> float:
            """How many things it would put right, with all that are like it."""
            alike = votes[found.finding.label, found.finding.expected, found.finding.actual]
            return alike * len(found.finding.page_boxes)

        for found in sorted(misalignments, key=support, reverse=True):
            leading = self._astray(found)
            outside = [
                (element, span.axis)
                for span in leading
                for element in makeup(self.dom, span).roomy
                if not self.dom.holds(found.container, element)
            ]
            moved = not found.certain and any(self.causes.reach(*room) for room in outside)
            if not moved and not self.blame.settled.issuperset(leading):
                self._report(found.finding)
            self.blame.settled.update(found.spans)

    def _accounted_for(self, span: Gap) -> bool:
        if abs(span.error) < 0.5 or span.is_size:
            return span.is_size and _is_thickness(span)
        if span.axis == Y and not makeup(self.dom, span).roomy and (found := line_heights_behind(self.sides, span)):
            self._report(*found)
            return True
        if self.voids and (void := void_in(self.dom, span, self.voids, self.tolerance)):
            if abs(span.error) > self.tolerance:
                self.causes.add([void.host, makeup(self.dom, span).top], (span.axis,))
            return True
        return False

    def _is_firm(self, span: Gap) -> bool:
        if span.is_size:
            whole_page = span.subject is self.root and self.dom.root == 0
            return not whole_page and fixed_size(self.dom, span.subject, span.axis) is not None
        unsure = any(
            anchor.vague or (anchor.block.vague and not anchor.block.children) for anchor in (span.before, span.after)
        )
        return not unsure and not makeup(self.dom, span).roomy

    @property
    def blame(self) -> Blame:
        self._blame = self._blame or Blame(self.sides, self.spans)
        return self._blame

    def _charge(self, spans: list[Gap]) -> None:
        for span in spans:
            if span not in self.blame.settled:
                self._report(self.blame.charge(span))

    def _charge_unexplained(self, wrong: list[Gap], axis: int) -> None:
        """Free space after a thing is never an error by itself: it is the space before the next, or a size."""
        soft = [
            s for s in wrong if s.axis == axis and s.leads and (s.displaced or abs(s.error) > self.tolerance + s.slack)
        ]

        told: set[object] = set()
        for span in sorted(soft, key=self._rank):
            # Like containers that spread their content wrongly, each by its own amount, have one mistake.
            place = (
                self.dom.style_group(makeup(self.dom, span).top),
                self.dom.style_group(span.subject.element),
                span.is_size,
            )
            if self.causes.explain(span) or self._keeps_its_shape(span):
                continue
            if place in told and not span.is_size and span not in self.blame.settled:
                self.findings[-1].knock_on += 1
                continue
            told.add(place)
            self._charge([span])

    def _rank(self, span: Gap) -> tuple[int, int]:
        """Likely causes before likely effects: a box that only hugs its content comes last, innermost first."""
        spacers, element = makeup(self.dom, span).spacers, span.subject.element
        if not span.is_size:
            return (1 if span.displaced or any(spacer.gain < 0 for spacer in spacers) else 3), element
        return (0, element) if spacers else (4, -element) if span.subject.children else (2, element)

    def _keeps_its_shape(self, span: Gap) -> bool:
        """A height that follows from a wrong width."""
        block = span.subject
        narrowed = self.causes.reach(block.element, X) and abs(block.actual.w - block.expected.w) > 1
        return span.is_size and span.axis == Y and self.dom.keeps_shape(block.element) and narrowed

    def _rewrap(self, reflows: list[Finding]) -> None:
        rewrapped = [(finding, finding.elements[0]) for finding in reflows]
        rewrapped += [(finding, text[2].owner) for text in self.texts if (finding := check_wrapping(self.sides, *text))]
        for finding, element in rewrapped:
            sideways = X in finding.moves and self.causes.reach(element, X)
            if not sideways and not (finding.moves == (Y,) and self.causes.reach(element, Y)):
                self._report(finding)
            self.causes.add([element], (Y,))

    def _minor(self) -> Iterator[Finding]:
        def plain(span: Gap) -> bool:
            blocks = (span.before.block, span.after.block)
            return not any(block.pair and block.pair.by_ink or (span.axis == X and block.give[X]) for block in blocks)

        small = [
            s for s in self.spans if NOTICEABLE <= abs(s.error) <= self.tolerance and plain(s) and self._is_firm(s)
        ]
        count = 0
        for span in small:
            if span not in self.blame.settled and count < MAX_MINOR:
                finding = self.blame.charge(span)
                finding.minor, count = True, count + 1
                if finding.expected != finding.actual:
                    yield finding


def _root(sides: Sides) -> Block:
    expected, actual = sides.design.bounds, sides.page.bounds
    if sides.dom.root == 0 and expected.h <= actual.h == sides.dom.page.viewport[1]:
        actual = actual._replace(h=expected.h)  # no page can be shorter than its viewport
    pair = Pair(sides.design.canvas, sides.page.canvas, expected, actual)
    return Block(sides.dom.root, "box", sides.page.bounds, pair, actual, expected)


def _is_thickness(span: Gap) -> bool:
    """How thick a line is, is checked with its paint."""
    pair = span.subject.pair
    lines = pair is not None and pair.design.kind == pair.page.kind == "line"
    return lines and span.subject.actual.size(span.axis) <= span.subject.actual.size(1 - span.axis)
