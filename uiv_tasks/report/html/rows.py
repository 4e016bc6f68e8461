"""The list of differences in `report.html`."""

import re
from collections import Counter

from markupsafe import Markup

from uiv_tasks.formats.difference import CATEGORIES, Difference, Edit, Proof
from uiv_tasks.formats.report import Report
from uiv_tasks.report import proofs, wording
from uiv_tasks.report.html.markup import Content, facts, tag
from uiv_tasks.report.html.pictures import EmbeddedPicture, choice, crops

_COLOR = re.compile(r"(#(?:[0-9a-f]{8}|[0-9a-f]{6})\b)")
_TONES: dict[Proof, str] = {"proven": "good", "partial": "open", "failed": "bad"}


def rows(report: Report, pictures: list[EmbeddedPicture]) -> Markup | None:
    if not report.differences:
        return None
    keys = tag("p.keys", tag("kbd", "j"), tag("kbd", "k"), " next and previous")
    listed = [
        (_row(report, row.number, row.difference, pictures), _cleared(report, row, pictures))
        for row in proofs.folded(report)
    ]
    return tag(
        "section.differences", tag("header", tag("h2", "Differences"), keys), _filters(report), tag("ol", listed)
    )


def command(line: str) -> Markup:
    return tag("div.command", tag("code", line), tag("button.copy", "Copy", type="button", aria_live="polite"))


def edit_list(edits: list[Edit]) -> Markup:
    """A change to a class list or a component is a sentence; any other is CSS."""
    lines = [
        tag("li", tag("span" if e.change else "code", proofs.as_css(e)), " ", tag("small", e.source)) for e in edits
    ]
    return tag("ul.bullets.edits", lines)


def _cleared(report: Report, cause: proofs.FoldedRow, pictures: list[EmbeddedPicture]) -> Markup | None:
    if not cause.cleared:
        return None
    names = [tag("span", f"{number}. {difference.property}") for number, difference in cause.cleared]
    summary = tag("summary", f"The fix for {cause.number} also clears {wording.count(len(names), 'row')}", names)
    listed = [_row(report, number, difference, pictures, cause.number) for number, difference in cause.cleared]
    return tag("li.cleared", tag("details", summary, tag("ol", listed)))


def _filters(report: Report) -> Markup:
    counts = Counter(difference.category for difference in report.differences)
    every = choice("category", "", "All ", tag("small", counts.total()), checked=True)
    each = [
        choice("category", name, f"{name.capitalize()} ", tag("small", counts[name]), checked=False)
        for name in CATEGORIES
        if counts[name]
    ]
    return tag("div.choices", every, each, role="radiogroup", aria_label="Category")


def _row(
    report: Report, number: int, difference: Difference, pictures: list[EmbeddedPicture], cause: int | None = None
) -> Markup:
    design, page = crops(pictures, number - 1) if pictures else (None, None)
    asked = next((c for c in report.clarifications if c.difference == difference.id), None)
    trend = wording.trend(report.progress, difference)
    heading = tag(
        "header",
        tag(f"a.pin.{difference.severity}", number, href=f"#row-{number}", data_row=number, tabindex=-1),
        tag("h3", difference.property),
        tag("span.chip", trend) if trend else None,
        tag("span.chip", "design changed") if difference.design_change else None,
        tag("span.kind", f"{difference.category.capitalize()} · {difference.severity}"),
    )
    ruling = wording.answer_command(report.item, asked) if asked else wording.rule_command(report.item, difference.id)
    return tag(
        "li.row",
        heading,
        tag("div.sides", _side("Design", design, difference.expected), _side("Page", page, difference.actual)),
        tag("p.question", tag("b", "Clarification needed. "), asked.question) if asked else None,
        _fix(difference, cause),
        _facts(difference),
        tag("button.locate", "Show in the pictures", type="button") if pictures else None,
        _ruling(ruling, opened=bool(asked)),
        id=f"row-{number}",
        data_row=number,
        data_category=difference.category,
        tabindex=-1,
    )


def _fix(difference: Difference, cause: int | None) -> Content:
    if not (proof := difference.proof):
        return tag("p.fix", difference.fix)
    label = tag(f"span.badge.{_TONES[proof]}", proofs.LABELS[proof], title=proofs.MEANINGS[proof].capitalize())
    edits = proofs.kept_edits(difference)
    listed = tag("details", tag("summary", f"The {len(edits)} edits and their lines"), edit_list(edits))
    said = f"This goes with the fix for row {cause}." if cause else difference.fix
    return tag("p.fix", label, " ", said), listed if edits[1:] else None


def _side(name: str, crop: Markup | None, value: str) -> Markup:
    # Splitting on a group puts the colours at the odd places. Only what the pattern matched reaches a style.
    parts = [
        (tag("i.swatch", style=f"--color:{part}"), part) if place % 2 else part
        for place, part in enumerate(_COLOR.split(value))
    ]
    return tag("div", crop, tag("p", tag("span", name), tag(f"code.value.{name.lower()}", parts)))


def _facts(difference: Difference) -> Markup:
    layer = difference.layer
    return facts(
        {
            "Source": difference.source and tag("code", difference.source),
            "Belongs in" if difference.absent_from == "page" else "Rendered by": _markup(difference),
            "Element": _selectors(difference.selectors),
            "Layer": [layer.name, " ", tag("small", layer.id)] if layer else None,
            "Token": difference.token and tag("code", difference.token),
            "Design change": difference.design_change,
            "Moves": wording.count(difference.knock_on, "other thing") if difference.knock_on else None,
            "Confidence": difference.confidence if difference.confidence != "HIGH" else None,
        }
    )


def _markup(difference: Difference) -> Content:
    """The component and its tag's line, without saying the source's line again."""
    line = tag("code", difference.markup) if difference.markup not in (None, difference.source) else None
    if difference.component and line:
        return [difference.component, " at ", line]
    return difference.component or line


def _selectors(selectors: list[str]) -> Content:
    lines = [tag("div", tag("code", selector)) for selector in selectors]
    if len(lines) < 2:
        return lines
    return tag("details", tag("summary", tag("code", selectors[0]), f" and {len(lines) - 1} more"), lines[1:])


def _ruling(line: str, *, opened: bool) -> Markup:
    words = tag("input.words", type="text", placeholder="Why this is as intended", aria_label="Your ruling")
    summary = tag("summary", "Intended? Rule on it")
    return tag("details.ruling", summary, words, command(line), open="" if opened else None)
