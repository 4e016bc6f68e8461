"""`index.html`: every item, the open ones first, each leading to its report."""

from collections import Counter

from markupsafe import Markup

from uiv_tasks.formats.summary import Deviation, ItemSummary, RecipeSummary, Summary
from uiv_tasks.report.html.markup import Content, asset, badge, bullets, document, figures, panel, tag, tone
from uiv_tasks.report.summary import variants, wording
from uiv_tasks.report.wording import count


def render(summary: Summary) -> str:
    items = sorted(summary.items, key=lambda item: item.closed)
    states = Counter(item.state.capitalize() for item in items)
    title = tag("div.title", tag("h1", "UI verification"), tag("p", wording.gate(summary)))
    gaps = [(tag("b", item.name), f": {gap}") for item in items for gap in item.design_gaps]
    deviations = [_deviation(item, deviation) for item in items for deviation in item.deviations]
    groups = sorted(variants.grouped(summary), key=lambda group: all(item.closed for item in group[1]))
    listed = [_group(summary, *group) for group in groups]
    return document(
        f"{wording.gate(summary)} · uiv",
        asset("index.css"),
        tag("header.masthead", title, figures(dict(states))),
        tag("main", listed, panel("Design gaps", bullets(gaps)), panel("Deviations and decisions", deviations)),
    )


def _group(summary: Summary, recipe: RecipeSummary | None, items: list[ItemSummary]) -> Markup:
    listed = [_item(summary, item) for item in sorted(items, key=lambda item: item.closed)]
    if not recipe:
        return tag("ul.panel.items", listed)
    shared = [
        tag("p.shared", tag("b", variants.what(mistake)), f" in {variants.named(recipe.name, mistake.rows)}")
        for mistake in recipe.shared
    ]
    head = tag("summary", tag("h2", recipe.name), tag("small", variants.tally(recipe)))
    state = {} if recipe.closed == len(items) else {"open": "open"}
    return tag("details.panel.recipe", head, shared, tag("ul.items", listed), **state)


def _item(summary: Summary, item: ItemSummary) -> Markup:
    link = wording.link(summary, item, "report.html")
    name = tag("h2", tag("a", item.name, href=link) if link else item.name)
    score = item.report.score if item.report and item.state != "STALE" else None
    return tag(
        f"li.item.{tone(item.state)}",
        badge(item.state),
        tag("div", name, tag("p", wording.standing(item))),
        tag("div.score", None if score is None else (tag("i", style=f"--score:{score}%"), score), title="Match score"),
        tag("small", f"{count(item.iterations, 'iteration')} · {wording.budget(item)} FAILs"),
    )


def _deviation(item: ItemSummary, deviation: Deviation) -> Content:
    decisions = [tag("blockquote", d.words, "\n", tag("small", f"{d.kind}, {d.date}")) for d in deviation.decisions]
    return [tag("p", tag("b", item.name), f": {deviation.description}"), decisions]
