"""Writing all the proven edits at once, and taking back those that do in the files what they did not in the trial."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial

from uiv_tasks.fixers.css.confining import OtherItem
from uiv_tasks.fixers.css.editor import Unwritable
from uiv_tasks.fixers.css.passes import OTHER, EditedPages, measured
from uiv_tasks.fixers.css.plan import EditPlan
from uiv_tasks.fixers.css.suspects import may_cause
from uiv_tasks.fixers.job import Job
from uiv_tasks.formats.difference import Difference, Judgement
from uiv_tasks.model.errors import Blocked, UsageError
from uiv_tasks.recipe.item import Item
from uiv_tasks.sources import values
from uiv_tasks.sources.files import Project
from uiv_tasks.workspace.layout import latest

BROKEN_BUILD = ("dev_server_error", "http_error", "blank_page")
Fault = tuple[Collection[int], str]
"""Steps, and why they are taken back."""


class Confirmation:
    def __init__(self, job: Job, plan: EditPlan) -> None:
        self.job, self.plan, self.pages = job, plan, EditedPages(job, plan)
        self.steps = list(plan.steps)
        self.log: list[str] = []
        self._others = [other for other in job.others if self._may_use_the_files(other)]
        self._seen: dict[str, OtherItem] = {}

    def run(self) -> list[int]:
        """Return the steps that are in the files. However else it ends, none is."""
        try:
            self._spare_others()
            while self.steps and (fault := self._first_fault()):
                self.plan.dropped |= dict.fromkeys(fault[0], fault[1])
                self.steps = [step for step in self.steps if step not in fault[0]]
                self.log.append(f"Took back {len(fault[0])} of the edits: {fault[1]}")
            # A file that is not served, or is someone else's now, has no edit left. Nor has a page that is down.
            with suppress(Unwritable, Blocked):
                self.pages.write(self.steps)
        except BaseException:
            self.pages.editor.put([])
            raise
        finally:
            self.pages.editor.keep()
        return self.steps

    def _spare_others(self) -> None:
        """Give a class a prefix such as `md:` where another item shows it too, and does not want the change."""
        for other in self._others if any(edit.slot for edit in self.plan.edits) else ():
            with suppress(Blocked, UsageError):  # It is told when the item is checked.
                judgement = self.pages.judge(other, [])
                if (page := measured(self.job.trial / OTHER)) and page.cascade:
                    self._seen[other.name] = OtherItem(other, page, judgement, self.job.item, self.plan.writer)
                    self._spare(other, ())

    def _spare(self, other: Item, harming: Collection[int]) -> bool:
        """Return whether any class has got a prefix."""
        theirs = self._seen.get(other.name)
        if revised := bool(theirs and self.plan.revise(theirs.spared(self.plan.edits, harming))):
            self.pages.forget()
        return revised

    def _first_fault(self) -> Fault | None:
        try:
            return next(self._faults(), None)
        except Unwritable as why:
            in_file = [step for step in self.steps if any(old.path == why.path for old, _ in self.plan.files([step]))]
            return in_file or self.steps, str(why)
        except Blocked as blocked:
            if blocked.blocker.type not in BROKEN_BUILD:
                return self.steps, f"its edit could not be confirmed. {blocked.blocker.message}"
            first = bisect_left(range(1, len(self.steps)), True, key=self._breaks_the_build)
            return [self.steps[first]], f"its edit breaks the build. {blocked.blocker.message}"

    def _breaks_the_build(self, count: int) -> bool:
        try:
            self.pages.judge(self.job.item, self.steps[:count])
        except (Blocked, Unwritable):
            return True
        return False

    def _faults(self) -> Iterator[Fault]:
        item, plan = self.job.item, self.plan
        now = self.pages.judge(item, self.steps)
        unforeseen = [row for row in now.failing if _values(row) not in plan.proofs.remaining]
        yield from self._harm(item, unforeseen)
        if idle := self._idle(unforeseen):
            if self._write_at_the_uses(idle):
                yield from self._faults()
                return
            self.pages.idle |= idle
            yield idle, "its edit worked in the trial, but has no effect when it is written to the file"
        if plan.dropped and (now.score or 0) < (plan.report.score or 0) and len(now.failing) > len(plan.report.failing):
            yield self.steps, "its edit makes the page worse without the edits that could not be kept"
        for other in list(self._others):
            try:
                while fault := next(self._harm(other, self.pages.judge(other, self.steps).failing), None):
                    if not self._spare(other, fault[0]):
                        yield fault
                        return
            except (Blocked, UsageError) as error:
                self._others.remove(other)
                self.log.append(f"{other.name} was not checked: {error}")

    def _write_at_the_uses(self, steps: set[int]) -> bool:
        """A dev server may read a theme only when it starts, as Tailwind 3 does a config that is an ES module."""
        slots = self.plan.writer.in_slots
        edits = [new for edit in self.plan.edits for new in (slots.at_its_uses(edit) if edit.step in steps else [edit])]
        if revised := self.plan.revise(edits):
            self.pages.forget()
            self.log.append("The server did not take up a change to the theme, so its uses were changed instead.")
        return revised

    def _idle(self, unforeseen: list[Difference]) -> set[int]:
        """Return the steps of each proven row that is just as it was."""
        proofs = (proof for row in unforeseen if (proof := self.plan.rows.get(row.id)) and proof.actual == row.actual)
        whole = (proof for proof in proofs if {*proof.steps, *proof.needs} <= set(self.steps))
        return {step for proof in whole if proof.proof == "proven" and not proof.caused_by for step in proof.steps}

    def _harm(self, item: Item, rows: list[Difference]) -> Iterator[Fault]:
        """Yield the step with which each new or worse row first shows, unless it mends more than it uncovers."""
        theirs = self._seen.get(item.name)
        felt = [edit for edit in self.plan.edits if not theirs or theirs.feels(edit)]
        for row in rows:
            suspects = sorted({edit.step for edit in felt if may_cause(edit, row)}.intersection(self.steps))
            if not suspects or _has(self.pages.judge(item, []), row):
                continue
            judged = partial(self._with_the_first, item, suspects)
            first = bisect_left(range(1, len(suspects)), True, key=lambda n: _has(judged(n), row))  # noqa: B023
            without, with_it = judged(first), judged(first + 1)
            if not _has(without, row) and _wrong(with_it) >= _wrong(without):
                harms = "does more in the file than in the trial" if item is self.job.item else f"harms {item.name}"
                yield [suspects[first]], f"its edit {harms}: {row.property} would be {row.actual}, not {row.expected}"

    def _with_the_first(self, item: Item, suspects: list[int], count: int) -> Judgement:
        """Judge with so many of the suspect steps, and all the others."""
        return self.pages.judge(item, [step for step in self.steps if step not in suspects[count:]])

    def _may_use_the_files(self, other: Item) -> bool:
        """Its `sources` tell, and so does its last capture. With neither, it may."""
        splices = self.plan.splices(self.steps)
        page = measured(last.path) if splices and (last := latest(other.folder)) else None
        named = any(Project(other.root, other.recipe.sources).may_edit(splice.file.path) for splice in splices)
        if page is None or page.cascade is None:
            return named
        served = {sheet.path for sheet in page.cascade.sheets} | {origin.path for origin in page.origins}
        loaded = any(
            one.sheet in served if one.sheet else one.file.path in served or not page.origins for one in splices
        )
        return (named and bool(other.recipe.sources)) or loaded


def _values(row: Difference) -> tuple[str, str, str]:
    return row.property, row.expected, row.actual


def _has(judgement: Judgement, row: Difference) -> bool:
    """Return whether it has this row, and at least about as far off."""
    return any(other.id == row.id and _off(other) + 1 >= _off(row) for other in judgement.failing)


def _off(row: Difference) -> float:
    expected, actual = values.pixels(row.expected), values.pixels(row.actual)
    return 0 if expected is None or actual is None else abs(actual - expected)


def _wrong(judgement: Judgement) -> int:
    return sum(max(1, len(row.selectors)) for row in judgement.failing)
