"""Printing a command's result."""

import sys

import click

from uiv_tasks.report.output import reader_may_leave
from uiv_tasks.report.wording import escape_controls
from uiv_tasks.workspace.files import to_json


def show(result: str | bytes, *, nl: bool = True, color: bool | None = None) -> None:
    """`click.echo`, but for its exit code 1 on a closed pipe, which would read as FAIL."""
    with reader_may_leave(sys.stdout):
        click.echo(result, nl=nl, color=color)


def show_json(result: object) -> None:
    show(to_json(result), nl=False)


def tell(message: str, as_json: bool, next: str | None) -> None:
    """Print what was done, and the command to run next."""
    if as_json:
        show_json({"format": 1, "message": message, "next": next})
    else:
        show(escape_controls("\n".join(filter(None, [message, next and f"Next: {next}"]))))
