"""`uiv plugin`."""

import click

from uiv_tasks.cli.options import examples, json_option
from uiv_tasks.cli.printing import show, show_json
from uiv_tasks.figma.plugin_file import MANIFEST

_STEPS = (
    "In Figma's desktop app, choose Plugins > Development > Import plugin from manifest, and pick that file.",
    "Select one or more frames, run Plugins > Development > uiv export, and press Save for uiv.",
    "Put the file in your project, and run: uiv check URL FILE. In a recipe, write `design: FILE`.",
)


@click.command(epilog=examples("uiv plugin"))
@json_option
def plugin(as_json: bool) -> None:
    """Say where uiv's Figma plugin is, and how to import it.

    The plugin saves frames as one file, with no token, no API call and no network.
    """
    if as_json:
        show_json({"format": 1, "manifest": str(MANIFEST), "steps": _STEPS})
    else:
        steps = "\n".join(f"{number}. {step}" for number, step in enumerate(_STEPS, 1))
        show(f"The plugin's manifest is {MANIFEST}\n\n{steps}")
