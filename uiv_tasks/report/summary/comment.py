"""`comment.md`: what is new, what is fixed and what to run, for a pull request.

Whatever comes from a page, a design or a person is in a code span. Only there does GitHub leave `@name`, `#12`, a bare
address and `:emoji:` alone; a backslash does not stop them.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.summary import ItemSummary, Summary
from uiv_tasks.report import wording
from uiv_tasks.report.standing import next_steps
from uiv_tasks.report.summary import variants
from uiv_tasks.report.summary import wording as told
from uiv_tasks.report.summary.changes import Changes, changes_of

MARKER = "<!-- uiv-comment -->"
"""The first line, by which a workflow finds the comment that it posted before."""
MOST_BYTES = 60_000
"""GitHub refuses over 65,536 characters. Bytes are never fewer, and the rest is room for a workflow's own lines."""
MOST_ROWS = 10
"""Of one item in one section, so that one broken page does not crowd out the others."""
LONGEST_TEXT = 240
"""A row may quote a whole paragraph."""
_FRAME_BYTES = 200
"""Kept in each section for its heading and for the line that says what is left out."""


@dataclass(frozen=True)
class _Section:
    heading: str
    entries: list[str]
    """One bullet for each item, with the bullets below it."""
    if_empty: str = ""

    @property
    def size(self) -> int:
        return _FRAME_BYTES + sum(len(entry.encode()) + 1 for entry in self.entries)

    def render(self, room: int) -> str:
        room -= _FRAME_BYTES
        lines: list[str] = []
        for entry in self.entries:
            room -= len(entry.encode()) + 1
            if room < 0:
                left = wording.count(len(self.entries) - len(lines), "more item")
                lines.append(f"- And {left}. `uiv status` lists them all.")
                break
            lines.append(entry)
        body = "\n".join(lines) or self.if_empty
        return f"### {self.heading}\n\n{body}" if body else ""


def render(summary: Summary) -> str:
    changed = [(item, changes) for item in summary.items if (changes := changes_of(item))]
    unjudged = [item for item in summary.items if not item.closed and item.state != "FAILED"]
    sections = [
        _Section("New", _entries(summary, changed, "new", _new), "Nothing."),
        _Section(
            "Not checked", [f"- {_name(item)} is {item.state}: {_span(told.standing(item))}" for item in unjudged]
        ),
        _Section("Fixed", [_fixed(*pair) for pair in changed if pair[1].fixed or pair[1].now_passes], "Nothing."),
        _Section("Still to fix", _entries(summary, changed, "remaining", _remaining)),
        _Section("What to run", list(_runs(summary))),
    ]
    head = f"{MARKER}\n## UI verification: {told.gate(summary)}\n\n{_totals(summary)}"
    foot = (
        "New and fixed are measured against what each item names: its baseline, its committed decisions, or its "
        "previous pass in this checkout. The base branch was not run."
    )
    rooms = _shares([section.size for section in sections], MOST_BYTES - len(head) - len(foot))
    parts = [head, *(section.render(room) for section, room in zip(sections, rooms, strict=True)), foot]
    return "\n\n".join(filter(None, parts)) + "\n"


def _shares(sizes: list[int], room: int) -> list[int]:
    """Split the room evenly. What a small section leaves goes to the larger ones."""
    shares = [0] * len(sizes)
    for done, at in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        shares[at] = min(sizes[at], room // (len(sizes) - done))
        room -= shares[at]
    return shares


def _totals(summary: Summary) -> str:
    states = Counter(item.state for item in summary.items)
    totals = ", ".join(f"{number} {state}" for state, number in sorted(states.items())) + "."
    debt, regressions = sum(item.debt for item in summary.items), sum(len(item.regressions) for item in summary.items)
    if not debt and not regressions:
        return totals
    return f"**{wording.count(regressions, 'regression')}**, and {wording.count(debt, 'known difference')}. {totals}"


def _entries(
    summary: Summary, changed: list[tuple[ItemSummary, Changes]], kind: str, tell: Callable[[ItemSummary, Changes], str]
) -> list[str]:
    """`kind` names a list of rows in `Changes`. What variants share comes first, and is left out of their own."""
    rows: dict[str, list[Difference]] = {item.name: getattr(changes, kind) for item, changes in changed}
    entries = []
    for recipe in summary.recipes:
        if shared := variants.shared({name: rows.get(name, []) for name in recipe.items}):
            lines = [f"{_row(one.difference)}: {_span(variants.named(recipe.name, one.rows))}" for one in shared]
            lead = f"{_span(recipe.name)}, {wording.count(len(shared), 'mistake')} that its variants share:"
            entries.append(_bullet(lead, lines[:MOST_ROWS], len(lines)))
        for name, id in (pair for one in shared for pair in one.rows.items()):
            rows[name] = [row for row in rows[name] if row.id != id]
    own = ((item, changes, rows[item.name]) for item, changes in changed)
    return entries + [tell(item, replace(changes, new=left, remaining=left)) for item, changes, left in own if left]


def _new(item: ItemSummary, changes: Changes) -> str:
    against = f"against {changes.new_against}" if changes.new_against else _against(changes)
    lead = f"{_name(item)}, {wording.count(len(changes.new), 'difference')} {against}:"
    return _bullet(lead, [_row(row) for row in changes.new[:MOST_ROWS]], len(changes.new))


def _fixed(item: ItemSummary, changes: Changes) -> str:
    state = " now passes" if changes.now_passes else ""
    gone = f", {len(changes.fixed)} {changes.gone}" if changes.fixed else ","
    lead = f"{_name(item)}{state}{gone} {_against(changes)}{':' if changes.fixed else '.'}"
    return _bullet(lead, [_span(line) for line in changes.fixed[:MOST_ROWS]], len(changes.fixed))


def _remaining(item: ItemSummary, changes: Changes) -> str:
    lead = f"{_name(item)}, {wording.count(len(changes.remaining), 'difference')} {_against(changes)}:"
    return _bullet(lead, [_row(row) for row in changes.remaining[:MOST_ROWS]], len(changes.remaining))


def _against(changes: Changes) -> str:
    if not changes.against:
        return "with no earlier result to measure against"
    # A date comes from a file that people may edit.
    return f"against {changes.against}" + (f" of {_span(changes.date[:10])}" if changes.date else "")


def _runs(summary: Summary) -> Iterator[str]:
    for recipe, items in variants.grouped(summary):
        left = [item for item in items if not item.closed]
        if recipe:
            verify, fix = (wording.uiv_command(name, recipe.name) for name in ("verify", "fix"))
            alike = [item for item in left if list(_commands(item))[1:] == [wording.uiv_command("fix", item.name)]]
            if len(alike) > 1 and len(verify) <= LONGEST_TEXT:
                yield _bullet(f"{_span(recipe.name)}:", [_span(verify), _span(fix)], 2)
                left = [item for item in left if item not in alike]
        yield from map(_to_run, left)


def _to_run(item: ItemSummary) -> str:
    # A command that is cut short would do something else.
    commands = [_span(command) for command in _commands(item) if len(command) <= LONGEST_TEXT]
    return _bullet(f"{_name(item)}:", commands or ["`uiv status`"], len(commands))


def _commands(item: ItemSummary) -> Iterator[str]:
    """The reader's checkout lacks this run's iteration, so the first command is the one that makes its own."""
    yield wording.uiv_command("status" if item.refused else "verify", item.name)
    if item.state == "FAILED" and item.report and item.standing:
        yield from next_steps(item.report, item.standing)


def _bullet(lead: str, below: list[str], total: int) -> str:
    more = [f"And {total - len(below)} more."] if total > len(below) else []
    return "\n".join([f"- {lead}", *(f"  - {line}" for line in [*below, *more])])


def _row(row: Difference) -> str:
    on = f" on {_span(place)}" if (place := wording.place(row)) else ""
    return _span(wording.change(row)) + on + (f" in {_span(row.source)}" if row.source else "")


def _name(item: ItemSummary) -> str:
    return _span(item.name)


def _span(value: str) -> str:
    """Return a code span that nothing in `value` can end."""
    line = wording.shortened(wording.one_line(value), LONGEST_TEXT) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"
