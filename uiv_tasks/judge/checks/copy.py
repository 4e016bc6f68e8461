"""Structure: the words."""

import re
from collections.abc import Iterator
from os.path import commonprefix

from uiv_tasks.judge.checks.about import about
from uiv_tasks.judge.finding import QUOTE_LIMIT, Change, Finding, shortened
from uiv_tasks.judge.match.by_layers.regroup import letters
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import X, Y

SEAM = "\u200b"
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_DATE = re.compile(rf"(?=.*\d)({_MONTH}|[ap]m|st|nd|rd|th|at|[\d\W])+", re.IGNORECASE)
_EMAIL = re.compile(r"\S+@\S+\.\w+")
_PERSON = re.compile(r"([A-Z][a-z'’.-]+ ){1,2}[A-Z][a-z'’.-]+")
_PERSONAL = re.compile(r"name|user|author|customer|profile|person|owner|member", re.IGNORECASE)


def check_copy(sides: Sides, pair: Pair, design: Text, page: Text) -> Iterator[Finding]:
    ours, theirs = design.text, page.text
    if _same_words(ours, theirs) or _both_truncated(sides, design, page):
        return
    ours, theirs = ours.replace(SEAM, " ").strip(), theirs.replace(SEAM, " ").strip()
    expected, actual = _excerpts(" ".join(ours.split()), " ".join(theirs.split()))
    if ours.lower() == theirs.lower() and design.type.case != page.type.case:
        changes = [Change((page.owner,), "text-transform", page.type.case, design.type.case)]
        fix = f'Set text-transform to {design.type.case} on {{}}, so that it reads "{expected}".'
        values = design.type.case, page.type.case
        yield about(sides, pair, "visual", "text-transform", *values, fix=fix, changes=changes, moves=(X,))
        return
    names = " ".join([sides.layers.label(design.owner).name, *sides.dom.elements[page.owner].attrs.values()])
    question = ""
    if _looks_like_data(ours, theirs, names):
        question = f'The design says "{expected}" and the page "{actual}". Is this data that may differ?'
    fix = f'Change the text of {{}} from "{_plain(actual)}" to "{_plain(expected)}".'
    yield about(
        sides,
        pair,
        "structure",
        "text",
        expected,
        actual,
        elements=[_where_it_differs(ours, page)],
        fix=fix,
        changes=[],
        question=question,
        moves=(X, Y),
    )


def _plain(text: str) -> str:
    return text.replace("{}", "{ }")


def _same_words(ours: str, theirs: str) -> bool:
    """The same letters, with spaces in the same places. At a seam there may or may not be one."""
    if letters(ours) != letters(theirs):
        return False
    (our_spaces, our_seams), (their_spaces, their_seams) = _breaks(ours), _breaks(theirs)
    return (our_spaces ^ their_spaces) <= our_seams | their_seams


def _breaks(text: str) -> tuple[set[int], set[int]]:
    spaces: set[int] = set()
    seams: set[int] = set()
    count = 0
    for piece in re.split(f"([ {SEAM}])", text.strip(f" {SEAM}")):
        count += len(letters(piece))
        if piece in (" ", SEAM):
            (spaces if piece == " " else seams).add(count)
    return spaces, seams


def _both_truncated(sides: Sides, design: Text, page: Text) -> bool:
    """One side types its ellipsis, and the other cuts the text itself."""
    style = sides.layers.nodes[design.owner].style
    design_cuts = style.text_truncation == "ENDING" or style.text_auto_resize == "TRUNCATE"
    page_cuts = "overflow-x" in sides.dom.style(sides.dom.holder(page.owner))
    ours, theirs = letters(design.text), letters(page.text)
    options = ((ours, theirs, page_cuts), (theirs, ours, design_cuts))
    return any(cuts and typed.endswith("...") and full.startswith(typed.rstrip(".")) for typed, full, cuts in options)


def _excerpts(ours: str, theirs: str) -> tuple[str, str]:
    """Both texts, or of long ones the stretch round the first difference."""
    if max(len(ours), len(theirs)) <= QUOTE_LIMIT:
        return ours, theirs
    head, tail = len(commonprefix([ours, theirs])), len(commonprefix([ours[::-1], theirs[::-1]]))
    start = ours.rfind(" ", 0, max(0, head - 20)) + 1
    drop = max(0, tail - 25)
    a, b = (("…" if start else "") + text[start : len(text) - drop] + ("…" if drop else "") for text in (ours, theirs))
    return shortened(a), shortened(b)


def _where_it_differs(ours: str, page: Text) -> int:
    agreed = len(commonprefix([letters(ours), letters(page.text)]))
    for span in page.spans:
        agreed -= len(letters(span.text))
        if agreed < 0:
            return span.owner
    return page.spans[-1].owner


def _looks_like_data(ours: str, theirs: str, names: str) -> bool:
    if re.sub(r"\d[\d.,]*", "0", ours) == re.sub(r"\d[\d.,]*", "0", theirs) and ours != theirs:
        return True
    patterns = (_DATE, _EMAIL, *([_PERSON] if _PERSONAL.search(names) else []))
    return max(len(ours), len(theirs)) < 80 and any(p.fullmatch(ours) and p.fullmatch(theirs) for p in patterns)
