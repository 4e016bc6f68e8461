"""`doit implement task="..."`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from doit.exceptions import BaseFail, TaskFailed
from doit.task import Task

from uiv_tasks.model.errors import UsageError
from uiv_tasks.report.output import emit
from uiv_tasks.tasks.outcome import TaskOutcome, conclude
from uiv_tasks.tasks.request import IMPLEMENT, read_variables, switch

_DOC = 'A UI change in a git worktree, within .agy-ui-scope. task="..." design_refs=F[,F] target_route=R apply=0'
_VARIABLES = ("task", "design_refs", "target_route", "max_iters", "apply", "match_threshold", "plan", "project_dir")
_AS_IN_UIV = {"design_ref": "design_refs", "route": "target_route"}


def implement_task(words: Sequence[str]) -> dict[str, Any]:
    """`words` are doit's own arguments. They are checked when the task runs, so that `doit list` needs none."""
    return {"basename": IMPLEMENT, "doc": _DOC, "actions": [(_implement, [], {"words": list(words)})]}


def _implement(task: Task, words: list[str]) -> BaseFail | None:
    from uiv_tasks.implement import terminal
    from uiv_tasks.implement.request import ImplementRequest

    try:
        request = ImplementRequest(**_arguments(words))
        result = terminal.run_with_progress(request)
    except Exception as error:
        return conclude(task, TaskOutcome.of_error(IMPLEMENT, error))
    emit(sys.stdout, terminal.render(request, result) + "\n")
    return TaskFailed("The score is under the threshold.", report=False) if request.exit_code(result) else None


def _arguments(words: list[str]) -> dict[str, Any]:
    given = read_variables(words, (*_VARIABLES, *_AS_IN_UIV), " for implement")
    if "task" not in given:
        raise UsageError('implement needs a task: doit implement task="Match the cart to its design"')
    listed = [*given.pop("design_refs", ()), *given.pop("design_ref", ())]
    references = [one for value in listed for one in ([value] if os.path.lexists(value) else value.split(","))]
    others = {_AS_IN_UIV.get(name, name): _typed(name, values[-1]) for name, values in given.items()}
    return {"project_dir": Path.cwd(), "design_refs": references, **others}


def _typed(name: str, value: str) -> object:
    types = {"max_iters": int, "match_threshold": float, "project_dir": Path}
    try:
        return switch(name, value) if name == "apply" else types.get(name, str)(value)
    except ValueError:
        raise UsageError(f"`{name}=` takes a {'whole ' * (name == 'max_iters')}number, not {value!r}.") from None
