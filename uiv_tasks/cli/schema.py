"""`uiv schema`."""

import click

from uiv_tasks.cli.options import examples
from uiv_tasks.cli.printing import show
from uiv_tasks.setup.json_schema import schema_text


@click.command(epilog=examples("uiv schema > recipes/_schema.json"))
def schema() -> None:
    """Print the JSON Schema of recipes, for editors."""
    show(schema_text(), nl=False)
