"""What people say: `uiv decide`, `rule`, `repin` and `approve`."""

import shlex
import sys
from pathlib import Path

import click

from uiv_tasks.cli.printing import show
from uiv_tasks.cli.stages import json_option
from uiv_tasks.decisions import decide as decisions
from uiv_tasks.decisions import plan as plans
from uiv_tasks.decisions import rulings
from uiv_tasks.decisions.ledger import is_login
from uiv_tasks.decisions.standing import standing_of
from uiv_tasks.fixing import questions
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.admission import check_stays_inside
from uiv_tasks.pipeline.latest import latest_report
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.selection import load_item, project_root
from uiv_tasks.recipe.yaml_typed import nearest
from uiv_tasks.report import terminal
from uiv_tasks.report.standing import next_steps
from uiv_tasks.report.wording import answer_command, escape_controls
from uiv_tasks.workspace.files import to_json

_ANSWERS = {"agree": "[ID...]", "continue": "N", "instruct": '"words"', "accept": '[--intended] "words"'}


@click.command()
@click.argument("item")
@click.argument("answer", required=False)
@click.argument("values", nargs=-1)
@click.option("--intended", is_flag=True, help="With accept: the page departs from the design on purpose.")
@json_option
def decide(item: str, answer: str | None, values: tuple[str, ...], intended: bool, as_json: bool) -> int:
    """Answer what the loop has left open. With no ANSWER, ask the open questions.

    \b
    uiv decide X agree [ID...]               let the fixer have uncertain differences
    uiv decide X continue N                  at an escalation, allow N more passes
    uiv decide X instruct "words"            tell the fixer, with one more pass
    uiv decide X accept "words"              close the item as ESCALATED
    uiv decide X accept --intended "words"   the same, for a deliberate departure
    """
    found = _item(item)
    if intended and answer != "accept":
        raise UsageError("--intended goes only with `accept`.")
    if answer is None:
        return _ask(found, as_json)
    told = _answer(found, answer, values, intended)
    if answer == "instruct" and found.recipe.fixer == "css":
        told += "\nThe css fixer cannot read words. Set `fixer` in the recipe to an agent that can."
    return _tell(told, as_json, decisions.command("gate" if answer == "accept" else "fix", found))


@click.command()
@click.argument("item")
@click.argument("values", nargs=-1, metavar='[DIFFERENCE] "WORDS"')
@click.option("--node", help="Rule on a Figma layer and all inside it, such as 12:35.")
@click.option("--selector", help="Rule on the elements that a CSS selector matches.")
@json_option
def rule(item: str, values: tuple[str, ...], node: str | None, selector: str | None, as_json: bool) -> int:
    """Exclude one difference at its present value, in your own words.

    \b
    uiv rule checkout d-4f2a "The total is live data."
    uiv rule checkout --selector .ad "Adverts vary."
    """
    found = _item(item)
    match values, node, selector:
        case (id, words), None, None:
            told = rulings.rule_on_difference(found, id, words)
        case (words,), str(), None:
            told = rulings.rule_on_node(found, node, words)
        case (words,), None, str():
            told = rulings.rule_on_selector(found, selector, words)
        case _:
            example = f'{decisions.command("rule", found)} d-4f2a "words"'
            raise UsageError(f"Give one difference's id, --node or --selector, and your words in quotes: {example}")
    report = rulings.judge_again(found)
    _tell(told, as_json, None if report else decisions.command("verify", found))
    if report and not as_json:
        color = terminal.wants_color(sys.stdout)
        show("\n" + terminal.render(report, color=color, standing=standing_of(found, report)))
    return 0


@click.command()
@click.argument("item")
@json_option
def repin(item: str, as_json: bool) -> int:
    """Pin an open item to the URL and locale that its recipe now has."""
    found = _item(item)
    return _tell(decisions.repin(found), as_json, decisions.command("verify", found))


@click.command()
@click.argument("plan", type=click.Path(path_type=Path))
@json_option
def approve(plan: Path, as_json: bool) -> int:
    """Approve a plan's present text. This is for a person to run."""
    root = project_root(Path.cwd())
    shown, new = plans.approve(root, plan.absolute() if plan.exists() else plan)
    told = f"{shown} is {'' if new else 'already '}approved. Any edit outside its Changelog needs a new approval."
    return _tell(told, as_json, None)


def _item(name: str) -> Item:
    item = load_item(project_root(Path.cwd()), name)
    check_stays_inside(item)
    return item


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
            return decisions.accept(item, words, intended=intended)
    raise UsageError(f"Write it as: {shlex.join(['uiv', 'decide', item.name, answer])} {_ANSWERS[answer]}")


def _ask(item: Item, as_json: bool) -> int:
    report = latest_report(item)
    if report and report.blocker and is_login(report) and not standing_of(item, report).accepted:
        accept = decisions.command("decide", item) + ' accept "words"'
        raise UsageError(f"{item.name} cannot sign in. {report.blocker.next}\n  Or accept that: {accept}")
    if not report or not questions.has_questions(report, standing := standing_of(item, report)):
        return _tell(f"{item.name} has no open questions.", as_json, decisions.command("status", item))
    if as_json or not questions.on_a_terminal():
        steps = [*next_steps(report, standing), *(answer_command(item.name, one) for one in report.clarifications)]
        raise UsageError("\n  ".join([f"{item.name} has open questions. Answer with:", *dict.fromkeys(steps)]))
    decided = questions.ask(item, report, standing)
    return _tell("", False, decisions.command("fix", item)) if decided else 0


def _tell(told: str, as_json: bool, next: str | None) -> int:
    if as_json:
        show(to_json({"format": 1, "message": told, "next": next}), nl=False)
    else:
        show(escape_controls("\n".join(filter(None, [told, next and f"Next: {next}"]))))
    return 0
