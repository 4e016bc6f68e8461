"""The words for what a designer changed. They are plain text, which each form of a report escapes in its own way."""

from collections.abc import Sequence

from uiv_tasks.formats.design_changes import DesignChange, OutdatedDecision
from uiv_tasks.formats.report import Report
from uiv_tasks.report.wording import count, one_line, shortened

MOST_IN_TERMINAL, MOST_VALUE = 12, 60
MARK = "From a design change"
ONLY_PICTURES = "Only the pictures tell of this, so it is known where the design changed, but not what is there."


def described(change: DesignChange) -> str:
    before, after = (shortened(one_line(value), MOST_VALUE) for value in (change.before, change.after))
    if change.kind in ("added", "removed"):
        words, named = before or after, change.layers[0].name if change.layers else ""
        saying = f', which {"said" if before else "says"} "{words}"' if words and words != named else ""
        return f"{change.kind} {_place(change)}{saying}"
    if change.kind == "text":
        return f'text: was "{before}", now "{after}"'
    if not change.property:
        return f"{_place(change)} looks different"
    return f"{change.property} of {_place(change)}: was {before}, now {after}"


def _place(change: DesignChange) -> str:
    if not change.layers:
        return ", ".join(f"the area at {x:g},{y:g} ({w:g}x{h:g})" for x, y, w, h in change.boxes)
    first, others = change.layers[0], len(change.layers) - 1 + change.more_layers
    named = f'layer "{shortened(one_line(first.name), MOST_VALUE)}" ({first.id})'
    return named + (f" and {others} more" if others else "")


def listed(changes: Sequence[DesignChange], more: int, most: int | None = None) -> list[str]:
    lines = [described(change) for change in changes[:most]]
    if rest := len(changes) - len(lines) + more:
        lines.append(f"and {'at least ' * bool(more)}{count(rest, 'more change')}")
    return lines + [ONLY_PICTURES] * any(change.kind == "area" for change in changes)


def outdated(decision: OutdatedDecision) -> str:
    return f'The design has changed since the {decision.kind} "{decision.words}": {decision.change}'


def outdated_lines(decisions: Sequence[OutdatedDecision]) -> list[str]:
    """Return as many as a terminal has room for."""
    lines, rest = [one_line(outdated(one)) for one in decisions[:MOST_IN_TERMINAL]], decisions[MOST_IN_TERMINAL:]
    return lines + [f"and {count(len(rest), 'more outdated decision')} in the report"] * bool(rest)


def after_refresh(item: str, changes: Sequence[DesignChange], more: int, old: Sequence[OutdatedDecision]) -> str:
    if not changes:
        return f"{item}: the design was exported again, and nothing visible in it has changed.\n"
    lines = [*map(one_line, listed(changes, more, MOST_IN_TERMINAL)), *outdated_lines(old)]
    return "\n  ".join([f"{item}: the design has changed.", *lines]) + "\n\n"


def headline(report: Report) -> str:
    """Empty unless a row comes from a change."""
    rows = sum(bool(row.design_change) for row in report.differences)
    return f"The design has changed, and {count(rows, 'row')} {'comes' if rows == 1 else 'come'} from that." * bool(
        rows
    )


def in_terminal(report: Report) -> list[str]:
    told = report.design_changes
    return list(filter(None, [headline(report), *outdated_lines(told.outdated)])) if told else []


def in_full(report: Report) -> list[str]:
    told = report.design_changes
    return [*listed(told.changes, told.more), *map(outdated, told.outdated)] if told else []
