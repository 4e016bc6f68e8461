"""The blockers of a login that could not be done."""

from collections.abc import Sequence

from uiv_tasks.capture.auth.credentials import variable_names
from uiv_tasks.capture.job import blocked
from uiv_tasks.capture.page.address import without_query
from uiv_tasks.capture.page.survey import Field
from uiv_tasks.capture.page.tab import Tab
from uiv_tasks.model.errors import Blocked
from uiv_tasks.system.platform.shells import quote

EXPOSED = (
    "Possible security vulnerability: the protected content is in the page behind the login, where anyone can read "
    "it. It was not used."
)


def _command(tab: Tab) -> str:
    return f"`uiv login {quote(tab.job.item.name)}`"


def _login(tab: Tab) -> str:
    document = tab.traffic.document
    return without_query(document.url if document and tab.page.url.startswith("chrome-error:") else tab.page.url)


def needs_variables(tab: Tab, fields: Sequence[Field]) -> Blocked:
    return blocked(
        "login_required",
        f"The page asks for a login at {_login(tab)}, and nothing that is set fits it.",
        f"Set {', '.join(variable_names(fields))} in the project's .env, then run this again.",
    )


def needs_person(tab: Tab, reason: str) -> Blocked:
    return blocked(
        "login_needs_person",
        f"The login at {_login(tab)} {reason}.",
        f"Run {_command(tab)} and sign in there.",
    )


def rejected(tab: Tab, names: Sequence[str], fields: Sequence[Field]) -> Blocked:
    variables = f", or set {', '.join(variable_names(fields))} in the project's .env" if fields else ""
    return blocked(
        "login_rejected",
        f"The login did not accept {' or '.join(dict.fromkeys(names))}. It was tried once.",
        f"Correct the credentials{variables}. To sign in by hand, run {_command(tab)}.",
    )


def stuck(tab: Tab) -> Blocked:
    return blocked(
        "login_failed",
        f"The form at {_login(tab)} could not be filled in and sent within {tab.deadline.seconds:g} s.",
        f"Give the way through it as `auth.steps` in the recipe, or run {_command(tab)}.",
    )


def unreadable_state(name: str) -> Blocked:
    return blocked(
        "login_state_invalid",
        f"{name} is missing, or is not a Playwright storage state.",
        "Run the set-up that writes it, or correct `auth.storage_state` in the recipe.",
    )
