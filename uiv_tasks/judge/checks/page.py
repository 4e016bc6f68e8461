"""Structure: whether this is the design's page at all. A wrong page is one row, not three hundred."""

from uiv_tasks.judge.check import Check, LookOf, Threshold
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.matching import Matching

ALMOST_NOTHING = Threshold(0.2, "With a smaller share of the texts found, this is another page.")
ENOUGH = Threshold(5, "Fewer texts than this do not tell one page from another.")
SAME_PAGE = Check("page.same-page", "structure", "page", thresholds=(ALMOST_NOTHING, ENOUGH), look=LookOf.PAGE)


def check_same_page(matching: Matching) -> Finding | None:
    """Judge by words, since plain boxes can be found almost anywhere."""
    sides, coverage = matching.sides, matching.coverage
    texts = [pair for pair in matching.pairs if pair.design.kind == "text"]
    found, title = sum(pair.sure and not pair.page.unseen for pair in texts), sides.dom.page.title
    on_title = f' on "{title}"' if title else ""
    if sides.layered:
        total, half_built = len(texts) + sum(thing.kind == "text" for thing in matching.missing), False
        expected, actual = f'the design "{sides.layers.label(0).name}", with {total} texts', f"of them found{on_title}"
        named = "`steps` and the design's node"
    else:
        # A picture does not say which of its unmatched patches are texts.
        on_page = found + sum(thing.kind == "text" for thing in (*matching.extra, *(p.page for p in matching.changed)))
        total = max(on_page, found + coverage.design - coverage.design_matched)
        half_built = 0 < 2 * ALMOST_NOTHING * on_page <= found
        expected, actual = "the design", f"of {on_page} texts{on_title} are in it"
        named = "`steps`, the design and its `scale`"
    wrong = total >= ENOUGH and found < ALMOST_NOTHING * total and not half_built
    if not SAME_PAGE.decided(matching.canvas, wrong, f"{total} texts", f"{found} found", ALMOST_NOTHING):
        return None
    coverage.design_matched = coverage.page_matched = sum(pair.sure for pair in texts)
    matching.unchecked = ["Everything else: too little matches to compare."]
    fix = f"Check that `url`, {named} name the same screen. If they do, build the page."
    actual = f"almost nothing matches: {found} {actual}"
    return Finding.for_pair(sides, matching.canvas, SAME_PAGE, expected, actual, fix=fix, changes=[], stated=True)
