"""`uiv init`."""

import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click

from uiv_tasks.cli.options import examples, json_option, page_options
from uiv_tasks.cli.printing import show
from uiv_tasks.fixing.questions import on_a_terminal
from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.selection import project_root
from uiv_tasks.report.wording import one_line
from uiv_tasks.setup import interview
from uiv_tasks.setup.answers import PageAnswers, page_address, state_keys
from uiv_tasks.setup.plan_drafts import draft_recipes
from uiv_tasks.setup.progress import ProgressLine
from uiv_tasks.setup.scaffold import Scaffold, check_sources
from uiv_tasks.setup.storybook.addresses import base_of
from uiv_tasks.setup.storybook.draft import Drafted, draft_from_storybook
from uiv_tasks.workspace.files import to_json


@click.command(
    epilog=examples(
        "uiv init",
        "uiv init --url localhost:5173/checkout --design designs/checkout.json --login form",
        "uiv init --plan specifications/PAY-12/checkout.plan.md",
        "uiv init --storybook localhost:6006",
        "uiv init --scope",
    )
)
@click.option("--url", help="The page's exact address, or an .html file.")
@click.option(
    "--design",
    "--figma",
    multiple=True,
    metavar="DESIGN",
    help="A Figma link, an image, or a saved export's .json file. Give it twice to name that file's image too.",
)
@click.option("--name", "--item", metavar="ITEM", help="By default the last word of the URL.")
@click.option("--login", type=click.Choice(interview.LOGINS, False), help="How the page is signed in to.")
@click.option("--sources", multiple=True, metavar="PATTERN", help="What the page is built from: 'src/**'.")
@page_options
@click.option("--plan", type=Path, metavar="PLAN", help="Draft a recipe for each Figma link in this file.")
@click.option("--storybook", metavar="URL", help="Draft a recipe for each component whose stories link to Figma.")
@click.option("--scope", is_flag=True, help="Draft .agy-ui-scope, for `uiv implement`.")
@json_option
def init(plan: Path | None, storybook: str | None, scope: bool, as_json: bool, **given: Any) -> int:
    """Write a recipe, dodo.py and ignore rules. Nothing is overwritten.

    On a terminal it asks for what is missing: the URL, the design, the locale and the login.
    """
    here, answers = Path.cwd(), PageAnswers(**given)
    may_ask = on_a_terminal() and not as_json
    wants_recipes = plan or storybook is not None or not scope or answers != PageAnswers()
    scaffold = Scaffold(project_root(here) if wants_recipes else here)
    components = []
    if storybook is not None:
        components = _from_storybook(scaffold, storybook, answers, plan)
    elif plan:
        _from_plan(scaffold, plan, answers, may_ask)
    elif wants_recipes:
        scaffold.add_recipe(_completed(answers, scaffold.root, may_ask), here)
    if scope:
        scaffold.add_scope()
    done = {"format": 1, **asdict(scaffold), "root": str(scaffold.root)}
    done |= {"components": [asdict(component) for component in components]} if storybook else {}
    show(to_json(done) if as_json else _told(scaffold, components), nl=not as_json)
    return 0


def _completed(answers: PageAnswers, root: Path, may_ask: bool) -> PageAnswers:
    if answers.url and answers.design:
        return answers
    if may_ask:
        return interview.complete(answers, root, Path.cwd())
    missing = " and ".join(name for name, given in (("URL", answers.url), ("DESIGN", answers.design)) if not given)
    example = replace(answers, url=answers.url or "URL", design=answers.design or ("DESIGN",))
    raise UsageError(
        f"Nothing was written: there is no terminal to ask at. Run this, with {missing} filled in:\n"
        f"  {example.init_command()}\n"
        "URL is the page's address. DESIGN is a Figma link, an image or a saved export. "
        "Where needed, add --locale ar-EG, and --login form or --login browser."
    )


def _from_plan(scaffold: Scaffold, plan: Path, answers: PageAnswers, may_ask: bool) -> None:
    root, here = scaffold.root, Path.cwd()
    if answers.design or answers.name or answers.node or answers.login or answers.scale is not None:
        raise UsageError("--plan names the designs and items. Leave out --design, --name, --node, --scale and --login.")

    def url_for(name: str) -> str | None:
        typed = answers.url or (interview.url_of(name, root, here) if may_ask else None)
        return page_address(typed, root, here) if typed else None

    draft_recipes(scaffold, plan.absolute(), state_keys(answers, root, here), url_for)


def _from_storybook(scaffold: Scaffold, typed: str, answers: PageAnswers, plan: Path | None) -> list[Drafted]:
    named = (answers.url, answers.design, answers.name, answers.node, answers.scale, answers.login, plan)
    if any(named):
        raise UsageError(
            "--storybook names the pages, designs and items. "
            "Leave out --url, --design, --name, --node, --scale, --login and --plan."
        )
    check_sources(scaffold.root, answers.sources)
    given = state_keys(answers, scaffold.root, Path.cwd())
    return draft_from_storybook(scaffold, base_of(typed), given, ProgressLine(sys.stderr))


def _component_lines(component: Drafted) -> list[str]:
    count = len(component.items)
    outcome = f"{count} item{'s' * (count > 1)} in {component.recipe}" if count else "nothing drafted"
    if component.recipe and not count:
        outcome = f"has {component.recipe} already"
    listed = {"Paired": ["; ".join(component.paired)], "Not paired": component.unpaired}
    listed["Passed over"] = component.passed_over
    details = [f"  {verb:13}{line}" for verb, lines in listed.items() for line in lines if line]
    return [f"{component.title}: {outcome}", *details]


def _told(scaffold: Scaffold, components: list[Drafted]) -> str:
    done = {"Wrote": scaffold.written, "Added to": scaffold.extended, "Left as is": scaffold.kept}
    elsewhere = scaffold.root != Path.cwd()
    blocks = [
        [f"In {scaffold.root}:"] if elsewhere else [],
        [f"{verb:11}{name}" for verb, names in done.items() for name in names],
        [line for component in components for line in _component_lines(component)],
        scaffold.notes,
        [f"{'Then:' if index else 'Next:'} {command}" for index, command in enumerate(scaffold.next)],
    ]
    return "\n\n".join("\n".join(map(_indented_line, lines)) for lines in blocks if lines)


def _indented_line(text: str) -> str:
    return "  " * text.startswith("  ") + one_line(text)
