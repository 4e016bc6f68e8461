"""`uiv login`."""

import sys
from pathlib import Path

import click

from uiv_tasks import capture
from uiv_tasks.cli.options import examples, json_option
from uiv_tasks.cli.printing import tell
from uiv_tasks.recipe.selection import load_item, project_root
from uiv_tasks.report.wording import one_line, uiv_command
from uiv_tasks.setup.progress import ProgressLine


@click.command(epilog=examples("uiv login checkout"))
@click.argument("item")
@json_option
def login(item: str, as_json: bool) -> None:
    """Sign in by hand in a browser window, and keep that login.

    For single sign-on, a one-time code or a captcha. The state goes to .uiv/logins/, which git ignores.
    """
    found = load_item(project_root(Path.cwd()), item)
    with ProgressLine(sys.stderr).step("Sign in, in the window that opens. Waiting"):
        saved = found.shown(capture.login(found))
    # With `sources`, a plain verify could reuse the verdict on the signed-out page.
    tell(one_line(f"The login is saved in {saved}."), as_json, uiv_command("verify", found.name) + " --fresh")
