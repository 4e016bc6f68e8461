"""`uiv status`."""

from pathlib import Path

import click

from uiv_tasks.cli.options import ITEMS, examples, json_option
from uiv_tasks.cli.printing import show
from uiv_tasks.formats.report import EXIT_USAGE
from uiv_tasks.recipe.selection import project_root
from uiv_tasks.report.summary import terminal
from uiv_tasks.summary.collect import summarize
from uiv_tasks.workspace.files import to_json


@click.command(epilog=examples("uiv status", "uiv status checkout --json", note=ITEMS))
@click.argument("items", nargs=-1)
@json_option
def status(items: tuple[str, ...], as_json: bool) -> int:
    """Show where each item stands and what to run next. It writes nothing."""
    found = summarize(project_root(Path.cwd()), items)
    show(to_json(found.printed()) if as_json else terminal.render(found, steps=True) + "\n", nl=False)
    return EXIT_USAGE if any(item.refused for item in found.items) else 0
