"""`uiv verify`, and its stages one by one."""

from collections.abc import Callable
from typing import Any

import click

from uiv_tasks.cli.running import run_task

Command = Callable[..., int]
ITEMS = "ITEMS are names, comma lists or globs. With none, every item."
json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")


def on_items(command: Command) -> click.Command:
    options: list[Callable[[Command], Command]] = [
        click.option("-n", "--processes", type=click.IntRange(min=1), default=1, help="Items to work on at once."),
        click.option("--shard", metavar="I/N", help="Only one machine's share of the items, such as 2/4."),
        click.option("--json", "as_json", is_flag=True, help="Print only JSON: an object, or a list for several."),
        click.option("--refresh", is_flag=True, help="Ask Figma whether the design changed."),
        click.argument("items", nargs=-1),
    ]
    for option in options:
        command = option(command)
    return click.command(epilog=ITEMS)(command)


fresh_option = click.option("--fresh", is_flag=True, help="Capture anew, even if `sources` are unchanged.")


@on_items
@fresh_option
def verify(**options: Any) -> int:
    """Run one pass and print the verdict."""
    return run_task("verify", **options)


@on_items
def figma(**options: Any) -> int:
    """Export the design, unless it is already there."""
    return run_task("figma", **options)


@on_items
@fresh_option
def capture(**options: Any) -> int:
    """Screenshot and measure the page, without judging it."""
    return run_task("capture", **options)


@on_items
def review(**options: Any) -> int:
    """Judge the latest capture, with no browser."""
    return run_task("review", **options)
