"""What `report.html` says before its pictures and rows: what to fix first, and what has changed since the last pass."""

from markupsafe import Markup

from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.report import Report
from uiv_tasks.report import priority, proofs, wording
from uiv_tasks.report.html.markup import Content, panel, tag
from uiv_tasks.report.html.rows import command, edit_list

MOST_VALUE = 40
MOST_UNFOLDED = 4
"""A longer list of changes is folded, so that the rows stay in sight."""


def fix_first(report: Report) -> Markup | None:
    first = [
        tag("li", _link(number, row), " ", tag("small", priority.reason(report, row, len(cleared))))
        for number, row, cleared in proofs.first(report)
    ]
    return panel("Fix first", tag("ol.first", first) if first else None, *_trials(report))


def since(report: Report) -> Markup | None:
    if not (made := report.progress) or made.is_empty:
        return None
    lines = [
        tag("li", tag("b", label), " ", line) for label, gone in wording.gone_rows(made).items() for line in gone
    ] + [
        tag("li", tag("b", trend.capitalize()), " ", _link(number, row))
        for number, row in wording.numbered(report)
        if (trend := wording.trend(made, row))
    ]
    listed: Content = tag("ul.changes", lines) if lines else None
    if lines[MOST_UNFOLDED:]:
        listed = tag("details", tag("summary", f"The {len(lines)} changes"), listed)
    return tag("section.panel.since", tag("h2", wording.progress(made)), listed)


def _link(number: int, row: Difference) -> Markup:
    expected, actual = (wording.shortened(value, MOST_VALUE) for value in (row.expected, row.actual))
    return tag("a.jump", f"{number}. {row.property}: expected {expected}, actual {actual}", href=f"#row-{number}")


def _trials(report: Report) -> list[Content]:
    if not (proving := report.proving):
        return []
    outcome = " ".join(proofs.outcome(report))
    further = tag("details", tag("summary", proofs.further(proving.further)), edit_list(proving.further))
    # A pass with no iteration may have no recipe, and `fix` needs one.
    can_fix = report.iteration and proofs.has_edits(report)
    return [
        tag("p", outcome) if outcome else None,
        further if proving.further else None,
        command(wording.uiv_command("fix", report.item)) if can_fix else None,
        [tag("small", line) for line in proving.not_tried],
    ]
