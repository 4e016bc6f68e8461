"""`python -m benchmarks.accuracy`, which `doit accuracy` runs. docs/accuracy.md has the method."""

import signal
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from benchmarks.accuracy import cases, draft_runs, runs
from benchmarks.accuracy.bench import Bench
from benchmarks.accuracy.grading import Tally
from benchmarks.accuracy.replay import replay
from uiv_tasks.capture import shut_down

CASE_PARTS = ("known", "fixer", "image", "rewrites", "mistakes")
PARTS = (*CASE_PARTS, "drafts", "drafts-image", "pages")


@click.command()
@click.option("--corpus", type=click.Path(path_type=Path), default=cases.CHECKOUT.parent / "shared" / "corpus")
@click.option("--case", "names", multiple=True, help="Only these cases, drafts and pages.")
@click.option("--part", "parts", multiple=True, type=click.Choice(PARTS), default=PARTS)
@click.option("--seed", default=1)
@click.option("--count", default=12, help="Random rewrites, and random mistakes, for each case.")
@click.option("--keep", "store", type=click.Path(path_type=Path), help="Keep every capture in this folder.")
@click.option("--projects", type=click.Path(file_okay=False, path_type=Path), help="Keep the drafts' projects here.")
@click.option("--replay", "kept", type=click.Path(exists=True, path_type=Path), help="Judge kept captures again.")
@click.option("--update", is_flag=True, help="With --replay: keep the new rows in place of the old.")
def main(kept: Path | None, update: bool, names: tuple[str, ...], projects: Path | None, **options: Any) -> None:
    if kept:
        sys.exit(_replay(kept, names, update))
    if set(CASE_PARTS) & set(options["parts"]):
        _measure(names, **options)
    for ending in (signal.SIGTERM, signal.SIGHUP):  # Unwind as for Ctrl-C, which ends the dev server.
        signal.signal(ending, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="uiv-drafts-") as scratch:
        for line in _whole_pages(
            names, options["corpus"].parent, options["parts"], Path(projects or scratch).resolve()
        ):
            click.echo(line)


def _whole_pages(names: tuple[str, ...], designs: Path, parts: tuple[str, ...], projects: Path) -> Iterator[str]:
    if "drafts" in parts:
        yield from draft_runs.first_drafts(designs, projects, names, image_only=False)
    if "drafts-image" in parts:
        yield from draft_runs.first_drafts(designs, projects, names, image_only=True)
    if "pages" in parts:
        yield from draft_runs.faithful_pages(designs, projects, names)


def _replay(store: Path, names: tuple[str, ...], update: bool) -> bool:
    """Print each row that changed, and return whether any did."""
    counts = []
    for name, lines in replay(store, names, update=update):
        counts.append(len(lines))
        if lines:
            click.echo("\n  ".join([name, *lines]))
    click.echo(f"{len(counts)} captures judged again: {sum(counts)} rows changed in {sum(map(bool, counts))} of them.")
    return any(counts) and not update


def _measure(
    names: tuple[str, ...], corpus: Path, parts: tuple[str, ...], seed: int, count: int, store: Path | None
) -> None:
    found = cases.corpus(corpus)
    if not found:
        click.echo(f"No corpus at {corpus}: only the demo page is measured. Name one with --corpus.")
    tallies: dict[str, Tally] = defaultdict(Tally)
    with tempfile.TemporaryDirectory(prefix="uiv-accuracy-") as scratch:
        for case in (case for case in found or [cases.demo()] if not names or case.name in names):
            click.echo(f"{case.name}...", err=True)
            bench = Bench(case, Path(scratch, case.name), store=store)
            if {"known", "fixer"} & set(parts):
                runs.known_answers(bench, tallies["Known answers"], tallies["css fixer"] if "fixer" in parts else None)
            if "image" in parts and case.image_scale:
                flat = Bench(case, Path(scratch, f"{case.name}-image"), image_only=True, store=store)
                runs.known_answers(flat, tallies["Image only"], skip="components")
            if "rewrites" in parts:
                runs.random_rewrites(bench, tallies["Random rewrites"], seed, count)
            if "mistakes" in parts:
                runs.random_mistakes(bench, tallies["One random mistake"], tallies["Two to five at once"], seed, count)
        shut_down()
    for name, tally in tallies.items():
        click.echo("".join(f"{name}: {miss}\n" for miss in tally.misses), nl=False)
    for name, tally in tallies.items():
        click.echo(f"{name:20} {tally}")


if __name__ == "__main__":
    main()
