"""The built-in fixer: it changes the values of the declarations that the judge blames, and needs no model."""

from uiv_tasks.fixers.changes import unified_diff
from uiv_tasks.fixers.css.search import Search
from uiv_tasks.fixers.css.seen import Observation
from uiv_tasks.fixers.job import FixerResult, Job
from uiv_tasks.model.errors import Blocked
from uiv_tasks.system.secrets import scrubber_for
from uiv_tasks.workspace.files import write_whole


def fix(job: Job) -> FixerResult:
    if job.report is None:
        message = "The css fixer works from measured differences, and there is no design to measure against."
        raise Blocked("fixer_needs_design", "fix", message, "Give a design, or set `fixer` to a coding agent.")
    search = Search(job, Observation(job, job.report, job.evidence))
    search.run()
    scrub = scrubber_for(job.item)
    changes = {path: both for path, both in search.bench.editor.changes.items() if both[0] != both[1]}
    outcome = FixerResult(files=sorted(changes), diff=scrub(unified_diff(changes)), left=search.left)
    left = [f"Left {one.difference} {one.reason}" for one in outcome.left]
    write_whole(job.log, scrub("\n".join([*search.log, *left, outcome.diff])))
    return outcome
