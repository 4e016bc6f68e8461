"""`uiv fix`, `gate`, `summary` and `status`."""

from pathlib import Path
from typing import Any

import click

from uiv_tasks.cli.printing import show
from uiv_tasks.cli.running import run_task, summary_json
from uiv_tasks.cli.stages import ITEMS, fresh_option, json_option, on_items
from uiv_tasks.formats.report import EXIT_USAGE
from uiv_tasks.recipe.selection import project_root


@on_items
@fresh_option
def fix(**options: Any) -> int:
    """Verify and fix, until the page passes or needs you."""
    return run_task("fix", **options)


@on_items
@fresh_option
def gate(**options: Any) -> int:
    """Verify every item, and fail unless all are closed."""
    return run_task("gate", **options)


@click.command(epilog=ITEMS)
@click.argument("items", nargs=-1)
@json_option
def summary(items: tuple[str, ...], as_json: bool) -> int:
    """Write the summary, junit.xml and index.html. It runs no pass."""
    return run_task("summary", items, as_json, processes=1, refresh=False)


@click.command(epilog=ITEMS)
@click.argument("items", nargs=-1)
@json_option
def status(items: tuple[str, ...], as_json: bool) -> int:
    """Show where each item stands and what to run next. It writes nothing."""
    from uiv_tasks.report.summary import terminal
    from uiv_tasks.summary.collect import summarize

    found = summarize(project_root(Path.cwd()), items)
    show(summary_json(found) if as_json else terminal.render(found, steps=True) + "\n", nl=False)
    return EXIT_USAGE if any(item.refused for item in found.items) else 0
