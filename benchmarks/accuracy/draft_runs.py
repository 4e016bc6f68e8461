"""The parts of the benchmark that run the `uiv` command on whole pages: first drafts, and faithful pages."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.accuracy import drafts, nearness
from benchmarks.accuracy.drafts import Draft, uiv
from benchmarks.speed.subject import find_browser

SHARES = {"proven": "rows", "sourced": "rows", "cleared": "rows", "placed": "texts", "unharmed": "drafts"}
"""Each figure, and what it is a share of."""
JUDGED = ("PASS", "FAIL")


def first_drafts(designs: Path, scratch: Path, names: tuple[str, ...], *, image_only: bool) -> Iterator[str]:
    """Yield a line for each draft, and the shares for each set of drafts."""
    for title, folder in (("Corpus drafts", designs / "drafts"), ("Own drafts", drafts.OWN_DRAFTS)):
        label, total = f"{title}, {'image only' if image_only else 'with layers'}", Counter[str]()
        for draft in drafts.static(folder, designs, names):
            counts, story = fixed(draft, draft.project(scratch / label / draft.name, image_only=image_only))
            total.update(counts)
            yield f"  {draft.name}: {story}"
        if total:
            yield f"{label}: {'  '.join(_share(name, total[name], total[whole]) for name, whole in SHARES.items())}"


def fixed(draft: Draft, root: Path) -> tuple[dict[str, int], str]:
    """Run `verify` and then `fix` in the draft's project. Return the counts, and what happened in words."""
    browser = find_browser()
    before = nearness.measure(draft, root, browser)
    first, last = uiv("verify", root), uiv("fix", root)
    after = nearness.measure(draft, root, browser)
    # A pass that did not run has no rows, which must not count as clearing them.
    judged = first["verdict"] in JUDGED and last["verdict"] in JUDGED
    rows = style_rows(first)
    left = style_rows(last) if judged else rows
    counts = {
        "drafts": 1,
        "rows": len(rows),
        "proven": sum(row.get("proof") == "proven" for row in rows),
        "sourced": sum(bool(row.get("source")) for row in rows),
        "cleared": len(rows) - len(left),
        "texts": before.texts,
        "placed": after.placed,
        "unharmed": int(judged and after.is_no_worse_than(before)),
    }
    return counts, (
        f"{last['verdict']}; {len(rows)} style rows, {counts['proven']} proven, {len(left)} left; "
        f"{before.placed} then {after.placed} of {before.texts} texts placed; "
        f"{before.differing:.1%} then {after.differing:.1%} of pixels differ{'' if counts['unharmed'] else '; HARMED'}"
    )


def faithful_pages(designs: Path, scratch: Path, names: tuple[str, ...]) -> Iterator[str]:
    """Yield the rows of each page that does not pass, and then how many do."""
    passed = []
    for page in drafts.static(drafts.OWN_PAGES, designs, names):
        report = uiv("verify", page.project(scratch / "pages" / page.name))
        passed.append(report["verdict"] == "PASS")
        yield f"  {page.name}: {report['verdict']}"
        for row in _failing(report):
            yield f"    {row['property']}: expected {row['expected']}, actual {row['actual']}"
    if passed:
        yield f"Faithful pages: {_share('quiet', sum(passed), len(passed))}"


def style_rows(report: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the failing rows that a style could mend, which leaves out copy, structure and other pictures."""
    return [
        row
        for row in _failing(report)
        if row["category"] in ("layout", "dimensions", "visual") and row["property"] not in ("icon", "picture", "image")
    ]


def _failing(report: dict[str, Any]) -> list[dict[str, Any]]:
    return [row for row in report["differences"] if row["severity"] != "minor"]


def _share(name: str, part: int, whole: int) -> str:
    return f"{name} {part}/{whole}" + (f" ({part / whole:.0%})" if whole else "")
