"""`uiv assets`."""

from pathlib import Path

import click

from uiv_tasks.cli.options import ITEM_OR_DESIGN, examples, json_option
from uiv_tasks.cli.printing import show, show_json
from uiv_tasks.workspace.files import typed_path


@click.command(epilog=examples("uiv assets checkout --out public/assets", note=ITEM_OR_DESIGN))
@click.argument("item", nargs=-1, required=True, metavar="ITEM")
@click.option("--out", required=True, metavar="DIR", help="The folder for the files. None in it is overwritten.")
@json_option
def assets(item: tuple[str, ...], out: str, as_json: bool) -> None:
    """Write the design's icons and pictures, under the spec's names."""
    from uiv_tasks.setup.design_only import subject_of
    from uiv_tasks.spec.assets import told, write_assets

    written = write_assets(subject_of(Path.cwd(), item), typed_path(out), out)
    if as_json:
        show_json(written)
    else:
        show(told(written))
