"""The phrases that every form of a report shares. All of it is plain text: each format escapes it in its own way."""

import re
import shlex
from collections.abc import Sized

from uiv_tasks.formats.difference import Clarification, Coverage, Difference, Exclusion
from uiv_tasks.formats.report import Progress, Report

# Control characters drive terminals and are illegal in XML; direction overrides reorder the text round them.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_BREAK = re.compile(r"\r\n|[\r\n\u2028\u2029]")
NO_TOKEN_BOUND = (
    "`tokens` had no effect: no layer of this design binds a variable whose name is known. "
    "It needs a design with all its layers, and Figma's export of that file's variables among `tokens`."
)


def escape_controls(text: str) -> str:
    """`text` with line breaks as newlines, and every other control character spelled out, as in `\\x1b`."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], _BREAK.sub("\n", text))


def one_line(text: str) -> str:
    return escape_controls(text).replace("\n", " ").replace("\t", " ").strip()


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def reworded(advice: str, phrases: dict[str, str]) -> str:
    """Advice that speaks of a recipe, for a command that has none."""
    for theirs, ours in phrases.items():
        advice = advice.replace(theirs, ours)
    return advice


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def headline(report: Report) -> str:
    """What the verdict rests on, in a few words."""
    if report.blocker:
        return "nothing was judged"
    failing = len(report.failing)
    parts = [f"{count(failing, 'difference')} to fix" if failing else "the page matches the design"]
    if failing and (debt := report.debt):
        counts = {"regression": len(debt.regressions), "known difference": len(debt.known)}
        parts = [count(number, noun) for noun, number in counts.items() if number]
    literals = sum(difference.is_literal for difference in report.differences)
    if minor := len(report.differences) - failing - literals:
        parts.append(f"{minor} within tolerance")
    if literals:
        parts.append(f"{count(literals, 'value')} that could use a token")
    if ruled := sum(exclusion.matched for exclusion in report.excluded):
        parts.append(f"{count(ruled, 'ruling')} applied")
    return ", ".join(parts)


def numbered(report: Report) -> list[tuple[int, Difference]]:
    """The rows, with the numbers that they have in every format and in the picture."""
    return list(enumerate(report.differences, 1))


def place(difference: Difference) -> str:
    """Where a difference is: its first selector, else its layer."""
    if not difference.selectors:
        return difference.layer.name if difference.layer else ""
    others = len(difference.selectors) - 1
    return difference.selectors[0] + (f" and {others} more" if others else "")


def change(difference: Difference) -> str:
    return f"{difference.property}: expected {difference.expected}, actual {difference.actual}"


def knock_on(difference: Difference) -> str:
    return count(difference.knock_on, "knock-on shift") if difference.knock_on else ""


def coverage(counts: Coverage) -> str:
    return (
        f"{counts.design_matched} of {counts.design} visible things in the design were found on the page; "
        f"{counts.page_matched} of {counts.page} on the page were found in the design."
    )


def gone(made: Progress) -> str:
    return "fixed or ruled on" if made.newly_ruled else "fixed"


def gone_rows(made: Progress) -> dict[str, list[str]]:
    """The lines of the rows that no longer fail, under what became of them."""
    return {gone(made).capitalize(): made.fixed, "Ruled on": made.ruled, "Hidden by something missing": made.hidden}


def trend(made: Progress | None, row: Difference) -> str:
    """How a row has changed since the last pass; nothing where it has not."""
    if not made:
        return ""
    for word, rows in (("nearer", made.nearer), ("worse", made.worse)):
        if row.id in rows:
            return f"{word} (was {rows[row.id]})"
    return "new" if row.id in made.new else ""


def progress(made: Progress) -> str:
    def some(**rows: Sized) -> list[str]:
        return [f"{len(found)} {word.replace('_', ' ')}" for word, found in rows.items() if found]

    moved = ", ".join(some(nearer=made.nearer, worse=made.worse))
    remaining = f"{len(made.remaining)} remaining" + (f" ({moved})" if moved else "")
    others = some(ruled_on=made.ruled, hidden=made.hidden)
    counts = ", ".join([f"{len(made.fixed)} {gone(made)}", *others, remaining, f"{len(made.new)} new"])
    return f"Since {f'iteration {made.since}' if made.since else 'the last verdict'}: {counts}"


def uiv_command(name: str, *arguments: str) -> str:
    return shlex.join(["uiv", name, *arguments])


def rule_command(item: str, difference_id: str, content_of: str = "") -> str:
    target = ["--selector", content_of, "--only", "content"] if content_of else [difference_id]
    return f'{shlex.join(["uiv", "rule", item, *target])} "words"'


def answer_command(item: str, clarification: Clarification) -> str:
    return clarification.command or rule_command(item, clarification.difference)


def lapse(exclusion: Exclusion) -> str:
    if exclusion.ruling.only:
        return f"{exclusion.covers} is held to the design's content, since {exclusion.lapsed}"
    return f"{exclusion.covers} has changed, so the ruling has lapsed: {exclusion.lapsed}"
