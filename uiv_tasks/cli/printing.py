"""Printing a command's result."""

import sys

import click

from uiv_tasks.report.output import reader_may_leave


def show(result: str | bytes, *, nl: bool = True, color: bool | None = None) -> None:
    """`click.echo`, but for its exit code 1 on a closed pipe, which would read as FAIL."""
    with reader_may_leave(sys.stdout):
        click.echo(result, nl=nl, color=color)
