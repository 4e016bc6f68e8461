"""What makes a row the same row as before: its members, and the id that it keeps."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator

from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.members import Member, count_known, every_mark, mark, marks_of
from uiv_tasks.formats.rules import KnownRow
from uiv_tasks.judge.check import Effect
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.matching import Matching

ID_DIGITS = 4


class Census:
    """Names the things that findings are about. Make it before the findings are folded."""

    def __init__(self, matching: Matching, findings: list[Finding]) -> None:
        self._dom = dom = matching.sides.dom
        self._members: dict[Finding, list[Member]] = {}
        self._extras: Counter[str] = Counter()
        self._layers: dict[int, str] = {}
        """For each element, the layer of the first thing in it."""
        for pair in sorted(matching.pairs, key=lambda pair: pair.page.owner) if findings else ():
            layer = matching.sides.layers.label(pair.design.owner).id if matching.sides.layered else ""
            for element in dom.upward(pair.page.owner):
                self._layers.setdefault(element, layer)
        wrong = {element for finding in findings if not finding.minor for element in finding.elements}
        self._partly_right = {dom.style_group(element) for element in self._layers.keys() - wrong}
        for finding in findings:
            self._members[finding] = list(self._name(finding))

    def members(self, row: Finding) -> str:
        things = [member for one in (row, *row.folded) for member in self._members[one]]
        # With the token as a member, no decision on one of its uses can grow to cover the token's row.
        things += [Member(layer=mark("token", row.label))] if row.wrong_token else []
        return " ".join(dict.fromkeys(map(str, things)))

    def _name(self, finding: Finding) -> Iterator[Member]:
        what, elements = (finding.check.category, finding.label), _at_fault(finding)
        own = finding.layer.id if finding.layer and len(elements) <= 1 else ""
        if not elements or (own and finding.has(Effect.ABSENT_FROM_PAGE)):
            yield Member(layer=mark(*what, own))
            return
        for element in elements:
            selector, group = mark(*what, self._dom.selector(element)), self._dom.style_group(element)
            if finding.has(Effect.ABSENT_FROM_PAGE):  # The element only says where it belongs.
                yield Member(selector=mark(selector, finding.expected))
            elif finding.has(Effect.ABSENT_FROM_DESIGN):  # It has no layer, so it is the n-th of those like it.
                self._extras[alike := mark(*what, group, finding.actual)] += 1
                yield Member(mark(alike, self._extras[alike]), selector)
            else:
                layer, kind = own or self._layers.get(element), mark(*what, group, finding.expected)
                yield Member(mark(*what, layer) if layer else "", selector, kind, group not in self._partly_right)


def _at_fault(finding: Finding) -> list[int]:
    """Return the elements that have the wrong value, without those that the fix only offers as another way."""
    value = (finding.label, finding.actual)
    having = {e for one in finding.changes or () if (one.property, one.actual) == value for e in one.elements}
    elements = list(dict.fromkeys(finding.elements))
    return [element for element in elements if element in having] or elements


def give_ids(rows: list[Difference], known: list[list[KnownRow]]) -> None:
    """Give each row the id of the known row that it continues, and otherwise its own. Earlier lists come first."""
    own = dict(enumerate(_own_ids(rows)))
    ids: dict[int, str] = {}
    for earlier in known:
        for at, id in _continuations(rows, own, earlier):
            if at not in ids and id not in ids.values():
                ids[at] = id
    for at, id in own.items():
        if at not in ids and id not in ids.values():
            ids[at] = id
    for at, row in enumerate(rows):
        numbered = (f"{own[at][: len('d-') + ID_DIGITS]}-{number}" for number in range(2, len(rows) + 2))
        row.id = ids[at] = ids.get(at) or next(id for id in numbered if id not in ids.values())
        row.own_id = own[at]


def _own_ids(rows: list[Difference]) -> Iterator[str]:
    """Yield the ids that the page alone gives. Decisions with no members name these, so they must never change."""
    taken: Counter[str] = Counter()
    for row in rows:
        where = row.layer.id if row.layer else "".join(row.selectors[:1])
        identity = "\n".join((row.category, row.property, where))
        digest = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:ID_DIGITS]
        taken[digest] += 1
        yield f"d-{digest}" + (f"-{taken[digest]}" if taken[digest] > 1 else "")


def _continuations(rows: list[Difference], own: dict[int, str], earlier: list[KnownRow]) -> list[tuple[int, str]]:
    """Return the index of each row with the id of each earlier row that shares a member with it, likeliest first."""
    holders: dict[str, set[int]] = defaultdict(set)
    for at, row in enumerate(rows):
        for one in every_mark(row.members):
            holders[one].add(at)
    ranked = []
    for known in earlier:
        marks = marks_of(known.members)
        for at in {at for one in marks for at in holders[one]}:
            row = rows[at]
            same = (row.actual == known.actual, row.expected == known.expected)
            ranked.append((sum(same), count_known(row.members, marks), own[at] == known.id, -at, known.id))
    return [(-at, id) for *_, at, id in sorted(ranked, reverse=True)]
