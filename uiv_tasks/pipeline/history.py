"""What an item's earlier iterations say about this one."""

from uiv_tasks.formats.difference import Judgement
from uiv_tasks.formats.report import NOT_RUN, PastIteration, Progress, Report
from uiv_tasks.workspace.layout import Iteration, iterations
from uiv_tasks.workspace.reports import stored_report

MOST_ITERATIONS = 50


def earlier_reports(iteration: Iteration) -> list[Report]:
    """Oldest first."""
    before = [other for other in iterations(iteration.reference) if other.number < iteration.number]
    return [report for other in before[-MOST_ITERATIONS:] if (report := stored_report(other))]


def history(earlier: list[Report]) -> list[PastIteration]:
    return [
        PastIteration(iteration=r.iteration, verdict=r.verdict, failing=len(r.failing), score=r.score) for r in earlier
    ]


def progress(earlier: list[Report], now: Judgement) -> Progress | None:
    before = next((report for report in reversed(earlier) if report.verdict != NOT_RUN), None)
    if before is None:
        return None
    ids_before, ids_now = [d.id for d in before.failing], [d.id for d in now.failing]
    return Progress(
        since=before.iteration,
        fixed=[
            f"{d.id} {d.property}: expected {d.expected}, was {d.actual}" for d in before.failing if d.id not in ids_now
        ],
        remaining=[id for id in ids_now if id in ids_before],
        new=[id for id in ids_now if id not in ids_before],
        newly_ruled=bool({e.ruling for e in now.excluded if e.matched} - {e.ruling for e in before.excluded}),
    )
