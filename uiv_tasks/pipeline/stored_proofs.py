"""Putting an iteration's `proofs.json` into its report, with no browser."""

from uiv_tasks.formats.proofs import Proofs, RowProof
from uiv_tasks.formats.report import Proving, Report
from uiv_tasks.report.proofs import STOPPED
from uiv_tasks.workspace import fingerprint
from uiv_tasks.workspace.layout import PROOFS, STYLES, Iteration
from uiv_tasks.workspace.reports import stored


def stored_proofs(iteration: Iteration) -> Proofs | None:
    """Return the proofs, unless they are missing, damaged or for another capture."""
    proofs = stored(iteration.path / PROOFS, Proofs)
    fits = proofs and proofs.format == 1 and proofs.capture == fingerprint.of_file(iteration.path / STYLES)
    return proofs if fits else None


def covers(proofs: Proofs, report: Report) -> bool:
    """Return whether new trials would have no more to say. After a new ruling they have not."""
    return proofs.report == report.fingerprint or len(_holding(proofs, report)) == len(report.failing)


def add_proofs(report: Report, proofs: Proofs) -> None:
    """Put what the trials showed in place of the advice that was only inferred. The verdict is not touched."""
    report.notes = [note for note in report.notes if not note.startswith(STOPPED)]
    if proofs.stopped:
        report.notes.append(STOPPED + proofs.stopped)
        return
    found, same = _holding(proofs, report), proofs.report == report.fingerprint
    for row in (row for row in report.failing if row.id in found):
        proof = found[row.id]
        row.proof, row.caused_by = proof.proof, proof.caused_by
        if proof.proof:
            row.fix, row.edits, row.source = proof.fix, proof.edits, proof.source or row.source
        else:
            row.source = row.source or proof.source
    report.proving = Proving(
        trials=proofs.trials,
        remaining=len(proofs.remaining) if same else sum(row.proof != "proven" for row in report.failing),
        further=proofs.further if same else [],
        not_tried=proofs.not_tried,
    )


def _holding(proofs: Proofs, report: Report) -> dict[str, RowProof]:
    """Return the proofs of the rows that still fail as they did, and whose cause has not been ruled out."""
    rows = {row.id: row.actual for row in report.failing}
    same = {proof.id: proof for proof in proofs.rows if rows.get(proof.id) == proof.actual}
    return {id: proof for id, proof in same.items() if proof.caused_by is None or proof.caused_by in same}
