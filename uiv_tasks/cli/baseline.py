"""`uiv baseline`."""

import os
from contextlib import suppress
from pathlib import Path

import click

from uiv_tasks import capture
from uiv_tasks.cli.options import ITEMS, examples, json_option
from uiv_tasks.cli.printing import show, show_json
from uiv_tasks.decisions.admission import why_barred
from uiv_tasks.decisions.decide import in_own_words
from uiv_tasks.fixers.agent import IN_FIXER
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline import baselining
from uiv_tasks.recipe.item import ARTIFACTS, Item
from uiv_tasks.recipe.selection import NO_RECIPES, project_root, select
from uiv_tasks.report.wording import one_line
from uiv_tasks.system.tuning import tune_process

_EXAMPLE = 'uiv baseline "Known before we adopted uiv."'


@click.command(epilog=examples(_EXAMPLE, "uiv baseline checkout --prune", note=ITEMS))
@click.argument("values", nargs=-1, metavar='[ITEMS] "WORDS"')
@click.option("--prune", is_flag=True, help="Drop what is fixed, so that it cannot come back. It takes no words.")
@click.option("--fresh", is_flag=True, help="Capture anew, even if `sources` are unchanged.")
@json_option
def baseline(values: tuple[str, ...], prune: bool, fresh: bool, as_json: bool) -> int:
    """Record the present differences as known, so that only new or worse ones shut the gate."""
    if os.environ.get(IN_FIXER):
        raise UsageError(
            "Only a person can baseline, and this is a fixer's command. Fix the differences, or leave them."
        )
    root = project_root(Path.cwd())
    words = "" if prune else _words(root, values)
    items, results = _admitted(root, values if prune else values[:-1]), []
    tune_process()
    try:
        for item in items:
            result = baselining.prune(item, fresh=fresh) if prune else baselining.record(item, words, fresh=fresh)
            results.append(result)
            if not as_json:
                show(
                    one_line(f"{result.item}: {result.message}")
                    + (f"\n  {one_line(result.file)}" if result.file else "")
                )
    finally:
        capture.shut_down()
    if as_json:
        show_json({"format": 1, "items": results})
    elif any(result.file for result in results):
        show(f"Next: commit {ARTIFACTS}/, and run `uiv gate` in CI.")
    return max(result.exit_code for result in results)


def _words(root: Path, values: tuple[str, ...]) -> str:
    if not values or _names_items(root, values[-1]):
        raise UsageError(f"Say last, in quotes, why the differences are known: {_EXAMPLE}")
    return in_own_words(values[-1])


def _names_items(root: Path, word: str) -> bool:
    with suppress(UsageError):
        return len(word.split()) == 1 and bool((found := select(root, [word])).items or found.invalid)
    return False


def _admitted(root: Path, patterns: tuple[str, ...]) -> list[Item]:
    """Refuse before any pass, so that a typing mistake does not leave half the items baselined."""
    selection = select(root, patterns)
    if selection.invalid or not selection.items:
        raise UsageError("\n".join(selection.problems) or NO_RECIPES)
    for item in selection.items:
        why_barred(item)
    return list(selection.items)
