"""The options and help texts that several commands share."""

from collections.abc import Callable

import click

ITEMS = "ITEMS are items, recipes, folders of recipes, comma lists or globs. With none, every item."
ITEM_OR_DESIGN = "ITEM is a recipe's name, or a design as `uiv check` takes it."
BRIEF = "Print only the verdict, each cause with its fix, and the report's path."
json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
NO_PROVE = click.Option(["--no-prove", "prove"], flag_value=False, default=True, help="Try no fixes in the page.")
_PAGE_OPTIONS = [
    click.option("--selector", metavar="CSS", help="The element that the design shows, if not the whole page."),
    click.option("--node", metavar="ID", help="The frame, where a saved export holds several: 12:34."),
    click.option("--scale", type=float, metavar="N", help="The image's scale, where it cannot be told: 2."),
    click.option("--wait-for", metavar="CSS", help="Wait until this element shows."),
    click.option("--locale", metavar="TAG", help="The browser's language: ar-EG."),
    click.option("--direction", type=click.Choice(["ltr", "rtl"], False), help="The direction of the text."),
    click.option("--color-scheme", type=click.Choice(["light", "dark"], False), help="The theme to ask for."),
    click.option("--device", metavar="NAME", help='One of Playwright\'s devices: "iPhone 15".'),
    click.option("--timeout", type=float, metavar="SECONDS", help="For the page to load and rest. By default 30."),
    click.option("--storage-state", metavar="FILE", help="A login that Playwright saved."),
]


def page_options(command: Callable[..., int]) -> Callable[..., int]:
    """Add the options of `check` and `init` that each stand for a key of the recipe."""
    for option in reversed(_PAGE_OPTIONS):
        command = option(command)
    return command


def examples(*lines: str, note: str = "") -> str:
    """Return the end of a command's help. `\\b` keeps click from wrapping the lines, so that they can be copied."""
    return f"{note}\n\n" + "\n  ".join([f"\b\nExample{'s' if lines[1:] else ''}:", *lines])
