"""The built-in fixer: it writes the edits that were proven in the page, confirms them, and needs no model."""

from collections.abc import Iterator

from uiv_tasks.fixers.changes import unified_diff
from uiv_tasks.fixers.css.confirming import Confirmation
from uiv_tasks.fixers.css.plan import EditPlan
from uiv_tasks.fixers.job import FixerResult, Job, Left
from uiv_tasks.formats.difference import Difference
from uiv_tasks.model.errors import Blocked
from uiv_tasks.system.secrets import for_program
from uiv_tasks.workspace.files import write_whole


def fix(job: Job) -> FixerResult:
    plan = _plan(job)
    confirmation = Confirmation(job, plan)
    result = _result(job, plan, confirmation.run())
    left = [f"Left {one.difference} {one.reason}" for one in result.left]
    write_whole(job.log, for_program(job.item).scrub("\n".join([*confirmation.log, *left, result.diff])))
    return result


def preview(job: Job) -> FixerResult:
    """Return what `fix` would write before it confirms it. No source is changed."""
    plan = _plan(job)
    return _result(job, plan, plan.steps)


def _plan(job: Job) -> EditPlan:
    if job.report is None:
        message = "The css fixer works from measured differences, and there is no design to measure against."
        raise Blocked("fixer_needs_design", "fix", message, "Give a design, or set `fixer` to a coding agent.")
    return EditPlan(job, job.report)


def _result(job: Job, plan: EditPlan, steps: list[int]) -> FixerResult:
    changes = {old.path: (old.content, new.content) for old, new in plan.files(steps)}
    return FixerResult(
        files=sorted(changes), diff=for_program(job.item).scrub(unified_diff(changes)), left=[*_left(job, plan, steps)]
    )


def _left(job: Job, plan: EditPlan, written: list[int]) -> Iterator[Left]:
    """Yield the rows that stay, but for those that only follow from another."""
    held = {row.id for row in job.held}
    for row in plan.report.failing:
        proof = plan.rows.get(row.id)
        if proof and proof.caused_by:
            continue
        if row.id in held:
            yield Left(row.id, f"{row.property}: it is not certain, and waits for a person to agree")
            continue
        dropped = [plan.dropped[step] for step in (proof.steps if proof else ()) if step not in written]
        if dropped and proof and any(edit.source is None or not (edit.rule or edit.change) for edit in proof.edits):
            yield Left(row.id, f"{dropped[0]}. {proof.fix.removesuffix('.')}")
        elif dropped and proof and any(edit.change for edit in proof.edits):
            yield Left(row.id, f"{row.property} should be {row.expected}; {dropped[0]}")
        elif dropped or not (proof and proof.steps):
            yield Left(row.id, dropped[0] if dropped else _why_no_edit(row, plan, tried=bool(proof and proof.proof)))


def _why_no_edit(row: Difference, plan: EditPlan, *, tried: bool) -> str:
    if plan.proofs.stopped:
        return f"has no proven edit, since {plan.proofs.stopped.removesuffix('.')}"
    what = f"{row.property}: expected {row.expected}, is {row.actual}"
    return f"{what}; no style edit that was tried mends it" if tried else f"{what}; it needs more than a style edit"
