"""`uiv approve`."""

from pathlib import Path

import click

from uiv_tasks.cli.options import examples, json_option
from uiv_tasks.cli.printing import tell
from uiv_tasks.decisions import plan as plans
from uiv_tasks.recipe.selection import project_root


@click.command(epilog=examples("uiv approve specifications/PAY-12/checkout.plan.md"))
@click.argument("plan", type=click.Path(path_type=Path))
@json_option
def approve(plan: Path, as_json: bool) -> None:
    """Approve a plan's present text. This is for a person to run."""
    root = project_root(Path.cwd())
    shown, new = plans.approve(root, plan.absolute() if plan.exists() else plan)
    told = f"{shown} is {'' if new else 'already '}approved. Any edit outside its Changelog needs a new approval."
    tell(told, as_json, None)
