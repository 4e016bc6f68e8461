"""The task graph for one request. doit and the `uiv` command both run it."""

from collections.abc import Iterator
from pathlib import Path

from doit.exceptions import BaseFail
from doit.task import Task
from msgspec.structs import astuple

from uiv_tasks.model.errors import Blocked, UsageError
from uiv_tasks.pipeline import capturing
from uiv_tasks.pipeline.admission import admit
from uiv_tasks.pipeline.export import export_designs
from uiv_tasks.recipe.item import ARTIFACTS, Item
from uiv_tasks.recipe.selection import NO_RECIPES, select
from uiv_tasks.system.tuning import tune_process
from uiv_tasks.tasks.item_tasks import EXPORT, ItemTasks, TaskDict
from uiv_tasks.tasks.outcome import TaskOutcome, conclude
from uiv_tasks.tasks.request import SUMMARY, TASKS, Request
from uiv_tasks.tasks.summing import Summing
from uiv_tasks.tasks.workers import end_workers_with_parent, in_worker
from uiv_tasks.workspace.layout import SUMMARY_FILES

__all__ = ["TaskDict", "create_tasks"]
_ALONE = "`review` was asked for without `capture` or `verify`, so nothing is captured. Name `verify` too."


def create_tasks(root: Path, request: Request) -> Iterator[TaskDict]:
    """Paths in the tasks start at `root`, which is doit's working folder. Nothing is written. Raises `UsageError`."""
    tune_process()
    selection = select(root, request.items, request.shard)
    if selection.elsewhere:
        yield from ({"basename": name, "actions": [(_idle, [str(request.shard)])]} for name in (*TASKS, SUMMARY))
        return
    end_workers_with_parent()
    summing = Summing(root, request.items, request.shard)
    for stage, doc in TASKS.items():
        yield {"basename": stage, "name": None, "doc": doc, "meta": {"summing": summing} if stage == "gate" else None}
    yield {
        "basename": SUMMARY,
        "doc": "Write ui-verification-summary.md, junit.xml and index.html from what is on disk.",
        "actions": [summing.run_summary],
        "targets": [f"{ARTIFACTS}/{name}" for name in SUMMARY_FILES],
    }
    refusals = dict(selection.invalid) if selection.items or selection.invalid else {"none": NO_RECIPES}
    admitted = []
    for item in selection.items:
        try:
            admit(item)
        except UsageError as error:
            refusals[item.name] = str(error)
        except Blocked as blocked:
            yield from ItemTasks(item, request, blocked.blocker).create()
        else:
            admitted.append(item)
            yield from ItemTasks(item, request, last=item is selection.items[-1]).create()
    yield {"basename": EXPORT, "actions": [(_export, [admitted, request])], "teardown": [capturing.shut_down]}
    for name, refusal in refusals.items():
        yield from (_refusing(stage, name, refusal) for stage in TASKS)
    if request.review_alone:
        # A task of the project's own may depend on these, and an empty group would pass.
        yield from (_refusing(stage, "_alone", _ALONE) for stage in ("capture", "verify", "fix", "gate"))


def _export(items: list[Item], request: Request) -> dict[str, tuple[str, ...]]:
    # Among workers, the one that exports is sure of a capture only if there are several.
    if request.captures and (len(items) > 1 or not in_worker()):
        for item in items:
            capturing.warm_up(item, fresh=request.fresh)
    blockers = export_designs([(item, item.folder) for item in items], refresh=request.refresh)
    return {name: astuple(blocker) for name, blocker in blockers.items()}


def _idle(shard: str) -> None:
    print(f"Shard {shard} has no items: there are fewer items than shards.")


def _refusing(stage: str, name: str, refusal: str) -> TaskDict:
    # doit takes `=` for a variable and `*` for a pattern.
    subtask = name.replace("=", "_").replace("*", "_")
    return {"basename": stage, "name": subtask, "doc": refusal, "actions": [(_refuse, [], {"why": (name, refusal)})]}


def _refuse(task: Task, why: tuple[str, str]) -> BaseFail | None:
    return conclude(task, TaskOutcome(why[0], refusal=why[1]))
