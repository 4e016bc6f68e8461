"""The end of a run: the best round's changes saved and applied, and the result."""

from uiv_tasks.implement.apply import Landing, apply_or_tell
from uiv_tasks.implement.camera import ViewResult
from uiv_tasks.implement.keep import Keep
from uiv_tasks.implement.request import ImplementResult
from uiv_tasks.implement.rounds import Rounds
from uiv_tasks.model.errors import Blocked, Blocker
from uiv_tasks.report import wording
from uiv_tasks.workspace.files import valid_text

CHANGE, ESCALATIONS = "change.patch", "escalations.patch"


def conclude(rounds: Rounds, keep: Keep) -> ImplementResult:
    best, last, store = rounds.best, rounds.done[-1], rounds.gate.store
    warnings = [*rounds.warnings, *(f"Left to a person: {reason}" for reason in rounds.left)]
    patch = store.patch(best.changes)
    # Before anything lands, so that what is overwritten can always be had back.
    saved = keep.write(CHANGE, patch) if patch else ""
    if rounds.escalated:
        keep.write(ESCALATIONS, store.patch(rounds.escalated))
    if best is not last:
        kept = f"round {best.number} is the one kept" if best.number else "no change is kept"
        dropped = keep.write(f"round-{last.number}.patch", store.patch(last.changes))
        warnings.append(f"Round {last.number} left the page worse, so {kept}. Its changes are in {dropped}.")
    landing = apply_or_tell(store, keep.project, best.changes, saved) if rounds.request.apply else Landing()
    warnings += [f"{path} was not applied: {why}. Its change is in {saved}." for path, why in landing.held.items()]
    return ImplementResult(
        files_changed=[valid_text(path) for path in best.changes],
        diff=patch.decode(errors="replace"),
        escalations=[valid_text(path) for path in sorted(rounds.escalated)],
        iterations=rounds.iterations,
        shots_before=[valid_text(str(shot.kept)) for shot in rounds.done[0].look.shots],
        shots_after=[valid_text(str(shot.kept)) for shot in best.look.shots],
        warnings=[valid_text(warning) for warning in dict.fromkeys(warnings)],
        applied=bool(landing.applied),
        applied_files=[valid_text(path) for path in landing.applied],
        match_score=best.look.score,
        match_gaps=_gaps(best.look),
        targets=[view.name for view in rounds.camera.views],
    )


def save_unapplied(rounds: Rounds, keep: Keep, blocker: Blocker) -> Blocked:
    """Keep the work of a failed run's earlier rounds, and return the error that says where it is."""
    advice = blocker.next.replace(", look over any edits that it left,", "") + " Nothing was applied."
    if changes := (rounds.best.changes if rounds.done else {}) or rounds.gate.kept:
        advice += f" What had passed the gate is in {keep.write(CHANGE, rounds.gate.store.patch(changes))}."
    return Blocked.of(blocker, advice)


def _gaps(look: ViewResult) -> list[str]:
    return [
        valid_text(f"{shot.view.name}: {wording.place(row)}: {wording.change(row)}")
        + (f" ({row.source})" if row.source else "")
        for shot in look.judged
        for row in (shot.report.failing if shot.report else ())
    ]
