"""The options that `check` and `init` share. Each stands for a key of the recipe."""

from collections.abc import Callable

import click

_OPTIONS = [
    click.option("--selector", metavar="CSS", help="The element that the design shows, if not the whole page."),
    click.option("--node", metavar="ID", help="The frame, where a saved export holds several: 12:34."),
    click.option("--scale", type=float, metavar="N", help="The image's scale, where it cannot be told: 2."),
    click.option("--wait-for", metavar="CSS", help="Wait until this element shows."),
    click.option("--locale", metavar="TAG", help="The browser's language: ar-EG."),
    click.option("--direction", type=click.Choice(["ltr", "rtl"], False), help="The direction of the text."),
    click.option("--color-scheme", type=click.Choice(["light", "dark"], False), help="The theme to ask for."),
    click.option("--device", metavar="NAME", help="One of Playwright's devices: 'iPhone 15'."),
    click.option("--timeout", type=float, metavar="SECONDS", help="For the page to load and rest. By default 30."),
    click.option("--storage-state", metavar="FILE", help="A login that Playwright saved."),
]


def page_options(command: Callable[..., int]) -> Callable[..., int]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
