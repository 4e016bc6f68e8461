"""Asking a person at a terminal for what `uiv init` was not told, in one round."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from uiv_tasks.model.errors import UsageError
from uiv_tasks.report.wording import escape_controls
from uiv_tasks.setup.answers import PageAnswers, design_keys, page_address, valid_locale
from uiv_tasks.setup.recipe_text import item_of
from uiv_tasks.system.platform.shells import split_words

LOGINS = ("none", "form", "browser")
_LOGIN = "Login: none, form (the app's own) or browser (single sign-on, a code or a captcha) [none]"


def complete(answers: PageAnswers, root: Path, here: Path) -> PageAnswers:
    """A wrong answer is explained and asked for again. Ctrl-C and Ctrl-D raise `click.Abort`."""
    url = answers.url or _ask("Page URL, or an .html file", lambda typed: _try_url(typed, root, here))
    design = answers.design or (
        _ask(
            "Design: a Figma link, an image or an export's .json file",
            lambda typed: design_keys(replace(answers, design=(typed,)), root, here),
        ),
    )
    locale = answers.locale or _ask("Locale, such as ar-EG [the browser's]", valid_locale, optional=True)
    login = answers.login or _ask(_LOGIN, _try_login, optional=True).lower()
    return replace(answers, url=url, design=design, locale=locale or None, login=login or None)


def url_of(name: str, root: Path, here: Path) -> str:
    return _ask(f"Page URL of {name} [fill in later]", lambda typed: _try_url(typed, root, here), optional=True)


def _ask(question: str, attempt: Callable[[str], object], *, optional: bool = False) -> str:
    while True:
        typed = _unquoted(click.prompt(question, default="" if optional else None, show_default=False, err=True))
        try:
            if typed or not optional:
                attempt(typed)
        except UsageError as error:
            click.echo(f"  {escape_controls(str(error))}", err=True)
        else:
            return typed


def _unquoted(typed: str) -> str:
    """A file that is dropped on a terminal comes quoted, or with its spaces escaped."""
    typed = typed.strip()
    if typed.startswith(("'", '"')) or "\\ " in typed:
        with suppress(ValueError):  # An odd quote is part of the name.
            return " ".join(split_words(typed))
    return typed


def _try_url(typed: str, root: Path, here: Path) -> None:
    item_of("page", {"url": page_address(typed, root, here), "design": "design.png"}, root)


def _try_login(typed: str) -> None:
    if typed.lower() not in LOGINS:
        # What was typed is not repeated: it may be a password.
        raise UsageError(f"Answer with one of {', '.join(LOGINS)}. No password is asked for here.")
