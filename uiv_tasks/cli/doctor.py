"""`uiv doctor`."""

import sys
from pathlib import Path

import click

from uiv_tasks.cli.options import examples, json_option
from uiv_tasks.cli.printing import show, show_json
from uiv_tasks.formats.report import EXIT_CODES, EXIT_USAGE, NOT_RUN
from uiv_tasks.recipe.selection import project_root
from uiv_tasks.report.terminal import wants_color
from uiv_tasks.report.wording import one_line

_CODES = {"problem": EXIT_CODES[NOT_RUN], "invalid": EXIT_USAGE}
_COLORS = {"ok": "green", "note": "yellow"}


@click.command(epilog=examples("uiv doctor", note="Exit codes: 0 no problem, 2 a problem, 3 an invalid file."))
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
        show_json({"format": 1, "findings": findings})
    return max(_CODES.get(found.status, 0) for found in findings)
