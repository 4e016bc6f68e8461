"""`uiv spec`."""

from pathlib import Path

import click

from uiv_tasks.cli.options import ITEM_OR_DESIGN, examples, json_option
from uiv_tasks.cli.printing import show, show_json
from uiv_tasks.report.wording import uiv_command


@click.command(
    epilog=examples(
        "uiv spec checkout", "uiv spec checkout --node 12:35", "uiv spec designs/home.json", note=ITEM_OR_DESIGN
    )
)
@click.argument("item", nargs=-1, required=True, metavar="ITEM")
@click.option("--node", metavar="ID", help="Only this layer, such as 12:35, or its Figma link.")
@json_option
def spec(item: tuple[str, ...], node: str | None, as_json: bool) -> None:
    """Print what to build. It needs no browser and no page."""
    from uiv_tasks.setup.design_only import subject_of
    from uiv_tasks.spec.describe import describe
    from uiv_tasks.spec.text import render

    described = describe(subject_of(Path.cwd(), item), node)
    if as_json:
        show_json(described)
    else:
        get_assets = uiv_command("assets", *item, "--out", "DIR")
        show(render(described, lambda id: uiv_command("spec", *item, "--node", id), get_assets))
