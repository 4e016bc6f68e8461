"""`uiv watch`."""

import sys
from pathlib import Path

import click

from uiv_tasks.cli.options import NO_PROVE, examples
from uiv_tasks.formats.report import Report
from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.selection import load_item, project_root
from uiv_tasks.report import terminal
from uiv_tasks.report.output import printable, reader_may_leave
from uiv_tasks.report.wording import escape_controls, one_line
from uiv_tasks.system.tuning import tune_process
from uiv_tasks.workspace.files import to_json


@click.command(
    epilog=examples("uiv watch checkout", note="ITEM may be left out where there is only one."), params=[NO_PROVE]
)
@click.argument("item", default="*")
@click.option("--json", "as_json", is_flag=True, help="Print each verdict as one line of JSON.")
def watch(item: str, as_json: bool, prove: bool) -> None:
    """Give a new verdict on each save. It makes no iterations and uses no budget."""
    from uiv_tasks import watch as watching

    tune_process()
    found = load_item(project_root(Path.cwd()), item)
    watched = ", ".join(found.written.sources) or "the project"
    click.echo(one_line(f"Watching {watched}, and the recipe and design of {found.name}. Ctrl-C stops."), err=True)
    for news in watching.watch(found, prove=prove):
        if isinstance(news, Report):
            text = printable(terminal.render(news, color=terminal.wants_color(sys.stdout)), sys.stdout)
            with reader_may_leave(sys.stdout):
                click.echo(to_json(news, indent=False) if as_json else f"{text}\n\n", nl=False)
                continue
            return  # Nobody reads the verdicts any more.
        click.echo(escape_controls(f"ERROR: {news}") if isinstance(news, UsageError) else one_line(news), err=True)
