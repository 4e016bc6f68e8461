"""`uiv repin`."""

from pathlib import Path

import click

from uiv_tasks.cli.options import examples, json_option
from uiv_tasks.cli.printing import tell
from uiv_tasks.decisions import decide as decisions
from uiv_tasks.decisions.admission import load_variants_inside
from uiv_tasks.report.wording import uiv_command


@click.command(epilog=examples("uiv repin checkout"))
@click.argument("item")
@json_option
def repin(item: str, as_json: bool) -> None:
    """Pin an open item, or all variants of a recipe, to the URL and locale that its recipe now has."""
    found = load_variants_inside(Path.cwd(), item)
    name = found[0].recipe_name if found[1:] else found[0].name
    tell("\n".join(map(decisions.repin, found)), as_json, uiv_command("verify", name))
