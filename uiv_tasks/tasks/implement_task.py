"""`doit implement task="..."`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from doit.exceptions import BaseFail, TaskError, TaskFailed
from doit.task import Task

from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.yaml_typed import SWITCHES, nearest
from uiv_tasks.tasks.outcome import TaskOutcome, conclude

NAME = "implement"
_DOC = 'A UI change in a git worktree, within .agy-ui-scope. task="..." design_refs=F[,F] target_route=R apply=0'
_VARIABLES = ("task", "design_refs", "target_route", "max_iters", "apply", "match_threshold", "plan", "project_dir")
_AS_IN_UIV = {"design_ref": "design_refs", "route": "target_route"}


def implement_task(words: Sequence[str]) -> dict[str, Any]:
    """`words` are doit's own arguments. They are checked when the task runs, so that `doit list` needs none."""
    return {"basename": NAME, "doc": _DOC, "actions": [(_implement, [], {"words": list(words)})], "uptodate": [False]}


def words_for_others(words: Sequence[str]) -> Sequence[str]:
    """Where `implement` is asked for, the variables are its own."""
    return [word for word in words if not _is_variable(word)] if NAME in words else words


def _is_variable(word: str) -> bool:
    return "=" in word and not word.startswith("-")


def _implement(task: Task, words: list[str]) -> BaseFail | None:
    from uiv_tasks.implement import terminal
    from uiv_tasks.implement.request import ImplementRequest
    from uiv_tasks.pipeline.blockers import blocker_for
    from uiv_tasks.report.output import emit
    from uiv_tasks.report.wording import escape_controls

    try:
        request = ImplementRequest(**_arguments(words))
        result = terminal.run_with_progress(request)
    except UsageError as error:
        return conclude(task, TaskOutcome(NAME, refusal=str(error)))
    except Exception as error:
        blocker = blocker_for(error, NAME)
        print(escape_controls(f"ERROR: {blocker.message} {blocker.next}"), file=sys.stderr)
        return TaskError(blocker.message, report=False)
    emit(sys.stdout, terminal.render(request, result) + "\n")
    return TaskFailed("The score is under the threshold.", report=False) if request.exit_code(result) else None


def _arguments(words: list[str]) -> dict[str, Any]:
    arguments: dict[str, Any] = {"project_dir": Path.cwd(), "design_refs": []}
    for written, _, value in (word.partition("=") for word in words if _is_variable(word)):
        name = _AS_IN_UIV.get(written, written)
        if name not in _VARIABLES:
            raise UsageError(f"Unknown variable {name!r} for implement. The nearest is `{nearest(name, _VARIABLES)}=`.")
        if not value.strip():
            raise UsageError(f"`{written}=` is empty. Give it a value, or leave it out.")
        if name == "design_refs":
            arguments[name] += [value] if os.path.lexists(value) else value.split(",")
        else:
            arguments[name] = _typed(name, value)
    if "task" not in arguments:
        raise UsageError('implement needs a task: doit implement task="Match the cart to its design"')
    return arguments


def _typed(name: str, value: str) -> object:
    try:
        if name == "apply":
            return SWITCHES[value.lower()]
        return {"max_iters": int, "match_threshold": float, "project_dir": Path}.get(name, str)(value)
    except (KeyError, ValueError):
        wanted = {"apply": "1 or 0", "max_iters": "a whole number"}.get(name, "a number")
        raise UsageError(f"`{name}=` takes {wanted}, not {value!r}.") from None
