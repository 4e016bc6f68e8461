"""`report.md`. Its parts, their order and their labels are a public interface."""

from uiv_tasks.formats.difference import Difference, Edit, Exclusion
from uiv_tasks.formats.report import Report
from uiv_tasks.model.errors import Blocker
from uiv_tasks.report import design_changes, priority, proofs, wording
from uiv_tasks.report.markdown_text import NONE, bullets, code, part, table, text, verbatim


def render(report: Report) -> str:
    artifacts = [[text(a.name), a.status, text(a.detail)] for a in report.artifacts]
    parts = {
        "Component": f"{text(report.component)}\n\n**Confidence:** {report.confidence}",
        "Sources": _labelled(
            {"Figma URL": report.figma_url, "Verified page URL": report.opened_url or report.page_url}
        ),
        "Artifact Directory": code(report.directory),
        "Artifact Status": table(["Artifact", "Status", "Path or blocker"], artifacts),
        "Differences": differences(wording.numbered(report)),
        "Clarification Needed": _clarifications(report),
        "Blocker Resolution": _blocker(report.blocker),
        "Recommended Fixes": _fixes(report),
        "Rulings Applied": "\n\n".join(_ruling(exclusion) for exclusion in report.excluded),
        "Progress": _progress(report),
        "Coverage": _coverage(report),
        "Not Checked": bullets(map(text, report.unchecked)),
        "Notes": bullets(map(text, report.notes)),
    }
    if changes := design_changes.in_full(report):
        parts["Design Changes"] = bullets(map(text, changes))
    sections = [part(f"### {heading}", body) for heading, body in parts.items()]
    return "\n\n".join([f"## Verification Result: {report.verdict}", *_lead(report), *sections]) + "\n"


def _lead(report: Report) -> list[str]:
    """What to fix first and what has changed, for a reader who goes no further."""
    lines = []
    for number, row, cleared in proofs.first(report):
        why = priority.reason(report, row, len(cleared))
        said = f"Row {number}, {wording.change(row)}" + (f"; {why}" if why else "")
        lines.append(text(said) + (f" ({code(row.source)})" if row.source else ""))
    made = report.progress
    since = [f"{wording.progress(made)}."] if made and not made.is_empty else []
    return [*(["**Fix first:**", bullets(lines)] if lines else []), *since]


def differences(rows: list[tuple[int, Difference]]) -> str:
    """Every row has its line, in the order of the categories, so one that goes with another only names it."""
    numbers = {d.id: number for number, d in rows}
    return table(
        ["Property", "Expected (Figma)", "Actual (Implementation)", "Severity"],
        [[_subject(number, d, numbers), text(d.expected), text(d.actual), d.severity] for number, d in rows],
    )


def _subject(number: int, difference: Difference, numbers: dict[str, int]) -> str:
    """The table has four columns, so all that tells one row from another shares the first."""
    layer, selectors = difference.layer, difference.selectors
    facts = [
        f"{number}. **{text(difference.property)}** ({difference.category.capitalize()})",
        code(selectors[0]) + (f" and {len(selectors) - 1} more" if selectors[1:] else "") if selectors else "",
        f"layer {text(layer.name)} ({text(layer.id)})" if layer else "",
        f"token {code(difference.token)}" if difference.token else "",
        wording.knock_on(difference),
        design_changes.MARK.lower() if difference.design_change else "",
        f"{difference.confidence} confidence" if difference.confidence != "HIGH" else "",
        proofs.LABELS[difference.proof].lower() if difference.proof else "",
        f"goes with row {numbers[difference.caused_by]}" if difference.caused_by in numbers else "",
        code(difference.source or ""),
        code(difference.id),
    ]
    return " · ".join(filter(None, facts))


def _labelled(values: dict[str, str]) -> str:
    return bullets(f"{label}: {text(value) or NONE}" for label, value in values.items())


def _clarifications(report: Report) -> str:
    rows = {d.id: f"**{number}.** " for number, d in wording.numbered(report)}
    return bullets(
        f"{rows.get(asked.difference, '')}{text(asked.question)} "
        f"To rule on it: {code(wording.answer_command(report.item, asked))}"
        for asked in report.clarifications
    )


def _blocker(blocker: Blocker | None) -> str:
    if not blocker:
        return _labelled({"Blocker Type": "", "Blocking Step": "", "Next Required Action": ""})
    return _labelled(
        {
            "Blocker Type": blocker.type,
            "Blocking Step": blocker.step,
            "What Was Seen": blocker.message,
            "Next Required Action": blocker.next,
        }
    )


def _fixes(report: Report) -> str:
    rows = [_fix(*row) for row in proofs.folded(report) if row.difference.severity != "minor"]
    parts = [" ".join(proofs.outcome(report)), bullets(rows)]
    if proving := report.proving:
        if proving.further:
            parts += [f"{proofs.further(proving.further)}:", bullets(map(_edit, proving.further))]
        parts += map(text, proving.not_tried)
    return "\n\n".join(filter(None, parts))


def _fix(number: int, difference: Difference, cleared: list[tuple[int, Difference]]) -> str:
    line = f"**{number}.** {text(proofs.labelled_fix(difference))}"
    if difference.source:
        line += f" Source: {code(difference.source)}."
    if difference.markup and (difference.component or difference.markup != difference.source):
        lead = "It belongs in" if difference.absent_from == "page" else "Rendered by"
        line += f" {lead} {text(difference.component or 'the tag')} at {code(difference.markup)}."
    if difference.selectors[1:]:
        line += f" Applies to {', '.join(map(code, difference.selectors))}."
    edits = proofs.kept_edits(difference)
    under = [_edit(edit) for edit in edits] if edits[1:] else []
    under += [f"Also clears **{n}.** {text(d.property)} of {text(wording.place(d))} ({code(d.id)})" for n, d in cleared]
    return "\n  - ".join([line, *under])


def _edit(edit: Edit) -> str:
    return code(proofs.as_css(edit)) + (f" at {code(edit.source)}" if edit.source else "")


def _ruling(exclusion: Exclusion) -> str:
    covers = text(exclusion.covers)
    lead = f"Covers {covers}:" if exclusion.matched else f"**No longer matches anything**; it was for {covers}:"
    if exclusion.lapsed:
        lead = f"**No longer holds**; {text(wording.lapse(exclusion))}:"
    return f"{lead}\n\n{verbatim(exclusion.ruling.ruling)}"


def _progress(report: Report) -> str:
    if not (progress := report.progress):
        return ""
    rows = {d.id: f"row {number} ({code(d.id)})" for number, d in wording.numbered(report)}
    lines = [] if progress.fixed else [f"Fixed: {NONE}"]
    lines += [f"{label}: {text(line)}" for label, gone in wording.gone_rows(progress).items() for line in gone]
    for label, ids in (("Remaining", progress.remaining), ("New", progress.new)):
        lines.append(f"{label}: {', '.join(rows.get(id_, code(id_)) for id_ in ids) or NONE}")
    for label, before in (("Nearer", progress.nearer), ("Worse", progress.worse)):
        lines += [f"{label}: {rows.get(id_, code(id_))}, was {text(was)}" for id_, was in before.items()]
    return f"Since iteration {progress.since}:\n\n{bullets(lines)}"


def _coverage(report: Report) -> str:
    lines = [wording.coverage(report.coverage)] if report.coverage else []
    if report.score is not None:
        lines.append(f"Match score: {report.score} of 100")
    return bullets(lines)
