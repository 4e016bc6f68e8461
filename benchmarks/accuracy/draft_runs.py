"""The parts of the benchmark that run the `uiv` command on whole pages: first drafts, and faithful pages."""

import json
import shutil
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import click

from benchmarks.accuracy import changed_lines, drafts, nearness
from benchmarks.accuracy.draft_figures import DraftFigures, failing_rows, figures, share, shares
from benchmarks.accuracy.drafts import Draft, uiv, uiv_reports
from benchmarks.accuracy.serving import served
from benchmarks.npm import NpmError
from benchmarks.speed.subject import find_browser

MARKER = ".benchmark"
"""A folder with this file is a project of an earlier run, and may be replaced."""


def first_drafts(designs: Path, projects: Path, names: tuple[str, ...], *, image_only: bool) -> Iterator[str]:
    """Yield lines for each draft, the shares for each set of drafts, and then the drafts that share a page."""
    for title, folder in (("Corpus", designs / "drafts"), ("Own", drafts.OWN_DRAFTS)):
        label, total = f"{title} drafts, {'image only' if image_only else 'with layers'}", Counter[str]()
        home = projects / f"{title.lower()}{'-image' if image_only else ''}"
        found = drafts.find(folder, designs, names)
        for draft in found:
            for result in _fixed_or_skipped([draft], home, image_only):
                total.update(result.counts)
                yield from result.lines()
        if total:
            yield f"{label}: {shares(total)}"
        for site in dict.fromkeys(draft.site for draft in found):
            if len(group := [draft for draft in found if draft.site == site]) > 1:
                for result in _fixed_or_skipped(group, home, image_only):
                    yield from result.lines()
                    yield f"{label}, {result.name} as one of {len(group)} items: {shares(result.counts)}"


def fixed(group: Sequence[Draft], root: Path, *, image_only: bool = False) -> list[DraftFigures]:
    """Make drafts of one page the items of a project at `root`, and run one `verify` and one `fix`."""
    browser = find_browser()
    for draft in group:
        draft.lay_out(root)
    with served(group[0], root) as url:
        for draft in group:
            draft.write_recipe(root, draft.name, url, image_only=image_only)
        before, old = [nearness.measure(draft, root, browser, url) for draft in group], drafts.source_texts(root)
        first, last = uiv_reports("verify", root), uiv_reports("fix", root)
        if len(group) > 1:  # An item's last report is older than the edits for the items after it.
            last = uiv_reports("verify", root, "--no-prove")
        after, new = [nearness.measure(draft, root, browser, url) for draft in group], drafts.source_texts(root)
    _keep(root, changed_lines.diff(old, new), {"first": first, "last": last})
    right = changed_lines.right_lines(old, new)
    return [
        figures(draft.name, (first[draft.name], last[draft.name]), measures, right)
        for draft, *measures in zip(group, before, after, strict=True)
    ]


def faithful_pages(designs: Path, projects: Path, names: tuple[str, ...]) -> Iterator[str]:
    """Yield the rows of each page that does not pass, and then how many do."""
    passed = []
    for page in drafts.static(drafts.OWN_PAGES, designs, names):
        report = uiv("verify", page.project(_emptied(projects / "pages" / page.name)))
        passed.append(report["verdict"] == "PASS")
        yield f"  {page.name}: {report['verdict']}"
        for row in failing_rows(report):
            yield f"    {row['property']}: expected {row['expected']}, actual {row['actual']}"
    if passed:
        yield f"Faithful pages: {share('quiet', sum(passed), len(passed))}"


def _fixed_or_skipped(group: Sequence[Draft], home: Path, image_only: bool) -> list[DraftFigures]:
    name = "+".join(draft.name for draft in group)
    try:
        return fixed(group, _emptied(home / name), image_only=image_only)
    except NpmError as error:
        click.echo(f"{name} is skipped: {error}")
        return []


def _emptied(root: Path) -> Path:
    if (root / MARKER).exists():
        shutil.rmtree(root)
    if root.exists():
        raise click.ClickException(f"{root} is not a project of this benchmark. Name another folder with --projects.")
    root.mkdir(parents=True)
    (root / MARKER).touch()
    return root


def _keep(root: Path, diff: str, reports: Mapping[str, object]) -> None:
    """Write these only once the server has ended, as Tailwind would take class names from them."""
    (root / "fix.diff").write_text(diff, encoding="utf-8")
    for name, by_item in reports.items():
        (root / f"{name}.json").write_text(json.dumps(by_item, indent=2), encoding="utf-8")
