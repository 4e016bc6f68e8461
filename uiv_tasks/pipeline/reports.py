"""Putting a report together, and writing it in all its forms."""

from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from uiv_tasks import __version__
from uiv_tasks.formats.difference import Judgement
from uiv_tasks.formats.report import NOT_RUN, Artifact, PastIteration, Report
from uiv_tasks.model.errors import Blocker, blocker_for
from uiv_tasks.model.evidence import Evidence
from uiv_tasks.pipeline.as_written import quoting_the_recipe
from uiv_tasks.pipeline.since import progress
from uiv_tasks.recipe.env import unexpanded_advice, with_addresses
from uiv_tasks.recipe.item import Item
from uiv_tasks.system.platform.files import remove_file
from uiv_tasks.workspace.files import to_json, valid_text, write_whole
from uiv_tasks.workspace.layout import (
    ANNOTATED,
    HTML,
    JSON,
    MARKDOWN,
    MOST_ITERATIONS,
    Iteration,
    claim,
    iterations,
    upcoming,
)
from uiv_tasks.workspace.reports import keep_earlier_report, stored_report


def judged(item: Item, iteration: Iteration, evidence: Evidence, judgement: Judgement, fingerprint: str) -> Report:
    earlier, judgement = _earlier_reports(iteration), quoting_the_recipe(item, judgement)
    report = Report(
        **asdict(judgement),
        **_heading(item, iteration, earlier),
        verdict="FAIL" if judgement.failing else "PASS",
        component=evidence.source.name or item.name,
        artifacts=[_artifact(item, path) for path in iteration.evidence_files],
        notes=[*evidence.source.notes, *evidence.page.notes, *_stand_ins(item, evidence)],
        progress=progress(earlier, judgement),
        fingerprint=fingerprint,
    )
    if judgement.failing and (advice := unexpanded_advice(item.env, item.filled)):
        report.notes.append(advice)
    # The recipe may have been edited since the capture.
    return replace(report, **_urls(item, evidence.page.stamp.page_url)) if evidence.page.stamp else report


def _stand_ins(item: Item, evidence: Evidence) -> list[str]:
    if item.written.fonts and evidence.nodes.detail != "full":
        return ["`fonts` was not applied: it needs a design with all its layers."]
    held = "Texts in {} are held to the stand-in {}. The shapes and widths of their glyphs are not compared."
    return [held.format(family, stand_in) for family, stand_in in item.written.fonts.items()]


def not_run(item: Item, blocker: Blocker, iteration: Iteration | None = None, *, invalid: Path | None = None) -> Report:
    """Write the NOT RUN report, in a new iteration unless one is given. Where even that fails, the report says so."""
    try:
        iteration = iteration or claim(item.folder)
        report = _blocked(item, iteration, blocker, invalid)
        write(report, iteration, None)
    except Exception as error:
        trouble = blocker_for(error, blocker.step)
        message = f"{blocker.message}\nThis report could not be saved. {trouble.message}"
        return _blocked(item, iteration or upcoming(item.folder), replace(blocker, message=message), invalid)
    return report


def write(report: Report, iteration: Iteration, evidence: Evidence | None, *, amends: bool = False) -> None:
    """Write all forms. An earlier report of the iteration is kept beside them, unless this one only `amends` it."""
    from uiv_tasks.report import html, markdown

    # All are drawn before any is written, and `report.json` goes last: it says that the iteration is judged.
    forms: dict[str, bytes | str] = {HTML: html.render(report, evidence), MARKDOWN: markdown.render(report)}
    if evidence:
        from uiv_tasks.report import annotated

        forms[ANNOTATED] = annotated.render(report, evidence)
    forms[JSON] = to_json(report)
    if iteration.number and not amends and (earlier := stored_report(iteration)) and to_json(earlier) != forms[JSON]:
        keep_earlier_report(iteration)
    if not evidence:
        remove_file(iteration.path / ANNOTATED)
    for name, content in forms.items():
        write_whole(iteration.path / name, content)


def _blocked(item: Item, iteration: Iteration, blocker: Blocker, invalid: Path | None) -> Report:
    message, advice = (valid_text(item.redacted(text)) for text in (blocker.message, blocker.next))
    blocker = replace(blocker, message=message, next=f"{advice} {unexpanded_advice(item.env, item.filled)}".rstrip())
    return Report(
        **_heading(item, iteration, _earlier_reports(iteration)),
        verdict=NOT_RUN,
        confidence="LOW",
        component=item.name,
        artifacts=[_artifact(item, path, blocker, invalid) for path in iteration.evidence_files],
        blocker=blocker,
    )


def _heading(item: Item, iteration: Iteration, earlier: list[Report]) -> dict[str, Any]:
    written = item.written
    return {
        "item": item.name,
        "version": __version__,
        "iteration": iteration.number,
        "figma_url": (written.design.image or written.design.nodes) if written.design else written.figma,
        **_urls(item, item.redacted(written.url)),
        "directory": item.shown(iteration.path),
        "history": [
            PastIteration(iteration=r.iteration, verdict=r.verdict, failing=len(r.failing), score=r.score)
            for r in earlier
        ],
    }


def _urls(item: Item, written: str) -> dict[str, Any]:
    return {"page_url": written, "opened_url": with_addresses(written, item.env)}


def _artifact(item: Item, path: Path, blocker: Blocker | None = None, invalid: Path | None = None) -> Artifact:
    if blocker and not path.exists():
        return Artifact(name=path.name, status="missing", detail=f"{blocker.type} at the {blocker.step} step")
    if blocker and path == invalid:
        return Artifact(name=path.name, status="invalid", detail=blocker.message)
    return Artifact(name=path.name, status="present", detail=item.shown(path))


def _earlier_reports(iteration: Iteration) -> list[Report]:
    """Oldest first."""
    before = [other for other in iterations(iteration.reference) if other.number < iteration.number]
    return [report for other in before[-MOST_ITERATIONS:] if (report := stored_report(other))]
