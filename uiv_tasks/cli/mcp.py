"""`uiv mcp`."""

import sys

import click

from uiv_tasks.cli.options import examples


@click.command(epilog=examples("uiv mcp"))
def mcp() -> None:
    """Serve uiv's tools to an MCP client, over stdio."""
    from uiv_tasks import mcp_server

    if sys.stdin.isatty():
        click.echo("Waiting for an MCP client on standard input. Name `uiv mcp` in your client's settings.", err=True)
    mcp_server.serve()
