"""The tool that hands a change to another agent."""

import threading
from typing import Annotated

from mcp.server.mcpserver import Context
from pydantic import Field

from uiv_tasks.implement.control import Control
from uiv_tasks.implement.request import MATCH_THRESHOLD, MAX_ITERS, ImplementRequest, ImplementResult
from uiv_tasks.implement.run import implement
from uiv_tasks.mcp_server.calls import ProjectDir, ToolCall, folder

_one_at_a_time = threading.Lock()


async def ui_implement(
    context: Context,
    project_dir: ProjectDir,
    task: Annotated[str, Field(description="What to change, in words.")],
    design_refs: Annotated[
        list[str] | None, Field(description="Images, saved exports (.json) and Figma URLs; paths from project_dir.")
    ] = None,
    target_route: Annotated[str | None, Field(description="The page to work on, such as /checkout.")] = None,
    max_iters: Annotated[int, Field(description="The most rounds.")] = MAX_ITERS,
    apply: Annotated[bool, Field(description="Land the change in the project, uncommitted.")] = True,
    match_threshold: Annotated[float, Field(description="Stop at this score, of 100.")] = MATCH_THRESHOLD,
) -> ImplementResult:
    """Have an agent make a UI change in a git worktree, within the project's .agy-ui-scope.

    Denied changes are undone and listed in warnings; ambiguous ones are undone and listed in escalations, for a person.
    match_score is measured against design_refs, and is 100 only when the page matches. This can take minutes.
    """

    def work(control: Control) -> ImplementResult:
        request = ImplementRequest(
            project_dir=folder(project_dir),
            task=task,
            design_refs=design_refs or (),
            target_route=target_route,
            max_iters=max_iters,
            apply=apply,
            match_threshold=match_threshold,
        )
        while not _one_at_a_time.acquire(timeout=1):
            control.say("Waiting for another ui_implement call to end")
        try:
            return implement(request, control)
        finally:
            _one_at_a_time.release()

    return await ToolCall().perform(context, work)
