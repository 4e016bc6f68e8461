"""`ui-verification-summary.md`."""

from uiv_tasks.formats.summary import Deviation, ItemSummary, Summary
from uiv_tasks.report.markdown_text import bullets, part, table, text, verbatim
from uiv_tasks.report.summary import variants, wording


def render(summary: Summary, *, links: bool = True) -> str:
    """`links`: whether each item's name leads to its report, which needs the file to lie beside the reports."""
    headings = ["Item", "State", "Verdict", "Iterations", "FAILs used", "Score", "Details"]
    tables = []
    for recipe, items in variants.grouped(summary):
        rows = [_row(item, wording.link(summary, item, "report.md") if links else None) for item in items]
        tables += [f"#### {text(recipe.name)}: {variants.tally(recipe)}"] if recipe else []
        tables.append(table(headings, rows))
        if recipe and recipe.shared:
            tables += ["Shared mistakes:", bullets(text(variants.told(recipe.name, one)) for one in recipe.shared)]
    gaps = [f"**{text(item.name)}**: {text(gap)}" for item in summary.items for gap in item.design_gaps]
    deviations = [_deviation(item, deviation) for item in summary.items for deviation in item.deviations]
    parts = [
        part("## UI Verification Summary", f"{wording.gate(summary)}."),
        part("### Items", "\n\n".join(tables)),
        part("### Design Gaps", bullets(gaps)),
        part("### Deviations and Decisions", "\n\n".join(deviations)),
    ]
    return "\n\n".join(parts) + "\n"


def _row(item: ItemSummary, link: str | None) -> list[str]:
    report = item.report
    return [
        f"[{text(item.name)}]({link})" if link else text(item.name),
        item.state,
        report.verdict if report else "-",
        str(item.iterations),
        wording.budget(item),
        str(report.score) if report and report.score is not None else "-",
        text(wording.standing(item)),
    ]


def _deviation(item: ItemSummary, deviation: Deviation) -> str:
    decisions = [f"{text(d.date)}, {text(d.kind)}:\n\n{verbatim(d.words)}" for d in deviation.decisions]
    return "\n\n".join([f"**{text(item.name)}**: {text(deviation.description)}", *decisions])
