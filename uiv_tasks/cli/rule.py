"""`uiv rule`."""

import sys
from pathlib import Path

import click

from uiv_tasks.cli.among_variants import sharing
from uiv_tasks.cli.options import examples, json_option
from uiv_tasks.cli.printing import show, tell
from uiv_tasks.decisions import rulings
from uiv_tasks.decisions.admission import load_variants_inside
from uiv_tasks.decisions.standing import standing_of
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.reuse import judge_again
from uiv_tasks.report import terminal, terminal_variants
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

    On a recipe with variants, a difference is ruled on in those that share it, and a layer or selector in all.

    \b
    uiv rule checkout d-4f2a "The total is live data."
    uiv rule checkout --selector .ad "Adverts vary."
    uiv rule shop --selector .products --only content "Products are live data."
    """
    if only and selector is None:
        example = f'{uiv_command("rule", item)} --selector .list --only content "words"'
        raise UsageError(f"--only goes with --selector, and not with a difference or a layer: {example}")
    found = load_variants_inside(Path.cwd(), item)
    name = found[0].recipe_name if found[1:] else found[0].name
    match values, node, selector:
        case (id, words), None, None:
            ruled = [(one, rulings.rule_on_difference(one, own, words)) for one, own in sharing(found, id)]
        case (words,), str(), None:
            ruled = [(one, rulings.rule_on_node(one, node, words)) for one in found]
        case (words,), None, str():
            ruled = [(one, rulings.rule_on_selector(one, selector, words, only)) for one in found]
        case _:
            example = f'{uiv_command("rule", name)} d-4f2a "words"'
            raise UsageError(f"Give one difference's id, --node or --selector, and your words in quotes: {example}")
    judged = [(one, report) for one, _ in ruled if (report := judge_again(one))]
    tell("\n".join(told for _, told in ruled), as_json, uiv_command("verify", name) if ruled[len(judged) :] else None)
    if judged and not as_json:
        render = terminal_variants.verdict if found[1:] else terminal.render
        color = terminal.wants_color(sys.stdout)
        show("".join("\n" + render(report, color=color, standing=standing_of(one, report)) for one, report in judged))
