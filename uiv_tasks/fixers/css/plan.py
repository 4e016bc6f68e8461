"""The proven edits that may be written, and the files as they are with any of them."""

from collections.abc import Collection

from uiv_tasks.fixers.job import Job
from uiv_tasks.formats.cascade import Cascade
from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.formats.report import Report
from uiv_tasks.model.errors import Blocked
from uiv_tasks.pipeline.evidence import BadEvidence, read_evidence
from uiv_tasks.pipeline.prove import proofs_for
from uiv_tasks.sources.cascade import Styles
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.editing.splices import Splice
from uiv_tasks.sources.files import File, Project
from uiv_tasks.sources.writer import SourceWriter
from uiv_tasks.workspace.layout import Iteration


class EditPlan:
    def __init__(self, job: Job, report: Report) -> None:
        iteration = Iteration(report.iteration, job.evidence, job.reference or job.item.folder)
        try:
            evidence = read_evidence(iteration)
            self.page, self.proofs = evidence.page, proofs_for(job.item, iteration, report, evidence)
        except BadEvidence as bad:
            raise Blocked.of(bad.blocker("fix", "Run again.")) from bad
        styles = Styles(self.page, self.page.cascade or Cascade(sheets=[], rules=[], longhands={}))
        self.report, self.rows = report, {row.id: row for row in self.proofs.rows}
        self.writer, self.edits = SourceWriter(styles, Project(job.root, job.item.recipe.sources)), self.proofs.edits
        self.steps: list[int] = []
        """Those that can be written, in the order in which they were tried."""
        self.dropped: dict[int, str] = {}
        """Why each other step is not written."""
        held = {row.id for row in job.held}
        for step in sorted({edit.step for edit in self.proofs.edits}):
            try:
                self._check(step, held)
            except Unfixable as why:
                self.dropped[step] = str(why)
            else:
                self.steps.append(step)

    def splices(self, steps: Collection[int]) -> list[Splice]:
        return self.writer.splices([edit for edit in self.edits if edit.step in steps])

    def files(self, steps: Collection[int]) -> list[tuple[File, File]]:
        """Return each file that these steps change, as it was captured and as it is with them."""
        return self.writer.files([edit for edit in self.edits if edit.step in steps])

    def revise(self, edits: list[StyleEdit]) -> bool:
        """Take other edits that do the same to this page, if they can be written. Returns whether anything changed."""
        try:
            self.writer.files([edit for edit in edits if edit.step in self.steps])
        except Unfixable:
            return False
        changed, self.edits = edits != self.edits, edits
        return changed

    def _check(self, step: int, held: set[str]) -> None:
        for edit in (edit for edit in self.proofs.edits if edit.step == step):
            if edit.row in held:
                raise Unfixable(f"its edit is also that of {edit.row}, which waits for a person")
        self.files({*self.steps, step})
