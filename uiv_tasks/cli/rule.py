"""`uiv rule`."""

import sys
from pathlib import Path

import click

from uiv_tasks.cli.options import examples, json_option
from uiv_tasks.cli.printing import show, tell
from uiv_tasks.decisions import rulings
from uiv_tasks.decisions.admission import load_inside
from uiv_tasks.decisions.standing import standing_of
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.reuse import judge_again
from uiv_tasks.report import terminal
from uiv_tasks.report.wording import uiv_command


@click.command(epilog=examples('uiv rule checkout --node 12:35 "The phone\'s status bar is not part of the page."'))
@click.argument("item")
@click.argument("values", nargs=-1, metavar='[DIFFERENCE] "WORDS"')
@click.option("--node", help="Rule on a Figma layer and all inside it, such as 12:35.")
@click.option("--selector", help="Rule on the elements that a CSS selector matches.")
@click.option(
    "--only",
    type=click.Choice(["content"]),
    help="With --selector: free only the words, pictures and number of rows, and go on checking the styles.",
)
@json_option
def rule(
    item: str, values: tuple[str, ...], node: str | None, selector: str | None, only: str | None, as_json: bool
) -> None:
    """Exclude one difference at its present value, in your own words.

    \b
    uiv rule checkout d-4f2a "The total is live data."
    uiv rule checkout --selector .ad "Adverts vary."
    uiv rule shop --selector .products --only content "Products are live data."
    """
    if only and selector is None:
        example = f'{uiv_command("rule", item)} --selector .list --only content "words"'
        raise UsageError(f"--only goes with --selector, and not with a difference or a layer: {example}")
    found = load_inside(Path.cwd(), item)
    match values, node, selector:
        case (id, words), None, None:
            told = rulings.rule_on_difference(found, id, words)
        case (words,), str(), None:
            told = rulings.rule_on_node(found, node, words)
        case (words,), None, str():
            told = rulings.rule_on_selector(found, selector, words, only)
        case _:
            example = f'{uiv_command("rule", found.name)} d-4f2a "words"'
            raise UsageError(f"Give one difference's id, --node or --selector, and your words in quotes: {example}")
    report = judge_again(found)
    tell(told, as_json, None if report else uiv_command("verify", found.name))
    if report and not as_json:
        color = terminal.wants_color(sys.stdout)
        show("\n" + terminal.render(report, color=color, standing=standing_of(found, report)))
