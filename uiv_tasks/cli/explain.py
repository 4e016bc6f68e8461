"""`uiv explain`."""

from pathlib import Path

import click

from uiv_tasks.cli.options import examples, json_option
from uiv_tasks.cli.printing import show, show_json
from uiv_tasks.decisions.admission import load_inside
from uiv_tasks.model.errors import UsageError
from uiv_tasks.report.explanation import render


@click.command(epilog=examples("uiv explain checkout d-4f2a", "uiv explain checkout --selector .total"))
@click.argument("item")
@click.argument("id", required=False)
@click.option("--selector", metavar="CSS", help="Say what was checked in these elements.")
@click.option("--node", metavar="ID", help="Say what was checked in this Figma layer, such as 12:35.")
@json_option
def explain(item: str, id: str | None, selector: str | None, node: str | None, as_json: bool) -> None:
    """Say why a row exists, or why a place passed. It needs no browser."""
    from uiv_tasks.pipeline.explain import explain

    if sum(map(bool, (id, selector, node))) != 1:
        raise UsageError("Give one row's id, --selector or --node: uiv explain checkout d-4f2a")
    explanation = explain(load_inside(Path.cwd(), item), id or None, selector=selector, node=node)
    if as_json:
        show_json(explanation)
    else:
        show(render(explanation))
