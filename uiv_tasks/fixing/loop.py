"""The verify-fix loop. It keeps no state of its own, so one that was killed goes on from the files."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from msgspec import structs

from uiv_tasks.decisions import escalation, store
from uiv_tasks.decisions.ledger import seen
from uiv_tasks.decisions.standing import standing_of
from uiv_tasks.fixers import Journal
from uiv_tasks.fixing import questions
from uiv_tasks.fixing.attempt import Say, attempt_fix, preview_fix
from uiv_tasks.formats.decisions import Decision, Standing
from uiv_tasks.formats.report import Report
from uiv_tasks.model.errors import Blocked, Blocker
from uiv_tasks.pipeline.passes import run_pass
from uiv_tasks.pipeline.reuse import why_stale
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.selection import load_item
from uiv_tasks.report import wording
from uiv_tasks.report.standing import budget
from uiv_tasks.workspace.locks import file_lock

Ask = Callable[[Item, Report, Standing], bool]


@dataclass(frozen=True)
class Ended:
    report: Report
    """Of the last pass."""
    stopped: Blocker | None = None
    """What went wrong with the fixer."""


def fix(
    item: Item, say: Say, *, fresh: bool = False, prove: bool = True, ask: Ask | None = None, only_css: bool = False
) -> Ended:
    """`ask` puts the open questions to a person, and tells whether the loop should look again.

    With `only_css`, an agent that the recipe names is not started: the caller may be one itself.
    """
    # Two fixers in one project would edit under each other's captures.
    with file_lock(item.root, "fix", lambda: say(f"{item.name}: waiting for another fix in this project to end ...")):
        # The recipe may have been read while another fix's fixer had edited it.
        item = load_item(item.root, item.name)
        if restored := Journal(item.root).take_back():
            say(f"Took back an edit that a killed fix was still trying out, in {', '.join(restored)}.")
        while True:
            ended = _until_stopped(item, run_pass(item, fresh=fresh, prove=prove), say, prove, only_css)
            escalation.update(item, ended.report)
            standing = standing_of(item, ended.report)
            if ended.stopped or not questions.has_questions(ended.report, standing):
                return ended
            if not ask or not ask(item, ended.report, standing):
                return ended
            fresh = False


def dry_run(item: Item, say: Say, *, fresh: bool = False) -> Ended:
    """Run one pass, and tell the edits that were proven as a diff."""
    report = run_pass(item, fresh=fresh)
    if report.verdict == "FAIL":
        try:
            preview_fix(item, report, standing_of(item, report), say)
        except Blocked as blocked:
            return Ended(report, blocked.blocker)
    return Ended(report)


def _until_stopped(item: Item, report: Report, say: Say, prove: bool, only_css: bool) -> Ended:
    standing, fixing = standing_of(item, report), _with_css_fixer(item) if only_css else item
    while standing.fixer_may_run:
        say(f"{item.name}: iteration {report.iteration} is FAIL, {wording.headline(report)}. {budget(standing)}")
        attempt = attempt_fix(fixing, report, standing, say)
        if attempt.blocker:
            return Ended(report, attempt.blocker)
        # An instruction is owed its pass, and a person may have saved a source meanwhile.
        if attempt.page_as_captured and not standing.instructed and not why_stale(item, report):
            _escalate(item, report, standing)
            break
        # An agent that seems to have changed nothing is verified too: it may have changed what uiv cannot see.
        before, report = report, run_pass(item, fresh=True, prove=prove)
        standing = standing_of(item, report)
        if standing.baselined:  # A closed item uses no budget, so known differences get one round in each run.
            break
        same_rows = set(seen(report.failing)) == set(seen(before.failing))
        # Where the trials were stopped before, the css fixer has had nothing to write until now.
        newly_proven = fixing.written.fixer == "css" and report.proving and not before.proving
        if standing.fixable and not attempt.files and same_rows and not newly_proven:
            _escalate(item, report, standing)
            break
    return Ended(report)


def _with_css_fixer(item: Item) -> Item:
    recipe, written = (structs.replace(keys, fixer="css") for keys in (item.recipe, item.written))
    return replace(item, recipe=recipe, written=written)


def _escalate(item: Item, report: Report, standing: Standing) -> None:
    if not standing.escalation and not standing.baselined:
        stuck = Decision(date=store.now(), kind="escalate", fails=standing.fails, differences=seen(report.failing))
        store.append(item.root, item.folder, stuck)
