"""Choosing which edits to keep: only those that the page is measured to be better for."""

from contextlib import suppress

from uiv_tasks.fixers.css.bench import Bench
from uiv_tasks.fixers.css.editor import Plan
from uiv_tasks.fixers.css.errors import Unfixable
from uiv_tasks.fixers.css.plans import plans
from uiv_tasks.fixers.css.seen import Observation
from uiv_tasks.fixers.job import Job, Left
from uiv_tasks.formats.difference import Difference
from uiv_tasks.model.errors import Blocked

MOST_UNCOVERED = 3
"""A right edit may uncover a few differences that it hid, as a wrong font size hides a line height."""


class Search:
    def __init__(self, job: Job, first: Observation) -> None:
        self.bench, self.seen = Bench(job, first), first
        self.log: list[str] = []
        self._given = set(first.rows)
        self._reasons: dict[str, str] = {}
        self._stopped = ""

    def run(self) -> None:
        """Sweep until nothing more is gained: one fix may be what another was waiting for."""
        try:
            while self._sweep():
                pass
            with suppress(Unfixable):  # The next pass then shows what is served.
                self.bench.settle()
        except Blocked as blocked:
            self._stopped = f"the page could not be measured again. {blocked.blocker.message.rstrip('.')}"
        finally:
            self.bench.editor.keep()

    @property
    def left(self) -> list[Left]:
        rows = self.seen.rows.values()
        reasons = ((row, self._barred(self.seen, row) or self._stopped or self._reasons[row.id]) for row in rows)
        return [Left(row.id, f"{row.property}: {reason}.") for row, reason in reasons]

    def _sweep(self) -> bool:
        start = self.seen
        for id in start.rows:
            if id in self.seen.rows:
                self.seen = self._fixed(self.seen, self.seen.rows[id], look_ahead=True)
                self.bench.editor.keep()
        return self.seen is not start

    def _barred(self, seen: Observation, row: Difference) -> str | None:
        if any(question.difference == row.id for question in seen.judgement.clarifications):
            return "it looks like data, and needs a ruling"
        if row.id in seen.held or (row.id not in self._given and row.confidence != "HIGH"):
            return "it is not certain, and waits for a person to agree"
        return None if row.edits else f"no single CSS value would do. {row.fix.rstrip('.')}"

    def _fixed(self, seen: Observation, row: Difference, *, look_ahead: bool) -> Observation:
        """The page after the row's best plan, or `seen` itself where none helps."""
        if self._barred(seen, row):
            return seen
        reasons, doubtful = [], []
        for plan in plans(seen, row):
            try:
                if isinstance(plan, Unfixable):
                    raise plan
                after, kept = self._attempt(seen, plan, follow_up=False)
            except Unfixable as reason:
                reasons.append(str(reason))
                continue
            if kept:
                return after
            if row.id not in after.rows and len(after.rows.keys() - seen.rows.keys()) <= MOST_UNCOVERED:
                doubtful.append(plan)
            result = "worse" if after.merit < seen.merit else "no better"
            reasons.append(f"{_described(plan)} made the page {result}, and was taken back")
        for plan in doubtful[: 2 * look_ahead]:
            with suppress(Unfixable):  # Its reason from the first try stands.
                after, kept = self._attempt(seen, plan, follow_up=True)
                if kept:
                    return after
        self._reasons[row.id] = "; ".join(dict.fromkeys(reasons)) or "no declaration in the page sets it"
        return seen

    def _attempt(self, seen: Observation, plan: Plan, *, follow_up: bool) -> tuple[Observation, bool]:
        """An edit that brings up new differences is kept only in a follow-up, which first tries to fix them."""
        mark, kept = self.bench.editor.mark, False
        try:
            after = self.bench.tried(plan)
            for id in [id for id in after.rows if id not in seen.rows] if follow_up else []:
                if id in after.rows:
                    after = self._fixed(after, after.rows[id], look_ahead=False)
            kept = after.merit > seen.merit and (follow_up or after.rows.keys() <= seen.rows.keys())
            scores = f"score {seen.judgement.score} to {after.judgement.score}"
            self.log.append(f"{'Kept' if kept else 'Took back'} {_described(plan)} ({scores}).")
            return after, kept
        finally:
            if not kept:
                self.bench.editor.back_to(mark)


def _described(plan: Plan) -> str:
    return " with ".join(sorted(f"`{s.text.strip().strip(';').strip()}` at {s.file.source(s.span[0])}" for s in plan))
