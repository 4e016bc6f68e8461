"""Asking a person at a terminal all of an item's open questions, in one round."""

import sys
from collections.abc import Callable
from functools import partial

from uiv_tasks.decisions import decide, rulings
from uiv_tasks.formats.decisions import Standing
from uiv_tasks.formats.report import Report
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.reuse import why_stale
from uiv_tasks.recipe.item import Item
from uiv_tasks.report import wording
from uiv_tasks.report.standing import why_escalated
from uiv_tasks.system.platform.streams import is_terminal

Answer = Callable[[], str]
_CHOICES = 'continue N, instruct "words" or accept "words"'
_QUOTES = ('""', "''", "“”")


def on_a_terminal() -> bool:
    # doit replaces sys.stderr while an action runs, and gives its workers no standard input.
    return is_terminal(sys.stdin) and is_terminal(sys.__stderr__)


def has_questions(report: Report, standing: Standing) -> bool:
    return not standing.opens_gate and bool(standing.escalation or standing.waiting or report.clarifications)


def ask(item: Item, report: Report, standing: Standing) -> bool:
    """Nothing is recorded until every question is answered. Returns whether anything was decided."""
    rows = {row.id: f"{row.id} {wording.change(row)}  {wording.place(row)}" for row in report.failing}
    _show(f"\nOpen questions on {item.name}. Enter leaves one open.")
    answers: list[Answer] = []
    for asked in report.clarifications:
        if words := _unquoted(_read(f"{asked.question} ({asked.difference})", "Your ruling, to exclude it")):
            on_list = partial(rulings.rule_on_selector, item, asked.content_of, words, "content")
            on_row = partial(rulings.rule_on_difference, item, asked.difference, words)
            answers.append(on_list if asked.content_of else on_row)
    agreed = [
        id for id in standing.waiting if _read(f"Not certain: {rows[id]}", "Fix it? [y/N]").lower() in ("y", "yes")
    ]
    answers += [partial(decide.agree, item, agreed)] if agreed else []
    if standing.escalation:
        for row in rows.values():
            _show(f"  {row}")
        # First, since the other answers may end the escalation.
        answers[:0] = _on_escalation(item, f"{why_escalated(standing)} See {standing.escalation}")
    for answer in answers:
        try:
            _show(answer())
        except UsageError as refusal:
            _show(str(refusal))
    return bool(answers)


def _on_escalation(item: Item, question: str) -> list[Answer]:
    while typed := _read(question, _CHOICES):
        verb, _, rest = typed.partition(" ")
        words = _unquoted(rest.strip())
        if verb == "continue" and words.isdecimal() and len(words) < 5:
            return [partial(decide.go_on, item, int(words))]
        if verb == "instruct" and words:
            return [partial(decide.instruct, item, words)]
        if verb == "accept" and words:
            return [partial(decide.accept, item, why_stale, words)]
        question = "That is none of the three."
    return []


def _unquoted(words: str) -> str:
    quoted = len(words) > 1 and words[0] + words[-1] in _QUOTES and words[0] not in words[1:-1]
    return words[1:-1] if quoted else words


def _read(question: str, prompt: str) -> str:
    _show(f"{wording.one_line(question)}\n  {prompt}: ", end="")
    return sys.stdin.readline().strip()


def _show(text: str, end: str = "\n") -> None:
    print(wording.escape_controls(text), end=end, file=sys.__stderr__, flush=True)
