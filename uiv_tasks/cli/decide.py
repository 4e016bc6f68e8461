"""`uiv decide`."""

from pathlib import Path

import click

from uiv_tasks.cli.options import examples, json_option
from uiv_tasks.cli.printing import tell
from uiv_tasks.decisions import decide as decisions
from uiv_tasks.decisions.admission import load_inside
from uiv_tasks.decisions.ledger import is_login
from uiv_tasks.decisions.standing import standing_of
from uiv_tasks.fixing import questions
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.reuse import why_stale
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.yaml_typed import nearest
from uiv_tasks.report.standing import next_steps
from uiv_tasks.report.wording import answer_command, uiv_command
from uiv_tasks.workspace.reports import latest_report

_ANSWERS = {"agree": "[ID...]", "continue": "N", "instruct": '"words"', "accept": '[--intended] "words"'}


@click.command(epilog=examples("uiv decide checkout continue 3"))
@click.argument("item")
@click.argument("answer", required=False)
@click.argument("values", nargs=-1)
@click.option("--intended", is_flag=True, help="With accept: the page departs from the design on purpose.")
@json_option
def decide(item: str, answer: str | None, values: tuple[str, ...], intended: bool, as_json: bool) -> None:
    """Answer what the loop has left open. With no ANSWER, ask the open questions.

    \b
    uiv decide X agree [ID...]               let the fixer have uncertain differences
    uiv decide X continue N                  at an escalation, allow N more passes
    uiv decide X instruct "words"            tell the fixer, with one more pass
    uiv decide X accept "words"              close the item as ESCALATED
    uiv decide X accept --intended "words"   the same, for a deliberate departure
    """
    found = load_inside(Path.cwd(), item)
    if intended and answer != "accept":
        raise UsageError("--intended goes only with `accept`.")
    if answer is None:
        _ask(found, as_json)
        return
    told = _answer(found, answer, values, intended)
    if answer == "instruct" and found.recipe.fixer == "css":
        told += "\nThe css fixer cannot read words. Set `fixer` in the recipe to an agent that can."
    tell(told, as_json, uiv_command("gate" if answer == "accept" else "fix", found.name))


def _answer(item: Item, answer: str, values: tuple[str, ...], intended: bool) -> str:
    if answer not in _ANSWERS:
        raise UsageError(
            f"{answer!r} is not one of {', '.join(_ANSWERS)}. The nearest is `{nearest(answer, _ANSWERS)}`."
        )
    match answer, values:
        case "agree", _:
            return decisions.agree(item, [id for listed in values for id in listed.split(",") if id])
        case "continue", (number,) if number.isdecimal() and len(number) < 10:
            return decisions.go_on(item, int(number))
        case "instruct", (words,):
            return decisions.instruct(item, words)
        case "accept", (words,):
            return decisions.accept(item, why_stale, words, intended=intended)
    raise UsageError(f"Write it as: {uiv_command('decide', item.name)} {answer} {_ANSWERS[answer]}")


def _ask(item: Item, as_json: bool) -> None:
    report = latest_report(item.folder)
    if report and report.blocker and is_login(report) and not standing_of(item, report).accepted:
        accept = uiv_command("decide", item.name) + ' accept "words"'
        raise UsageError(f"{item.name} cannot sign in. {report.blocker.next}\n  Or accept that: {accept}")
    if not report or not questions.has_questions(report, standing := standing_of(item, report)):
        tell(f"{item.name} has no open questions.", as_json, uiv_command("status", item.name))
        return
    if as_json or not questions.on_a_terminal():
        steps = [*next_steps(report, standing), *(answer_command(item.name, one) for one in report.clarifications)]
        raise UsageError("\n  ".join([f"{item.name} has open questions. Answer with:", *dict.fromkeys(steps)]))
    if questions.ask(item, report, standing):
        tell("", False, uiv_command("fix", item.name))
