"""Clarification Needed for a list whose content differs: one question, which a ruling with `only: content` answers."""

from collections import Counter, defaultdict
from functools import cache

from uiv_tasks.formats.difference import Clarification, Difference
from uiv_tasks.formats.rules import Ruling
from uiv_tasks.judge.check import Effect
from uiv_tasks.judge.checks.words import WORDS
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.scene.page.query import select
from uiv_tasks.judge.sides import Sides

_ABSENT = Effect.ABSENT_FROM_PAGE | Effect.ABSENT_FROM_DESIGN


def clarifications(sides: Sides, rows: list[tuple[Finding, Difference]], rulings: list[Ruling]) -> list[Clarification]:
    """Return the questions on whole lists, and then those on the rows that no such question covers."""
    offers = _on_lists(sides, rows, rulings) if sides.layered and any(f.question for f, _ in rows) else []
    covered = {id for offer in offers for id in offer.differences}
    single = [(finding, row) for finding, row in rows if finding.question and row.id not in covered]
    return [*offers, *(Clarification(difference=row.id, question=finding.question) for finding, row in single)]


def _on_lists(sides: Sides, rows: list[tuple[Finding, Difference]], rulings: list[Ruling]) -> list[Clarification]:
    dom = sides.dom
    ruled = {element for one in rulings if one.only and one.selector for element in select(dom, one.selector)}

    @cache
    def kinds_in(element: int) -> Counter[tuple[str, str]]:
        return Counter(map(dom.style_group, dom.children[element]))

    def is_row(element: int) -> bool:
        parent = dom.parents[element]
        return parent >= 0 and kinds_in(parent)[dom.style_group(element)] > max(1, len(dom.children[parent]) / 2)

    touched: dict[int, set[int]] = defaultdict(set)
    inside: dict[int, list[tuple[Finding, Difference]]] = defaultdict(list)
    counted = set()
    for finding, row in rows:
        if not (finding.question or finding.check is WORDS):
            continue
        in_rows = [{up for up in dom.upward(element) if is_row(up)} for element in finding.elements]
        lists = set.intersection(*({dom.parents[up] for up in ups} for ups in in_rows))
        if finding.has(_ABSENT):  # it names the row that is too many, or the list that lacks one
            element = finding.elements[0]
            holder = element if finding.has(Effect.ABSENT_FROM_PAGE) else dom.parents[element]
            lists = {holder} if any(map(is_row, dom.children[holder])) and finding.moves else set()
            counted |= lists
        for up in set.union(*in_rows):
            touched[dom.parents[up]].add(up)
        for element in lists:
            inside[element].append((finding, row))
    offers: list[Clarification] = []
    # Of a table and its rows of cells, the one that accounts for most; of equals, the inner.
    for element in sorted(inside, key=lambda element: (-len(inside[element]), -element)):
        taken = {id for offer in offers for id in offer.differences}
        asked = [row.id for finding, row in inside[element] if finding.question and row.id not in taken]
        varies = element in counted or len(touched[element]) > 1
        if asked and varies and ruled.isdisjoint(dom.upward(element)):
            selector = dom.selector(element)
            also = [row.id for _, row in inside[element] if row.id != asked[0] and row.id not in taken]
            question = (
                f"The words, pictures or number of rows in {selector} are not the design's. Is this list live data? "
                "Its styles would still be checked."
            )
            offers.append(Clarification(difference=asked[0], question=question, content_of=selector, also=also))
    return offers
