"""`uiv doctor`, `login` and `schema`."""

import shlex
import sys
from pathlib import Path

import click

from uiv_tasks.cli.printing import show
from uiv_tasks.cli.stages import json_option
from uiv_tasks.formats.report import EXIT_CODES, EXIT_USAGE, NOT_RUN
from uiv_tasks.recipe.selection import load_item, project_root
from uiv_tasks.report.terminal import wants_color
from uiv_tasks.report.wording import one_line
from uiv_tasks.setup.progress import ProgressLine
from uiv_tasks.workspace.files import to_json

_CODES = {"problem": EXIT_CODES[NOT_RUN], "invalid": EXIT_USAGE}
_COLORS = {"ok": "green", "note": "yellow"}


@click.command(epilog="Exit codes: 0 no problem, 2 a problem, 3 an invalid file.")
@json_option
def doctor(as_json: bool) -> int:
    """Check the browser, Figma, recipes, git and fixers.

    It writes nothing, makes no call to Figma's API, and tries only addresses that your recipes and settings name.
    """
    from uiv_tasks.setup.doctor import examine

    findings = []
    for found in examine(project_root(Path.cwd())):
        findings.append(found)
        if not as_json:
            status = click.style(f"{found.status:8}", fg=_COLORS.get(found.status, "red"))
            line = f"{status} {found.topic:8} {one_line(f'{found.seen} {found.next}')}"
            show(line, color=wants_color(sys.stdout))
    if as_json:
        show(to_json({"format": 1, "findings": findings}), nl=False)
    return max(_CODES.get(found.status, 0) for found in findings)


@click.command()
@click.argument("item")
@json_option
def login(item: str, as_json: bool) -> int:
    """Sign in by hand in a browser window, and keep that login.

    For single sign-on, a one-time code or a captcha. The state goes to .uiv/logins/, which git ignores.
    """
    from uiv_tasks import capture

    found = load_item(project_root(Path.cwd()), item)
    with ProgressLine(sys.stderr).step("Sign in, in the window that opens. Waiting"):
        saved = found.shown(capture.login(found))
    # With `sources`, a plain verify could reuse the verdict on the signed-out page.
    message, then = f"The login is saved in {saved}.", shlex.join(["uiv", "verify", found.name, "--fresh"])
    told = {"format": 1, "message": message, "next": then}
    show(to_json(told) if as_json else f"{one_line(message)}\nNext: {then}", nl=not as_json)
    return 0


@click.command()
def schema() -> int:
    """Print the JSON Schema of recipes, for editors."""
    from uiv_tasks.setup.json_schema import schema_text

    show(schema_text(), nl=False)
    return 0
