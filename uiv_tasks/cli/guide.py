"""What `--help` adds to the commands' own words: their sections, and examples."""

import copy
from collections.abc import Mapping

import click

SECTIONS = {
    "Start": ("check", "init", "doctor", "login", "schema"),
    "Verify and fix": ("verify", "watch", "fix", "status"),
    "Decide (for a person)": ("rule", "decide", "repin", "approve"),
    "In CI": ("gate", "summary"),
    "One stage of a pass": ("figma", "capture", "review"),
    "With coding agents": ("implement", "mcp"),
}
EXAMPLES = {
    "check": [
        "uiv check localhost:5173/checkout 'https://www.figma.com/design/KEY/Shop?node-id=12-34'",
        "uiv check site/index.html designs/home.json",
        "uiv check localhost:5173 cart@2x.png --selector '#cart' --json",
    ],
    "init": [
        "uiv init",
        "uiv init --url localhost:5173/checkout --design designs/checkout.json --login form",
        "uiv init --plan specifications/PAY-12/checkout.plan.md",
        "uiv init --scope",
    ],
    "doctor": ["uiv doctor"],
    "login": ["uiv login checkout"],
    "schema": ["uiv schema > recipes/_schema.json"],
    "verify": ["uiv verify checkout", "uiv verify 'cart-*' -n 2 --fresh"],
    "watch": ["uiv watch checkout"],
    "fix": ["uiv fix checkout"],
    "status": ["uiv status", "uiv status checkout --json"],
    "rule": ['uiv rule checkout --node 12:35 "The phone\'s status bar is not part of the page."'],
    "decide": ["uiv decide checkout continue 3"],
    "repin": ["uiv repin checkout"],
    "approve": ["uiv approve specifications/PAY-12/checkout.plan.md"],
    "gate": ["uiv gate -n 2"],
    "summary": ["uiv summary"],
    "figma": ["uiv figma checkout --refresh"],
    "capture": ["uiv capture checkout --fresh"],
    "review": ["uiv review checkout"],
    "implement": ['uiv implement "Match the cart to its design" --route /cart --design-ref designs/cart.json'],
    "mcp": ["uiv mcp"],
}


def with_examples(name: str, command: click.Command) -> click.Command:
    """A copy, since the group is asked for a command more than once."""
    copied = copy.copy(command)
    if examples := EXAMPLES.get(name):
        # `\b` keeps click from wrapping the lines, so that they can be copied.
        listed = "\n  ".join([f"\b\nExample{'s' if examples[1:] else ''}:", *examples])
        copied.epilog = "\n\n".join(filter(None, [command.epilog, listed]))
    return copied


def write_sections(commands: Mapping[str, click.Command], formatter: click.HelpFormatter) -> None:
    placed = {name for names in SECTIONS.values() for name in names}
    sections = {**SECTIONS, "Other": tuple(name for name in commands if name not in placed)}
    width = max(map(len, commands))
    for title, names in sections.items():
        if rows := [(f"{name:{width}}", commands[name].get_short_help_str(100)) for name in names if name in commands]:
            with formatter.section(title):
                formatter.write_dl(rows)
